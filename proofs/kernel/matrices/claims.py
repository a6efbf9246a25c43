"""Claims about matrices: equality, the semidefinite order, normal laws and independence."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.matrices import is_matrix, shape_of
from proofs.claims.terms import ONE, Cov, E, Normal, Term, Var, subtract
from proofs.kernel.ledger import Undecided
from proofs.kernel.matrices import forms
from proofs.kernel.matrices.equations import Equations
from proofs.kernel.matrices.forms import Form
from proofs.kernel.matrices.letters import INVERSE
from proofs.kernel.matrices.normal_form import Matrices
from proofs.kernel.matrices.normals import degree
from proofs.kernel.matrices.signs import is_semidefinite
from proofs.kernel.zero import is_zero

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser

MOST_CLEARED = 4  # inverses that are multiplied away


def establish(
    claim: Claim,
    certificate: Term | None,
    normaliser: Normaliser,
    admit: Callable[[Term], None],
) -> None:
    """`admit` raises if a certificate needs a side condition that the claim does not."""
    matrices = Matrices(normaliser)

    def require_equal(left: Term, right: Term, otherwise: str) -> None:
        if not _vanishes(matrices.of(left) - matrices.of(right), normaliser):
            raise Undecided(otherwise)

    lhs, rhs = claim.lhs, claim.rhs
    if claim.relation is Relation.EQUAL:
        require_equal(lhs, rhs, "the two sides have different normal forms")
    elif claim.relation in ORDERS and certificate is not None and not claim.is_strict:
        gap = subtract(*claim.small_and_large[::-1])
        matrices.of(gap)
        admit(certificate)
        if not is_matrix(certificate) or not is_semidefinite(certificate, normaliser):
            raise Undecided("the certificate is not evidently semidefinite")
        require_equal(gap, certificate, "the certificate is not the gap between the sides")
    elif claim.relation is Relation.FOLLOWS and isinstance(rhs, Normal):
        _require_linear([lhs], normaliser)
        require_equal(E(lhs), rhs.args[0], "the law has another mean")
        require_equal(Var(lhs), rhs.args[1], "the law has another covariance")
    elif claim.relation is Relation.INDEPENDENT:
        _require_linear([lhs, rhs], normaliser)
        if not _vanishes(matrices.of(Cov(lhs, rhs)), normaliser):
            raise Undecided("the two parts are not shown to be independent")
    else:
        raise Undecided(f"no rule proves this {claim.relation} for matrices")


def _require_linear(vectors: list[Term], normaliser: Normaliser) -> None:
    packed = [Matrices(normaliser).of(vector).packed for vector in vectors]
    variables = normaliser.moments.random_variables(*packed)
    if not variables or not normaliser.moments.jointly_normal(variables):
        raise Undecided("nothing in scope makes the variables jointly normal")
    is_column = all(shape_of(vector).columns == ONE for vector in vectors)
    if not is_column or max(degree(one, normaliser.moments) for one in packed) > 1:
        raise Undecided("it is not a vector that is linear in the normal variables")


def _vanishes(gap: Form, normaliser: Normaliser) -> bool:
    def is_nil(form: Form) -> bool:
        return all(is_zero(coefficient, normaliser) for coefficient in form.terms.values())

    if is_nil(gap):
        return True
    equations = Equations(normaliser)
    for _ in range(MOST_CLEARED + 1):
        if is_nil(gap := equations.on_form(gap)):
            return True
        # An invertible factor changes nothing about being zero.
        firsts, lasts = ({w[k] for w in gap.terms if w and w[k].kind == INVERSE} for k in (0, -1))
        if firsts:
            gap = forms.inverted(min(firsts)) @ gap
        elif lasts:
            gap = gap @ forms.inverted(min(lasts))
        else:
            break
    return False
