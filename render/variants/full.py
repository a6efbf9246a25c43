"""The whole note as a handout, or as a review copy with each finding beside its step."""

from dataclasses import replace

from proofs.documents.document import Formula
from render.checking import CheckedNote
from render.front import file_title
from render.model import Front, Handout, Heading, Items, Text
from render.prose import blocks_of
from render.remarks import explanation, finding_remark
from render.setter import Setter
from render.summary import account, legend, tally
from render.words import Words


def full_handout(checked: CheckedNote, front: Front, draft: bool, explained: bool) -> Handout:
    setter = Setter(checked, Words(front.language), explained)

    def remarks(formula: Formula) -> Items:
        steps = checked.steps_in(formula)
        wanted = (s for s in steps if not s.is_settled and (draft or s.mark == "refuted"))
        return tuple(finding_remark(s, setter) for s in wanted if not s.finding.follows_on)

    handout = whole_note(setter, front, blocks_of(setter, remarks))
    explanations = tuple(explanation(step, setter) for step in setter.targets)
    return replace(
        handout,
        subtitle=setter.words["draft"] if draft else "",
        explanations=explanations,
        warnings=tuple(setter.warnings),
    )


def whole_note(setter: Setter, front: Front, blocks: Items) -> Handout:
    front, blocks = titled(setter.checked, front, blocks)
    words, marks = setter.words, [step.mark for step in setter.checked.steps]
    summary = (*tally(marks, words), *account(setter))
    warnings = tuple(setter.warnings)
    key = legend(marks, words, bool(setter.premises.introduce_all()))
    return Handout(front, "", key, blocks, summary, warnings=warnings)


def titled(checked: CheckedNote, front: Front, blocks: Items) -> tuple[Front, Items]:
    """An opening heading that stands above all others is the title, unless one was chosen."""
    levels = [block.level for block in blocks if isinstance(block, Heading)]
    first, title = next(iter(blocks), None), file_title(checked.note.document)
    if isinstance(first, Heading) and all(level > first.level for level in levels[1:]):
        texts = [item.text for item in first.content if isinstance(item, Text)]
        if len(texts) == len(first.content):
            title, blocks, levels = "".join(texts), blocks[1:], levels[1:]
    lift = min(levels, default=1) - 1
    lifted = (replace(b, level=b.level - lift) if isinstance(b, Heading) else b for b in blocks)
    return replace(front, title=front.title or title), tuple(lifted)
