"""Letters that would be read as real numbers, and that the author may mean as something else."""

import sympy
from sympy import Symbol

from proofs.claims.claim import ORDERS, Claim
from proofs.claims.terms import Term, factors_of, subscripts_in, summands_of, variables_in
from proofs.context.names import Name
from proofs.context.scope import Scope

_OPERATORS = {Name("d").symbol: "differentials", Name("Δ").symbol: "differences"}
_IMAGINARY = Symbol("i")


def operator_as_number(claim: Claim, scope: Scope) -> str:
    """Why the claim is not read. Taken as a product, du = x dx would hold of u = x²."""
    for letter, name in _OPERATORS.items():
        is_a_number = scope.is_defined(letter) or letter in scope.real
        if not is_a_number and _acts_on_each_term(letter, claim):
            return f"an equation between {name} is not read"
    if _may_be_imaginary(claim):
        return "i may be the imaginary unit here, and complex numbers are not read"
    return ""


def _acts_on_each_term(letter: Term, claim: Claim) -> bool:
    if letter not in variables_in(claim.lhs) & variables_in(claim.rhs):
        return False
    terms = [term for side in (claim.lhs, claim.rhs) for term in summands_of(side)]
    if not all(letter in variables_in(term) for term in terms):
        return False
    products = list(map(factors_of, terms))
    has_a_bare_one = any(factors[0] == letter and len(factors) == 2 for factors in products)
    stands_last = any(factors[-1] == letter for factors in products)
    return not stands_last and (has_a_bare_one or any(letter in f[1:] for f in products))


def _may_be_imaginary(claim: Claim) -> bool:
    """The rules of exp hold for it too. Sizes, signs and sines do not."""
    subscripts = subscripts_in(claim.lhs) | subscripts_in(claim.rhs)
    if _IMAGINARY not in claim.variables - subscripts:
        return False
    is_in_a_wave = any(_IMAGINARY in variables_in(term) for term in claim.terms_of(sympy.exp))
    is_particular = claim.relation in ORDERS or claim.holds_a((sympy.Abs, sympy.sin, sympy.cos))
    return is_in_a_wave and (
        is_particular or any(side.is_Rational for side in (claim.lhs, claim.rhs))
    )
