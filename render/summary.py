"""The legend of the marks, and the closing account of what was verified."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from render.checking import CheckedStep
from render.formulas.symbols import MARKS
from render.formulas.tree import Node
from render.formulas.width import width
from render.model import (
    Bullets,
    Glossary,
    Heading,
    Item,
    Items,
    Math,
    Paragraph,
    Table,
    Text,
    contents,
)
from render.premises import Premises
from render.remarks import complaint
from render.setter import Setter
from render.statements import marked
from render.words import Words

WIDEST_IN_A_COLUMN = 14  # em


def legend(marks: Iterable[str], words: Words, has_premises: bool = False) -> Items:
    used = set(marks)
    entries = [(_sample(m), Text("\u00a0"), *words.say(m)) for m in MARKS if m in used]
    sentences = [words.say("legend", marks=words.joined(entries))]
    return words.joined(sentences + [words.say("legend_premises")] * has_premises, "space")


def tally(marks: Sequence[str], words: Words) -> Items:
    counts = Counter(marks)
    head = tuple(words.say(f"column_{name}") for name in ("mark", "verdict", "steps"))
    rows = (((_sample(m),), words.say(m), (Text(str(counts[m])),)) for m in MARKS)
    return (
        Heading(1, words.say("summary")),
        Paragraph(words.say("count", total=str(len(marks))), runs_on=True),
        Table("clr", head, tuple(rows)),
    )


def account(setter: Setter) -> Iterator[Item]:
    """The premises, the results in the text that need them, and each step that is not settled."""
    words = setter.words
    yield from premises_listed(setter.premises, words)
    yield from listing("summary_inline", _results_in_text(setter), words)
    yield from listing("summary_unsettled", _unsettled(setter), words)


def premises_listed(premises: Premises, words: Words) -> Iterator[Item]:
    entries = tuple(premises.introduce_all())
    atoms = (node for part in contents(entries) if isinstance(part, Math) for node in part.nodes)
    if any(width([atom]) > WIDEST_IN_A_COLUMN for atom in atoms):
        yield from listing("summary_assumptions", entries, words)
    elif entries:
        yield from (Paragraph(words.say("summary_assumptions"), runs_on=True), Glossary(entries))


def listing(introduction: str, entries: Iterable[Items], words: Words) -> Iterator[Item]:
    if paragraphs := tuple((Paragraph(entry, ragged=True),) for entry in dict.fromkeys(entries)):
        yield Paragraph(words.say(introduction), runs_on=True)
        yield Bullets(paragraphs)


def _sample(mark: str) -> Math:
    return Math((marked(Node("relation", "="), mark),))


def _results_in_text(setter: Setter) -> Iterator[Items]:
    """A display has its grounds beneath it. Inside a sentence there is no room for them."""
    words = setter.words
    by_grounds: dict[Items, list[Items]] = {}
    for formula in setter.checked.formulas:
        if not formula.display and (said := setter.premises.cite(setter.grounds(formula))):
            by_grounds.setdefault(said, []).append((setter.inline(formula),))
    for said, formulas in by_grounds.items():
        yield words.joined([words.say("sentence", text=words.joined(formulas)), said], "space")


def _unsettled(setter: Setter) -> Iterator[Items]:
    words = setter.words
    for step in setter.checked.steps:
        if not step.is_settled:
            verdict = (*_place(step, setter), Text(words["comma"]), *words.say(step.mark))
            said = [words.say("labelled", label=verdict, text=complaint(step, words))]
            if reason := step.finding.waived:
                said.append(words.say("labelled", label=words["waived"], text=reason))
            yield words.joined(said)


def _place(step: CheckedStep, setter: Setter) -> Items:
    line = setter.words.say("line", number=str(step.finding.place.sign.line))
    reference = setter.reference_to(step)
    return (reference, Text(" "), *line) if reference else line
