"""Arbitrary choices for what a note leaves unknown: a function, a set, a measure.

They test an identity. A step that fails with them may still hold for what the author means.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from sympy import Symbol

from proofs.claims.terms import Term, Variable
from proofs.numeric.arithmetic import Value
from proofs.numeric.world import Cell

if TYPE_CHECKING:
    from proofs.numeric.evaluate import Evaluation, Indices

FAR = 40  # stands for infinity, where nothing says that an unknown function dies away


def any_function(
    evaluation: Evaluation,
    function: Variable,
    arguments: list[Value],
    number: Callable[[Fraction], Value],
) -> Value:
    """Smooth, positive, as a rule below 1, and different for each name and in each argument."""
    world, total = evaluation.world, number(Fraction(1))
    scale = Cell(Symbol(function.name), role="spread")  # free, so that Σp(x) = 1 can be met
    evaluation.root.cells[scale] = world.value(scale)
    for place, argument in enumerate(arguments):
        distance = argument + number(Fraction(world.draw((function.name, place), 23) - 11, 7))
        total = total + distance * distance * number(Fraction(1, 5 + place))
    return total**-1 * number(world.value(scale) * (3 + world.draw(function.name, 13)) / 47)


def members(evaluation: Evaluation, domain: Term, indices: Indices) -> list[int]:
    """Three small whole numbers, which may serve as subscripts too."""
    name, *letters = domain.args
    key = name.name, *(float(evaluation.of(letter, indices)) for letter in letters)
    found = [1, 2, 3, 4, 5]
    for turn in range(2):
        del found[evaluation.world.draw((key, turn), len(found))]
    return found


def measure(evaluation: Evaluation, domain: Term, indices: Indices) -> list[tuple[Value, Value]]:
    """Points with weights. They lie between 0 and 1, where the usual densities have a value."""
    number = evaluation.arithmetic.number
    return [
        (number(Fraction(k, 7)), number(Fraction(k + 2, 11)))
        for k in members(evaluation, domain, indices)
    ]
