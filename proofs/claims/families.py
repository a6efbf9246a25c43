"""The usual families of laws, as data: their densities, their ranges and their moments."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb, perm, prod

import sympy

from proofs.claims.functions import call
from proofs.claims.terms import (
    HALF,
    MINUS_ONE,
    ONE,
    TWO,
    ZERO,
    Term,
    add,
    divide,
    multiply,
    negate,
    power,
    subtract,
    whole,
)


@dataclass(frozen=True, eq=False)
class Family:
    """Each function takes the parameters last. A rival parametrisation is a family of its own."""

    name: str
    arity: int
    density: Callable[..., Term]  # at a point of the support
    positives: Callable[..., Sequence[Term]]  # what must be positive for the law to exist
    support: Callable[..., tuple[Term | None, Term | None]]
    moment: Callable[..., Term]  # the mean of a whole power
    is_discrete: bool = False
    manner: str = ""  # what tells it from its rivals


def density(family: Family, x: Term, parameters: Sequence[Term]) -> Term:
    return family.density(x, *parameters)


def _exp(exponent: Term) -> Term:
    return call(sympy.exp, exponent)


def _gamma(argument: Term) -> Term:
    return call(sympy.gamma, argument)


def _half(term: Term) -> Term:
    return divide(term, TWO)


def _less_one(term: Term) -> Term:
    return add(term, MINUS_ONE)


def _rising(start: Term, count: int, step: int = 1) -> Term:
    return multiply(*(add(start, whole(step * k)) for k in range(count)))


def _raised(base: Term, count: int) -> Term:
    return power(base, whole(count)) if count else ONE


def _from_falling(order: int, falling: Callable[[int], Term]) -> Term:
    """The mean of xᵏ, from those of x(x − 1)…, by Stirling numbers of the second kind."""
    ways = [1]
    for _ in range(order):
        ways = [k * a + b for k, (a, b) in enumerate(zip([*ways, 0], [0, *ways], strict=True))]
    return add(*(multiply(whole(count), falling(k)) for k, count in enumerate(ways) if count))


def _normal(x: Term, mean: Term, variance: Term) -> Term:
    exponent = divide(power(subtract(x, mean), TWO), multiply(TWO, variance))
    return divide(_exp(negate(exponent)), power(multiply(TWO, sympy.pi, variance), HALF))


def _normal_moment(order: int, mean: Term, variance: Term) -> Term:
    return add(
        *(
            multiply(
                whole(comb(order, 2 * k) * prod(range(1, 2 * k, 2))),
                _raised(mean, order - 2 * k),
                _raised(variance, k),
            )
            for k in range(order // 2 + 1)
        )
    )


def _gamma_density(x: Term, shape: Term, rate: Term) -> Term:
    kernel = multiply(power(x, _less_one(shape)), _exp(negate(multiply(rate, x))))
    return multiply(divide(power(rate, shape), _gamma(shape)), kernel)


def _student(x: Term, degrees: Term) -> Term:
    half = _half(add(degrees, ONE))
    scale = multiply(power(multiply(degrees, sympy.pi), HALF), _gamma(_half(degrees)))
    kernel = power(add(ONE, divide(power(x, TWO), degrees)), negate(half))
    return multiply(divide(_gamma(half), scale), kernel)


def _fisher(x: Term, first: Term, second: Term) -> Term:
    ratio = divide(first, second)
    kernel = power(add(ONE, multiply(ratio, x)), negate(_half(add(first, second))))
    top = multiply(power(ratio, _half(first)), power(x, _less_one(_half(first))), kernel)
    return divide(top, call(sympy.beta, _half(first), _half(second)))


def _wald(x: Term, drift: Term, threshold: Term) -> Term:
    exponent = divide(power(subtract(threshold, multiply(drift, x)), TWO), multiply(TWO, x))
    scale = power(multiply(TWO, sympy.pi, power(x, whole(3))), HALF)
    return multiply(divide(threshold, scale), _exp(negate(exponent)))


def _student_moment(order: int, degrees: Term) -> Term:
    half = order // 2
    even = multiply(_raised(degrees, half), _rising(ONE, half, 2))
    return ZERO if order % 2 else divide(even, _rising(subtract(degrees, TWO), half, -2))


def _fisher_moment(order: int, first: Term, second: Term) -> Term:
    above = multiply(_raised(divide(second, first), order), _rising(first, order, 2))
    return divide(above, _rising(subtract(second, TWO), order, -2))


def _wald_moment(order: int, drift: Term, threshold: Term) -> Term:
    spread = power(multiply(TWO, threshold, drift), MINUS_ONE)
    weights = (comb(order - 1 + j, j) * perm(order - 1, j) for j in range(order))
    series = add(*(multiply(whole(c), _raised(spread, j)) for j, c in enumerate(weights)))
    return multiply(_raised(divide(threshold, drift), order), series)


def least_degrees(family: Family, order: int) -> int | None:
    """What the last parameter must exceed for a moment to exist."""
    return {STUDENT: order, FISHER: 2 * order}.get(family)


def _chances(p: Term, successes: Term, failures: Term) -> Term:
    return multiply(power(p, successes), power(subtract(ONE, p), failures))


def _failures_falling(count: int, p: Term) -> Term:
    return multiply(whole(prod(range(1, count + 1))), _raised(divide(subtract(ONE, p), p), count))


def _all(*parameters: Term) -> Sequence[Term]:
    return parameters


def _probability(*parameters: Term) -> Sequence[Term]:
    return parameters[-1], subtract(ONE, parameters[-1])


def _line(*_: Term) -> tuple[None, None]:
    return None, None


def _half_line(*_: Term) -> tuple[Term, None]:
    return ZERO, None


def _by_scale(family: Family, manner: str) -> Family:
    """The same laws, with the reciprocal of the last parameter."""

    def turned(function: Callable[..., Term]) -> Callable[..., Term]:
        return lambda *given: function(*given[:-1], power(given[-1], MINUS_ONE))

    own = turned(family.density), _all, family.support, turned(family.moment)
    return Family(family.name, family.arity, *own, manner=manner)


NORMAL = Family("N", 2, _normal, lambda _, variance: [variance], _line, _normal_moment)
LOG_NORMAL = Family(
    "LogNormal",
    2,
    lambda x, mean, variance: divide(_normal(call(sympy.log, x), mean, variance), x),
    NORMAL.positives,
    _half_line,
    lambda k, mean, variance: _exp(
        add(multiply(whole(k), mean), multiply(whole(k * k), HALF, variance))
    ),
)
GAMMA = Family(
    "Gam",
    2,
    _gamma_density,
    _all,
    _half_line,
    lambda k, shape, rate: divide(_rising(shape, k), _raised(rate, k)),
    manner="a rate",
)
EXPONENTIAL = Family(
    "Exp",
    1,
    lambda x, rate: multiply(rate, _exp(negate(multiply(rate, x)))),
    _all,
    _half_line,
    lambda k, rate: divide(_rising(ONE, k), _raised(rate, k)),
    manner="a rate",
)
GAMMA_BY_SCALE, EXPONENTIAL_BY_MEAN = _by_scale(GAMMA, "a scale"), _by_scale(EXPONENTIAL, "a mean")
CHI_SQUARED = Family(
    "χ²",
    1,
    lambda x, degrees: _gamma_density(x, _half(degrees), HALF),
    _all,
    _half_line,
    lambda k, degrees: _rising(degrees, k, 2),
)
STUDENT = Family("t", 1, _student, _all, _line, _student_moment)
FISHER = Family("F", 2, _fisher, _all, _half_line, _fisher_moment)
WALD = Family("Wald", 2, _wald, _all, _half_line, _wald_moment)
BETA = Family(
    "Bet",
    2,
    lambda x, a, b: divide(_chances(x, _less_one(a), _less_one(b)), call(sympy.beta, a, b)),
    _all,
    lambda *_: (ZERO, ONE),
    lambda k, a, b: divide(_rising(a, k), _rising(add(a, b), k)),
)
UNIFORM = Family(
    "U",
    2,
    lambda _, a, b: power(subtract(b, a), MINUS_ONE),
    lambda a, b: [subtract(b, a)],
    lambda a, b: (a, b),
    lambda k, a, b: divide(
        add(*(multiply(_raised(a, j), _raised(b, k - j)) for j in range(k + 1))), whole(k + 1)
    ),
)
BERNOULLI = Family(
    "Bern",
    1,
    lambda x, p: _chances(p, x, subtract(ONE, x)),
    _probability,
    lambda _: (ZERO, ONE),
    lambda _, p: p,
    is_discrete=True,
)
BINOMIAL = Family(
    "Bin",
    2,
    lambda x, n, p: multiply(call(sympy.binomial, n, x), _chances(p, x, subtract(n, x))),
    lambda n, p: [n, *_probability(p)],
    lambda n, _: (ZERO, n),
    lambda k, n, p: _from_falling(k, lambda j: multiply(_rising(n, j, -1), _raised(p, j))),
    is_discrete=True,
)
POISSON = Family(
    "Poiss",
    1,
    lambda x, rate: divide(multiply(power(rate, x), _exp(negate(rate))), call(sympy.factorial, x)),
    _all,
    _half_line,
    lambda k, rate: _from_falling(k, lambda j: _raised(rate, j)),
    is_discrete=True,
)
GEOMETRIC_FAILURES = Family(
    "Geom",
    1,
    lambda x, p: multiply(p, power(subtract(ONE, p), x)),
    _probability,
    _half_line,
    lambda k, p: _from_falling(k, lambda j: _failures_falling(j, p)),
    is_discrete=True,
    manner="a count of failures",
)
GEOMETRIC = Family(
    "Geom",
    1,
    lambda x, p: multiply(p, power(subtract(ONE, p), _less_one(x))),
    _probability,
    lambda _: (ONE, None),
    lambda k, p: divide(_from_falling(k, lambda j: _failures_falling(j, p)), subtract(ONE, p)),
    is_discrete=True,
    manner="a count of trials",
)
