"""Least squares and its moments, Gauss–Markov, GLS, ridge, and Frisch–Waugh–Lovell."""

from sympy import Eq, Symbol

from derivations.multiple_regression.model import (
    SETTING,
    X,
    beta,
    beta_hat,
    gram_inverse,
    hat,
    k,
    n,
    residual_maker,
    residuals,
    sigma,
    ssr,
    u,
    y,
)
from proofs import (
    Array,
    ChiSquared,
    Cov,
    E,
    Filled,
    Gradient,
    Identity,
    Inverse,
    Is,
    Normal,
    Trace,
    Transpose,
    Var,
    as_written,
    dot,
)
from proofs.claims.facts import Property
from proofs.claims.matrices import VectorMoment

result, Xt = SETTING.result, Transpose(X)
D = Array(Symbol("D"), k, n)
omega, v = Array(Symbol(r"\Omega"), n, n), Array(Symbol("v"), n, 1)
penalty, first_size, second_size = Symbol(r"\lambda"), Symbol("k_{1}"), Symbol("k_{2}")
X1, X2 = Array(Symbol("X_{1}"), n, first_size), Array(Symbol("X_{2}"), n, second_size)

with as_written():
    rival = dot(dot(gram_inverse, Xt) + D, y)

    gls_variance = Inverse(dot(Xt, Inverse(omega), X))
    gls = dot(gls_variance, Xt, Inverse(omega), dot(X, beta) + v)
    correlated_errors = [
        Property(Is.DEFINITE, omega.args[:1]),
        VectorMoment(v, 1, Filled(0, n, 1)),
        VectorMoment(v, 2, omega, central=True),
    ]

    shrunk = Inverse(dot(Xt, X) + penalty * Identity(k))
    ridge = dot(shrunk, Xt, y)

    M1 = Identity(n) - dot(X1, Inverse(dot(Transpose(X1), X1)), Transpose(X1))
    partialled = dot(Inverse(dot(Transpose(X2), M1, X2)), Transpose(X2), M1, y)
    the_rest = dot(Inverse(dot(Transpose(X1), X1)), Transpose(X1), y - dot(X2, partialled))
    joint_residuals = y - dot(X1, the_rest) - dot(X2, partialled)
    two_blocks = [Property(Is.SIZE, (size,)) for size in (first_size, second_size)]

    RESULTS = [
        result(
            "normal_equations",
            "The normal equations",
            Gradient(ssr, beta_hat),
            -2 * dot(Xt, residuals),
            0,
        ),
        result(
            "estimate_in_errors",
            "The estimate, in terms of the errors",
            beta_hat,
            dot(gram_inverse, Xt, dot(X, beta) + u),
            beta + dot(gram_inverse, Xt, u),
        ),
        result("unbiased", "The estimate is unbiased", E(beta_hat), beta),
        result(
            "covariance",
            "The covariance matrix of the estimate",
            Var(beta_hat),
            dot(gram_inverse, Xt, Var(u), X, gram_inverse),
            sigma**2 * gram_inverse,
        ),
        result(
            "law", "The estimate is normal", beta_hat, "~", Normal(beta, sigma**2 * gram_inverse)
        ),
        result("hat_idempotent", "The hat matrix is idempotent", dot(hat, hat), hat),
        result("hat_trace", "The trace of the hat matrix", Trace(hat), k),
        result(
            "residuals_in_errors",
            "The residuals, in terms of the errors",
            residuals,
            dot(residual_maker, u),
        ),
        result(
            "expected_ssr",
            "The mean of the residual sum of squares",
            E(ssr),
            E(dot(Transpose(u), residual_maker, u)),
            sigma**2 * Trace(residual_maker),
            (n - k) * sigma**2,
        ),
        result(
            "ssr_law",
            "The law of the residual sum of squares",
            ssr / sigma**2,
            "~",
            ChiSquared(n - k),
        ),
        result(
            "uncorrelated",
            "The estimate is uncorrelated with the residuals",
            Cov(beta_hat, residuals),
            0,
        ),
        result(
            "gauss_markov",
            "Gauss–Markov: no linear unbiased estimate varies less",
            Var(rival),
            sigma**2 * gram_inverse + sigma**2 * dot(D, Transpose(D)),
            "≥",
            Var(beta_hat),
            fixed=[D],
            given=[Eq(dot(D, X), Filled(0, k, k), evaluate=False)],
        ),
        result(
            "gls_unbiased", "GLS is unbiased", E(gls), beta, fixed=[omega], given=correlated_errors
        ),
        result(
            "gls_covariance",
            "The covariance matrix of GLS",
            Var(gls),
            gls_variance,
            fixed=[omega],
            given=correlated_errors,
        ),
        result(
            "gls_efficient",
            "Under correlated errors, GLS varies less than least squares",
            Var(dot(gram_inverse, Xt, dot(X, beta) + v)),
            "≥",
            Var(gls),
            fixed=[omega],
            given=correlated_errors,
        ),
        result(
            "ridge_bias",
            "The bias of ridge regression",
            E(ridge),
            beta - penalty * dot(shrunk, beta),
            fixed=[penalty],
        ),
        result(
            "ridge_covariance",
            "The covariance matrix of ridge regression",
            Var(ridge),
            sigma**2 * dot(shrunk, Xt, X, shrunk),
            fixed=[penalty],
        ),
        *(
            result(
                f"frisch_waugh_lovell_{number}",
                f"Frisch–Waugh–Lovell: the fit by parts meets normal equation {number}",
                dot(Transpose(block), joint_residuals),
                0,
                fixed=[X1, X2],
                given=two_blocks,
            )
            for number, block in enumerate((X1, X2), 1)
        ),
    ]
