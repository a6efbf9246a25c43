"""Three ways to see one estimator: a moment condition, a ratio of slopes, and two stages."""

from derivations.instrumental.model import (
    SETTING,
    beta,
    beta_hat,
    dz,
    i,
    s_zx,
    s_zy,
    total,
    u,
    u_hat,
    x_bar,
    y,
    y_bar,
    z,
)
from proofs import as_written

result = SETTING.result

with as_written():
    s_zz = total(dz**2)
    first_stage = x_bar + s_zx / s_zz * dz
    RESULTS = [
        result(
            "moment_condition",
            "Residuals are orthogonal to the instrument",
            total(z[i] * u_hat[i]),
            0,
        ),
        result(
            "slope_in_errors",
            "The slope, in terms of the errors",
            beta_hat,
            total(dz * y[i]) / s_zx,
            beta + total(dz * u[i]) / s_zx,
        ),
        result(
            "ratio_of_slopes",
            "The reduced form over the first stage",
            beta_hat,
            (s_zy / s_zz) / (s_zx / s_zz),
        ),
        result(
            "two_stages",
            "Two-stage least squares is the same estimator",
            total((first_stage - x_bar) * (y[i] - y_bar)) / total((first_stage - x_bar) ** 2),
            beta_hat,
        ),
    ]
