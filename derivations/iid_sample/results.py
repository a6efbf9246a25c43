"""The sample mean, Bessel's correction, and the variance of the sample variance."""

from derivations.iid_sample.model import (
    SETTING,
    i,
    mu,
    mu_4,
    n,
    s2,
    sigma,
    squares,
    total,
    x,
    x_bar,
)
from proofs import E, Var, as_written

result = SETTING.result

with as_written():
    about_mu = total((x[i] - mu) ** 2)
    RESULTS = [
        result("mean_unbiased", "The sample mean is unbiased", E(x_bar), total(E(x[i])) / n, mu),
        result(
            "mean_variance",
            "The variance of the sample mean",
            Var(x_bar),
            total(Var(x[i])) / n**2,
            sigma**2 / n,
        ),
        result(
            "squares_about_the_mean",
            "Squares are least about the sample mean",
            squares,
            about_mu - n * (x_bar - mu) ** 2,
        ),
        result(
            "bessel",
            "Bessel's correction",
            E(s2),
            (E(about_mu) - n * Var(x_bar)) / (n - 1),
            (n * sigma**2 - sigma**2) / (n - 1),
            sigma**2,
        ),
        result(
            "sample_variance_variance",
            "The variance of the sample variance",
            Var(s2),
            mu_4 / n - (n - 3) / (n * (n - 1)) * sigma**4,
        ),
    ]
