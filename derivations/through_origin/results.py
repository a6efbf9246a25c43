"""With one coefficient there is one normal equation, and one degree of freedom is lost."""

from sympy import sqrt

from derivations.through_origin.model import (
    SETTING,
    beta,
    beta_hat,
    i,
    n,
    sigma,
    squares,
    ssr,
    total,
    u,
    u_hat,
    x,
)
from proofs import E, StudentT, Var, as_written, derivative

result = SETTING.result

with as_written():
    RESULTS = [
        result(
            "normal_equation",
            "The normal equation",
            derivative(ssr, beta_hat),
            -2 * total(x[i] * u_hat[i]),
            0,
        ),
        result(
            "slope_in_errors",
            "The slope, in terms of the errors",
            beta_hat,
            beta + total(x[i] * u[i]) / squares,
        ),
        result("slope_unbiased", "The slope is unbiased", E(beta_hat), beta),
        result(
            "slope_variance",
            "The variance of the slope",
            Var(beta_hat),
            total(x[i] ** 2 * Var(u[i])) / squares**2,
            sigma**2 / squares,
        ),
        result(
            "expected_ssr",
            "The mean of the residual sum of squares",
            E(ssr),
            E(total(u[i] ** 2)) - Var(beta_hat) * squares,
            (n - 1) * sigma**2,
        ),
        result(
            "t_statistic",
            "The t statistic",
            (beta_hat - beta) / sqrt(ssr / (n - 1) / squares),
            "~",
            StudentT(n - 1),
        ),
    ]
