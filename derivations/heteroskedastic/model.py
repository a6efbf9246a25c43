"""y = α + βx + u with Var(uᵢ) = σᵢ², fitted by ordinary least squares."""

from proofs import Is, Setting, as_written

SETTING = Setting("heteroskedastic")
n, i, total = SETTING.n, SETTING.i, SETTING.sum

with as_written():
    alpha, beta = SETTING.parameter(r"\alpha"), SETTING.parameter(r"\beta")
    x, sigma = SETTING.fixed("x"), SETTING.fixed(r"\sigma")
    SETTING.assume(Is.POSITIVE, sigma)
    u = SETTING.random("u", mean=0, variance=sigma[i] ** 2)
    SETTING.assume(Is.UNCORRELATED, u)
    y = SETTING.model("y", alpha + beta * x[i] + u[i])
    x_bar, y_bar, u_bar = SETTING.mean(x), SETTING.mean(y), SETTING.mean(u)

    s_xx = total((x[i] - x_bar) ** 2)
    SETTING.assume(Is.POSITIVE, s_xx, text="the regressor is not constant")
    beta_hat = SETTING.estimator(
        beta, total((x[i] - x_bar) * y[i]) / s_xx, "the least-squares slope"
    )
    alpha_hat = SETTING.estimator(alpha, y_bar - beta_hat * x_bar, "the least-squares intercept")
    y_hat = SETTING.define(r"\hat{y}", alpha_hat + beta_hat * x[i], "the fitted value")
    u_hat = SETTING.define(r"\hat{u}", y[i] - y_hat[i], "the residual")
    SETTING.convention("e", u_hat[i])
    SETTING.convention("S_{xx} SST_x", s_xx)
