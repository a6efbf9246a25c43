"""How the named functions are written: log x, sin²(x), exp[…]."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import sympy

from proofs.claims.terms import Term, power
from proofs.context.laws import read_quantile
from proofs.context.names import Written, written
from proofs.context.survey import without_power
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

FUNCTIONS = {name: getattr(sympy, name) for name in ("log", "ln", "exp", "sin", "cos", "tan")}


def read_function(
    factors: Sequence[Node], at: int, reader: "Translator", tail: Term | None
) -> tuple[Term, int] | None:
    if quantile := read_quantile(factors, at, reader):
        return quantile
    head, exponent = without_power(factors[at])
    found = written(head)
    if found is None or found.name.letter not in FUNCTIONS:
        return None
    if at + 1 == len(factors) or factors[at + 1].kind in ("times", "slash"):
        raise Unread(f"{found.name.letter} is not read here")
    if exponent and exponent.bare.kind != "number":
        raise Unread(f"an inverse or a label on {found.name.letter} is not read")
    term, end = _applied(found, factors, at + 1, reader)
    return raised(term, exponent, reader), end


def _applied(
    found: Written, factors: Sequence[Node], start: int, reader: "Translator"
) -> tuple[Term, int]:
    if found.subscript:
        raise Unread("a logarithm with a base is not read")
    function = FUNCTIONS[found.name.letter]
    group, outer = without_power(factors[start])
    if not encloses(group):
        end = operand_end(factors, start)
        return function(reader.product(factors[start:end]), evaluate=False), end
    if outer and reader.choose(group.start, "f(a)² as the square of f(a)", "f(a)² as f(a²)"):
        return function(reader.factor(factors[start]), evaluate=False), start + 1
    value = function(reader.term(group.children[0]), evaluate=False)
    return raised(value, outer, reader), start + 1


def encloses(node: Node) -> bool:
    return node.kind == "group" and node.text not in ("|", "‖")


def raised(term: Term, exponent: Node | None, reader: "Translator") -> Term:
    return power(term, reader.term(exponent)) if exponent else term


def operand_end(factors: Sequence[Node], start: int) -> int:
    """An operator with no brackets acts on the factors up to the next operator."""
    for k in range(start + 1, len(factors)):
        found = written(without_power(factors[k])[0])
        is_operator = found and found.name.letter in (*FUNCTIONS, "E", "Var", "Cov")
        if factors[k - 1].kind != "big" and (
            is_operator or factors[k].kind in ("times", "slash", "big")
        ):
            return k
    return len(factors)
