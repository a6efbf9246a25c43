"""Leaving out a regressor trades bias for variance."""

from derivations.omitted_variable.model import (
    SETTING,
    beta,
    beta_hat,
    beta_tilde,
    delta,
    determinant,
    gamma,
    gamma_hat,
    s_xx,
    s_zz,
    sigma,
)
from proofs import E, Var, as_written

result = SETTING.result

with as_written():
    RESULTS = [
        result(
            "short_and_long",
            "The short slope, from the full fit",
            beta_tilde,
            beta_hat + gamma_hat * delta,
        ),
        result("full_fit_unbiased", "The full fit is unbiased", E(beta_hat), beta),
        result(
            "omitted_variable_bias",
            "The bias of the short fit",
            E(beta_tilde),
            beta + gamma * delta,
        ),
        result(
            "short_variance", "The variance of the short slope", Var(beta_tilde), sigma**2 / s_xx
        ),
        result(
            "full_variance",
            "The variance of the full slope",
            Var(beta_hat),
            sigma**2 * s_zz / determinant,
        ),
    ]
