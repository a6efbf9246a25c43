"""Asking the kernel, with whatever help a claim needs."""

from collections.abc import Iterable
from contextlib import suppress

from proofs.claims.claim import ORDERS, Claim
from proofs.claims.facts import Fact
from proofs.claims.knowledge import Facts
from proofs.claims.terms import Term
from proofs.diagnose.certificates import certificates
from proofs.kernel import Prover, Theorem, Undecided
from proofs.kernel.budget import BRIEF, FULL, allowing


def prove(claim: Claim, facts: Facts, prover: Prover, work: int = FULL) -> Theorem:
    """Raises Undecided, with the reason, if there is no proof."""
    certificate = certificate_for(claim, facts, prover, work) if claim.relation in ORDERS else None
    return prover.prove(claim, facts, certificate, work)


def certificate_for(claim: Claim, facts: Facts, prover: Prover, work: int = FULL) -> Term:
    """The first candidate that the kernel accepts."""
    with suppress(Undecided), allowing(work):
        for certificate in certificates(claim, facts, prover):
            with suppress(Undecided):
                prover.prove(claim, facts, certificate)
                return certificate
    raise Undecided("no sum of squares was found that equals the gap between the sides")


def proof_of(claim: Claim, facts: Facts, prover: Prover, work: int = FULL) -> Theorem | None:
    try:
        return prove(claim, facts, prover, work)
    except Undecided:
        return None


def needed(
    claim: Claim, facts: Facts, candidates: Iterable[Fact], prover: Prover
) -> tuple[Facts, list[Fact]]:
    """Drop each candidate that the proof can do without. Gives the facts left, and those kept."""
    kept = []
    for fact in candidates:
        if fact in facts.members:
            if proof_of(claim, facts.without(fact), prover, BRIEF):
                facts = facts.without(fact)
            else:
                kept.append(fact)
    return facts, kept
