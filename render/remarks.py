"""What is said about one step: a finding for the review copy, or its reasons for the web page."""

from collections.abc import Iterator
from dataclasses import replace

from proofs.claims.claim import Claim
from proofs.diagnose.lessons import Lesson, lesson
from proofs.judge.findings import Verdict
from proofs.judge.witness import working
from proofs.report.as_text import sides_of, values_of
from render.checking import CheckedStep
from render.formulas.lines import Line, lines_of
from render.formulas.parse import parse_math
from render.formulas.plain import plain_as_latex
from render.model import Display, Item, Items, Paragraph, Remark, Strong, Text
from render.sentences import sentence
from render.setter import Setter, step_line
from render.statements import grounds_in_words, line_of
from render.words import Words, math


def labelled(key: str, text: Items, words: Words) -> Paragraph:
    content = words.say("labelled", label=(Strong(words.say(key)),), text=text)
    return Paragraph(content, runs_on=not text, ragged=True)


def complaint(step: CheckedStep, words: Words) -> Items:
    """Why a step is not simply proved or given."""
    finding = step.finding
    is_only_warned_of = finding.verdict in (Verdict.PROVED, Verdict.GIVEN) and finding.warnings
    messages = [] if is_only_warned_of else [finding.message.removeprefix("proved; ")]
    messages += [warning.message for warning in finding.warnings]
    return words.joined(sentence(message, words) for message in messages)


def finding_remark(step: CheckedStep, setter: Setter) -> Remark:
    words = setter.words
    place = words.say("at_line", number=str(step.finding.place.sign.line))
    title = (*_title(step, words), Text(words["space"]), *place)
    line = Display((step_line(step, mark=step.mark),))
    return Remark(step.mark, title, (line, *evidence(step, setter), *_advice(step, words)))


def explanation(step: CheckedStep, setter: Setter) -> Remark:
    words = setter.words
    blocks = [*_reasons(step, setter), *evidence(step, setter), *_advice(step, words)]
    line = Display((step_line(step),))
    return Remark(step.mark, _title(step, words), (line, *blocks), setter.targets[step])


def evidence(step: CheckedStep, setter: Setter) -> Iterator[Item]:
    witness, words = step.finding.counterexample, setter.words
    if witness is None:
        return
    if values := values_of(witness):
        # Where the meaning of a letter is open, these values do not show that the step is wrong.
        key = "counterexample" if step.mark == "refuted" else "values_tried"
        yield labelled(key, sentence(values, words), words)
    failure = setter.checked.judge.failures[step.step]
    worked = working(failure.claim, failure.trial)
    parts = [(math(plain_as_latex(f"{part} = {value}")),) for part, value in worked]
    yield labelled("working", words.joined([*parts, sentence(sides_of(witness), words)]), words)


def _title(step: CheckedStep, words: Words) -> Items:
    verdict = (Strong((Text(words[step.mark].capitalize()),)),)
    if step.finding.message == step.mark and not step.finding.warnings:
        return verdict
    return words.say("labelled", label=verdict, text=complaint(step, words))


def _advice(step: CheckedStep, words: Words) -> Iterator[Item]:
    finding = step.finding
    if finding.fix:
        yield replace(labelled("fix", sentence(finding.fix.advice, words), words), runs_on=True)
        yield Display(lines_of(parse_math(finding.fix.step)))
    if finding.hint:
        yield labelled("help", sentence(finding.hint, words), words)
    if finding.waived:
        yield labelled("waived", (Text(finding.waived),), words)


def _reasons(step: CheckedStep, setter: Setter) -> Iterator[Item]:
    judge, words = setter.checked.judge, setter.words
    if step.step not in judge.proofs:
        return
    _, theorem, facts = judge.proofs[step.step]
    try:
        taught = lesson(theorem.claim, facts, judge.bench.prover)
    except Exception as error:  # the proof stands, so a fault in teaching it must not cost the page
        at = step.finding.place.sign.start
        setter.warn(at, f"internal error: this step has no intermediate lines ({error!r})")
    else:
        yield from _lesson(taught, words)
    grounds = grounds_in_words(step.grounds, words, with_definitions=True)
    yield Paragraph(grounds or words.say("only_algebra"))


def _lesson(taught: Lesson, words: Words) -> Iterator[Item]:
    if taught.lines:
        yield labelled("why", (), words)
    last: Claim | None = None
    for line in taught.lines:
        whole = line_of(line.claim)
        goes_on = last is not None and last.rhs == line.claim.lhs
        yield Display((Line((), whole.right) if goes_on else whole,), sentence(line.reason, words))
        last = line.claim
    if taught.remark:
        yield Paragraph(sentence(taught.remark, words))
