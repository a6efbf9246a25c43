"""The verdicts so far on a note, and what they mean for the next step."""

from proofs.claims.terms import Variable, sort_key, variable_of
from proofs.context.links import Link
from proofs.context.steps import Step
from proofs.diagnose.repairs import Mender
from proofs.judge.claims import Bench
from proofs.judge.counts import indexed_count
from proofs.judge.equations import Equations
from proofs.judge.findings import Finding, Verdict
from proofs.judge.restatements import Restatements
from proofs.kernel import Theorem


class Record:
    def __init__(self, steps: tuple[Step, ...], bench: Bench, mender: Mender) -> None:
        self._equations = Equations(steps, bench, mender)
        self._restatements = Restatements(steps, bench, mender)
        self._sound: set[Link] = set()  # the links that are proved or given
        self._wrong: dict[Variable, Link] = {}  # the names whose definition is refuted
        self._undecided: list[Link] = []  # lone relations inside sentences

    def entered(self, step: Step, finding: Finding, theorem: Theorem | None) -> Finding:
        """The finding on a step, once the other formulas of the note have had their say."""
        finding, link = self._revised(step, finding, theorem), step.link
        if finding.verdict is Verdict.PROVED or (link.given and finding.verdict is Verdict.GIVEN):
            self._sound.add(link)
        elif finding.verdict is Verdict.REFUTED and link.defines and link.defines.term is not None:
            self._wrong[variable_of(link.defines.term)] = link
        is_undecided = finding.verdict in (Verdict.OPEN, Verdict.LOOSE) and step.readings
        if is_undecided and link.stands_alone and not link.statement.formula.display:
            self._undecided.append(link)
        return finding

    def follows_a_proof(self, step: Step) -> bool:
        previous = step.link.previous
        return previous is not None and previous in self._sound and not previous.defines

    def premise_of(self, step: Step) -> str:
        """In “the mean is μ = 0, so that …”, the rest of the sentence may use that."""
        own = step.link.statement.sentence.own
        earlier = (link for link in self._undecided if own.start <= link.at < step.link.at)
        texts = (link.statement.formula.latex.text.strip() for link in earlier)
        return next((f"it may rest on {text}" for text in texts), "")

    def _revised(self, step: Step, finding: Finding, theorem: Theorem | None) -> Finding:
        link, place = step.link, finding.place
        if finding.verdict is Verdict.OPEN or link.defines or link.given.startswith("restates"):
            return (
                self._equations.finding(step, place, self._sound)
                or self._restatements.finding(step, place, self._sound)
                or indexed_count(step, place)
                or finding
            )
        if finding.verdict not in (Verdict.PROVED, Verdict.REFUTED):
            return finding
        if line := self._refuted_definition(step, theorem):
            why = f"it rests on the formula on line {line}, which is refuted"
            return Finding(place, Verdict.OPEN, why)
        if finding.verdict is Verdict.REFUTED and not link.previous:
            follows = self._equations.finding(step, place, self._sound)
            return follows if follows and follows.verdict is not Verdict.PROVED else finding
        return finding

    def _refuted_definition(self, step: Step, theorem: Theorem | None) -> int | None:
        """The line of one that the step relies on. It proves nothing, and refutes nothing."""
        for variable in sorted(step.variables & self._wrong.keys(), key=sort_key):
            link, definition = self._wrong[variable], step.facts.definition(variable)
            is_used = theorem is None or definition in theorem.uses
            if is_used and definition is step.scope.definition(variable, link.at):
                return link.span.line
        return None
