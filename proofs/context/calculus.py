"""How derivatives are written: ∂Q/∂a, d²f/dx², and d/dx in front of a product."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from proofs.claims.terms import Term, derivative
from proofs.context.reach import read_sum
from proofs.context.survey import without_power
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator


def read_calculus(
    factors: Sequence[Node], at: int, reader: "Translator", tail: Term | None
) -> tuple[Term, int] | None:
    if factors[at].kind == "big":
        if factors[at].text == "prod":
            return None
        return read_sum(factors, at, reader, tail)
    return _derivative(factors, at, reader) if factors[at].kind == "frac" else None


def _derivative(factors: Sequence[Node], at: int, reader: "Translator") -> tuple[Term, int] | None:
    top, bottom = (part.bare.factors for part in factors[at].children)
    mark, order = without_power(top[0])
    if mark.text not in ("∂", "d") or bottom[0].text != mark.text or len(bottom) < 2:
        return None
    variables: list[Term] = []
    for node in (factor for factor in bottom if factor.text != mark.text):
        base, exponent = without_power(node)
        times = (
            int(exponent.bare.text)
            if order and exponent and exponent.bare.text in ("2", "3")
            else 1
        )
        variable = reader.factor(node if times == 1 else base)
        if not (variable.is_Symbol or variable.is_Indexed):
            raise Unread("a derivative with respect to an expression is not read")
        variables += [variable] * times
    if str(len(variables)) != (order.bare.text if order else "1"):
        raise Unread("the orders above and below a derivative differ")
    body = reader.product(top[1:] or factors[at + 1 :])
    for variable in variables:
        body = derivative(body, variable)
    return body, at + 1 if top[1:] else len(factors)
