"""The likely fix: a small edit after which the kernel proves the step.

Of several such edits, the likeliest is the one that makes the row look most like the rest of the
note. People repeat themselves, and a typo breaks the pattern.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import log

from sympy import Derivative
from sympy.core.function import AppliedUndef

from proofs.claims.calculus import Integral, Limit
from proofs.claims.calls import is_inverse
from proofs.claims.claim import Claim, Relation
from proofs.claims.knowledge import Facts
from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.diagnose.detours import detours
from proofs.diagnose.edits import Edit, Repair
from proofs.diagnose.miscopies import MISCOPIES, repeated
from proofs.diagnose.search import proof_of
from proofs.diagnose.typos import REWRITES, TYPOS, Kind
from proofs.kernel import Prover
from proofs.kernel.budget import BRIEF
from proofs.numeric.arithmetic import FLOATS, Undefined, Unsupported
from proofs.numeric.compare import Outcome, compare
from proofs.numeric.evaluate import Evaluation, NeedsExact
from proofs.numeric.opinion import Examiner, Trial

type Triples = Counter[tuple[str, ...]]

MOST_CANDIDATES = 400
FEWEST_CANDIDATES = 16
GLANCE = BRIEF // 8  # work on one edit among many
LONGEST_ROWS = 1500  # characters, past which no repair is looked for
MOST_EDITS = 300  # of one kind in one row
LONG_READ, SHORT_READ = 24_000, 6_000  # characters, in search of a fix and of evidence
CONTEXT = 60  # characters that hold the two tokens on either side of an edit
CLOSE_RIVAL = 2.0  # how much less likely an edit may look, and still make the first one uncertain
_TOKEN = re.compile(r"\\[A-Za-z]+|[^\s{}]")
_DECORATION = re.compile(
    r"\\(?:left|right|[bB]igg?[lr]?|[,;!])|(?<=\\sum)_\{[^{}]*\}(?:\^(?:\{[^{}]*\}|\w))?"
)


def _triples(latex: str) -> Triples:
    tokens = ["", *_TOKEN.findall(_DECORATION.sub("", latex)), ""]
    return Counter(zip(tokens, tokens[1:], tokens[2:], strict=False))


def _changed_triples(row: Row, edit: Edit) -> tuple[Triples, Triples]:
    """Those round an edit, before and after it."""
    latex = row.formula.text
    before = latex[max(row.side.start, edit.start - CONTEXT) : edit.start]
    after = latex[edit.end : min(row.side.end, edit.end + CONTEXT)]
    return _triples(before + latex[edit.start : edit.end] + after), _triples(
        before + edit.text + after
    )


class Sieve:
    """The world in which a step failed. Most edits fail there too, which is quick to see."""

    def __init__(self, facts: Facts, trial: Trial | None = None) -> None:
        self.facts = facts
        self.failed: set[tuple[bool, int, int, str]] = set()  # edits, by row, place and text
        is_quick = trial is not None and not trial.comparison.simulated
        self._values = Evaluation(trial.evaluation.world, FLOATS) if trial and is_quick else None

    def passes(self, claim: Claim, prover: Prover) -> bool:
        try:
            if self._values is None or not claim.holds_a((Derivative, Integral, Limit)):
                return not self._values or compare(claim, self._values).outcome is not Outcome.FAILS
        except NeedsExact:
            pass
        except Undefined, Unsupported:
            return False
        return bool(proof_of(claim, self.facts, prover, GLANCE))  # quicker than exact numbers


class Mender:
    """Finds repairs for the steps of one note."""

    def __init__(self, steps: Iterable[Step], prover: Prover, examiner: Examiner) -> None:
        self._steps, self._prover, self._examiner = steps, prover, examiner

    @cached_property
    def _habits(self) -> Triples:
        rows = dict.fromkeys(
            row for step in self._steps for row in (step.link.left, step.link.right)
        )
        return _triples(" = ".join(row.text for row in rows))

    def repairs(
        self,
        step: Step,
        sieve: Sieve,
        only_right: bool,
        tiers: Sequence[Sequence[Kind]] = (TYPOS, MISCOPIES, REWRITES),
        reading: int = LONG_READ,
        is_wanted: Callable[[Edit], bool] = lambda _: True,
    ) -> Iterator[Repair]:
        """The likeliest edit that makes the step provable but not trivial, and its close rivals.

        Each tier of kinds may read so many characters: the longer the rows, the fewer edits.
        """
        length = len(step.link.left.text) + len(step.link.right.text)
        if length > LONGEST_ROWS:
            return
        count = min(MOST_CANDIDATES, max(FEWEST_CANDIDATES, reading // max(1, length)))
        seen: set[Claim] = set()
        for kinds in tiers:
            least = float("-inf")
            for score, is_right, edit in self._ranked(step, kinds, only_right, is_wanted)[:count]:
                if score < least:
                    return
                if (is_right, *edit[:3]) in sieve.failed:
                    continue
                repair = Repair.of(step, is_right, edit)
                for one in repair.readings:
                    claim = one.claim
                    is_idle = claim.lhs == claim.rhs and not edit.of_a_stranger
                    if not (one.lenient or is_idle or claim in seen) and self._holds(
                        claim, step, sieve
                    ):
                        seen.add(claim)
                        least = max(least, score - CLOSE_RIVAL)
                        others = (other for other in repair.readings if other is not one)
                        yield replace(
                            repair,
                            readings=[one, *others],
                            is_typo=kinds is TYPOS and edit.places == 1,
                        )
                        break
                else:
                    sieve.failed.add((is_right, *edit[:3]))
            if seen:
                return

    def _ranked(
        self, step: Step, kinds: Sequence[Kind], only_right: bool, is_wanted: Callable[[Edit], bool]
    ) -> list[tuple[float, bool, Edit]]:
        link, found = step.link, []
        for is_right in (True,) if only_right else (True, False):
            row, other = (link.right, link.left) if is_right else (link.left, link.right)
            own, near = _triples(row.text), _triples(other.text)
            for rank, kind in enumerate(kinds):
                edits = list(islice(filter(is_wanted, kind(row, step)), MOST_EDITS))
                for edit in (*edits, *repeated(row, edits)):
                    old, new = _changed_triples(row, edit)
                    lost, gained = (self._strangeness(t, own, near) for t in (old - new, new - old))
                    score = lost - gained + edit.weight + is_right - rank / 10
                    found.append((score, is_right, edit))
        return sorted(found, key=lambda candidate: -candidate[0])

    def _strangeness(self, triples: Triples, own: Triples, near: Triples) -> float:
        """How rare some runs of tokens are in the other rows. The other side counts most."""
        counts = (self._habits[triple] - own[triple] + 3 * near[triple] for triple in triples)
        return sum(2 - min(2, log(1 + max(0, count))) for count in counts)

    def _holds(self, claim: Claim, step: Step, sieve: Sieve) -> bool:
        facts, seems_true = sieve.facts, self._examiner.seems_true
        if claim.relation is Relation.FOLLOWS or (
            sieve.passes(claim, self._prover) and seems_true(claim, facts)
        ):
            known = dict.fromkeys((step.facts, facts))
            if any(proof_of(claim, each, self._prover) for each in known):
                return True
        if not any(is_inverse(call.func) for call in claim.terms_of(AppliedUndef)):
            return False
        ways = detours(claim, facts, step.scope.page, self._prover)
        return any(proof_of(way.claim, way.facts, self._prover, BRIEF) for way in ways)

    def carried(self, repair: Repair, later: Sequence[Step], facts: Facts) -> list[Repair] | None:
        """The repair, and the same one in each later row that repeats the slip.

        None if the chain cannot be made to hold that way.
        """

        def holds(step: Step, left: Row, right: Row) -> bool:
            return any(
                proof_of(r.claim, facts, self._prover) for r in step.readings_of(left, right)
            )

        made, text = [repair], repair.edits[0].text.strip()
        for step in later if repair.is_right else ():
            left, right = made[-1].new, step.link.right
            if step.unread or step.link.given or holds(step, left, right):
                break
            edits = (edit for kind in (*TYPOS, *MISCOPIES, *REWRITES) for edit in kind(right, step))
            alike = (Repair.of(step, True, edit) for edit in edits if edit.text.strip() == text)
            if (again := next((r for r in alike if holds(step, left, r.new)), None)) is None:
                return None
            made.append(again)
        return made
