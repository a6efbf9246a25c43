"""The densities of a normal vector and of a normal matrix, as their formulas."""

from typing import TYPE_CHECKING

import sympy

from proofs.claims.matrices import Det, Trace, Transpose
from proofs.claims.terms import (
    HALF,
    MINUS_ONE,
    ONE,
    TWO,
    ZERO,
    Term,
    divide,
    multiply,
    power,
    subtract,
)
from proofs.context.matrices.raw import Covariance, Length, Raised
from proofs.context.survey import names_in
from proofs.syntax.tree import Node

if TYPE_CHECKING:
    from proofs.context.translation import Translator

_ARGUMENTS = {"N": 3, "MN": 4}  # the point, the mean, and the covariance of rows and of columns


def read(word: str, content: Node, reader: Translator) -> Term | None:
    sides = content.children if content.kind == "given" else (content,)
    items, lexicon = [item for side in sides for item in side.items], reader.lexicon
    if _ARGUMENTS.get(word) != len(items):
        return None
    names = (lexicon.split(found)[0] for found in names_in(items[-1]))
    if not any(name in lexicon.matrices.names or name.letter == "I" for name in names):
        return None
    point, mean, *covariances = map(reader.term, items)
    return _density(subtract(point, mean), *map(Covariance, covariances))


def _density(gap: Term, down: Term, across: Term | None = None) -> Term:
    rows, columns = Length(gap, ZERO), Length(gap, ONE)
    form = multiply(Transpose(gap), Raised(down, MINUS_ONE), gap)
    count, volume = rows, Det(down)
    if across is not None:
        form, count = Trace(multiply(Raised(across, MINUS_ONE), form)), multiply(rows, columns)
        volume = multiply(power(volume, columns), power(Det(across), rows))
    scale = power(multiply(power(multiply(TWO, sympy.pi), count), volume), HALF)
    return divide(sympy.exp(multiply(-HALF, form), evaluate=False), scale)
