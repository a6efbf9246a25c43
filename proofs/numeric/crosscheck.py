"""The closed forms of simple regression, against NumPy's `lstsq` and a seeded simulation.

No formula is written here: each comes from a named result.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sympy import Symbol

from proofs.claims.claim import Relation
from proofs.claims.setting import Result
from proofs.claims.terms import (
    MOMENTS,
    E,
    Probability,
    Term,
    Variable,
    entry,
    family,
    subscripts_in,
    whole,
)
from proofs.numeric.arithmetic import Unsupported, Value
from proofs.numeric.samples import Samples

SEED, REPLICATIONS = 1805, 20_000
SIMULATED_POINTS = 60  # longer data is thinned: the formulas hold for any design
MARGIN = 5  # standard errors; chance passes it about once in two million checks
SHARE_OF_ERROR = 1e-6  # how far two exact methods may differ, in standard errors
ROUNDING = 1e-12
LEVEL = 0.05

X, Y, U = family("x"), family("y"), family("u")
ALPHA, BETA, SIGMA, GAMMA, N = map(Symbol, (r"\alpha", r"\beta", r"\sigma", r"\gamma", "n"))


@dataclass(frozen=True)
class Check:
    name: str
    against: str  # "lstsq" or "simulation"
    formula: float
    reference: float
    tolerance: float

    @property
    def passed(self) -> bool:
        return abs(self.formula - self.reference) <= self.tolerance


@dataclass(frozen=True)
class Fit:
    intercept: float
    intercept_standard_error: float
    slope: float
    slope_standard_error: float
    residual_standard_deviation: float
    r_squared: float | None  # None if the outcome is constant


@dataclass(frozen=True)
class Crosscheck:
    n: int
    simulated_points: int
    fit: Fit
    checks: tuple[Check, ...]

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)


def run_crosscheck(
    results: Mapping[str, Result], x: Sequence[float] | None, y: Sequence[float] | None
) -> Crosscheck:
    xs, ys = seeded_sample() if x is None and y is None else _usable(x, y)
    try:
        with np.errstate(over="raise", invalid="raise", divide="raise"):
            fit = fitted(results, xs, ys)
            design = _thinned(xs)
            checks = (*_against_lstsq(fit, xs, ys), *_against_simulation(results, design))
    except FloatingPointError:
        raise ValueError("the values are too large or too close together: rescale them") from None
    return Crosscheck(len(xs), len(design), fit, checks)


def seeded_sample(seed: int = SEED) -> tuple[Value, Value]:
    generator = np.random.default_rng(seed)
    x = generator.uniform(1, 10, 12).round(1)
    return x, (2 + 0.5 * x + generator.standard_normal(len(x))).round(2)


def _usable(x: Sequence[float] | None, y: Sequence[float] | None) -> tuple[Value, Value]:
    xs, ys = np.asarray(x, float), np.asarray(y, float)
    if xs.ndim != 1 or xs.shape != ys.shape:
        raise ValueError("x and y must be two sequences of the same length")
    if not (np.isfinite(xs).all() and np.isfinite(ys).all()):
        raise ValueError("x and y must hold only finite numbers")
    if len(xs) < 3:
        raise ValueError(f"n = {len(xs)}, but a line and its error variance need at least 3 rows")
    if xs.min() == xs.max():
        raise ValueError(f"x is constant (always {xs[0]:g}), so no slope can be estimated")
    return xs, ys


def fitted(results: Mapping[str, Result], x: Value, y: Value) -> Fit:
    facts = results["slope"].facts
    values: dict[Variable, Value] = {X: x[None], Y: y[None], N: float(len(x))}
    data = Samples(facts, values)

    def value(term: Term) -> float:
        return float(np.ravel(data.of(term))[0])

    (variance_estimate,) = results["error_variance_unbiased"].statement.lhs.args
    values[SIGMA] = value(variance_estimate) ** 0.5  # so a variance becomes its estimate
    closed = {name: result.closed_form for name, result in results.items()}
    return Fit(
        value(closed["intercept"]),
        value(closed["intercept_variance"]) ** 0.5,
        value(closed["slope"]),
        value(closed["slope_variance"]) ** 0.5,
        values[SIGMA],
        value(closed["r_squared"]) if y.min() < y.max() else None,
    )


def _against_lstsq(fit: Fit, x: Value, y: Value) -> Iterator[Check]:
    # Shifted and scaled, or lstsq would take a column of timestamps for a constant.
    shift, scale, floor = np.median(x), np.ptp(x), np.median(y)
    design = np.column_stack([np.ones_like(x), (x - shift) / scale])
    back = np.array([[1, -shift / scale], [0, 1 / scale]])
    solution, (squares,), *_ = np.linalg.lstsq(design, y - floor)
    deviation = (squares / (len(x) - 2)) ** 0.5
    unit_errors = np.sqrt(np.diag(back @ np.linalg.inv(design.T @ design) @ back.T))
    noise = ROUNDING * (abs(y).max() + abs(fit.slope) * abs(x).max())  # in one residual
    slack = SHARE_OF_ERROR * deviation + noise * len(x) ** 0.5
    estimates = back @ solution + [floor, 0]
    own = [(fit.intercept, fit.intercept_standard_error), (fit.slope, fit.slope_standard_error)]
    for name, (estimate, error), reference, unit in zip(
        ("intercept", "slope"), own, estimates, unit_errors, strict=True
    ):
        yield Check(name, "lstsq", estimate, float(reference), float(slack * unit))
        yield Check(
            f"standard error of the {name}",
            "lstsq",
            error,
            float(deviation * unit),
            float(slack * unit),
        )
    yield Check(
        "residual standard deviation",
        "lstsq",
        fit.residual_standard_deviation,
        float(deviation),
        float(slack),
    )
    if fit.r_squared is not None:
        explained = 1 - squares / (len(y) * y.var())
        yield Check("R²", "lstsq", fit.r_squared, float(explained), float(slack / y.std()))


def _thinned(x: Value) -> Value:
    return np.sort(x)[np.linspace(0, len(x) - 1, min(len(x), SIMULATED_POINTS)).round().astype(int)]


def _against_simulation(results: Mapping[str, Result], x: Value) -> Iterator[Check]:
    """Each result that equates a moment or a probability with a closed form."""
    generator = np.random.default_rng(SEED)
    sigma, new = 1.5, whole(0)
    values = {
        N: float(len(x)),
        X: x[None],
        U: sigma * generator.standard_normal((REPLICATIONS, len(x))),
        entry(X, new): x.max(),
        entry(U, new): sigma * generator.standard_normal((REPLICATIONS, 1)),
        ALPHA: 2.0,
        BETA: 3 / np.ptp(x),
        SIGMA: sigma,
        GAMMA: LEVEL,
    }
    samples = Samples(results["slope"].facts, values)
    for result in results.values():
        claim = result.statement
        if (
            claim.relation is not Relation.EQUAL
            or not isinstance(claim.lhs, (*MOMENTS, Probability))
            or subscripts_in(claim.lhs)
        ):
            continue
        try:
            draws = _contributions(claim.lhs, samples)
            formula = float(np.ravel(samples.of(claim.rhs))[0])
        except Unsupported:  # it is about variables that the model does not have
            continue
        name = (
            f"coverage: {result.name.replace('_', ' ')}"
            if isinstance(claim.lhs, Probability)
            else result.name.replace("_", " ")
        )
        yield Check(
            name,
            "simulation",
            formula,
            float(draws.mean()),
            float(MARGIN * draws.std() / REPLICATIONS**0.5),
        )


def _contributions(term: Term, samples: Samples) -> Value:
    """One number for each replication, whose mean estimates the term."""
    values = [samples.of(part) for part in term.args]
    if isinstance(term, E | Probability):
        return np.prod(values, axis=0, dtype=float)
    return (values[0] - values[0].mean()) * (values[-1] - values[-1].mean())
