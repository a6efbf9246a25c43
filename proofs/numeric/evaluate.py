"""The value of a term in one world, computed as written: sums are loops, E is an average."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np
import sympy
from sympy import Sum
from sympy.core.function import AppliedUndef

from proofs.claims.calculus import Domain
from proofs.claims.facts import Is
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import LINEAR, Dot, is_matrix
from proofs.claims.terms import (
    MOMENTS,
    E,
    Probability,
    Quantile,
    Term,
    Variable,
    parts,
    variable_of,
    variables_in,
)
from proofs.claims.work import charge
from proofs.numeric import calculus, distributions, families, functions, matrices, stand_ins
from proofs.numeric.arithmetic import Arithmetic, Undefined, Unsupported, Value, cost_of, precise
from proofs.numeric.noise import Grid, Simulation
from proofs.numeric.tables import Table, as_number
from proofs.numeric.world import Cell, World

type Indices = dict[Variable, Value]  # the value of each bound letter and free index

LONGEST_SUM = 2000
WORK_PER_TERM = 12
HIGHEST_DEGREE = 40  # of a polynomial whose mean is taken exactly
STEP = Fraction(1, 10**18)  # of a difference quotient, whose error is then near 10⁻³⁶


class Impossible(Undefined):
    """The stated moments belong to no random variable."""


class NeedsExact(Undefined):
    """Floats are too coarse for this term."""


class Evaluation:
    """Values at one outcome of a world. Inside E, Var and Cov it takes all outcomes instead."""

    def __init__(
        self,
        world: World,
        arithmetic: Arithmetic,
        outcomes: Grid | Simulation | None = None,
        root: Evaluation | None = None,
    ) -> None:
        self.world = world
        self.arithmetic: Arithmetic = arithmetic
        self.outcomes = outcomes
        self.root = root or self
        self.cells: dict[Cell, Value] = {}  # the free choices that were read
        self.tables: dict[Cell, Table] = {}  # the matrices that were made of those
        self.averaged: dict[Cell, None] = {}  # the random values whose law was used
        self.fixed: dict[Hashable, Value] = {}  # values that override a definition or a decimal
        self.error = 0.0  # a relative error beyond that of the arithmetic
        self.undisturbed: Evaluation | None = None  # in a derivative: the values of held names
        self.repeats = 1  # how often the sums round the present term take it
        self._known: dict[Hashable, Value] = {}
        self._grids: dict[int, Evaluation] = {}

    def afresh(self) -> Evaluation:
        """The same outcome, with no value worked out yet."""
        again = Evaluation(self.world, self.arithmetic)
        again.fixed, again.undisturbed = dict(self.root.fixed), self.root.undisturbed
        again.cells, again.tables = self.root.cells, self.root.tables
        return again

    def of(self, term: Term, indices: Indices) -> Value:
        if term.is_Rational:
            return self.arithmetic.number(term.p if term.q == 1 else Fraction(term.p, term.q))
        key = term
        if indices:
            if (value := indices.get(term)) is not None:
                return self.arithmetic.number(value) if isinstance(value, int) else value
            free = variables_in(term)
            if own := [pair for pair in indices.items() if pair[0] in free]:
                key = (term, *own)
        if (value := self._known.get(key)) is None:
            value = self._known[key] = self._compute(term, indices)
            charge(WORK_PER_TERM + cost_of(value))
        return value

    def _compute(self, term: Term, indices: Indices) -> Value:
        if term.is_Add or term.is_Mul:
            return self.combine([self.of(part, indices) for part in term.args], term.is_Add)
        if term.is_Pow:
            base, exponent = self.scalar(term.base, indices), self.scalar(term.exp, indices)
            return self.arithmetic.power(base, exponent)
        if variable_of(term) is not None:
            return self._named(term, indices)
        if rule := calculus.RULES.get(type(term)):
            return rule(term, self, indices)
        if isinstance(term, MOMENTS):
            return self._moment(term, indices)
        if isinstance(term, Probability):
            return self._probability(term, indices)
        if isinstance(term, sympy.Derivative):
            return self._derivative(term, indices)
        if isinstance(term, Quantile):
            return self._quantile(term, indices)
        return functions.value_of(term, self, indices)

    def combine(self, values: list[Value], adding: bool) -> Value:
        result = values[0]
        for value in values[1:]:
            if self.outcomes and isinstance(value, np.ndarray) and isinstance(result, np.ndarray):
                self.outcomes.check_size(result, value)
            result = result + value if adding else result * value
            if type(result) is not float:
                charge(cost_of(result))
        return result

    def scalar(self, term: Term, indices: Indices) -> Value:
        if isinstance(value := self.of(term, indices), Table):
            raise Unsupported("a matrix stands where a number should")
        return value

    def whole(self, term: Term, indices: Indices) -> int:
        if term.is_Integer:
            return int(term.p)
        if isinstance(index := indices.get(term), int):
            return index
        value = self.scalar(term, indices)
        if np.ndim(value) or value != int(value):
            raise Undefined
        return int(value)

    def range_of(self, low: Term, high: Term, indices: Indices) -> Sequence[int]:
        """The values that the index of a sum takes."""
        if isinstance(low, Domain):
            return stand_ins.members(self, low, indices)
        first = self.whole(low, indices)
        last = stand_ins.FAR if high is sympy.oo else self.whole(high, indices)
        if last - first > LONGEST_SUM:
            raise Unsupported(f"a sum of more than {LONGEST_SUM} terms is past the limit")
        if last < first - 1:
            raise Undefined
        return range(first, last + 1)

    def _named(self, term: Term, indices: Indices) -> Value:
        variable, facts = variable_of(term), self.world.facts
        definition = facts.definition(variable)
        if definition and not definition.fits(term):
            raise Unsupported(
                f"{variable.name} is used with other arguments than it is defined for"
            )
        if isinstance(term, AppliedUndef):
            if definition:
                return self.of(definition.at(term), indices)
            arguments = [as_number(self.of(argument, indices)) for argument in term.args]
            return stand_ins.any_function(self, variable, arguments, self.arithmetic.number)
        cell = Cell(variable, tuple(self.whole(index, indices) for index in parts(term)))
        if cell in self.root.fixed:
            return self.root.fixed[cell]
        if cell not in self._known:
            if definition:
                own = dict(zip(parts(definition.head), cell.indices, strict=True))
                held = definition.held and self.root.undisturbed
                self._known[cell] = (
                    held.of(term, indices) if held else self.of(definition.body, own)
                )
            elif facts.says(Is.FIXED, variable) or facts.says(Is.SIZE, variable):
                self._known[cell] = self.read(cell)
            else:
                self._known[cell] = self.random(cell)
        return self._known[cell]

    def read(self, cell: Cell) -> Value:
        value = self.root.cells[cell] = self.world.value(cell)
        return self.arithmetic.number(value)

    def random(self, cell: Cell) -> Value:
        facts = self.world.facts
        if self.outcomes and facts.law(cell.variable):
            return families.outcomes(cell, self)
        if self.outcomes:
            mean, spread = self.root.mean_and_spread(cell)
            self.root.averaged[cell] = None
            return self.outcomes.noise(self.world.source(cell)) * spread + mean
        # Any value is an outcome of some law with the stated moments, unless the variance is zero.
        if facts.moment(cell.variable, cell.variable):
            mean, spread = Evaluation(self.world, self.arithmetic).mean_and_spread(cell)
            if not spread:
                return mean
        return self.read(cell)

    def mean_and_spread(self, cell: Cell) -> tuple[Value, Value]:
        variable, facts = cell.variable, self.world.facts
        alike = Cell(variable) if facts.says(Is.IDENTICAL, variable) else cell
        first, second = facts.moment(variable), facts.moment(variable, variable)

        def stated(value: Term, index: Term | None) -> Value:
            if facts.is_random(value):
                raise Unsupported("a stated moment depends on a random quantity")
            return self.of(value, {index: cell.indices[0]} if cell.indices else {})

        mean = stated(first.value, first.index) if first else self.read(alike._replace(role="mean"))
        if second is None:
            return mean, self.read(alike._replace(role="spread"))
        variance = stated(second.value, second.index) + (0 if second.central else mean * mean * -1)
        if variance < 0:
            raise Impossible(f"they give {variable.name} a negative variance")
        return mean, self.arithmetic.power(variance, self.arithmetic.number(Fraction(1, 2)))

    def _moment(self, term: Term, indices: Indices) -> Value:
        if is_matrix(term):
            return matrices.moment(term, self, indices)
        if self.root.undisturbed:
            raise Unsupported("a moment cannot be differentiated numerically")
        factors = term.args if isinstance(term, E) else (term.args[0], term.args[-1])
        degree = sum(_degree(factor, self.world.facts) for factor in factors)
        everything = (
            self.root.grid(int(degree)) if degree <= HIGHEST_DEGREE else self.root.simulation
        )
        assert everything.outcomes
        mean = everything.outcomes.mean
        values = [everything.of(factor, indices) for factor in factors]
        if isinstance(term, E):
            return mean(values[0])
        return mean(everything.combine([value + mean(value) * -1 for value in values], False))

    def grid(self, degree: int) -> Evaluation:
        odd = max(3, degree | 1)
        if odd not in self._grids:
            grid = Grid(self.arithmetic, odd)
            self._grids[odd] = Evaluation(self.world, self.arithmetic, grid, self)
        return self._grids[odd]

    @cached_property
    def simulation(self) -> Evaluation:
        if self.arithmetic.is_exact:
            raise Unsupported("it can only be simulated")
        return Evaluation(self.world, self.arithmetic, Simulation(self.world.seed), self)

    def _probability(self, term: Term, indices: Indices) -> Value:
        draws = self.root.simulation
        assert draws.outcomes
        happened: Value = True
        for order in term.args:
            small, large = draws.of(order.lts, indices), draws.of(order.gts, indices)
            happened = happened & (small <= large if "=" in order.rel_op else small < large)
        return draws.outcomes.mean(happened * 1.0)

    def _quantile(self, term: Term, indices: Indices) -> Value:
        law, level = term.args
        values = [self.of(part, indices) for part in (*law.args, level)]
        if not law.args or any(map(np.ndim, values)):
            raise Unsupported("a quantile needs fixed degrees of freedom and a fixed level")
        *parameters, share = map(float, values)
        self.root.error = max(self.root.error, 1e-9)
        value = distributions.quantile(law, tuple(parameters), share)
        return precise.mpf(value) if self.arithmetic.is_exact else value

    def _derivative(self, term: Term, indices: Indices) -> Value:
        if self.outcomes:
            raise Unsupported("a derivative inside a moment is not evaluated")
        if calculus.is_rough(term, self.world.facts):
            return calculus.rough_derivative(term, self, indices)
        if not self.arithmetic.is_exact:
            raise NeedsExact
        body, *orders = term.args
        steps = [variable for variable, order in orders for _ in range(int(order))]
        self.error = max(self.error, 1e-25)
        return self._difference(body, steps, indices)

    def _difference(self, body: Term, steps: list[Term], indices: Indices) -> Value:
        if not steps:
            return self.of(body, indices)
        by = steps[-1]
        cell = Cell(variable_of(by), tuple(self.whole(index, indices) for index in parts(by)))
        ends = []
        for step in (STEP, -STEP):
            moved = Evaluation(self.world, self.arithmetic)
            moved.undisturbed, moved.cells = self.undisturbed or self, self.cells
            there = self.of(by, indices) + step
            moved.fixed = self.fixed | {cell: there}
            bound = indices | {by: there} if by in indices else indices
            ends.append(moved._difference(body, steps[:-1], bound))
        if by.is_Indexed and ends[0] == ends[1] and self._lacks(cell, body):
            raise Undefined
        return (ends[0] + ends[1] * -1) * (1 / (2 * STEP))

    def _lacks(self, cell: Cell, body: Term) -> bool:
        """Whether a sum over a few groups may stop short of the entry."""
        sizes = (v for v in self.world.facts.reach(variables_in(body)) if v.is_Symbol)
        counts = (self.world.value(Cell(v)) for v in sizes if self.world.facts.says(Is.SIZE, v))
        return max(cell.indices) > min(counts, default=max(cell.indices))


@lru_cache(maxsize=16384)
def _degree(term: Term, facts: Facts) -> float:
    """The degree in the normal variables: infinite if the term is not a polynomial in them."""
    variable = variable_of(term)
    if variable is not None and (definition := facts.definition(variable)):
        return _degree(definition.at(term), facts) if definition.fits(term) else 0
    if term.is_Indexed or term.is_Symbol:
        if facts.law(variable):
            return 1
        return facts.says(Is.NORMAL, variable) or facts.says(Is.JOINTLY_NORMAL, variable)
    degrees = [_degree(part, facts) for part in term.args]
    if isinstance(term, Probability):
        return np.inf
    if isinstance(term, MOMENTS):  # a simulated value takes all that holds it into the simulation
        return 0 if 2 * max(degrees) <= HIGHEST_DEGREE else np.inf
    if term.is_Mul or isinstance(term, Dot) or not any(degrees):
        return sum(degrees)
    if term.is_Add or isinstance(term, (Sum, sympy.Tuple, *LINEAR)):
        return max(degrees)
    whole_power = term.is_Pow and term.exp.is_Integer and term.exp.p > 0
    return degrees[0] * term.exp.p if whole_power else np.inf
