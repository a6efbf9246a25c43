"""Unequal variances leave least squares unbiased, and change its variance."""

from derivations.heteroskedastic.model import (
    SETTING,
    beta,
    beta_hat,
    i,
    n,
    s_xx,
    sigma,
    total,
    u,
    u_bar,
    x,
    x_bar,
)
from proofs import Cov, E, Var, as_written

result = SETTING.result

with as_written():
    dx = x[i] - x_bar
    RESULTS = [
        result("slope_unbiased", "The slope is still unbiased", E(beta_hat), beta),
        result(
            "slope_variance",
            "The variance of the slope",
            Var(beta_hat),
            Var(total(dx * u[i])) / s_xx**2,
            total(dx**2 * sigma[i] ** 2) / s_xx**2,
        ),
        result(
            "mean_error_slope_covariance",
            "The mean error is now correlated with the slope",
            Cov(u_bar, beta_hat),
            total(dx * sigma[i] ** 2) / (n * s_xx),
        ),
        result(
            "robust_variance",
            "Squared errors estimate the variance of the slope",
            E(total(dx**2 * u[i] ** 2) / s_xx**2),
            Var(beta_hat),
        ),
    ]
