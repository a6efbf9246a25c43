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
    SETTING.convention("SSR SSE", ssr, explained)
    SETTING.convention("RSS", ssr, rare=[explained])
    SETTING.convention("ESS", explained, rare=[ssr])
    SETTING.convention("TSS SST", s_yy)
    SETTING.convention(r"\hat{\sigma}^2 s^2 MSE", s2, rare=[ssr / n])
    SETTING.convention("R^2", explained / s_yy)
    SETTING.convention("r r_{xy}", s_xy / sqrt(s_xx * s_yy))
    for pair, centred in (("xx", s_xx), ("xy", s_xy), ("yy", s_yy)):
        names = f"S_{{{pair}}} l_{{{pair}}} L_{{{pair}}} SS_{{{pair}}} S{pair.upper()}"
        SETTING.convention(names, centred, rare=[centred / (n - 1), centred / n])
        SETTING.convention(f"s_{{{pair}}}", centred / (n - 1), rare=[centred, centred / n])
    for letter, centred in (("x", s_xx), ("y", s_yy)):
        SETTING.convention(f"SS_{letter} SST_{letter} SS{letter.upper()}", centred)
        SETTING.convention(f"s_{letter}^2", centred / (n - 1), rare=[centred / n])
