"""One concrete case: a sample size, a value for everything fixed, a law for everything random."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from proofs.claims.facts import Is, Property
from proofs.claims.knowledge import Facts
from proofs.claims.terms import ONE, Variable, is_family, subtract
from proofs.numeric.arithmetic import Unsupported
from proofs.numeric.noise import COIN, SHARED, SKEWED, Shape, Source

LEVELS = (Fraction(1, 10), Fraction(1, 5), Fraction(2, 5))


class Range(NamedTuple):
    """The multiples of a step, from one count of steps to another."""

    step: Fraction
    least: int
    most: int


_TENTH, _QUARTER, _UNIT = Fraction(1, 10), Fraction(1, 4), Fraction(1)
_COUNTS = [Range(_UNIT, 1, 1), Range(_UNIT, 1, 3), Range(_UNIT, 4, 6), Range(_UNIT, 9, 13)]
_POSITIVE = [
    *_COUNTS[1:],
    *[Range(_TENTH, 1, 9)] * 2,
    Range(_QUARTER, 5, 11),
    Range(_TENTH / 5, 2, 7),
]
_NEGATIVE = [Range(-_TENTH, 1, 9), Range(-_UNIT, 1, 6)]
COUNTING_LETTERS = frozenset("ijklmnN")


class Cell(NamedTuple):
    """One freely chosen number: a value, or a mean or spread that no fact fixes."""

    variable: Variable
    indices: tuple[int, ...] = ()
    role: str = "value"


@dataclass(frozen=True, eq=False)
class World:
    facts: Facts
    size: int
    seed: int
    shape: Shape  # the law of whatever is random and not normal
    largest: int = 9
    positive: bool = False  # keep above zero whatever is not said to be of either sign
    chosen: dict[Cell, Fraction] = field(default_factory=dict)  # in place of the seeded values
    gentle: bool = False  # small fractions, under which an exponential stays near 1
    ranges: dict[Variable, Range] = field(default_factory=dict)  # in place of the usual ones

    def choosing(self, values: dict[Cell, Fraction]) -> World:
        return replace(self, chosen=self.chosen | values)

    def draw(self, key: Hashable, count: int) -> int:
        return _digest(self.seed, key) % count

    def value(self, cell: Cell) -> Fraction:
        if cell in self.chosen:
            return self.chosen[cell]
        variable, facts = cell.variable, self.facts
        key = (variable.name, *cell[1:])
        if facts.is_binary(variable):  # with the noise of `source`, these give 0 and 1
            mean, spread = (1, 2) if self.shape == SKEWED else (Fraction(5, 2),) * 2
            if cell.role != "value":
                return Fraction(mean if cell.role == "mean" else spread) / 5
            return Fraction(self.draw(key, 2))
        if cell.role == "value" and (own := self.ranges.get(variable)):
            return own.step * (own.least + self.draw(key, own.most - own.least + 1))
        if cell.role == "value" and not cell.indices:
            if variable == facts.sample_size:
                return Fraction(self.size)
            if facts.says(Is.SIZE, variable):
                return Fraction(max(1, self.size - 1 - self.draw(key, 2)))
            if self._is_level(variable):
                return LEVELS[self.draw(key, len(LEVELS))]
        if cell.role == "value" and facts.says(Is.SIZE, variable):  # the size of one group
            return Fraction(1 + self.draw(key, 3))
        if cell.role == "value" and facts.says(Is.WHOLE, variable):
            return Fraction(self.draw(key, 4))
        if cell.role == "spread":
            return Fraction(1 + self.draw(key, 3))
        is_gentle = self.gentle and variable.name not in COUNTING_LETTERS and cell.role == "value"
        if is_gentle:
            is_negative = not self._is_positive(variable) and self.draw((key, "sign"), 2)
            return Fraction(2 + self.draw(key, 12), -6 if is_negative else 6)
        if self._is_positive(variable):
            # A mean of 7 keeps every outcome positive, whatever the spread.
            return Fraction(1 + self.draw(key, self.largest) + 6 * (cell.role == "mean"))
        value = self.draw(key, 2 * self.largest) - self.largest
        return Fraction(value + (value >= 0))

    def ranges_for(self, variable: Variable) -> list[Range]:
        """Those that it may draw from."""
        if self.facts.says(Is.SIZE, variable):
            return _COUNTS
        if self.facts.says(Is.WHOLE, variable):
            return [Range(_UNIT, 0, 1), *_COUNTS]
        return _POSITIVE if self._is_positive(variable) else _POSITIVE + _NEGATIVE

    def may_change(self, cell: Cell, value: Fraction) -> bool:
        """Whether another value for the cell stays inside the range that the facts give it."""
        if self.facts.says(Is.SIZE, cell.variable):
            return False
        if self.facts.is_binary(cell.variable):
            return cell.role == "value" and value in (0, 1)
        if self._is_level(cell.variable):
            return 0 < value < 1
        if self.facts.says(Is.WHOLE, cell.variable):
            return value >= 0 and value == int(value)
        return value > 0 or not (cell.role == "spread" or self._is_positive(cell.variable))

    def _is_level(self, variable: Variable) -> bool:
        """Whether it lies between 0 and 1."""
        is_positive = not is_family(variable) and self.facts.says(Is.POSITIVE, variable)
        return is_positive and self.facts.says(Is.POSITIVE, subtract(ONE, variable))

    def _is_positive(self, variable: Variable) -> bool:
        by_default = self.positive and not self.facts.says(Is.REAL, variable)
        return by_default or self.facts.says(Is.POSITIVE, variable)

    def is_normal(self, variable: Variable) -> bool:
        return self.facts.says(Is.NORMAL, variable) or self.facts.says(Is.JOINTLY_NORMAL, variable)

    def source(self, cell: Cell) -> Source:
        if self.facts.law(cell.variable):
            raise Unsupported("a named law has no standardised noise")
        if self.is_normal(cell.variable):
            return Source(cell, None)
        shape = self.shape
        if self.facts.is_binary(cell.variable) and shape != SKEWED:
            shape = COIN * (len(shape) // 2)
        if cell.variable in _separate(self.facts):
            return Source(cell, shape)
        key = (cell.variable.name, cell.indices)
        order = sorted(range(len(self.shape)), key=lambda k: self.draw((key, k), 1 << 30))
        return Source(SHARED, tuple(shape[k] for k in order))


@lru_cache(maxsize=65536)
def _digest(seed: int, key: Hashable) -> int:
    return int.from_bytes(blake2b(f"{seed} {key}".encode(), digest_size=8).digest())


@lru_cache(maxsize=64)
def _separate(facts: Facts) -> frozenset[Variable]:
    """The variables that some fact makes independent or uncorrelated."""
    kinds = (Is.INDEPENDENT, Is.UNCORRELATED, Is.APART)
    return frozenset(s for p in facts.of_type(Property) if p.kind in kinds for s in p.subjects)
