"""What is said about one step: a finding for the review copy, or its reasons for the web page."""

from collections.abc import Iterator

from proofs.claims.claim import Claim
from proofs.diagnose.lessons import Lesson, lesson
from proofs.judge.findings import Verdict
from proofs.judge.witness import working
from proofs.report.as_text import sides_of, values_of
from render.checking import CheckedStep
from render.formulas.lines import Line, lines_of
from render.formulas.parse import parse_math
from render.model import Display, Item, Items, Paragraph, Remark, Strong, Text
from render.setter import Setter, step_line
from render.statements import grounds_in_words, line_of
from render.words import Words


def labelled(key: str, text: str | Items, words: Words) -> Paragraph:
    return Paragraph(words.say("labelled", label=(Strong(words.say(key)),), text=text), not text)


def complaint(step: CheckedStep, words: Words) -> str:
    """Why a step is not simply proved or given."""
    finding = step.finding
    is_only_warned_of = finding.verdict in (Verdict.PROVED, Verdict.GIVEN) and finding.warnings
    messages = [] if is_only_warned_of else [finding.message]
    messages += [warning.message for warning in finding.warnings]
    return words["semicolon"].join(map(words.translated, messages))


def finding_remark(step: CheckedStep, setter: Setter) -> Remark:
    words = setter.words
    place = words.say("line", number=str(step.finding.place.sign.line))
    title = (Strong(words.say(step.mark)), Text(words["semicolon"]), *place)
    blocks = (
        Display((step_line(step, mark=step.mark),)),
        Paragraph(words.say("sentence", text=_capitalised(complaint(step, words)))),
        *evidence(step, setter),
        *_advice(step, words),
    )
    return Remark(step.mark, title, blocks)


def explanation(step: CheckedStep, setter: Setter) -> Remark:
    words, anchor = setter.words, setter.targets[step]
    verdict = (Strong(words.say(step.mark)),)
    said = complaint(step, words) if step.finding.message != step.mark else ""
    title = words.say("labelled", label=verdict, text=said) if said else verdict
    blocks = [*_reasons(step, setter), *evidence(step, setter), *_advice(step, words)]
    return Remark(step.mark, title, (Display((step_line(step),)), *blocks), anchor)


def evidence(step: CheckedStep, setter: Setter) -> Iterator[Item]:
    witness, words = step.finding.counterexample, setter.words
    if witness is None:
        return
    if values := values_of(witness):
        yield labelled("counterexample", words.translated(values), words)
    worked = working(*setter.checked.judge.failures[step.step])
    parts = [*(f"{part} = {value}" for part, value in worked), words.translated(sides_of(witness))]
    yield labelled("working", words["semicolon"].join(parts), words)


def _advice(step: CheckedStep, words: Words) -> Iterator[Item]:
    finding = step.finding
    if finding.fix:
        yield labelled("fix", words.translated(finding.fix.advice), words)
        yield Display(lines_of(parse_math(finding.fix.step)))
    if finding.hint:
        yield Paragraph(words.say("sentence", text=_capitalised(words.translated(finding.hint))))
    if finding.waived:
        yield labelled("waived", finding.waived, words)


def _reasons(step: CheckedStep, setter: Setter) -> Iterator[Item]:
    judge, words = setter.checked.judge, setter.words
    if step.step not in judge.proofs:
        return
    _, theorem, facts = judge.proofs[step.step]
    if step.finding.verdict is Verdict.LOOSE:
        yield labelled("read_as", "", words)
        yield Display((line_of(theorem.claim),))
    taught = lesson(theorem.claim, facts, judge.bench.prover)
    yield from _lesson(taught, words)
    grounds = grounds_in_words(step.grounds, words, with_definitions=True)
    yield Paragraph(grounds or words.say("only_algebra"))


def _lesson(taught: Lesson, words: Words) -> Iterator[Item]:
    if taught.lines:
        yield labelled("why", "", words)
    last: Claim | None = None
    for line in taught.lines:
        whole = line_of(line.claim)
        goes_on = last is not None and last.rhs == line.claim.lhs
        reason = (Text(words.translated(line.reason)),)
        yield Display((Line((), whole.right) if goes_on else whole,), reason)
        last = line.claim
    if taught.remark:
        yield Paragraph((Text(words.translated(taught.remark)),))


def _capitalised(text: str) -> str:
    """A Greek letter keeps its case."""
    return text[0].upper() + text[1:] if text[:2].isascii() and text[:2].isalpha() else text
