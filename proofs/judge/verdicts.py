"""The verdict on each step of a note. In order: given, proved, loose, refuted, tested, open."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Rational

from proofs.claims.claim import Claim
from proofs.claims.facts import Definition, Fact
from proofs.claims.knowledge import Facts
from proofs.claims.printing import as_text
from proofs.claims.terms import Probability, Rounded, variables_in
from proofs.claims.wording import describe, describe_all, listed
from proofs.claims.work import FOR_A_VERDICT, Exhausted, advice, limited_to
from proofs.context.laws import LEVEL
from proofs.context.links import Link
from proofs.context.steps import Reading, Step
from proofs.context.translation import BOTH_SIGNS, Meaning
from proofs.diagnose.detours import detours
from proofs.diagnose.edits import Repair
from proofs.diagnose.luck import find_luck, hidden_slip
from proofs.diagnose.repairs import Mender
from proofs.diagnose.search import needed, proof_of
from proofs.judge.claims import Bench, Unproved, agreement, proved
from proofs.judge.division import division_by_zero
from proofs.judge.findings import Caution, Finding, Place, Verdict
from proofs.judge.fixes import declaration_for, fix_from
from proofs.judge.joint import joint_counterexample
from proofs.judge.record import Record
from proofs.judge.refutation import Failure
from proofs.judge.shapes import misfit
from proofs.kernel import Theorem
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Trial

MOST_POSSIBLE = 12  # facts from elsewhere in the note that are tried on one step
USUAL_LEVELS = [
    Definition(LEVEL.symbol, Rounded(Rational(k, 100), Rational(1, 200))) for k in (5, 1, 10)
]


def place_of(step: Step) -> Place:
    link = step.link
    return Place(link.span, link.left.span, link.right.span, link.relation or link.sign.text)


class Judge:
    def __init__(self, steps: tuple[Step, ...], bench: Bench | None = None) -> None:
        self.bench = bench or Bench()
        self._mender = Mender(steps, self.bench.prover, self.bench.examiner)
        self.proofs: dict[Step, tuple[Reading, Theorem, Facts]] = {}
        self.rules: dict[Step, tuple[str, ...]] = {}  # those that rewrote a claim for its proof
        self.failures: dict[Step, Failure] = {}
        self._next = {step.link.previous: step for step in steps if step.link.previous}
        self._refuted: dict[Link, Failure | None] = {}  # a slip not yet undone, by its chain
        self._misfits: set[Link] = set()
        self._kept: dict[Link | None, list[Meaning]] = {}  # the readings of a right row that worked
        self._record = Record(steps, self.bench, self._mender)

    def finding(self, step: Step) -> Finding:
        """Steps of one chain must be asked for in their order."""
        own = None
        try:
            with limited_to(FOR_A_VERDICT):
                own = self._finding(step, place_of(step))
                theorem = self.proofs[step][1] if step in self.proofs else None
                finding = self._record.entered(step, own, theorem)
        except Exhausted as error:
            finding = Finding(place_of(step), Verdict.OPEN, str(error))
        except Exception as error:  # a fault on one step must not cost the author the others
            finding = Finding(place_of(step), Verdict.OPEN, f"internal error: {error!r}")
        if finding is not own:
            self.proofs.pop(step, None)
            self.failures.pop(step, None)
        warnings = (Caution(*warning) for warning in step.link.warnings)
        return replace(finding, warnings=(*finding.warnings, *warnings))

    def _finding(self, step: Step, place: Place) -> Finding:
        link = step.link
        if link.given or (step.unread and link.excuse):
            return Finding(place, Verdict.GIVEN, link.given or link.excuse)
        if step.unread:
            return self._unread(step, place)
        if link.has_two_signs:
            return self._for_both_signs(step, place)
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
            or self._by_numbers(step, readings, place, outcome.reason)
        )

    def _for_both_signs(self, step: Step, place: Place) -> Finding:
        """A step with ± is two claims: one with the upper signs, and one with the lower."""
        found = []
        for choice, which in enumerate(("upper", "lower")):
            own = (
                r for r in step.readings if (BOTH_SIGNS, choice) in r.left.choices + r.right.choices
            )
            readings = [reading for reading in own if not reading.lenient]
            outcome = self._by_proof(step, readings, place) if readings else None
            if not isinstance(outcome, Finding):
                self.proofs.pop(step, None)
                return Finding(place, Verdict.OPEN, f"it is not proved with the {which} signs of ±")
            found.append(outcome)
        uses, conditions = (
            tuple(dict.fromkeys(words for one in found for words in getattr(one, part)))
            for part in ("uses", "conditions")
        )
        return Finding(place, Verdict.PROVED, "proved with either sign", uses, conditions)

    def _unread(self, step: Step, place: Place) -> Finding:
        found = misfit(step, place, self._mender, step.link.previous in self._misfits)
        self._misfits.update([step.link] if found else [])
        return found or Finding(place, Verdict.OPEN, step.unread)

    def _ordinary_readings(self, step: Step) -> list[Reading]:
        """A row keeps one reading in both of its steps."""
        readings = [reading for reading in step.readings if not reading.lenient]
        kept = self._kept.get(step.link.previous, ())
        return [reading for reading in readings if reading.left in kept] or readings

    def _by_proof(self, step: Step, readings: list[Reading], place: Place) -> Finding | Unproved:
        failures = []
        for reading in readings:
            theorem = self.bench.confirmed(reading.claim, step.facts)
            if isinstance(theorem, Theorem):
                self._keep_readings(step, reading, readings)
                return self._proved(step, reading, theorem, place)
            failures.append(theorem)
        for reading in readings:
            for way in detours(reading.claim, step.facts, step.scope.page, self.bench.prover):
                if isinstance(theorem := self.bench.confirmed(way.claim, way.facts), Theorem):
                    self.proofs[step] = reading, theorem, way.facts
                    self.rules[step] = way.rules
                    finding = proved(place, theorem, "proved")
                    return replace(finding, uses=(*way.rules, *finding.uses))
        return max(failures, key=lambda failure: failure.final)

    def _keep_readings(self, step: Step, reading: Reading, readings: list[Reading]) -> None:
        if step.link in self._next:
            others = (other for other in readings if other.right != reading.right)
            working = (r for r in others if proof_of(r.claim, step.facts, self.bench.prover))
            self._kept[step.link] = [reading.right, *(other.right for other in working)]

    def _proved(self, step: Step, reading: Reading, theorem: Theorem, place: Place) -> Finding:
        self.proofs[step] = reading, theorem, step.facts
        notes = [f"reading {listed(reading.notes)}"] if reading.notes else []
        notes += (
            [f"the law is {as_text(theorem.claim.rhs)}"] if theorem.claim != reading.claim else []
        )
        finding = proved(place, theorem, "; ".join(["proved", *notes]))
        luck = advice(lambda: find_luck(step, theorem, step.facts, self.bench.prover))
        if luck is None:
            return finding
        message = f"this holds only by luck: the faulty term is zero, since {describe(luck.fact)}"
        fix = fix_from([luck.repair], step, luck.is_only_repair)
        return replace(finding, warnings=(Caution("lucky", message),), fix=fix)

    def _by_lenient_reading(self, step: Step, place: Place) -> Finding | None:
        lenient = list(step.lenient_readings())
        if lenient and self.bench.examiner.seems_true(step.readings[0].claim, step.facts):
            return None  # the ordinary reading is only unproved
        for reading in lenient:
            for facts in dict.fromkeys((step.facts, step.facts.plus(step.usual))):
                if isinstance(theorem := self.bench.confirmed(reading.claim, facts), Theorem):
                    self.proofs[step] = reading, theorem, facts
                    message = f"this holds only with {reading.lenient}"
                    finding = proved(place, theorem, message, Verdict.LOOSE)
                    return replace(finding, hint=f"what holds is {as_text(reading.claim)}")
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
        for extra in _supplements(step, readings[0].claim):
            facts = step.facts.plus(extra)
            for reading in readings:
                if isinstance(theorem := self.bench.confirmed(reading.claim, facts), Theorem):
                    slip = self._slip_behind(step, reading, extra, place)
                    return slip or self._loose(step, reading, theorem, extra, place)
        return None

    def _loose(
        self, step: Step, reading: Reading, theorem: Theorem, extra: tuple[Fact, ...], place: Place
    ) -> Finding:
        facts, missing = needed(
            theorem.claim, step.facts.plus(extra), reversed(extra), self.bench.prover
        )
        if missing and step.scope.stationary.issuperset(missing):
            return Finding(place, Verdict.GIVEN, "it follows from the first-order conditions")
        theorem = proof_of(theorem.claim, facts, self.bench.prover) or theorem
        self.proofs[step] = reading, theorem, facts
        words = listed(describe_all(reversed(missing)) or ["a usual assumption holds"])
        message = f"this holds only if {words}, which the note does not assume here"
        return replace(
            proved(place, theorem, message, Verdict.LOOSE), hint=declaration_for(missing, step)
        )

    def _slip_behind(
        self, step: Step, reading: Reading, extra: tuple[Fact, ...], place: Place
    ) -> Finding | None:
        """An unstated assumption is no excuse for a wrong term that it would merely hide."""
        prover = self.bench.prover
        repair = hidden_slip(step, step.facts.plus(extra), prover)
        if repair is None:
            return None
        trial = self.bench.worst_trial(reading.claim, step.facts)
        if not isinstance(trial, Trial) or trial.outcome is not Outcome.FAILS:
            return None
        finding = self._weigh(step, reading.claim, trial, place, repair)
        return finding if finding.verdict is Verdict.REFUTED else None

    def _by_numbers(
        self, step: Step, readings: list[Reading], place: Place, reason: str
    ) -> Finding:
        """A step is wrong only if each reading with a value fails, under the usual assumptions."""
        if witness := joint_counterexample(step, self.bench):
            message = "the two sides are not equal under every joint law"
            return Finding(place, Verdict.REFUTED, message, counterexample=witness)
        failures, excuses = [], []
        for reading in readings:
            trial = self.bench.worst_trial(reading.claim, step.facts.plus(step.usual))
            if isinstance(trial, Unproved) and step.usual and not trial.final:
                trial = self.bench.worst_trial(reading.claim, step.facts)
            if isinstance(trial, Unproved):
                excuses.append(trial)
            elif trial.outcome is Outcome.FAILS:
                failures.append((reading.claim, trial))
            else:
                return self._tested(step, reading.claim, trial, place, reason)
        prover = self.bench.prover
        if not failures and (found := division_by_zero(step, place, prover, self._mender)):
            return found
        if not failures or any(excuse.final for excuse in excuses):
            return Finding(
                place, Verdict.OPEN, max(excuses, key=lambda excuse: excuse.final).reason
            )
        return self._weigh(step, *failures[0], place)

    def _tested(self, step: Step, claim: Claim, trial: Trial, place: Place, reason: str) -> Finding:
        def fails_without(fact: Fact) -> bool:
            found = self.bench.worst_trial(
                claim, step.facts.plus(f for f in step.usual if f is not fact)
            )
            return isinstance(found, Trial) and found.outcome is Outcome.FAILS

        missing = list(filter(fails_without, step.usual)) if trial.outcome is Outcome.HOLDS else []
        if not missing:
            return agreement(claim, trial, place, reason)
        words = listed(describe_all(missing))
        message = f"this held numerically only if {words}, which the note does not assume here"
        return Finding(place, Verdict.LOOSE, message, hint=declaration_for(missing, step))

    def _weigh(
        self, step: Step, claim: Claim, trial: Trial, place: Place, repair: Repair | None = None
    ) -> Finding:
        later, link = [], step.link
        while link in self._next:
            later.append(self._next[link])
            link = later[-1].link
        failure = Failure(
            step,
            claim,
            trial,
            self.bench,
            self._mender,
            self._refuted.get(step.link.first),
            later,
            repair,
            premise=self._record.premise_of(step),
            follows_a_proof=self._record.follows_a_proof(step),
        )
        self.failures[step], finding = failure, failure.finding(place)
        if finding.verdict is Verdict.REFUTED:
            self._refuted[step.link.first] = None if finding.follows_on else failure
        return finding


def _supplements(step: Step, claim: Claim) -> Iterator[tuple[Fact, ...]]:
    """Sets of facts that the author may have had in mind, smallest first."""
    singly = possible = step.possible[-MOST_POSSIBLE:]
    has_figure = claim.holds_a(Probability) and not variables_in(claim.rhs)
    if has_figure and LEVEL.symbol in step.variables:  # 95%, against an α that was never fixed
        singly = [*possible, *reversed(USUAL_LEVELS)]
    options = [
        step.usual,
        *((*step.usual, fact) for fact in reversed(singly)),
        (*step.usual, *possible),
    ]
    return filter(None, dict.fromkeys(options))
