"""Two formulas for one thing: a derivation that starts each display afresh, or a theorem and the
end of its proof. The two right sides make a step of their own, which nobody wrote down.
"""

import itertools
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace

from sympy.core.function import AppliedUndef

from proofs.claims.claim import Relation
from proofs.claims.terms import Term, Variable, subterms
from proofs.context import certainty, phrases
from proofs.context.calls import verbatim
from proofs.context.links import Link
from proofs.context.phrases import Cue
from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.diagnose.detours import Detour, detours
from proofs.diagnose.differences import differences
from proofs.diagnose.edits import Repair
from proofs.diagnose.repairs import Mender
from proofs.judge.claims import Bench, proved
from proofs.judge.findings import Finding, Place, Verdict
from proofs.judge.joint import joint_counterexample
from proofs.judge.refutation import Failure, failure_of, refuted_by
from proofs.kernel import Theorem


class Restatements:
    def __init__(self, steps: tuple[Step, ...], bench: Bench, mender: Mender) -> None:
        self._bench, self._mender = bench, mender
        self._next = {step.link.previous: step for step in steps if step.link.previous}
        self._wrong: set[Link] = set()  # a later formula may well differ from one of these
        self._about: dict[str, list[Step]] = defaultdict(list)
        for step in filter(_gives_a_formula, steps):
            self._about[_subject(step)].append(step)

    def finding(self, step: Step, place: Place, sound: Container[Link]) -> Finding | None:
        """`sound` holds the earlier links that are proved, or that define a name."""
        if not _gives_a_formula(step):
            return None
        if step.link.statement.sentence.in_theorem:
            return self._against_its_proof(step, place)
        if (earlier := self._last_formula(step)) is None or earlier.link in self._wrong:
            return None
        chain = list(self._chain(earlier))
        bridge = _bridge(chain[-1].link.right, step.link.right, step)
        if bridge.unread or bridge.link.has_two_signs:
            return None
        line = chain[-1].link.span.line
        claim = bridge.readings[0].claim
        ways = detours(claim, bridge.facts, step.scope.page, self._bench.prover)
        for way in itertools.chain([Detour(claim, bridge.facts)], ways):
            if isinstance(theorem := self._bench.confirmed(way.claim, way.facts), Theorem):
                is_news = step.link.given != "restates a definition"
                found = proved(place, theorem, f"proved from line {line}")
                is_sound = is_news and all(one.link in sound for one in chain)
                return replace(found, uses=(*way.rules, *found.uses)) if is_sound else None
        message = f"this does not equal the formula on line {line}, which it rewrites"
        if witness := joint_counterexample(bridge, self._bench):
            self._wrong.add(step.link)
            return Finding(place, Verdict.REFUTED, message, counterexample=witness)
        failure = self._failure(bridge, step)
        if failure is None or failure.slip is None:
            return None
        self._wrong.add(step.link)
        return refuted_by(failure, failure.slip, step, place, message)

    def _chain(self, step: Step) -> Iterator[Step]:
        """A step and those after it, as far as they are equations."""
        following: Step | None = step
        while following and following.link.relation is Relation.EQUAL:
            yield following
            following = self._next.get(following.link)

    def _last_formula(self, step: Step) -> Step | None:
        sentence = step.link.statement.sentence
        start = max(sentence.proof_start, sentence.section.start)
        earlier = [s for s in self._about[_subject(step)] if start <= s.link.at < step.link.at]
        return earlier[-1] if earlier and not _is_a_case(step) else None

    def _failure(self, bridge: Step, step: Step) -> Failure | None:
        later = list(self._chain(step))[1:]
        return failure_of(bridge, later, self._bench, self._mender)

    def _against_its_proof(self, step: Step, place: Place) -> Finding | None:
        """The proof has its steps to support it, so it is the theorem that has the slip."""
        same = self._about[_subject(step)]
        after = [s for s in same if s.link.statement.sentence.proof_start > step.link.at]
        proof = [s for s in after if _proof_of(s) == _proof_of(after[0])]
        rows = [one.link.right for start in proof for one in self._chain(start)]
        if not rows or _is_a_case(proof[-1]) or proof[-1].link.statement.sentence.in_theorem:
            return None
        # Each of several cases in a theorem has its own conclusion in the proof.
        stated = [
            s for s in same if _proof_of(s) == _proof_of(step) and s.link.at <= proof[0].link.at
        ]
        others = (
            s.link.right for s in stated if s is not step and s.link.statement.formula.display
        )
        bridge = _bridge(rows[-1], step.link.right, proof[-1])
        if (
            bridge.unread
            or bridge.link.has_two_signs
            or not (repairs := self._small_differences(bridge))
        ):
            return None
        pairs = [*((row, step.link.right) for row in rows), *((rows[-1], row) for row in others)]
        if any(self._agree(*pair, proof[-1]) for pair in pairs):
            return None
        failure = self._failure(bridge, step)
        if failure is None or not self._is_a_slip(repairs[0], bridge, step):
            return None
        if self.finding(proof[-1], place, ()):  # the slip is in the proof
            return None
        message = f"this differs from what the proof arrives at, on line {rows[-1].span.line}"
        return refuted_by(failure, repairs[0], step, place, message)

    def _small_differences(self, bridge: Step) -> list[Repair]:
        edited = (Repair.of(bridge, True, edit) for edit in differences(bridge.link.right, bridge))
        return [replace(repair, is_typo=False) for repair in edited if repair.readings]

    def _agree(self, left: Row, right: Row, where: Step) -> bool:
        bridge = _bridge(left, right, where)
        return any(self._bench.examiner.seems_true(r.claim, bridge.facts) for r in bridge.readings)

    def _is_a_slip(self, repair: Repair, bridge: Step, step: Step) -> bool:
        """Not if the theorem may only spell something in another way than its proof does."""
        page, claim = step.scope.page, bridge.readings[0].claim
        if certainty.unknowns(bridge) and _functions(claim.lhs) != _functions(claim.rhs):
            return False
        old, new = (page.names(row.tree) for row in (repair.old, repair.new))
        lost, gained = old - new, new - old
        if step.scope.doubt_about((name.symbol for name in lost), bridge.link.at):
            return False
        if not (lost and gained):
            return True
        if len(lost | gained) > 2 or frozenset(lost | gained) in page.equated:
            return False
        (mine,), (theirs,) = lost, gained
        if mine.letter.lower() == theirs.letter.lower():
            return False
        return theirs in page.in_theorems


def _functions(term: Term) -> set[Variable]:
    return {t.func for t in subterms(term) if isinstance(t, AppliedUndef)}


def _subject(step: Step) -> str:
    tree = step.link.left.tree
    return verbatim(tree.bare) if tree else ""


def _proof_of(step: Step) -> int:
    return step.link.statement.sentence.proof_start


def _gives_a_formula(step: Step) -> bool:
    """The first link of a chain, or the second where the first only gives another name."""
    link, statement = step.link, step.link.statement
    is_early = link.previous is None or (link.previous.defines and not link.previous.previous)
    is_posed = bool(link.given) and not (link.defines or link.given.startswith("restates"))
    has_subject = link.left.tree is not None and bool(step.scope.page.names(link.left.tree))
    is_apart = statement.chain.aside or statement.is_disowned or statement.chain.label
    return bool(is_early and has_subject and link.relation is Relation.EQUAL) and not (
        is_posed or is_apart
    )


def _is_a_case(step: Step) -> bool:
    statement = step.link.statement
    is_posed = statement.direct_cue in (Cue.CONDITION, Cue.ASSUMPTION)
    has_words = phrases.ANOTHER_CASE.search(statement.sentence.text)
    return bool(is_posed or has_words or statement.other_fit)


def _bridge(left: Row, right: Row, where: Step) -> Step:
    link = where.link
    return Step(Link(link.statement, link.binding, link.sign, left, right, None), where.scope)
