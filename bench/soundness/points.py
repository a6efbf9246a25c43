"""Points that meet what each kind of note states. Zero and negative values are common."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from bench.soundness.chance import errors
from bench.soundness.oracle import NoValue, identity, inverse

Values = dict[Any, Any]


def _real(random: Random) -> Fraction:
    return Fraction(random.randint(-5, 5), random.choice((1, 1, 1, 2, 3)))


def _positive(random: Random) -> Fraction:
    return Fraction(random.randint(1, 5), random.choice((1, 1, 2, 3, 16)))


def numbers(random: Random, largest: int = 5) -> Values:
    """a, b, c, t and the data are real; p, q and the weights are positive; 0 < r < 1."""
    n, m, groups = random.randint(1, largest), random.randint(1, 3), random.randint(1, 3)
    real = _positive if random.random() < 0.25 else _real  # so that logarithms have values
    values: Values = {"n": Fraction(n), "m": Fraction(m), "g": Fraction(groups)}
    values |= {name: real(random) for name in ("a", "b", "c", "t", "alpha", "beta", "mu")}
    values |= {name: _positive(random) for name in ("p", "q", "sigma")}
    values["r"] = Fraction(random.randint(1, 4), 5)
    for index in range(-3, 12):
        values |= {(name, index): real(random) for name in "xyz"}
        values["w", index], values["n", index] = _positive(random), Fraction(random.randint(1, 3))
    values |= {("y", i, j): real(random) for i in range(7) for j in range(7)}
    return values


def with_errors(assumption: str, random: Random) -> Values:
    values = numbers(random, 4 if assumption != "normal" or random.random() < 0.1 else 3)
    for index, error in enumerate(errors(assumption, int(values["n"]), random), 1):
        values["u", index] = values["eps", index] = error * values["sigma"]
    return values


def regression(kind: str, random: Random) -> Values:
    values = with_errors("uncorrelated" if kind == "heteroskedastic" else "normal", random)
    sample = range(1, int(values["n"]) + 1)
    if len({values["x", i] for i in sample} | ({0} if kind == "through-origin" else set())) < 2:
        return regression(kind, random)
    for i in sample:
        values["sigma", i] = values["sigma"] * (spread := _positive(random))
        if kind in ("heteroskedastic", "weighted-least-squares"):
            values["u", i] *= spread
            values["w", i] = 1 / spread**2
    return {key: value for key, value in values.items() if key[0] != "y"}


def variables(assumption: str, random: Random) -> Values:
    values = numbers(random)
    for name, error in zip("XYZ", errors(assumption, 3, random), strict=True):
        values[name] = error * _positive(random) + _real(random)
    return values


def _matrix(random: Random, rows: int, columns: int) -> Any:
    cells = [Fraction(random.randint(-3, 3)) for _ in range(rows * columns)]
    return np.array(cells).reshape(rows, columns)


def matrices(random: Random) -> Values:
    """S is symmetric, V positive definite, P a projection, and u has covariance σ²I."""
    n, k = random.choice(((2, 2), (3, 2), (3, 2), (2, 3), (3, 3)))
    values = numbers(random) | {"n": Fraction(n), "k": Fraction(k)}
    values |= {name: _matrix(random, n, n) for name in "ABC"}
    values |= {name: _matrix(random, n, 1) for name in "xyz"}
    values["X"], part, half = _matrix(random, n, k), _matrix(random, n, n), _matrix(random, n, n)
    values["S"], values["V"] = half + half.T, part @ part.T + identity(n)
    basis = _matrix(random, n, random.randint(1, n))
    try:
        values["P"] = basis @ inverse(basis.T @ basis) @ basis.T
    except NoValue:
        values["P"] = identity(n) * 0
    noise = [error * values["sigma"] for error in errors("uncorrelated", n, random)]
    values["u"] = np.array(noise, dtype=object).reshape(n, 1)
    values |= {(name, i + 1): values[name][i, 0] for name in "xyz" for i in range(n)}
    return values
