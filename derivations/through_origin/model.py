"""y = βx + u, fitted by least squares."""

from proofs import Is, Setting, as_written

SETTING = Setting("through-origin")
n, i, total = SETTING.n, SETTING.i, SETTING.sum

with as_written():
    beta, sigma = SETTING.parameter(r"\beta"), SETTING.parameter(r"\sigma", positive=True)
    x = SETTING.fixed("x")
    u = SETTING.random("u", mean=0, variance=sigma**2)
    y = SETTING.model("y", beta * x[i] + u[i])
    squares = total(x[i] ** 2)
    SETTING.assume(Is.POSITIVE, squares, text="the regressor is not always zero")
    for kind in (Is.UNCORRELATED, Is.JOINTLY_NORMAL, Is.EXTENDED):
        SETTING.assume(kind, u)

    beta_hat = SETTING.estimator(beta, total(x[i] * y[i]) / squares, "the least-squares slope")
    y_hat = SETTING.define(r"\hat{y}", beta_hat * x[i], "the fitted value")
    u_hat = SETTING.define(r"\hat{u}", y[i] - y_hat[i], "the residual")
    ssr = total(u_hat[i] ** 2)
    SETTING.estimate_variance(sigma**2, ssr / (n - 1), n - 1)
    SETTING.convention("e", u_hat[i])
    SETTING.convention("RSS SSR SSE Q", ssr)
    SETTING.convention(r"\hat{\sigma}^2 s^2 MSE", ssr / (n - 1), rare=[ssr / n])
