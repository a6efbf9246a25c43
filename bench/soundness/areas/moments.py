"""E, Var and Cov. The same claims are made under each set of assumptions, true there or not."""

from functools import partial

from bench.soundness.areas.algebra import DATA, MEANS, REAL, TERMS
from bench.soundness.claims import Area
from bench.soundness.points import regression, variables, with_errors

MOMENTS = "<!-- proofs:\n assume $E(u_i) = 0$\n assume $Var(u_i) = \\sigma^2$\n{}\n-->\n"
DECLARED = {
    "none": "random $u_i$",
    "uncorrelated": "uncorrelated $u_i$",
    "independent": "independent $u_i$",
    "iid": "iid $u_i$",
    "normal": "independent $u_i$\n normal $u_i$",
}
_GENERAL = """
    E(A1*R1 + R2) == A1*E(R1) + E(R2); Var(A1*L1 + A2) == A1**2*Var(L1)
    Var(L1) == E(L1**2) - E(L1)**2; Cov(R1, L1) == E(R1*L1) - E(R1)*E(L1)
    Var(L1 - L2) == Var(L1) + Var(L2) - 2*Cov(L1, L2); Cov(L1 + L2, L3) == Cov(L1, L3) + Cov(L3, L2)
    E((L1 - A1)**2) == Var(L1) + (E(L1) - A1)**2
"""
_HASTY = """
    E(R1*L1) == E(R1)*E(L1); Var(L1 + L2) == Var(L1) + Var(L2); E(L1**2) == E(L1)**2
    Var(L1 - L2) == Var(L1) - Var(L2); Var(A1*L1) == A1*Var(L1); Var(L1*L2) == Var(L1)*Var(L2)
"""


def _sample(assumption: str) -> Area:
    return Area(
        f"moments: {assumption}",
        REAL + DATA + MOMENTS.format(DECLARED[assumption]),
        partial(with_errors, assumption),
        {
            **TERMS,
            "W": "x[i]; y[i]; x[i] - xbar; 2 | W1 + A1; A1*W1",
            "L": "ubar; u[i]; u[j]; Sum(W1*u[i], i, 1, n) | A1*L1; L1 + A1; u[i] - ubar",
            "R": "L1; ubar**2; u[i]**2; Sum(u[i]**2, i, 1, n) | R1 + A1; u[i]*u[j]",
        },
        _GENERAL
        + """
        Var(Sum(W1*u[i], i, 1, n)) == sigma**2*Sum(W1**2, i, 1, n); Var(A1*ubar) == A1**2*sigma**2/n
        Cov(Sum(W1*u[i], i, 1, n), Sum(W2*u[i], i, 1, n)) == sigma**2*Sum(W1*W2, i, 1, n)
        Cov(W1*u[i], ubar) == W1*sigma**2/n; E(Sum((u[i] - ubar)**2, i, 1, n)) == (n - 1)*sigma**2
        E(Sum(W1*u[i]**2 + A1, i, 1, n)) == n*A1 + sigma**2*Sum(W1, i, 1, n)
        Var(Sum(W1*u[i]**2, i, 1, n)) == Sum(W1**2*Var(u[i]**2), i, 1, n)
        E(Sum(W1*u[i], i, 1, n)**3) == Sum(W1**3*E(u[i]**3), i, 1, n)
        E(Sum(W1*u[i]**3, i, 1, n)) == E(u[1]**3)*Sum(W1, i, 1, n)
        Var(Sum(W1*u[i]**2, i, 1, n)) == 2*sigma**4*Sum(W1**2, i, 1, n)
        E(A1*ubar**4) == 3*A1*sigma**4/n**2; Cov(ubar, Sum((u[i] - ubar)**2, i, 1, n)) + A1 == A1 + 0
        """,
        _HASTY
        + """
        E(u[i]*u[j] + A1) == A1 + 0; Var(u[i] + A1*u[j]) == (1 + A1**2)*sigma**2
        E(A1*u[i]**2*u[j]**2) == A1*sigma**4; Var(A1*ubar) == A1**2*sigma**2
        """,
        definitions=MEANS,
    )


def _variables(assumption: str) -> Area:
    word = "independent" if assumption == "independent" else "random"
    return Area(
        f"{word} X, Y, Z",
        REAL + f"<!-- proofs:\n random $X, Y, Z$\n {word} $X, Y, Z$\n-->\n",
        partial(variables, assumption),
        {**TERMS, "L": "X; Y; Z | A1*L1; L1 + L2; L1 - A1", "R": "L1 | L1*L2; L1**2"},
        _GENERAL + "Var(X*Y) == E(X**2)*E(Y**2) - (E(X)*E(Y))**2; Var(L1) + A1**2 >= 0",
        _HASTY + "E(R1/(1 + L1**2)) == E(R1)/E(1 + L1**2); E(L1**2) > E(L1)**2",
    )


def _regression(kind: str) -> Area:
    weight = "w[i]*" if kind == "weighted-least-squares" else ""
    has_intercept = kind != "through-origin"

    def total(body: str) -> str:
        return f"Sum({weight}{body}, i, 1, n)"

    x, y = (f"({total(f'{v}[i]')}/{total('1')})" if weight else f"{v}bar" for v in "xy")
    centred = f"(x[i] - {x})" if has_intercept else "x[i]"
    spread, line = total(f"{centred}**2"), "alpha + " * has_intercept
    return Area(
        kind,
        f"<!-- proofs: setting {kind} -->\nThe model is $y_i = "
        + "\\alpha + " * has_intercept
        + "\\beta x_i + u_i$.\n\n"
        + "<!-- proofs:\n real $c, t$\n fixed $c, t$\n-->\n",
        partial(regression, kind),
        {
            **TERMS,
            "A": "c; t; 2; 3 | A1 + A2; A1*A2; -A1",  # a and b are names for the estimates
            "L": "betahat; y[i]; yhat[i]; uhat[i] | A1*L1; L1 + A1",
            "R": "L1 | betahat**2; u[i]*betahat",
        },
        f"""
        Var(L1) == E(L1**2) - E(L1)**2; E(A1*R1 + L1) == A1*E(R1) + E(L1)
        A1*(betahat - beta) == A1*{total(f"{centred}*u[i]")}/{spread}; E(A1*betahat + A2) == A1*beta + A2
        Var(A1*betahat) == A1**2*sigma**2/{spread}; Cov(betahat, A1*y[i]) == A1*sigma**2*{centred}/{spread}
        {total("uhat[i]*(A1*x[i] + A2)")} + A3 == A3 + 0; E(A1*yhat[i]) == A1*({line}beta*x[i])
        {total("y[i]**2")} == {total("yhat[i]**2")} + {total("uhat[i]**2")}
        E({total("uhat[i]**2")}) == (n - {1 + has_intercept})*sigma**2
        Cov(uhat[i], A1*betahat) + A2 == A2 + 0
        """.replace("sigma**2", "sigma[i]**2" if kind == "heteroskedastic" else "sigma**2"),
        """
        Var(L1 + L2) == Var(L1) + Var(L2); E(L1*L2) == E(L1)*E(L2); A1*betahat == A1*beta
        Var(A1*uhat[i]) == A1**2*Var(u[i]); Sum(uhat[i]*u[i], i, 1, n) + A1 == A1 + 0
        """,
        definitions={
            **MEANS,
            "y": f"{line}beta*x[i] + u[i]",
            "betahat": f"{total(f'{centred}*y[i]')}/{spread}",
            "yhat": f"{y} + betahat*{centred}" if has_intercept else "betahat*x[i]",
            "uhat": "y[i] - yhat[i]",
        },
    )


SETTINGS = ("simple-regression", "through-origin", "weighted-least-squares", "heteroskedastic")
AREAS = (
    *map(_sample, DECLARED),
    *map(_variables, ("none", "independent")),
    *map(_regression, SETTINGS),
)
