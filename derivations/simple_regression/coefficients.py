"""From the least-squares objective to E(SSR) = (n − 2)σ², one row at a time.

The numbers in the titles are those of the equations in notes/01-coefficients.en.md.
"""

from sympy import Symbol

from derivations.simple_regression.model import (
    SETTING,
    alpha,
    alpha_hat,
    beta,
    beta_hat,
    i,
    n,
    s_xx,
    s_xy,
    sigma,
    ssr,
    total,
    u,
    u_bar,
    u_hat,
    x,
    x_bar,
    y,
    y_bar,
    y_hat,
)
from proofs import Cov, E, Var, as_written, derivative

result = SETTING.result
j, A, B = Symbol("j"), Symbol("A"), Symbol("B")  # A and B are any random variables

with as_written():
    dx, dy, du = x[i] - x_bar, y[i] - y_bar, u[i] - u_bar
    gap = y[i] - alpha_hat - beta_hat * x[i]
    objective = total(gap**2)
    slope_error = total(dx * u[i]) / s_xx
    tilt = (beta - beta_hat) * x_bar
    ssr_terms = (
        total(du**2),
        (beta_hat - beta) ** 2 * s_xx,
        -2 * (beta_hat - beta) * total(du * dx),
    )

    ESTIMATION = [
        result("mean_of_x", "(0) The mean of the regressor", x_bar, total(x[i]) / n),
        result("mean_of_y", "(0) The mean of the outcome", y_bar, total(y[i]) / n),
        result(
            "objective", "(1) The least-squares objective", total((y[i] - y_hat[i]) ** 2), objective
        ),
        result(
            "first_normal_equation",
            "(2) The normal equation of the intercept",
            derivative(objective, alpha_hat),
            -2 * total(gap),
            0,
        ),
        result(
            "second_normal_equation",
            "(3) The normal equation of the slope",
            derivative(objective, beta_hat),
            -2 * total(x[i] * gap),
            0,
        ),
        result(
            "line_through_means",
            "(4) The line passes through the means",
            y_bar,
            total(y[i]) / n,
            total(alpha_hat + beta_hat * x[i]) / n,
            alpha_hat + beta_hat * x_bar,
        ),
        result(
            "slope_equation",
            "(5) The second equation without the intercept",
            total(x[i] * dy),
            total(x[i] * (alpha_hat + beta_hat * x[i] - y_bar)),
            beta_hat * total(x[i] * dx),
        ),
        result(
            "centred_squares",
            "(6) One factor of a square needs no centring",
            s_xx,
            total(x[i] ** 2 - 2 * x_bar * x[i] + x_bar**2),
            total(x[i] ** 2) - 2 * x_bar * total(x[i]) + n * x_bar**2,
            total(x[i] ** 2) - x_bar * total(x[i]),
            total(x[i] * dx),
        ),
        result(
            "centred_products",
            "(7) One factor of a product needs no centring",
            s_xy,
            total(x[i] * y[i] - x[i] * y_bar - x_bar * y[i] + x_bar * y_bar),
            total(x[i] * y[i]) - n * x_bar * y_bar - n * x_bar * y_bar + n * x_bar * y_bar,
            total(x[i] * y[i]) - y_bar * total(x[i]),
            total(x[i] * dy),
        ),
        result(
            "slope", "(8) The slope", beta_hat, total(x[i] * dy) / total(x[i] * dx), s_xy / s_xx
        ),
        result(
            "intercept",
            "(9) The intercept",
            alpha_hat,
            (total(y[i]) - beta_hat * total(x[i])) / n,
            y_bar - beta_hat * x_bar,
        ),
    ]

    UNBIASEDNESS = [
        result(
            "deviations_cancel",
            "(10) Deviations from the mean cancel",
            total(dx),
            total(x[i]) - n * x_bar,
            n * x_bar - n * x_bar,
            0,
        ),
        result(
            "slope_in_errors",
            "(11) The slope, in terms of the errors",
            beta_hat,
            s_xy / s_xx,
            total(dx * y[i]) / s_xx,
            total(dx * (alpha + beta * x[i] + u[i])) / s_xx,
            total(dx * (beta * x[i] + u[i])) / s_xx,
            total(beta * dx**2 + dx * u[i]) / s_xx,
            beta + slope_error,
        ),
        result(
            "slope_unbiased",
            "The slope is unbiased",
            E(beta_hat),
            beta + E(slope_error),
            beta + total(dx * E(u[i])) / s_xx,
            beta,
        ),
        result(
            "intercept_unbiased",
            "The intercept is unbiased",
            E(alpha_hat),
            E(y_bar - beta_hat * x_bar),
            E(alpha + beta * x_bar + u_bar - beta_hat * x_bar),
            alpha + beta * x_bar - beta * x_bar,
            alpha,
        ),
    ]

    VARIANCES = [
        result(
            "variance_of_sum",
            "(12) The variance of a sum",
            Var(A + B),
            Var(A) + Var(B) + 2 * Cov(A, B),
        ),
        result(
            "covariance_shortcut",
            "(13) A covariance, from means",
            Cov(A, B),
            E(A * B) - E(A) * E(B),
        ),
        result(
            "mean_error_variance",
            "(14) The variance of the mean error",
            Var(u_bar),
            Var(total(u[i]) / n),
            total(Var(u[i])) / n**2,
            sigma**2 / n,
        ),
        result(
            "slope_variance",
            "(15) The variance of the slope",
            Var(beta_hat),
            Var(slope_error),
            Var(total(dx * u[i])) / s_xx**2,
            total(dx**2 * Var(u[i])) / s_xx**2,
            total(dx**2 * sigma**2) / s_xx**2,
            sigma**2 / s_xx,
        ),
        result(
            "error_times_mean_error",
            "An error is correlated with the mean error",
            E(u[i] * u_bar),
            total(E(u[i] * u[j]), j) / n,
            E(u[i] ** 2) / n,
            (Var(u[i]) + E(u[i]) ** 2) / n,
            sigma**2 / n,
        ),
        result(
            "mean_error_slope_covariance",
            "(16) The mean error is uncorrelated with the slope",
            Cov(u_bar, beta_hat),
            E(u_bar * (beta_hat - beta)) - E(u_bar) * E(beta_hat - beta),
            E(u_bar * slope_error),
            total(dx * E(u[i] * u_bar)) / s_xx,
            sigma**2 / n * total(dx) / s_xx,
            0,
        ),
        result(
            "intercept_variance",
            "(17) The variance of the intercept",
            Var(alpha_hat),
            Var(y_bar - beta_hat * x_bar),
            Var(alpha + beta * x_bar + u_bar - beta_hat * x_bar),
            Var(u_bar + tilt),
            Var(u_bar) + Var(tilt) + 2 * Cov(u_bar, tilt),
            sigma**2 / n + sigma**2 * x_bar**2 / s_xx,
            sigma**2 / n * (s_xx + n * x_bar**2) / s_xx,
            sigma**2 / n * total(x[i] ** 2) / s_xx,
        ),
        result(
            "coefficient_covariance",
            "The covariance of the two coefficients",
            Cov(alpha_hat, beta_hat),
            Cov(u_bar + tilt, beta_hat),
            Cov(u_bar, beta_hat) - x_bar * Var(beta_hat),
            -(sigma**2) * x_bar / s_xx,
        ),
    ]

    ERROR_VARIANCE = [
        result(
            "mean_residual",
            "(18) The mean residual, in terms of the errors",
            (alpha - alpha_hat) + (beta - beta_hat) * x_bar + u_bar,
            total(alpha - alpha_hat + (beta - beta_hat) * x[i] + u[i]) / n,
            total(gap) / n,
            0,
        ),
        result(
            "residual_in_errors",
            "A residual, in terms of the errors",
            u_hat[i],
            u[i] + (alpha - alpha_hat) + (beta - beta_hat) * x[i],
            du - (beta_hat - beta) * dx,
        ),
        result(
            "errors_and_regressor",
            "(19) The cross product of errors and regressor",
            total(du * dx),
            total(u[i] * dx),
            total((y[i] - alpha - beta * x[i]) * dx),
            total((y[i] - beta * x[i]) * dx),
            s_xy - beta * s_xx,
            (beta_hat - beta) * s_xx,
        ),
        result(
            "ssr_first_term",
            "The first term of SSR",
            E(ssr_terms[0]),
            total(E(u[i] ** 2)) - n * E(u_bar**2),
            (n - 1) * sigma**2,
        ),
        result(
            "ssr_second_term",
            "The second term of SSR",
            E(ssr_terms[1]),
            (Var(beta_hat) + E(beta_hat - beta) ** 2) * s_xx,
            sigma**2,
        ),
        result(
            "ssr_third_term",
            "The third term of SSR",
            E(ssr_terms[2]),
            E(-2 * (beta_hat - beta) ** 2 * s_xx),
            -2 * sigma**2,
        ),
        result(
            "expected_ssr",
            "The mean of the residual sum of squares",
            E(ssr),
            E(ssr_terms[0]) + E(ssr_terms[1]) + E(ssr_terms[2]),
            (n - 1) * sigma**2 + sigma**2 - 2 * sigma**2,
            (n - 2) * sigma**2,
        ),
        result("error_variance_unbiased", "SSR/(n − 2) is unbiased", E(ssr / (n - 2)), sigma**2),
    ]
