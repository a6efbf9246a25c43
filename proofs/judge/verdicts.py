"""The verdict on each step of a note.

In order: given, proved, loose, refuted, tested, open. A counterexample refutes only on closed
evidence: every symbol is settled, or a small edit repairs the step, or the rows round it agree.
"""

from dataclasses import replace

from sympy import Rational

from proofs.claims.claim import Claim
from proofs.claims.facts import Definition, Fact, Facts
from proofs.claims.printing import as_text
from proofs.claims.terms import Probability, Rounded, variables_in
from proofs.claims.wording import describe, describe_all, listed
from proofs.context.laws import LEVEL
from proofs.context.links import Link
from proofs.context.steps import Reading, Step
from proofs.context.translation import Meaning
from proofs.diagnose.edits import Repair
from proofs.diagnose.luck import find_luck
from proofs.diagnose.search import needed, proof_of
from proofs.judge.claims import Bench, Unproved, agreement, proved
from proofs.judge.findings import Caution, Finding, Place, Verdict
from proofs.judge.fixes import declaration_for, fix_from
from proofs.judge.refutation import weigh_failure
from proofs.kernel import Theorem
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Trial

USUAL_LEVELS = [Rounded(Rational(k, 100), Rational(1, 200)) for k in (5, 1, 10)]
MOST_POSSIBLE = 24  # facts from elsewhere in the note that are tried on one step


def place_of(step: Step) -> Place:
    link = step.link
    return Place(link.span, link.left.span, link.right.span, link.relation or link.sign.text)


class Judge:
    def __init__(self, steps: tuple[Step, ...]) -> None:
        self.bench = Bench()
        self._findings: dict[Link | None, Finding] = {}
        self._by_link = {step.link: step for step in steps}
        self._following = {step.link.previous: step for step in steps if step.link.previous}
        self._kept: dict[Step, list[Meaning]] = {}  # the readings of a right row that worked
        self.proofs: dict[Step, tuple[Reading, Theorem, Facts]] = {}
        self.failures: dict[Step, tuple[Claim, Trial]] = {}

    def finding(self, step: Step) -> Finding:
        """Steps of one chain must be asked for in their order."""
        try:
            finding = self._finding(step, self._findings.get(step.link.previous))
        except Exception as error:  # a fault on one step must not cost the author the others
            finding = Finding(place_of(step), Verdict.OPEN, f"internal error: {error!r}")
        warnings = (*finding.warnings, *(Caution(*warning) for warning in step.link.warnings))
        self._findings[step.link] = replace(finding, warnings=warnings)
        return self._findings[step.link]

    def _finding(self, step: Step, before: Finding | None) -> Finding:
        link, place = step.link, place_of(step)
        if link.given:
            return Finding(place, Verdict.GIVEN, link.given)
        if step.unread:
            return Finding(place, Verdict.OPEN, step.unread)
        readings = self._ordinary_readings(step)
        outcome = self._by_proof(step, readings, place)
        if isinstance(outcome, Finding):
            return outcome
        if outcome.final:
            return Finding(place, Verdict.OPEN, outcome.reason)
        return (
            self._by_lenient_reading(step, place)
            or self._by_excuse(step, place)
            or self._by_unstated_fact(step, readings, place)
            or self._by_numbers(step, readings, place, outcome.reason, before)
        )

    def _ordinary_readings(self, step: Step) -> list[Reading]:
        """A row keeps one reading in both of its steps."""
        readings = [reading for reading in step.readings if not reading.lenient]
        previous = self._by_link.get(step.link.previous) if step.link.previous else None
        kept = self._kept.get(previous) if previous else None
        return [r for r in readings if kept is None or r.left in kept] or readings

    def _by_proof(self, step: Step, readings: list[Reading], place: Place) -> Finding | Unproved:
        failures = []
        for reading in readings:
            theorem = self.bench.confirmed(reading.claim, step.facts)
            if isinstance(theorem, Unproved):
                failures.append(theorem)
                continue
            self.proofs[step] = reading, theorem, step.facts
            if step.link in self._following:
                others = (r for r in readings if r.right != reading.right)
                self._kept[step] = [
                    reading.right,
                    *(r.right for r in others if proof_of(r.claim, step.facts, self.bench.prover)),
                ]
            notes = [f"reading {listed(reading.notes)}"] if reading.notes else []
            if theorem.claim != reading.claim:
                notes.append(f"the law is {as_text(theorem.claim.rhs)}")
            return self._with_luck(
                step, theorem, proved(place, theorem, "; ".join(["proved", *notes]))
            )
        return max(failures, key=lambda failure: failure.final)

    def _with_luck(self, step: Step, theorem: Theorem, finding: Finding) -> Finding:
        luck = find_luck(step, theorem, step.facts, self.bench.prover)
        if luck is None:
            return finding
        message = f"this holds only by luck: the term is wrong, but it is zero, since {describe(luck.fact)}"
        return replace(
            finding, warnings=(Caution("lucky", message),), fix=fix_from(luck.repair, step)
        )

    def _by_lenient_reading(self, step: Step, place: Place) -> Finding | None:
        for reading in step.lenient_readings():
            for facts in dict.fromkeys((step.facts, step.facts.plus(step.usual))):
                if isinstance(theorem := self.bench.confirmed(reading.claim, facts), Theorem):
                    self.proofs[step] = reading, theorem, facts
                    found = proved(
                        place, theorem, f"this holds only with {reading.lenient}", Verdict.LOOSE
                    )
                    return replace(found, hint=f"what holds is {as_text(reading.claim)}")
        return None

    def _by_excuse(self, step: Step, place: Place) -> Finding | None:
        hatted = step.at_the_estimates()
        if hatted and proof_of(hatted, step.facts, self.bench.prover):
            return Finding(
                place, Verdict.GIVEN, "a condition for the minimum: it holds at the estimates"
            )
        return Finding(place, Verdict.GIVEN, step.link.excuse) if step.link.excuse else None

    def _by_unstated_fact(
        self, step: Step, readings: list[Reading], place: Place
    ) -> Finding | None:
        possible = step.possible[-MOST_POSSIBLE:]
        singly = [*_levels(readings[0].claim, step.facts), *reversed(possible)]
        options = [step.usual, *((*step.usual, fact) for fact in singly), (*step.usual, *possible)]
        for extra in filter(None, dict.fromkeys(options)):
            facts = step.facts.plus(extra)
            for reading in readings:
                if not isinstance(theorem := self.bench.confirmed(reading.claim, facts), Theorem):
                    continue
                if extra == step.usual and (
                    slip := self._slip_behind(step, reading, theorem, facts, place)
                ):
                    return slip
                facts, missing = needed(reading.claim, facts, reversed(extra), self.bench.prover)
                theorem = proof_of(theorem.claim, facts, self.bench.prover) or theorem
                self.proofs[step] = reading, theorem, facts
                words = listed(describe_all(reversed(missing)) or ["an assumption"])
                message = f"this holds only if {words}, which the note does not assume here"
                return replace(
                    proved(place, theorem, message, Verdict.LOOSE), hint=declaration_for(missing)
                )
        return None

    def _slip_behind(
        self, step: Step, reading: Reading, theorem: Theorem, facts: Facts, place: Place
    ) -> Finding | None:
        """An unstated assumption is no excuse for a wrong term that it would merely hide."""
        luck = find_luck(step, theorem, facts, self.bench.prover)
        if (
            luck is None
            or luck.fact in step.facts.members
            or step.obstacle
            or not proof_of(luck.repair.readings[0].claim, step.facts, self.bench.prover)
        ):
            return None
        trial = self.bench.worst_trial(reading.claim, step.facts)
        if not isinstance(trial, Trial) or trial.outcome is not Outcome.FAILS:
            return None
        return self._weigh(step, reading, trial, place, None, luck.repair)

    def _by_numbers(
        self, step: Step, readings: list[Reading], place: Place, reason: str, before: Finding | None
    ) -> Finding:
        facts = step.facts.plus(step.usual)
        failures = []
        for reading in readings:
            trial = self.bench.worst_trial(reading.claim, facts)
            if isinstance(trial, str) and step.usual:
                trial = self.bench.worst_trial(reading.claim, step.facts)
            if isinstance(trial, str):
                if len(readings) == 1 or not trial.startswith("it has no value"):
                    return Finding(
                        place,
                        Verdict.OPEN,
                        trial if "no value" not in trial or "zero" not in reason else reason,
                    )
            elif trial.outcome is Outcome.FAILS:
                failures.append((reading, trial))
            else:
                return agreement(reading.claim, trial, place, reason, step.usual)
        if not failures:
            return Finding(place, Verdict.OPEN, reason)
        return self._weigh(step, *failures[0], place, before, None)

    def _weigh(
        self,
        step: Step,
        reading: Reading,
        trial: Trial,
        place: Place,
        before: Finding | None,
        repair: Repair | None,
    ) -> Finding:
        previous = self._by_link.get(step.link.previous) if step.link.previous else None
        finding, trial = weigh_failure(
            step,
            reading,
            trial,
            place,
            self.bench,
            (previous, self._following.get(step.link)),
            before,
            repair,
        )
        self.failures[step] = reading.claim, trial
        return finding


def _levels(claim: Claim, facts: Facts) -> list[Fact]:
    """The α that would make a stated coverage, such as 95%, right."""
    if (
        not claim.holds_a(Probability)
        or variables_in(claim.rhs)
        or LEVEL.symbol not in facts.reach(claim.variables)
    ):
        return []
    return [Definition(LEVEL.symbol, level) for level in USUAL_LEVELS]
