"""Matrices that are positive semidefinite by their shape: B′AB for such an A, covariances, sums."""

from typing import TYPE_CHECKING

from sympy import Sum

from proofs.claims.facts import Is
from proofs.claims.matrices import (
    Array,
    Det,
    Dot,
    Filled,
    Identity,
    Inverse,
    Number,
    SquareRoot,
    Trace,
    is_matrix,
)
from proofs.claims.terms import ZERO, E, Term, Var, factors_of, variable_of
from proofs.kernel.bounds import NONNEGATIVE, POSITIVE, UNKNOWN
from proofs.kernel.matrices.normal_form import Matrices
from proofs.kernel.shadowing import unshadowed

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser


def is_semidefinite(term: Term, normaliser: Normaliser) -> bool:
    def holds(part: Term) -> bool:
        return is_semidefinite(part, normaliser)

    if not is_matrix(term):
        return normaliser.signs.is_nonnegative(term)
    if term.is_Add or term.is_Mul:
        return all(map(holds, factors_of(term) if term.is_Mul else term.args))
    match term:
        case Array():
            variable = variable_of(name := term.args[0])
            if definition := normaliser.ledger.definition(variable):
                return holds(definition.at(name))
            return variable is not None and normaliser.ledger.says(Is.DEFINITE, variable)
        case Dot():
            of, (first, *middle, last) = Matrices(normaliser).of, term.args
            inner = Dot(*middle) if middle[1:] else next(iter(middle), None)
            return of(first) == of(last).transposed and (inner is None or holds(inner))
        case Sum():
            return holds(unshadowed(term, normaliser.ledger).args[0])
        case Inverse() | SquareRoot() | E():
            return holds(term.args[0])
    return isinstance(term, Var | Identity) or (isinstance(term, Filled) and term.args[0] == ZERO)


def sign(term: Term, normaliser: Normaliser) -> int:
    """Of a number that is made from a matrix."""
    matrix = term.args[0]
    if not isinstance(term, Number | Trace | Det) or not is_semidefinite(matrix, normaliser):
        return UNKNOWN
    is_named = isinstance(matrix, Array) and not normaliser.ledger.definition(
        variable_of(matrix.args[0])
    )
    return POSITIVE if is_named else NONNEGATIVE  # a letter is semidefinite only by being definite
