"""The outcome of a crosscheck, as tables or as JSON."""

import json
from dataclasses import asdict

from proofs.numeric.crosscheck import REPLICATIONS, Crosscheck


def format_crosscheck(outcome: Crosscheck) -> str:
    fit = outcome.fit
    lines = [
        f"{f'Fit, n = {outcome.n}':<30}{'estimate':>22}{'standard error':>22}",
        f"  {'intercept':<28}{fit.intercept:>22.13g}{fit.intercept_standard_error:>22.13g}",
        f"  {'slope':<28}{fit.slope:>22.13g}{fit.slope_standard_error:>22.13g}",
        f"  {'residual standard deviation':<28}{fit.residual_standard_deviation:>22.13g}",
        f"  {'R²':<28}{'none: y is constant' if fit.r_squared is None else f'{fit.r_squared:.13g}':>22}",
    ]
    simulation = f"{REPLICATIONS} samples of {outcome.simulated_points}"
    for against, title in (
        ("lstsq", "Against NumPy's lstsq"),
        ("simulation", f"Against {simulation}"),
    ):
        lines += ["", f"{title:<35}{'formula':>13}{against:>13}{'tolerance':>11}"]
        lines += [
            f"  {c.name:<33}{c.formula:>13.6g}{c.reference:>13.6g}{c.tolerance:>11.1e}  {'ok' if c.passed else 'FAILED'}"
            for c in outcome.checks
            if c.against == against
        ]
    failed = sum(not check.passed for check in outcome.checks)
    return (
        "\n".join(
            [
                *lines,
                "",
                f"{len(outcome.checks)} checks: {len(outcome.checks) - failed} ok, {failed} failed.",
            ]
        )
        + "\n"
    )


def format_crosscheck_json(outcome: Crosscheck) -> str:
    checks = [asdict(check) | {"passed": check.passed} for check in outcome.checks]
    document = {
        "version": 1,
        "n": outcome.n,
        **asdict(outcome.fit),
        "checks": checks,
        "passed": outcome.passed,
    }
    return json.dumps(document, indent=1) + "\n"
