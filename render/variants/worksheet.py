"""The note with some rows of its derivations left blank, and the key to them."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from proofs.context.links import Link
from render.checking import CheckedNote, CheckedStep
from render.formulas.lines import ARRANGING
from render.formulas.tree import Node
from render.model import CannotRender, Display, Front, Handout, Item, Paragraph, Strong, Text
from render.prose import blocks_of
from render.setter import Setter, step_line, tree_of
from render.statements import grounds_in_words
from render.summary import legend
from render.variants.full import whole_note
from render.words import Words


def worksheet(
    checked: CheckedNote, front: Front, seed: int, count: int | None
) -> tuple[Handout, Handout]:
    words = Words(front.language)
    blanks = _chosen(checked, Random(seed), count)
    trees = {step.formula: tree_of(step.formula) for step in blanks}
    for number, step in enumerate(blanks, 1):
        side = step.step.link.right.side
        trees[step.formula] = _blanked(trees[step.formula], range(side.start, side.end), number)
    setter = Setter(checked, words, trees=trees)
    sheet = whole_note(setter, front, blocks_of(setter))
    sheet = replace(
        sheet,
        subtitle=words.with_seed("worksheet", seed),
        blocks=(Paragraph((Strong(words.say("worksheet_task")),)), *sheet.blocks),
    )
    answers = tuple(_answers(blanks, setter))
    subtitle = words.with_seed("worksheet_key", seed)
    return sheet, Handout(sheet.front, subtitle, legend(["proved"], words), answers)


def _chosen(checked: CheckedNote, random: Random, count: int | None) -> list[CheckedStep]:
    """No two blanks are neighbours, so each has a printed row to start from."""
    candidates = [s for s in checked.steps if s.formula.display and s.mark == "proved"]
    chosen: dict[Link | None, CheckedStep] = {}
    before_a_blank: set[Link | None] = set()
    for step in random.sample(candidates, len(candidates)):
        link = step.step.link
        if link.previous not in chosen and link not in before_a_blank and _is_worth_asking(step):
            chosen[link] = step
            before_a_blank.add(link.previous)
    if not chosen:
        raise CannotRender("the note has no proved step in a displayed formula to leave blank")
    wanted = list(chosen.values())[: count or (len(chosen) + 1) * 2 // 3]
    return [step for step in candidates if step in wanted]


def _is_worth_asking(step: CheckedStep) -> bool:
    """A blank after the sign of an inequality has many answers, and one for a 0 is no work."""
    link = step.step.link
    return link.relation in ("=", "~") and len(link.right.text) > 1


def _blanked(tree: Node, hidden: range, number: int) -> Node:
    """A side may run over several rows. Its first node becomes the blank, and the rest go."""
    covered: list[Node] = []
    label = f"[{number}]"  # a bare number would look like the answer

    def visit(node: Node) -> Node:
        kept = []
        for child in node.children:
            if child.start not in hidden or child.kind in ARRANGING:
                kept.append(visit(child))
                continue
            kept += [] if covered else [Node("blank", label, start=child.start)]
            covered.append(child)
        return node.holding(kept)

    def sized(node: Node) -> Node:
        is_new = node.kind == "blank" and node.text == label
        return node.holding(covered if is_new else map(sized, node.children))

    return sized(visit(tree))


def _answers(blanks: list[CheckedStep], setter: Setter) -> Iterator[Item]:
    words = setter.words
    for number, step in enumerate(blanks, 1):
        reference = setter.reference_to(step)
        place = (Text(f" ({reference.number})"),) if reference else ()
        yield Paragraph((Strong(words.say("blank", number=str(number))), *place), runs_on=True)
        yield Display((step_line(step, mark=step.mark),), grounds_in_words(step.grounds, words))
