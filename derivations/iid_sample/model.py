"""X = μ + ε, with errors that are independent and alike, and need not be normal."""

from proofs import Is, Setting, as_written

SETTING = Setting("iid-sample")
n, i, total = SETTING.n, SETTING.i, SETTING.sum

with as_written():
    mu, sigma = SETTING.parameter(r"\mu"), SETTING.parameter(r"\sigma", positive=True)
    mu_4 = SETTING.parameter(r"\mu_{4}")
    error = SETTING.random(r"\varepsilon", mean=0, variance=sigma**2)
    SETTING.assume_moment(error, 4, mu_4)
    SETTING.assume(Is.INDEPENDENT, error)
    SETTING.assume(Is.IDENTICAL, error)
    x = SETTING.model("X", mu + error[i])
    x_bar = SETTING.mean(x)
    mu_hat = SETTING.estimator(mu, x_bar, "the sample mean")

    squares = total((x[i] - x_bar) ** 2)
    s2 = squares / (n - 1)
    SETTING.estimate_variance(sigma**2, s2, n - 1)
    SETTING.convention("s^2 S^2", s2, rare=[squares / n])
    SETTING.convention(r"\hat{\sigma}^2", squares / n, s2)
