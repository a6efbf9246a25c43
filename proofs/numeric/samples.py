"""Terms evaluated on whole samples at once, for data of any length and many replications.

Every value is a number or a two-dimensional array: one row for each replication, and one column
for each observation, or a single column once the index is summed out.
"""

from collections.abc import Mapping
from functools import reduce

import numpy as np
import sympy
from sympy import Sum

from proofs.claims.knowledge import Facts
from proofs.claims.terms import Quantile, Term, Variable, outermost_limit, parts, variable_of
from proofs.numeric import distributions
from proofs.numeric.arithmetic import Unsupported, Value


class Samples:
    def __init__(self, facts: Facts, values: Mapping[Variable, Value]) -> None:
        """`values` holds scalars, whole families, and single entries. It overrides definitions."""
        self._facts = facts
        self._values = values
        self._known: dict[Term, Value] = {}

    def of(self, term: Term) -> Value:
        if term not in self._known:
            self._known[term] = self._compute(term)
        return self._known[term]

    def _compute(self, term: Term) -> Value:
        if term.is_Rational:
            return term.p / term.q
        if (variable := variable_of(term)) is not None:
            return self._named(term, variable)
        if isinstance(term, Sum):
            body, _, _, high = outermost_limit(term)
            value = np.atleast_2d(self.of(body))
            return value.sum(axis=1, keepdims=True) * (self.of(high) / value.shape[1])
        if isinstance(term, Quantile):
            law, level = term.args
            return distributions.quantile(law, tuple(map(self.of, law.args)), self.of(level))
        if term.is_Relational:
            return self.of(term.lts) <= self.of(term.gts)
        operations = {sympy.Add: np.add, sympy.Mul: np.multiply, sympy.Pow: np.power}
        if type(term) in operations:
            return reduce(operations[type(term)], map(self.of, term.args))
        if isinstance(term, sympy.Abs):
            return abs(self.of(*term.args))
        raise Unsupported(f"{term.func.__name__} is not evaluated on samples")

    def _named(self, term: Term, variable: Variable) -> Value:
        in_sample = all(index.is_Symbol for index in parts(term))
        if term in self._values or (in_sample and variable in self._values):
            return self._values[term if term in self._values else variable]
        if definition := self._facts.definition(variable):
            return self.of(definition.at(term))
        raise Unsupported(f"{variable.name} has no value")
