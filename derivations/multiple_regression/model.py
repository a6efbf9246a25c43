"""y = Xβ + u, with a fixed n×k design of full rank and errors of covariance σ²I."""

from proofs import Identity, Inverse, Is, Setting, Transpose, as_written, dot

SETTING = Setting("multiple-regression")
n, k = SETTING.n, SETTING.size("k")

with as_written():
    X, beta = SETTING.matrix("X", n, k), SETTING.matrix(r"\beta", k)
    sigma = SETTING.parameter(r"\sigma", positive=True)
    u = SETTING.random_vector("u", mean=0, covariance=sigma**2 * Identity(n))
    SETTING.assume(Is.JOINTLY_NORMAL, u, text="{} is normal")
    y = SETTING.model("y", dot(X, beta) + u)

    gram_inverse = Inverse(dot(Transpose(X), X))
    beta_hat = SETTING.estimator(
        beta, dot(gram_inverse, Transpose(X), y), "the least-squares estimate"
    )
    hat = dot(X, gram_inverse, Transpose(X))
    residual_maker = Identity(n) - hat
    residuals = y - dot(X, beta_hat)
    ssr = dot(Transpose(residuals), residuals)

    SETTING.convention(r"\hat{y}", dot(X, beta_hat))
    SETTING.convention(r"\hat{u} \hat{e} e", residuals)
    SETTING.convention("H P", hat)
    SETTING.convention("M", residual_maker)
    SETTING.convention(r"\mathrm{RSS} \mathrm{SSE}", ssr)
    SETTING.convention(r"s^2", ssr / (n - k))
