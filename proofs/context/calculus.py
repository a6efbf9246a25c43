"""Which sign of calculus a factor is, and how derivatives are written: ∂Q/∂a, d/dx, f′(x)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sympy import Symbol, erf, gamma, polygamma
from sympy.core.function import AppliedUndef

from proofs.claims.functions import Product
from proofs.claims.terms import (
    TWO,
    At,
    Term,
    binding,
    contains,
    derivative,
    divide,
    multiply,
    power,
    substitute,
)
from proofs.context.ellipses import read_run
from proofs.context.integrals import read_evaluation, read_integral, read_limit
from proofs.context.names import written
from proofs.context.reach import read_sum
from proofs.context.survey import INTEGRAL_SIGNS, without_power
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

PRIMED_LETTERS = "fghFGKLMℓlϕφψΦΓ"  # before a bracket, a prime on these is no transpose
HIGHEST_ORDER = 4


def read_calculus(
    factors: Sequence[Node], at: int, reader: Translator, tail: Term | None
) -> tuple[Term, int] | None:
    node = factors[at]
    if node.kind != "big":
        found = (
            read_evaluation(factors, at, reader)
            or _primed(factors, at, reader)
            or _run_of_factors(factors, at, reader)
        )
        return found or (_derivative(factors, at, reader) if node.kind == "frac" else None)
    if node.text in INTEGRAL_SIGNS:
        return read_integral(factors, at, reader)
    if node.text == "lim":
        return read_limit(factors, at, reader)
    return read_sum(factors, at, reader, tail) if node.text == "sum" else None


def _run_of_factors(
    factors: Sequence[Node], at: int, reader: Translator
) -> tuple[Term, int] | None:
    """x₁ ⋯ xₙ, with or without multiplication signs."""
    if not any(node.kind == "dots" for node in factors[at : at + 10]):
        return None
    places = [k for k in range(at, min(len(factors), at + 10)) if factors[k].kind != "times"]
    found = read_run([factors[k] for k in places], Product, reader)
    is_closed = found and factors[places[found[1] - 1]].kind != "dots"
    return None if not (found and is_closed) else (found[0], places[found[1] - 1] + 1)


def _derivative(factors: Sequence[Node], at: int, reader: Translator) -> tuple[Term, int] | None:
    top, bottom = (part.bare.factors for part in factors[at].children)
    mark, order = without_power(top[0])
    if mark.text not in ("∂", "d") or bottom[0].text != mark.text or len(bottom) < 2:
        return None
    variables: list[Term] = []
    for node in (factor for factor in bottom if factor.text != mark.text):
        base, exponent = without_power(node)
        times = exponent.bare.text if order and exponent else ""
        is_repeated = (
            times in ("2", "3", "4") and order and order.bare.text != str(len(bottom) // 2)
        )
        variables += [reader.factor(base)] * int(times) if is_repeated else [reader.factor(node)]
    if str(len(variables)) != (order.bare.text if order else "1"):
        raise Unread("the orders above and below a derivative differ")
    end = at + 1 if top[1:] else _end_of_operand(factors, at, reader)
    body = reader.product(top[1:] or factors[at + 1 : end])
    for variable in variables:
        body = _in(body, variable)
    return body, end


def _end_of_operand(factors: Sequence[Node], at: int, reader: Translator) -> int:
    """d/dx takes the rest of the product, or perhaps only what stands before a dot."""
    dot = next((k for k in range(at + 2, len(factors)) if factors[k].kind == "times"), None)
    ways = ("", "the derivative as ending at the dot")
    return dot if dot and reader.choose(factors[at].start, *ways) else len(factors)


def _in(body: Term, variable: Term) -> Term:
    if variable.is_Pow and variable.exp == TWO and variable.base.is_Symbol:  # d(σ²) = 2σ dσ
        return divide(derivative(body, variable.base), multiply(TWO, variable.base))
    if not (variable.is_Symbol or variable.is_Indexed):
        raise Unread("a derivative with respect to an expression is not read")
    return derivative(body, variable)


def _without_primes(node: Node) -> tuple[Node, int]:
    node = node.bare
    if node[:2] == ("postfix", "'"):
        inner, count = _without_primes(node.children[0])
        return inner, count + 1
    if node.kind == "sup" and {part.text for part in node.children[1].bare.factors} == {"′"}:
        return node.children[0], len(node.children[1].bare.factors)
    if node.kind == "sub":
        inner, count = _without_primes(node.children[0])
        return node._replace(children=(inner, node.children[1])), count
    return node, 0


def _primed(factors: Sequence[Node], at: int, reader: Translator) -> tuple[Term, int] | None:
    """f′(a) and M″(0): the derivative of a function of one argument, at a point."""
    name, order = _without_primes(factors[at])
    if not order or at + 1 == len(factors) or (found := written(name)) is None:
        return None
    group, exponent = without_power(factors[at + 1])
    is_defined = reader.lexicon.split(found)[0] in reader.lexicon.functions
    if group.text != "(" or not (is_defined or found.name.letter in PRIMED_LETTERS):
        return None
    letter = group._replace(kind="letter", text="t", children=())
    call = reader.product([name, group._replace(children=(letter,))])
    is_call = isinstance(call, AppliedUndef) or contains(call, (gamma, polygamma, erf))
    if not is_call or group.children[0].kind in ("list", "given"):
        return None
    if order > HIGHEST_ORDER:
        raise Unread(f"a derivative above order {HIGHEST_ORDER} is past the limit")
    point = reader.term(group.children[0])
    own = reader.lexicon.functions.get(reader.lexicon.split(found)[0], (Symbol("t"),))[0]
    is_plain = point.is_Symbol and not is_defined  # a defined f may hold the μ of f′(μ)
    by = point if is_plain else own if own.is_Symbol else Symbol("t")
    body = substitute(call, {Symbol("t"): by})
    for _ in range(order):
        body = derivative(body, by)
    value = body if by == point else binding(At, body, by, point, point)
    return power(value, reader.term(exponent)) if exponent else value, at + 2
