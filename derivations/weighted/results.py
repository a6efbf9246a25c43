"""The results of ordinary least squares, with weighted sums in place of plain ones."""

from derivations.weighted.model import (
    SETTING,
    alpha,
    alpha_hat,
    beta,
    beta_hat,
    i,
    n,
    sigma,
    spread,
    ssr,
    total,
    u,
    u_hat,
    w,
    weight,
    x,
    x_w,
)
from proofs import E, Var, as_written, derivative

result = SETTING.result

with as_written():
    RESULTS = [
        result(
            "first_normal_equation",
            "The normal equation of the intercept",
            derivative(ssr, alpha_hat),
            -2 * total(w[i] * u_hat[i]),
            0,
        ),
        result(
            "second_normal_equation",
            "The normal equation of the slope",
            derivative(ssr, beta_hat),
            -2 * total(w[i] * x[i] * u_hat[i]),
            0,
        ),
        result(
            "slope_in_errors",
            "The slope, in terms of the errors",
            beta_hat,
            beta + total(w[i] * (x[i] - x_w) * u[i]) / spread,
        ),
        result("slope_unbiased", "The slope is unbiased", E(beta_hat), beta),
        result("intercept_unbiased", "The intercept is unbiased", E(alpha_hat), alpha),
        result("slope_variance", "The variance of the slope", Var(beta_hat), sigma**2 / spread),
        result(
            "intercept_variance",
            "The variance of the intercept",
            Var(alpha_hat),
            sigma**2 * (1 / weight + x_w**2 / spread),
        ),
        result(
            "expected_ssr",
            "The mean of the weighted residual sum of squares",
            E(ssr),
            (n - 2) * sigma**2,
        ),
    ]
