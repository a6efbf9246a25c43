"""Asking the kernel, with whatever help a claim needs."""

from collections.abc import Iterable

from proofs.claims.claim import ORDERS, Claim
from proofs.claims.facts import Fact, Facts
from proofs.diagnose.certificates import certificates
from proofs.kernel import Prover, Theorem, Undecided


def prove(claim: Claim, facts: Facts, prover: Prover) -> Theorem:
    """Raises Undecided, with the reason, if there is no proof."""
    if claim.relation not in ORDERS:
        return prover.prove(claim, facts)
    for certificate in certificates(claim, facts, prover):
        try:
            return prover.prove(claim, facts, certificate)
        except Undecided:
            continue
    raise Undecided("no sum of squares was found that equals the gap between the sides")


def proof_of(claim: Claim, facts: Facts, prover: Prover) -> Theorem | None:
    try:
        return prove(claim, facts, prover)
    except Undecided:
        return None


def needed(
    claim: Claim, facts: Facts, candidates: Iterable[Fact], prover: Prover
) -> tuple[Facts, list[Fact]]:
    """Drop each candidate that the proof can do without. Gives what is left, and those that stay."""
    kept = []
    for fact in candidates:
        if fact in facts.members:
            if proof_of(claim, facts.without(fact), prover):
                facts = facts.without(fact)
            else:
                kept.append(fact)
    return facts, kept
