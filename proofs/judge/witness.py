"""A failing trial, written out so that a person can redo it by hand."""

from collections import defaultdict
from fractions import Fraction

from proofs.claims.alphabet import plain_name
from proofs.claims.facts import Is
from proofs.claims.terms import Variable, is_family, sort_key
from proofs.judge.findings import Counterexample
from proofs.numeric.arithmetic import EXACT, Value
from proofs.numeric.evaluate import Evaluation
from proofs.numeric.noise import SHARED
from proofs.numeric.opinion import Trial
from proofs.numeric.world import Cell


def number(value: Value) -> str:
    if isinstance(value, Fraction):
        near = value.limit_denominator(1000)
        # A difference quotient is off in its 25th digit or later.
        is_noise = value.denominator > 10**15 and near and abs(value - near) < Fraction(1, 10**24)
        return str(near if is_noise else value)
    return f"{float(value):.6g}"


def counterexample(trial: Trial) -> Counterexample:
    evaluation, comparison = trial.evaluation, trial.comparison
    world = evaluation.world
    values: dict[str, str | tuple[str, ...]] = {}
    rows: dict[tuple[Variable, str], dict[tuple[int, ...], Value]] = defaultdict(dict)
    for cell, value in evaluation.cells.items():
        if cell.role == "value":
            rows[cell.variable, cell.role][cell.indices] = value
    by_size = sorted(rows.items(), key=lambda row: (not world.facts.says(Is.SIZE, row[0][0]), sort_key(row[0][0])))
    for (variable, _), entries in by_size:
        values |= _entries(variable, entries, world.size)
    values |= {index.name: str(value) for index, value in comparison.indices.items()}
    values |= _laws(evaluation)
    shown = (f"{float(v):.3f}" if comparison.simulated else number(v) for v in (comparison.lhs, comparison.rhs))
    return Counterexample(tuple(values.items()), *shown, comparison.simulated)


def _label(cell: Cell) -> str:
    name = plain_name(cell.variable.name)
    return f"{name}_{','.join(map(str, cell.indices))}" if cell.indices else name


def _entries(variable: Variable, entries: dict[tuple[int, ...], Value], size: int) -> dict[str, str | tuple[str, ...]]:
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
            law = f"{outcomes} in equally likely outcomes" if source.axis is SHARED else f"equally likely {outcomes}, independently"
        laws[cell.variable][cell] = law
    shown: dict[str, str | tuple[str, ...]] = {}
    for variable, each in laws.items():
        if len(each) > 1 and len(set(each.values())) == 1:
            shown[f"law of {plain_name(variable.name)}_i"] = min(each.values())
        else:
            shown |= {f"law of {_label(cell)}": law for cell, law in each.items()}
    return shown
