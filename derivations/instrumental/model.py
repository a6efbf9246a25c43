"""y = α + βx + u with an instrument z. As x is endogenous, only algebra follows."""

from proofs import Setting, as_written

SETTING = Setting("instrumental-variables")
n, i, total = SETTING.n, SETTING.i, SETTING.sum

with as_written():
    alpha, beta = SETTING.parameter(r"\alpha"), SETTING.parameter(r"\beta")
    x, z, u = SETTING.random("x"), SETTING.random("z"), SETTING.random("u", mean=0)
    y = SETTING.model("y", alpha + beta * x[i] + u[i])
    x_bar, y_bar, z_bar = SETTING.mean(x), SETTING.mean(y), SETTING.mean(z)

    dz = z[i] - z_bar
    s_zx, s_zy = total(dz * (x[i] - x_bar)), total(dz * (y[i] - y_bar))
    beta_hat = SETTING.estimator(beta, s_zy / s_zx, "the instrumental-variables slope")
    alpha_hat = SETTING.estimator(
        alpha, y_bar - beta_hat * x_bar, "the instrumental-variables intercept"
    )
    u_hat = SETTING.define(r"\hat{u}", y[i] - alpha_hat - beta_hat * x[i], "the residual")
    SETTING.convention("e", u_hat[i])
    SETTING.convention(r"\hat{\beta}_{IV} \hat{\beta}^{IV}", beta_hat)
