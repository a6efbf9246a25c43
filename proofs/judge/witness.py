"""A failing trial, written out so that a person can redo it by hand."""

from collections import defaultdict
from contextlib import suppress
from fractions import Fraction

from sympy import Derivative, Sum

from proofs.claims.alphabet import plain_name
from proofs.claims.claim import Claim
from proofs.claims.facts import Is
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    MOMENTS,
    Term,
    Variable,
    is_family,
    parts,
    sort_key,
    subscripts_in,
    variable_of,
)
from proofs.judge.findings import Counterexample
from proofs.numeric.arithmetic import EXACT, Undefined, Unsupported, Value, precise
from proofs.numeric.evaluate import Evaluation
from proofs.numeric.noise import SHARED
from proofs.numeric.opinion import Trial
from proofs.numeric.tables import Table
from proofs.numeric.world import Cell

LONGEST_EXACT = 10**60


def number(value: Value) -> str:
    if isinstance(value, Table):
        return f"[{'; '.join(', '.join(map(number, row)) for row in value.rows)}]"
    if isinstance(value, Fraction):
        near = value.limit_denominator(1000)
        # A difference quotient is off in its 25th digit or later.
        is_noise = value.denominator > 10**15 and near and abs(value - near) < Fraction(1, 10**24)
        shown = near if is_noise else value
        if max(abs(shown.numerator), shown.denominator) < LONGEST_EXACT:
            return str(shown)
        return f"about {precise.nstr(precise.convert(value), 12)}"
    is_huge = isinstance(value, precise.mpf) and not 1e-300 < abs(value) < 1e300 and value != 0
    return precise.nstr(value, 6) if is_huge else f"{float(value):.6g}"


def counterexample(trial: Trial) -> Counterexample:
    evaluation, comparison = trial.evaluation, trial.comparison
    world = evaluation.world
    values: dict[str, str | tuple[str, ...]] = {}
    rows: dict[tuple[Variable, str], dict[tuple[int, ...], Value]] = defaultdict(dict)
    matrices = {cell.variable for cell in evaluation.tables}
    for cell, value in evaluation.cells.items():
        if cell.role == "value" and cell.variable not in matrices:
            rows[cell.variable, cell.role][cell.indices] = value
    by_size = sorted(
        rows.items(),
        key=lambda row: (not world.facts.says(Is.SIZE, row[0][0]), sort_key(row[0][0])),
    )
    for (variable, _), entries in by_size:
        values |= _entries(variable, entries, world.size)
    values |= {_label(cell): number(table) for cell, table in evaluation.tables.items()}
    values |= {"compared": comparison.part} if comparison.part else {}
    values |= {index.name: str(value) for index, value in comparison.indices.items()}
    values |= _laws(evaluation)
    lhs, rhs = (
        f"{v:.3f}" if comparison.simulated else number(v) for v in (comparison.lhs, comparison.rhs)
    )
    return Counterexample(tuple(values.items()), lhs, rhs, comparison.simulated)


def _label(cell: Cell) -> str:
    name = plain_name(cell.variable.name)
    return f"{name}_{','.join(map(str, cell.indices))}" if cell.indices else name


def _entries(
    variable: Variable, entries: dict[tuple[int, ...], Value], size: int
) -> dict[str, str | tuple[str, ...]]:
    sample = [(k,) for k in range(1, size + 1)]
    shown: dict[str, str | tuple[str, ...]] = {}
    if is_family(variable) and all(index in entries for index in sample):
        shown[f"{plain_name(variable.name)}_i"] = tuple(number(entries[index]) for index in sample)
    rest = sorted(index for index in entries if not (shown and index in sample))
    return shown | {_label(Cell(variable, index)): number(entries[index]) for index in rest}


def _laws(evaluation: Evaluation) -> dict[str, str | tuple[str, ...]]:
    """The law of each variable that was averaged over."""
    world = evaluation.world
    exact = Evaluation(world, EXACT)
    laws: dict[Variable, dict[Cell, str]] = defaultdict(dict)
    for cell in sorted(evaluation.averaged, key=lambda c: (sort_key(c.variable), c.indices)):
        mean, spread = exact.mean_and_spread(cell)
        source = world.source(cell)
        if source.outcomes is None:
            law = f"N({number(mean)}, {number(spread * spread)}), independently"
        else:
            outcomes = ", ".join(number(spread * noise + mean) for noise in source.outcomes)
            law = (
                f"{outcomes} in equally likely outcomes"
                if source.axis is SHARED
                else f"equally likely {outcomes}, independently"
            )
        laws[cell.variable][cell] = law
    shown: dict[str, str | tuple[str, ...]] = {}
    for variable, each in laws.items():
        if len(each) > 1 and len(set(each.values())) == 1:
            shown[f"law of {plain_name(variable.name)}_i"] = min(each.values())
        else:
            shown |= {f"law of {_label(cell)}": law for cell, law in each.items()}
    return shown


def working(claim: Claim, trial: Trial) -> tuple[tuple[str, str], ...]:
    """The value of each name, sum and moment in the claim, innermost first."""
    if trial.comparison.simulated:
        return ()
    evaluation, at = trial.evaluation, trial.comparison.indices
    facts, rows = evaluation.world.facts, {}

    def visit(term: Term) -> None:
        variable = variable_of(term)
        definition = facts.definition(variable) if variable is not None else None
        is_average = isinstance(term, (*MOMENTS, Derivative))
        for part in (
            [definition.at(term)]
            if definition
            else ()
            if is_average
            else term.args[:1]
            if isinstance(term, Sum)
            else parts(term)
        ):
            visit(part)
        loose = sorted(subscripts_in(term) - set(at) - {facts.sample_size}, key=sort_key)
        if not (definition or is_average or isinstance(term, Sum)) or len(loose) > 1:
            return
        places = (
            [at | {loose[0]: k} for k in range(1, evaluation.world.size + 1)] if loose else [at]
        )
        values = ", ".join(number(evaluation.of(term, place)) for place in places)
        rows[as_text(term)] = f"({values})" if loose else values

    with suppress(Undefined, Unsupported):
        visit(claim.lhs)
        visit(claim.rhs)
    return tuple(rows.items())
