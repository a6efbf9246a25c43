"""The likely fix: a small edit after which the kernel proves the step.

Of several such edits, the likeliest is the one that makes the row look most like the rest of the
note. People repeat themselves, and a typo breaks the pattern.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import log
from typing import TypeAlias

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Facts
from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.diagnose.edits import Edit, Repair
from proofs.diagnose.search import proof_of
from proofs.diagnose.typos import REWRITES, TYPOS, Kind
from proofs.kernel import Prover
from proofs.numeric.opinion import Examiner

Triples: TypeAlias = Counter[tuple[str, ...]]

MOST_CANDIDATES = 400
CLOSE_RIVAL = 2.0  # how much less likely an edit may look, and still make the first one uncertain
_TOKEN = re.compile(r"\\[A-Za-z]+|[^\s{}]")
_DECORATION = re.compile(
    r"\\(?:left|right|[bB]igg?[lr]?|[,;!])|(?<=\\sum)_\{[^{}]*\}(?:\^(?:\{[^{}]*\}|\w))?"
)


def _triples(latex: str) -> Triples:
    tokens = ["", *_TOKEN.findall(_DECORATION.sub("", latex)), ""]
    return Counter(zip(tokens, tokens[1:], tokens[2:], strict=False))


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

    def repairs(self, step: Step, facts: Facts, only_right: bool) -> Iterator[Repair]:
        """The likeliest edit that makes the step provable but not trivial, and its close rivals."""
        seen: set[Claim] = set()
        for kinds in (TYPOS, REWRITES):
            least = float("-inf")
            for score, is_right, edit in self._ranked(step, kinds, only_right)[:MOST_CANDIDATES]:
                if score < least:
                    return
                repair = Repair.of(step, is_right, edit)
                claims = (r.claim for r in repair.readings if not r.lenient and r.claim not in seen)
                if claim := next((c for c in claims if self._holds(c, step, facts)), None):
                    seen.add(claim)
                    least = max(least, score - CLOSE_RIVAL)
                    yield replace(repair, is_typo=kinds is TYPOS)
            if seen:
                return

    def _ranked(
        self, step: Step, kinds: Sequence[Kind], only_right: bool
    ) -> list[tuple[float, bool, Edit]]:
        link, found = step.link, []
        for is_right in (True,) if only_right else (True, False):
            row, other = (link.right, link.left) if is_right else (link.left, link.right)
            own, near = _triples(row.text), _triples(other.text)
            for rank, kind in enumerate(kinds):
                for edit in kind(row, step):
                    new = _triples(edit.applied_to(row))
                    lost, gained = (self._strangeness(t, own, near) for t in (own - new, new - own))
                    found.append(
                        (lost - gained + edit.weight + is_right - rank / 10, is_right, edit)
                    )
        return sorted(found, key=lambda candidate: -candidate[0])

    def _strangeness(self, triples: Triples, own: Triples, near: Triples) -> float:
        """How rare some runs of tokens are in the other rows. The other side counts most."""
        counts = (self._habits[triple] - own[triple] + 3 * near[triple] for triple in triples)
        return sum(2 - min(2, log(1 + max(0, count))) for count in counts)

    def _holds(self, claim: Claim, step: Step, facts: Facts) -> bool:
        if claim.lhs == claim.rhs:
            return False
        if claim.relation is not Relation.FOLLOWS and not self._examiner.seems_true(claim, facts):
            return False
        return any(
            proof_of(claim, known, self._prover) for known in dict.fromkeys((step.facts, facts))
        )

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
            edits = (edit for kind in (*TYPOS, *REWRITES) for edit in kind(right, step))
            alike = (Repair.of(step, True, edit) for edit in edits if edit.text.strip() == text)
            if (again := next((r for r in alike if holds(step, left, r.new)), None)) is None:
                return None
            made.append(again)
        return made
