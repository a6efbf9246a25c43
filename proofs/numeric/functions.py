"""The values of named functions, constants and products."""

from typing import TYPE_CHECKING

import numpy as np
import sympy

from proofs.claims.calls import Mean
from proofs.claims.functions import Product
from proofs.claims.matrices import OfMatrices
from proofs.claims.terms import Rounded, Term, outermost_limit
from proofs.numeric import matrices, means
from proofs.numeric.arithmetic import Unsupported, Value, precise

if TYPE_CHECKING:
    from proofs.numeric.evaluate import Evaluation, Indices

# SymPy and mpmath call these by the same names.
FUNCTIONS = frozenset(
    """exp log gamma factorial beta binomial polygamma erf erfc sign sin cos tan cot sec csc
    asin acos atan sinh cosh tanh coth sech asinh acosh atanh""".split()
)
LONGEST_PRODUCT = 2000


def value_of(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    arithmetic = evaluation.arithmetic
    if isinstance(term, OfMatrices):
        return matrices.value_of(term, evaluation, indices)
    if isinstance(term, Mean):
        return means.mean_over_a_letter(term, evaluation, indices)
    if isinstance(term, Product):
        return _product(term, evaluation, indices)
    arguments = [evaluation.scalar(part, indices) for part in term.args]
    if isinstance(term, Rounded):
        return evaluation.root.fixed.get(term, arguments[0])
    if isinstance(term, sympy.Abs):
        return abs(arguments[0])
    if isinstance(term, sympy.KroneckerDelta):
        return arithmetic.number(int(arguments[0] == arguments[1]))
    if term is sympy.pi:
        return +precise.pi if arithmetic.is_exact else np.pi
    if term is sympy.E:
        return +precise.e if arithmetic.is_exact else np.e
    if isinstance(term, sympy.Function) and term.func.__name__ in FUNCTIONS:
        return arithmetic.function(term.func.__name__, *arguments)
    raise Unsupported(f"{term.func.__name__} has no numeric value")


def _product(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    body, index, *limits = outermost_limit(term)
    low, high = (evaluation.whole(limit, indices) for limit in limits)
    if high - low > LONGEST_PRODUCT:
        raise Unsupported(f"a product of more than {LONGEST_PRODUCT} factors is past the limit")
    factors = [evaluation.of(body, indices | {index: k}) for k in range(low, high + 1)]
    return evaluation.combine([evaluation.arithmetic.number(1), *factors], False)
