"""Claim + facts → theorem. The only place that can say "proved". No I/O and no LaTeX."""

from proofs.kernel.ledger import Undecided
from proofs.kernel.prover import Prover, Theorem

__all__ = ["Prover", "Theorem", "Undecided"]
