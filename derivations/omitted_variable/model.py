"""y = α + βx + γz + u. A hat marks the full fit, and a tilde the fit that leaves z out."""

from proofs import Is, Setting, as_written
from proofs.claims.terms import Term, Variable

SETTING = Setting("omitted-variable")
n, i, total = SETTING.n, SETTING.i, SETTING.sum


def centred(first: Variable, second: Variable) -> Term:
    return total((first[i] - SETTING.mean(first)) * (second[i] - SETTING.mean(second)))


with as_written():
    alpha, beta, gamma = map(SETTING.parameter, (r"\alpha", r"\beta", r"\gamma"))
    sigma = SETTING.parameter(r"\sigma", positive=True)
    x, z = SETTING.fixed("x"), SETTING.fixed("z")
    u = SETTING.random("u", mean=0, variance=sigma**2)
    SETTING.assume(Is.UNCORRELATED, u)
    y = SETTING.model("y", alpha + beta * x[i] + gamma * z[i] + u[i])

    s_xx, s_xz, s_zz = centred(x, x), centred(x, z), centred(z, z)
    s_xy, s_zy = centred(x, y), centred(z, y)
    determinant = s_xx * s_zz - s_xz**2
    SETTING.assume(Is.POSITIVE, determinant, text="the regressors are not collinear")
    beta_hat = SETTING.estimator(
        beta, (s_zz * s_xy - s_xz * s_zy) / determinant, "its coefficient in the full fit"
    )
    gamma_hat = SETTING.estimator(
        gamma, (s_xx * s_zy - s_xz * s_xy) / determinant, "its coefficient in the full fit"
    )
    at_the_means = beta_hat * SETTING.mean(x) + gamma_hat * SETTING.mean(z)
    alpha_hat = SETTING.estimator(
        alpha, SETTING.mean(y) - at_the_means, "the intercept of the full fit"
    )
    y_hat = SETTING.define(
        r"\hat{y}", alpha_hat + beta_hat * x[i] + gamma_hat * z[i], "the fitted value"
    )
    u_hat = SETTING.define(r"\hat{u}", y[i] - y_hat[i], "the residual")
    beta_tilde = SETTING.define(r"\tilde{\beta}", s_xy / s_xx, "the slope of the short fit")
    delta = s_xz / s_xx  # the slope of z on x
    SETTING.convention("e", u_hat[i])
    SETTING.convention(r"\tilde{\delta} \tilde{\delta}_1", delta)
