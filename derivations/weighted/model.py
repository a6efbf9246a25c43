"""y = α + βx + u with Var(uᵢ) = σ²/wᵢ, fitted with the weights wᵢ."""

from proofs import Is, Setting, as_written

SETTING = Setting("weighted-least-squares")
n, i, total = SETTING.n, SETTING.i, SETTING.sum

with as_written():
    alpha, beta = SETTING.parameter(r"\alpha"), SETTING.parameter(r"\beta")
    sigma = SETTING.parameter(r"\sigma", positive=True)
    x, w = SETTING.fixed("x"), SETTING.fixed("w")
    SETTING.assume(Is.POSITIVE, w)
    u = SETTING.random("u", mean=0, variance=sigma**2 / w[i])
    SETTING.assume(Is.UNCORRELATED, u)
    SETTING.assume(Is.JOINTLY_NORMAL, u)
    y = SETTING.model("y", alpha + beta * x[i] + u[i])

    weight = total(w[i])
    x_w = SETTING.define(r"\bar{x}_{w}", total(w[i] * x[i]) / weight, "the weighted mean")
    y_w = SETTING.define(r"\bar{y}_{w}", total(w[i] * y[i]) / weight, "the weighted mean")
    spread = total(w[i] * (x[i] - x_w) ** 2)
    SETTING.assume(Is.POSITIVE, spread, text="the regressor is not constant")
    beta_hat = SETTING.estimator(
        beta, total(w[i] * (x[i] - x_w) * (y[i] - y_w)) / spread, "the weighted least-squares slope"
    )
    alpha_hat = SETTING.estimator(
        alpha, y_w - beta_hat * x_w, "the weighted least-squares intercept"
    )
    y_hat = SETTING.define(r"\hat{y}", alpha_hat + beta_hat * x[i], "the fitted value")
    u_hat = SETTING.define(r"\hat{u}", y[i] - y_hat[i], "the residual")
    ssr = total(w[i] * u_hat[i] ** 2)
    SETTING.estimate_variance(sigma**2, ssr / (n - 2), n - 2)
    SETTING.convention("e", u_hat[i])
    SETTING.convention(r"\hat{\sigma}^2 s^2", ssr / (n - 2), rare=[ssr / n])
