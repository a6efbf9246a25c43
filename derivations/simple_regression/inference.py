"""The fitted line, Gauss–Markov, R², tests and intervals."""

from sympy import Abs, Eq, IndexedBase, Symbol, sqrt

from derivations.simple_regression.model import (
    SETTING,
    alpha,
    alpha_hat,
    beta,
    beta_hat,
    explained,
    i,
    n,
    s2,
    s_xx,
    s_xy,
    s_yy,
    sigma,
    ssr,
    total,
    u_hat,
    x,
    x_bar,
    y,
    y_bar,
    y_hat,
)
from proofs import (
    ChiSquared,
    E,
    FisherF,
    Normal,
    Probability,
    Quantile,
    Result,
    StudentT,
    Var,
    as_written,
)
from proofs.claims.terms import Term

result = SETTING.result
a, b, c = Symbol("a"), Symbol("b"), IndexedBase("c")  # any other line, and any other weights
level = Symbol(r"\gamma")  # of significance; α is taken by the intercept

with as_written():
    k = (x[i] - x_bar) / s_xx
    r_squared = explained / s_yy
    leverage = 1 / n + (x[0] - x_bar) ** 2 / s_xx  # of a new point x₀
    critical = Quantile(StudentT(n - 2), 1 - level / 2)
    slope_se = sqrt(s2 / s_xx)
    intercept_se = sqrt(s2 * total(x[i] ** 2) / (n * s_xx))
    mean_se = sqrt(s2 * leverage)
    prediction_se = sqrt(s2 * (1 + leverage))

    def interval(name: str, title: str, estimate: Term, target: Term, error: Term) -> Result:
        covers = Probability(Abs(estimate - target) <= critical * error)
        return result(name, title, covers, 1 - level, fixed=[level], given=[level > 0, level < 1])

    FITTED_LINE = [
        result(
            "least_squares_minimum",
            "No other line has a smaller sum of squares",
            total((y[i] - a - b * x[i]) ** 2),
            ssr + total((alpha_hat - a + (beta_hat - b) * x[i]) ** 2),
            "≥",
            ssr,
            fixed=[a, b],
        ),
        result(
            "fitted_mean", "Fitted and observed values have one mean", total(y_hat[i]) / n, y_bar
        ),
        result("residuals_cancel", "The residuals add up to zero", total(u_hat[i]), 0),
        result(
            "residuals_and_regressor",
            "Residuals are orthogonal to the regressor",
            total(x[i] * u_hat[i]),
            0,
        ),
        result(
            "residuals_and_fit",
            "Residuals are orthogonal to the fit",
            total(y_hat[i] * u_hat[i]),
            0,
        ),
        result(
            "deviation_form", "The line in deviations", y_hat[i] - y_bar, beta_hat * (x[i] - x_bar)
        ),
        result("sum_of_squares", "The total sum of squares splits in two", s_yy, explained + ssr),
        result(
            "r_squared",
            "R² is the squared correlation",
            r_squared,
            beta_hat**2 * s_xx / s_yy,
            s_xy**2 / (s_xx * s_yy),
        ),
        result("cauchy_schwarz", "Cauchy–Schwarz", s_xy**2, "≤", s_xx * s_yy),
        result("r_squared_at_least_zero", "R² is at least 0", r_squared, "≥", 0),
        result("r_squared_at_most_one", "R² is at most 1", r_squared, 1 - ssr / s_yy, "≤", 1),
    ]

    BEST_LINEAR = [
        result("slope_is_linear", "The slope is linear in the outcomes", beta_hat, total(k * y[i])),
        result(
            "intercept_is_linear",
            "The intercept is linear in the outcomes",
            alpha_hat,
            total((1 / n - x_bar * k) * y[i]),
        ),
        result(
            "gauss_markov_slope",
            "Gauss–Markov, for the slope",
            Var(total(c[i] * y[i])),
            sigma**2 * total(c[i] ** 2),
            sigma**2 / s_xx + sigma**2 * total((c[i] - k) ** 2),
            "≥",
            Var(beta_hat),
            fixed=[c],
            given=[Eq(total(c[i]), 0), Eq(total(c[i] * x[i]), 1)],
        ),
        result(
            "gauss_markov_intercept",
            "Gauss–Markov, for the intercept",
            Var(total(c[i] * y[i])),
            Var(alpha_hat) + sigma**2 * total((c[i] - 1 / n + x_bar * k) ** 2),
            "≥",
            Var(alpha_hat),
            fixed=[c],
            given=[Eq(total(c[i]), 1), Eq(total(c[i] * x[i]), 0)],
        ),
    ]

    TESTS = [
        result("slope_law", "The slope is normal", beta_hat, "~", Normal(beta, sigma**2 / s_xx)),
        result(
            "intercept_law",
            "The intercept is normal",
            alpha_hat,
            "~",
            Normal(alpha, sigma**2 * total(x[i] ** 2) / (n * s_xx)),
        ),
        result("ssr_law", "SSR/σ² is χ²", ssr / sigma**2, "~", ChiSquared(n - 2)),
        result("slope_and_ssr", "The slope is independent of SSR", beta_hat, "⊥", ssr),
        result(
            "t_statistic", "The t statistic", (beta_hat - beta) / slope_se, "~", StudentT(n - 2)
        ),
        result(
            "f_statistic",
            "The F statistic, if the slope is zero",
            explained / s2,
            "~",
            FisherF(1, n - 2),
            given=[Eq(beta, 0)],
        ),
        interval("slope_interval", "The interval for the slope", beta_hat, beta, slope_se),
        interval(
            "intercept_interval", "The interval for the intercept", alpha_hat, alpha, intercept_se
        ),
    ]

    PREDICTION = [
        result("prediction_unbiased", "A prediction is unbiased", E(y_hat[0]), alpha + beta * x[0]),
        result(
            "mean_prediction_variance",
            "The variance of a predicted mean",
            Var(y_hat[0]),
            sigma**2 * leverage,
        ),
        result(
            "prediction_error_variance",
            "The variance of a prediction error",
            Var(y_hat[0] - y[0]),
            sigma**2 * (1 + leverage),
        ),
        interval("mean_interval", "The confidence band", y_hat[0], alpha + beta * x[0], mean_se),
        interval("prediction_interval", "The prediction band", y_hat[0], y[0], prediction_se),
        result(
            "prediction_band_wider", "The prediction band is the wider", mean_se, "<", prediction_se
        ),
        result(
            "confidence_band_narrowest",
            "The confidence band is narrowest at x̄",
            mean_se,
            "≥",
            sqrt(s2 / n),
        ),
        result(
            "prediction_band_narrowest",
            "The prediction band is narrowest at x̄",
            prediction_se,
            "≥",
            sqrt(s2 * (1 + 1 / n)),
        ),
    ]
