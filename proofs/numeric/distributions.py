"""Distribution functions and quantiles of the normal, χ², t and F laws."""

import math
from functools import lru_cache

import mpmath

from proofs.claims.terms import ChiSquared, Law, Normal, StudentT
from proofs.numeric.arithmetic import Undefined, Unsupported

MOST_DEGREES = 1_000_000  # beyond this, the logarithms of Γ cancel to fewer than nine digits


def cdf(law: Law, parameters: tuple[float, ...], x: float) -> float:
    """`parameters` are the values of the law's arguments."""
    if parameters[-1] <= 0 or (not isinstance(law, Normal) and parameters[0] <= 0):
        raise Undefined
    if not isinstance(law, Normal) and max(parameters) > MOST_DEGREES:
        raise Unsupported(f"more than {MOST_DEGREES:,} degrees of freedom are past the limit")
    if isinstance(law, Normal):
        mean, variance = parameters
        return math.erfc((mean - x) / math.sqrt(2 * variance)) / 2
    if isinstance(law, StudentT):
        (degrees,) = parameters
        tail = _beta_share(degrees / 2, 0.5, degrees / (degrees + x * x)) / 2
        return tail if x < 0 else 1 - tail
    if x <= 0:
        return 0.0
    if isinstance(law, ChiSquared):
        return float(mpmath.gammainc(parameters[0] / 2, 0, x / 2, regularized=True))
    first, second = parameters
    return _beta_share(first / 2, second / 2, first * x / (first * x + second))


def _beta_share(a: float, b: float, x: float) -> float:
    """The regularised incomplete beta function, by its continued fraction."""
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta_share(b, a, 1 - x)
    if x <= 0:
        return 0.0
    tail = 1.0
    for m in range(30 + 3 * math.isqrt(int(a + b)), -1, -1):
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        tail = 1 + odd / (1 + even / tail)
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / (a * tail)


@lru_cache(maxsize=1024)
def quantile(law: Law, parameters: tuple[float, ...], level: float) -> float:
    if not 0 < level < 1:
        raise Undefined
    low, high = -1.0, 1.0
    while cdf(law, parameters, low) > level:
        low *= 2
    while cdf(law, parameters, high) < level:
        high *= 2
    while high - low > 1e-13 * max(1, abs(high)):
        middle = (low + high) / 2
        low, high = (middle, high) if cdf(law, parameters, middle) < level else (low, middle)
    return (low + high) / 2
