"""Plant one typo in each proved row of some notes, and count how many `verify` refutes and mends.

    python bench/typos.py [-v] [--setting NAME] PATH...

A typo is one of: sign, exponent, index, bar, hat, dropped factor, dropped sum. It is kept only if
the evaluator finds it false. The fix restores the row if it gives back the same terms.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from proofs import api
from proofs.context.note import Note
from proofs.context.steps import Step
from proofs.diagnose.edits import Edit, Repair
from proofs.documents.source import Unreadable
from proofs.judge.findings import Verdict
from proofs.judge.notes import judged
from proofs.judge.verdicts import Judge
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Examiner, NoOpinion

LIMITS = r"(?:\\limits)?(?:_(?:\{[^{}]*\}|\w))?(?:\^(?:\{[^{}]*\}|\w))?"
TYPOS = {
    "sign": [(r"(?<![{^])-", "+"), (r"\+", "-")],
    "exponent": [(r"\^(?:2|\{2\})", ""), (r"(?<=\^)2", "3")],
    "index": [(r"(?<!sum_)(?<=_)i(?![=\w])", "j"), (r"(?<!sum_)(?<=_)j(?![=\w])", "i")],
    "bar": [(r"\\(?:bar|overline) ?\{?([A-Za-z])\}?(?![_}\w])", r" \1_i")],
    "hat": [(r"\\hat ?(?:\{([^{}]*)\}|(?![a-z{]))", r" \1")],
    "dropped factor": [(r"(?<![\w\\^{=_])(?:n|2)(?= ?[\\(a-zA-Z])", ""), (r"\\frac\{1\}\{n\}", "")],
    "dropped sum": [(rf"\\sum{LIMITS}", "")],
}


def typos_in(step: Step, examiner: Examiner) -> Iterator[tuple[str, Repair]]:
    row, facts = step.link.right, step.facts.plus(step.usual)
    for kind, changes in TYPOS.items():
        for pattern, new in changes:
            for match in re.compile(pattern).finditer(
                row.formula.text, row.side.start, row.side.end
            ):
                typo = Repair.of(step, True, Edit(*match.span(), match.expand(new), kind))
                try:
                    trials = [
                        examiner.worst_trial(reading.claim, facts) for reading in typo.readings
                    ]
                except NoOpinion:
                    continue
                if {trial.outcome for trial in trials} == {Outcome.FAILS}:
                    yield kind, typo


def with_typo(note: Note, typo: Repair, setting: str | None) -> Note | None:
    """The note with the typo in its text, unless the place is inside a macro or another file."""
    source, ((span, new),), (edit,) = note.document.source, typo.changes, typo.edits
    if span.source is not source or span.text != typo.old.formula.text[edit.start : edit.end]:
        return None
    text = source.text[: span.start] + new + source.text[span.end :]
    return api.load_note(replace(source, text=text), api.resolve(setting))


def measure(path: str, setting: str | None, counts: Counter[str], verbose: bool) -> None:
    note = api.load_note(path, api.resolve(setting))
    judge = Judge(note.steps)
    for number, (step, finding) in enumerate(judged(note, judge).items()):
        if finding.verdict is not Verdict.PROVED or not step.link.statement.formula.display:
            continue
        typos = list(typos_in(step, judge.bench.examiner))
        kind, typo = random.Random(number).choice(typos) if typos else ("", None)
        planted = with_typo(note, typo, setting) if typo else None
        if planted is None or len(planted.steps) != len(note.steps):
            continue
        twin = planted.steps[number]
        found = judged(planted, Judge(planted.steps), {twin.link.statement})[twin]
        fixed = (
            found.fix
            and twin.link.right.reworded(
                found.fix.step.removeprefix(twin.link.left.text).lstrip(" =")
            ).term
        )
        is_restored = bool(found.fix) and fixed == step.link.right.term
        counts.update(planted=1, refuted=found.is_error, restored=is_restored)
        if verbose and not is_restored:
            said = found.fix.advice if found.fix else found.message
            row = " ".join(typo.text.split())
            print(f"{path}:{step.link.span.line}: {kind}: {row}\n  {found.verdict}: {said}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--setting")
    parser.add_argument("-v", "--verbose", action="store_true")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for path in options.paths:
        try:
            measure(path, options.setting, counts, options.verbose)
        except Unreadable as error:
            print(f"{path}: {error}")
    if not (total := counts["planted"]):
        parser.error("no proved row was found in these files")
    print(
        f"{total} typos: "
        + ", ".join(f"{counts[k]} {k} ({counts[k] / total:.0%})" for k in ("refuted", "restored"))
    )


if __name__ == "__main__":
    main()
