"""“Find the error”: derivations with one planted slip each, and the key to them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from proofs.claims.printing import without_minus
from proofs.claims.terms import subterms
from proofs.context.note import Note
from proofs.diagnose.edits import Repair
from proofs.diagnose.slips import slips
from proofs.documents.document import Formula
from proofs.documents.source import Source
from render.checking import CheckedNote, CheckedStep, Grounds
from render.formulas.lines import lines_of
from render.formulas.tree import without
from render.model import CannotRender, Display, Front, Handout, Heading, Item, Paragraph, Strong
from render.prose import blocks_of
from render.remarks import evidence
from render.setter import Setter, step_line, tree_of
from render.statements import grounds_in_words
from render.summary import legend
from render.variants.full import titled
from render.words import Words

EXERCISES = 5
SLIPS_DRAWN_FROM, SLIPS_TRIED = 12, 4  # for each step; the likeliest kinds of slip come first

Reread = Callable[[Source], Note]


@dataclass(frozen=True)
class _Exercise:
    original: CheckedStep
    altered: CheckedNote  # with verdicts on this derivation only
    wrong: CheckedStep
    grounds: Grounds


def find_the_error(
    checked: CheckedNote, front: Front, seed: int, count: int | None, reread: Reread
) -> tuple[Handout, Handout]:
    words, random = Words(front.language), Random(seed)
    derivations = [f for f in checked.formulas if _is_derivation(f, checked)]
    random.shuffle(derivations)
    planted = filter(None, (_plant(formula, checked, random, reread) for formula in derivations))
    exercises = sorted(
        islice(planted, count or EXERCISES), key=lambda e: e.wrong.formula.span.start
    )
    if not exercises:
        raise CannotRender("the note has no displayed chain of proved steps to plant a slip in")
    front, _ = titled(checked, front, blocks_of(Setter(checked, words)))
    task: list[Item] = [Paragraph((Strong(words.say("errors_task")),))]
    key: list[Item] = []
    for number, exercise in enumerate(exercises, 1):
        heading = Heading(2, words.say("exercise", number=str(number)))
        task += [heading, *_question(exercise, words)]
        key += [heading, *_answer(exercise, words)]
    sheet = Handout(front, words.with_seed("errors", seed), (), tuple(task))
    if count and len(exercises) < count:
        sheet = replace(sheet, warnings=(f"the note gives only {len(exercises)} exercises",))
    marks = legend((s.mark for e in exercises for s in e.altered.steps), words)
    return sheet, Handout(front, words.with_seed("errors_key", seed), marks, tuple(key))


def _is_derivation(formula: Formula, checked: CheckedNote) -> bool:
    """A chain that starts in this display, and is proved from end to end."""
    steps = checked.steps_in(formula)
    if not formula.display or any(step.mark != "proved" for step in steps):
        return False
    return any(s.step.link.previous for s in steps) and not steps[0].step.link.previous


def _plant(
    formula: Formula, checked: CheckedNote, random: Random, reread: Reread
) -> _Exercise | None:
    steps = checked.steps_in(formula)
    # The sheet explains only the letters of this derivation, so a slip may bring in no other.
    letters = frozenset().union(*(step.step.variables for step in steps))
    for step in random.sample(steps, len(steps)):
        every = slips(step.step, checked.judge.bench.examiner)
        possible = (
            s for s in every if s.readings[0].claim.variables <= letters and _is_plausible(s)
        )
        found = list(islice(possible, SLIPS_DRAWN_FROM))
        for slip in random.sample(found, min(SLIPS_TRIED, len(found))):
            altered = _altered(checked, formula, slip, reread)
            if wrong := _confirmed(altered, steps.index(step), len(steps)):
                return _Exercise(step, altered, wrong, Grounds.joined(s.grounds for s in steps))
    return None


def _is_plausible(slip: Repair) -> bool:
    """People lose or swap a symbol. They do not make up a term or a cube, or write x̄ − x̄."""
    for edit in slip.edits:
        is_exponent = slip.old.formula.text[: edit.start].endswith(("^", "^{"))
        if edit.start == edit.end or (is_exponent and edit.text.strip("{}").isdigit()):
            return False
    sums = (term for term in subterms(slip.readings[0].claim.rhs) if term.is_Add)
    return all(len({without_minus(part)[1] for part in s.args}) == len(s.args) for s in sums)


def _altered(checked: CheckedNote, formula: Formula, slip: Repair, reread: Reread) -> CheckedNote:
    """The note is read again with the slip in it, so what is printed is what was refuted."""
    source = checked.note.document.source
    text = source.text
    for span, new in sorted(slip.changes, key=lambda change: -change[0].start):
        text = text[: span.start] + new + text[span.end :]
    note = reread(replace(source, text=text))
    statements = (step.link.statement for step in note.steps)
    return CheckedNote(note, {s for s in statements if s.formula.span.start == formula.span.start})


def _confirmed(altered: CheckedNote, place: int, count: int) -> CheckedStep | None:
    """The step into the altered row, if it has an exact counterexample and nothing else broke."""
    if len(altered.steps) != count:
        return None
    wrong = altered.steps[place]
    witness = wrong.finding.counterexample
    if not wrong.finding.is_error or witness is None or witness.simulated:
        return None
    others = (
        s for s in altered.steps if wrong.step.link not in (s.step.link, s.step.link.previous)
    )
    return wrong if all(step.mark == "proved" for step in others) else None


def _question(exercise: _Exercise, words: Words) -> Iterator[Item]:
    if given := grounds_in_words(exercise.grounds, words, with_definitions=True):
        yield Paragraph(given, runs_on=True, ragged=True)
    yield Display(lines_of(without(tree_of(exercise.wrong.formula), "tag", "label")))


def _answer(exercise: _Exercise, words: Words) -> Iterator[Item]:
    formula = exercise.wrong.formula
    others = {f: without(tree_of(f), "tag", "label") for f in exercise.altered.formulas}
    setter = Setter(exercise.altered, words, trees=others)
    yield Display(setter.display(formula).lines)
    yield from evidence(exercise.wrong, setter)
    yield Paragraph(words.say("altered"), runs_on=True)
    yield Display((step_line(exercise.original, mark="proved"),))
