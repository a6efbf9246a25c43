"""The values of named functions and constants."""

from typing import TYPE_CHECKING

import numpy as np
import sympy

from proofs.claims.terms import Rounded, Term
from proofs.numeric.arithmetic import Unsupported, Value, precise

if TYPE_CHECKING:
    from proofs.numeric.evaluate import Evaluation, Indices

FUNCTIONS = ("exp", "log", "sin", "cos", "tan", "gamma", "factorial")


def value_of(term: Term, evaluation: "Evaluation", indices: "Indices") -> Value:
    arithmetic = evaluation.arithmetic
    arguments = [evaluation.of(part, indices) for part in term.args]
    if isinstance(term, Rounded):
        return evaluation.root.fixed.get(term, arguments[0])
    if isinstance(term, sympy.Abs):
        return abs(arguments[0])
    if isinstance(term, sympy.KroneckerDelta):
        return arithmetic.number(int(arguments[0] == arguments[1]))
    if term is sympy.pi:
        return +precise.pi if arithmetic.is_exact else np.pi
    if term.func.__name__ in FUNCTIONS:
        return arithmetic.function(term.func.__name__, *arguments)
    raise Unsupported(f"{term.func.__name__} has no numeric value")
