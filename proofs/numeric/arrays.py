"""The value of a letter that stands for a matrix, chosen so that what is assumed of it holds."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from sympy.core.function import AppliedUndef

from proofs.claims.facts import Is
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import (
    Array,
    Dot,
    Identity,
    Inverse,
    MatrixEquation,
    Transpose,
    VectorMoment,
    shape_of,
    vector_moment_slot,
)
from proofs.claims.terms import Term, Variable, parts, variable_of, variables_in
from proofs.numeric import tables
from proofs.numeric.arithmetic import Unsupported, Value
from proofs.numeric.noise import Source
from proofs.numeric.tables import MISFIT, Table, as_table
from proofs.numeric.world import Cell

if TYPE_CHECKING:
    from proofs.numeric.evaluate import Evaluation, Indices


class Shifted(NamedTuple):
    """Among the fixed values: the numbers that are added to entries of this matrix."""

    matrix: Cell


def cell_of(name: Term, evaluation: Evaluation, indices: Indices) -> Cell:
    return Cell(variable_of(name), tuple(evaluation.whole(k, indices) for k in parts(name)))


def value_of(name: Term, size: tuple[int, int], evaluation: Evaluation, indices: Indices) -> Table:
    variable = variable_of(name)
    if variable is None or evaluation.world.facts.definition(variable):
        table = as_table(evaluation.of(name, indices))
    elif isinstance(name, AppliedUndef):  # each entry is another function of the same arguments
        return Table.of(*size, lambda *place: evaluation.of(variable(*name.args, *place), indices))
    else:
        table = _chosen(cell_of(name, evaluation, indices), size, evaluation)
    if table.shape != size:
        raise Unsupported(MISFIT)
    if variable is None or isinstance(name, AppliedUndef):
        return table
    shifts = evaluation.root.fixed.get(Shifted(cell_of(name, evaluation, indices)), ())
    for shift, *place in shifts:
        table = Table([list(row) for row in table.rows])
        table.rows[place[0] - 1][place[1] - 1] += evaluation.of(shift, {})
    return table


def _chosen(cell: Cell, size: tuple[int, int], evaluation: Evaluation) -> Table:
    facts, variable = evaluation.world.facts, cell.variable
    moments = [facts.by_slot.get(vector_moment_slot(variable, order)) for order in (1, 2)]
    if evaluation.outcomes and any(moments):
        return _random_vector(cell, size[0], evaluation, *moments)  # type: ignore[arg-type]
    read = evaluation.read if facts.says(Is.FIXED, variable) else evaluation.random

    def entry(*place: int) -> Value:
        return read(Cell(variable, (*cell.indices, *place)))

    table = _with_its_properties(variable, size, entry, evaluation)
    if not table.is_random:
        evaluation.root.tables.setdefault(cell, table)
    return table


def _with_its_properties(
    variable: Variable, size: tuple[int, int], entry: Callable[..., Value], evaluation: Evaluation
) -> Table:
    world, arithmetic = evaluation.world, evaluation.arithmetic
    facts, (rows, columns) = world.facts, size
    is_definite = rows == columns and facts.says(Is.DEFINITE, variable)
    is_symmetric = is_definite or (rows == columns and facts.says(Is.SYMMETRIC, variable))
    one = tables.identity(rows, arithmetic)
    if _is_assumed(facts, variable, lambda m: (Dot(m, m), m)):  # a projection
        rank = max(1, rows - 1 - world.draw(variable.name, 2))
        onto = Table.of(rows, rank, lambda r, c: entry(r, c, 0))
        along = Table.of(rows, rank, lambda r, c: entry(r, c, 1))
        across = (onto if is_symmetric else along).transposed
        return onto @ tables.inverse(across @ onto, arithmetic) @ across
    if _is_assumed(facts, variable, lambda q: (Dot(Transpose(q), q), Identity(q.args[2]))):
        free = Table.of(rows, rows, entry)
        skew = free + free.transposed * -1  # Cayley's transform makes it a rotation
        turned = (one + skew * -1) @ tables.inverse(one + skew, arithmetic)
        return Table.of(rows, columns, turned.at)
    if (inverse := _assumed_inverse(variable, facts)) is not None:
        table = tables.inverse(as_table(evaluation.of(inverse, {})), arithmetic)
        if is_symmetric and not tables.is_symmetric(table):
            raise Unsupported("no matrices were found that meet the equations in scope")
        if is_definite:
            tables.require_definite(table)
        return table
    table = Table.of(*size, lambda r, c: entry(*sorted((r, c))) if is_symmetric else entry(r, c))
    if is_definite:
        table += one * (world.largest * rows)
        tables.require_definite(table)
    return table


@lru_cache(maxsize=256)
def _assumed_inverse(variable: Variable, facts: Facts) -> Term | None:
    """P′P, if Ω⁻¹ = P′P or PΩP′ = I is assumed. Ω is then made to fit P."""
    for claim in (fact.claim for fact in facts.of_type(MatrixEquation)):
        for one, other in ((claim.lhs, claim.rhs), (claim.rhs, claim.lhs)):
            match one.args:
                case (Array() as matrix,) if isinstance(one, Inverse):
                    inverse = other
                case (left, Array() as matrix, right) if isinstance(one, Dot) and isinstance(
                    other, Identity
                ):
                    inverse = Dot(right, left)
                case _:
                    continue
            is_apart = variable not in facts.reach(variables_in(inverse))
            if matrix.args[0] == variable and is_apart and shape_of(one) == shape_of(matrix):
                return inverse
    return None


def _is_assumed(
    facts: Facts, variable: Variable, sides: Callable[[Term], tuple[Term, Term]]
) -> bool:
    """Whether an equation of this form is assumed of the variable."""
    claims = (fact.claim for fact in facts.of_type(MatrixEquation))
    return any(
        {claim.lhs, claim.rhs} == set(sides(array))
        for claim in claims
        for array in claim.terms_of(Array)
        if array.args[0] == variable
    )


def _random_vector(
    cell: Cell,
    length: int,
    evaluation: Evaluation,
    first: VectorMoment | None,
    second: VectorMoment | None,
) -> Table:
    """Its mean, plus a root of its covariance times independent noise."""
    root, world, variable = evaluation.root, evaluation.world, cell.variable
    assert evaluation.outcomes
    noise_of = evaluation.outcomes.noise

    def stated(fact: VectorMoment) -> Table:
        if world.facts.is_random(fact.value):
            raise Unsupported("a stated moment depends on a random quantity")
        return as_table(root.of(fact.value, {}))

    def free(role: str) -> Callable[[int, int], Value]:
        return lambda r, c: root.read(Cell(variable, (*cell.indices, r, c), role))

    mean = stated(first) if first else Table.of(length, 1, free("mean"))
    if second is None:
        spread = Table.of(length, length, free("spread"))
    else:
        variance = stated(second) + mean @ mean.transposed * (0 if second.central else -1)
        spread = tables.cholesky(variance, evaluation.arithmetic)
    law = None if world.is_normal(variable) else world.shape
    noise = Table.of(length, 1, lambda r, _: noise_of(Source((cell, r), law)))
    return mean + spread @ noise
