"""y = α + βx + u, fitted by least squares."""

from sympy import sqrt

from proofs import Is, Setting, as_written

SETTING = Setting("simple-regression")
n, i, total = SETTING.n, SETTING.i, SETTING.sum

with as_written():
    alpha, beta = SETTING.parameter(r"\alpha"), SETTING.parameter(r"\beta")
    sigma = SETTING.parameter(r"\sigma", positive=True)
    x = SETTING.fixed("x")
    u = SETTING.random("u", mean=0, variance=sigma**2)
    y = SETTING.model("y", alpha + beta * x[i] + u[i])
    x_bar, y_bar, u_bar = SETTING.mean(x), SETTING.mean(y), SETTING.mean(u)

    s_xx = total((x[i] - x_bar) ** 2)
    s_xy = total((x[i] - x_bar) * (y[i] - y_bar))
    s_yy = total((y[i] - y_bar) ** 2)
    SETTING.assume(Is.POSITIVE, s_xx, text="the regressor is not constant")
    SETTING.assume(Is.UNCORRELATED, u)
    SETTING.assume(Is.JOINTLY_NORMAL, u)
    SETTING.assume(Is.EXTENDED, u)

    beta_hat = SETTING.estimator(beta, s_xy / s_xx, "the least-squares slope")
    alpha_hat = SETTING.estimator(alpha, y_bar - beta_hat * x_bar, "the least-squares intercept")
    y_hat = SETTING.define(r"\hat{y}", alpha_hat + beta_hat * x[i], "the fitted value")
    u_hat = SETTING.define(r"\hat{u}", y[i] - y_hat[i], "the residual")

    ssr = total(u_hat[i] ** 2)
    explained = total((y_hat[i] - y_bar) ** 2)
    s2 = ssr / (n - 2)
    SETTING.estimate_variance(sigma**2, s2, n - 2)

    SETTING.convention("e", u_hat[i])
    SETTING.convention("Q", total((y[i] - alpha_hat - beta_hat * x[i]) ** 2))
    SETTING.convention("RSS SSR SSE", ssr, explained)
    SETTING.convention("ESS", explained, ssr)
    SETTING.convention("TSS SST", s_yy)
    SETTING.convention("MSE s^2", s2, ssr / n)
    SETTING.convention(r"\hat{\sigma}^2", s2, ssr / n)
    SETTING.convention(
        "S_{xx} s_{xx} l_{xx} L_{xx} SS_{xx} SS_x SST_x SSX SXX", s_xx, s_xx / (n - 1), s_xx / n
    )
    SETTING.convention("S_{xy} s_{xy} l_{xy} L_{xy} SS_{xy} SXY", s_xy, s_xy / (n - 1), s_xy / n)
    SETTING.convention(
        "S_{yy} s_{yy} l_{yy} L_{yy} SS_{yy} SS_y SST_y SSY SYY", s_yy, s_yy / (n - 1), s_yy / n
    )
    SETTING.convention("s_x^2", s_xx / (n - 1), s_xx / n)
    SETTING.convention("s_y^2", s_yy / (n - 1), s_yy / n)
    SETTING.convention("R^2", explained / s_yy)
    SETTING.convention("r r_{xy}", s_xy / sqrt(s_xx * s_yy))
