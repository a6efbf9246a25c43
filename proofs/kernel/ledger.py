"""The record of what a computation relied on. The kernel reads facts only through it."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, cast

from proofs.claims.claim import Claim
from proofs.claims.facts import (
    Definition,
    Fact,
    Follows,
    Is,
    Moment,
    Property,
    Slot,
    moment_slot,
    property_slot,
)
from proofs.claims.knowledge import Facts
from proofs.claims.terms import Term, Variable

_BOUNDS: Slot = ("any other bound",)


class Undecided(Exception):
    """The kernel has no proof. That is never evidence that the claim is false."""


class _Entry(NamedTuple):
    value: Any
    used: set[Fact]
    missing: set[Slot]
    conditions: set[Claim]
    bounds: tuple[Fact, ...]


type Memo = dict[Hashable, list[_Entry]]


class Ledger:
    def __init__(self, facts: Facts, memo: Memo) -> None:
        self.facts = facts
        self._memo = memo
        self.used: set[Fact] = set()
        self.missing: set[Slot] = set()
        self.conditions: set[Claim] = set()

    def assuming(self, facts: Iterable[Fact]) -> Ledger:
        """A blank ledger with more facts, which shares what has been worked out."""
        return Ledger(self.facts.plus(facts), self._memo)

    def ask(self, slot: Slot) -> Fact | None:
        fact = self.facts.by_slot.get(slot)
        if fact is None:
            self.missing.add(slot)
        else:
            self.used.add(fact)
        return fact

    def definition(self, variable: Variable) -> Definition | None:
        return cast(Definition | None, self.ask(("definition", variable)))

    def moment(self, variables: list[Variable]) -> Moment | None:
        found = self.ask(moment_slot(variables))
        return found if isinstance(found, Moment) else None

    def is_binary(self, variable: Variable) -> bool:
        return self.says(Is.BINARY, variable) and self.facts.is_binary(variable)

    def law(self, variable: Variable) -> Follows | None:
        return cast(Follows | None, self.ask(("law", variable)))

    def says(self, kind: Is, *subjects: Term) -> bool:
        """Whether one fact says this of all the subjects together."""
        fact = cast(Property | None, self.ask(property_slot(kind, *subjects[:2])))
        return fact is not None and set(subjects) <= set(fact.subjects)

    def sample_size(self) -> Variable | None:
        fact = cast(Property | None, self.ask((Is.SAMPLE_SIZE,)))
        return fact.subjects[0] if fact else None

    def from_the_bounds[T](self, compute: Callable[[Ledger], T]) -> T:
        """Something worked out once from all the inequalities, in a ledger of its own."""
        self.missing.add(_BOUNDS)
        if (key := (_BOUNDS, self.facts)) not in self._memo:
            self._memo[key] = [_Entry(compute(Ledger(self.facts, {})), set(), set(), set(), ())]
        return cast(T, self._memo[key][0].value)

    def remember[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """Reuse a result wherever every question that it asked has the same answer."""
        entries = self._memo.setdefault(key, [])
        for entry in entries:
            if (
                entry.used <= self.facts.members
                and entry.missing.isdisjoint(self.facts.slots)
                and (_BOUNDS not in entry.missing or entry.bounds == self.facts.bounds)
            ):
                break
        else:
            outer = self.used, self.missing, self.conditions
            self.used, self.missing, self.conditions = set(), set(), set()
            try:
                entry = _Entry(
                    compute(), self.used, self.missing, self.conditions, self.facts.bounds
                )
            finally:
                self.used, self.missing, self.conditions = outer
            entries.append(entry)
        self.used |= entry.used
        self.missing |= entry.missing
        self.conditions |= entry.conditions
        return cast(T, entry.value)
