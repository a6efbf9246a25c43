"""The outcome of a crosscheck, as tables or as JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from proofs.numeric.crosscheck import REPLICATIONS, Crosscheck


def format_crosscheck(outcome: Crosscheck) -> str:
    failed = sum(not check.passed for check in outcome.checks)
    simulation = f"Against {REPLICATIONS} samples of {outcome.simulated_points}"
    tables = [
        _fit(outcome),
        _checks(outcome, "lstsq", "Against NumPy's lstsq"),
        _checks(outcome, "simulation", simulation),
        [f"{len(outcome.checks)} checks: {len(outcome.checks) - failed} ok, {failed} failed."],
    ]
    return "\n\n".join("\n".join(table) for table in tables) + "\n"


def _fit(outcome: Crosscheck) -> Iterator[str]:
    fit = outcome.fit
    rows = {
        "intercept": (fit.intercept, fit.intercept_standard_error),
        "slope": (fit.slope, fit.slope_standard_error),
        "residual standard deviation": (fit.residual_standard_deviation,),
        "R²": (fit.r_squared,),
    }
    yield f"{f'Fit, n = {outcome.n}':<30}{'estimate':>22}{'standard error':>22}"
    for name, values in rows.items():
        cells = ("none: y is constant" if value is None else f"{value:.13g}" for value in values)
        yield f"  {name:<28}" + "".join(f"{cell:>22}" for cell in cells)


def _checks(outcome: Crosscheck, against: str, title: str) -> Iterator[str]:
    yield f"{title:<35}{'formula':>13}{against:>13}{'tolerance':>11}"
    for check in (check for check in outcome.checks if check.against == against):
        numbers = f"{check.formula:>13.6g}{check.reference:>13.6g}{check.tolerance:>11.1e}"
        yield f"  {check.name:<33}{numbers}  {'ok' if check.passed else 'FAILED'}"


def format_crosscheck_json(outcome: Crosscheck) -> str:
    checks = [asdict(check) | {"passed": check.passed} for check in outcome.checks]
    document = {"version": 1, "n": outcome.n, **asdict(outcome.fit), "checks": checks}
    return json.dumps(document | {"passed": outcome.passed}, indent=1) + "\n"
