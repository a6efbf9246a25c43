"""All the facts that hold at one place in a note, and the questions that they answer."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from proofs.claims.claim import ORDERS, Claim
from proofs.claims.facts import (
    Constraint,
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
from proofs.claims.terms import (
    BINDERS,
    MOMENTS,
    Probability,
    Term,
    Variable,
    sort_key,
    subscripts_in,
    variable_of,
)


def _by_slot(facts: tuple[Fact, ...]) -> dict[Slot, Fact]:
    """A law ends an earlier normal law, and a law that is replaced takes its support along."""
    latest = {slot: fact for fact in facts for slot in fact.slots}
    lapsed: set[Fact | None] = set()
    for law in (fact for fact in facts if isinstance(fact, Follows)):
        if all(latest[slot] is law for slot in law.slots):
            lapsed.add(latest.get(property_slot(Is.NORMAL, law.variable)))
        else:
            lapsed.update((law, *law.support))
    return {slot: fact for slot, fact in latest.items() if fact not in lapsed} if lapsed else latest


class Facts:
    """The facts in scope. Of two that answer the same question, the later one holds."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.by_slot = _by_slot(tuple(facts))
        self._ordered = tuple(dict.fromkeys(self.by_slot.values()))
        self.members = frozenset(self._ordered)
        self.slots = frozenset(self.by_slot)
        self._variants: dict[Hashable, Facts] = {}
        self._by_type: dict[type, tuple[Any, ...]] = {}
        self._reach: dict[Variable, frozenset[Variable]] = {}
        self._random: dict[Term, bool] = {}

    def __iter__(self) -> Iterator[Fact]:
        return iter(self._ordered)

    def of_type[F: Fact](self, kind: type[F]) -> Sequence[F]:
        if kind not in self._by_type:
            self._by_type[kind] = tuple(fact for fact in self._ordered if isinstance(fact, kind))
        return self._by_type[kind]

    @cached_property
    def bounds(self) -> tuple[Fact, ...]:
        """Those that state an inequality."""
        return tuple(
            fact
            for fact in self._ordered
            if (isinstance(fact, Property) and fact.kind is Is.POSITIVE)
            or (isinstance(fact, Constraint) and fact.claim.relation in ORDERS)
        )

    def definition(self, variable: Variable) -> Definition | None:
        found = self.by_slot.get(("definition", variable))
        return found if isinstance(found, Definition) else None

    def moment(self, *variables: Variable) -> Moment | None:
        found = self.by_slot.get(moment_slot(variables))
        return found if isinstance(found, Moment) else None

    def is_binary(self, variable: Variable) -> bool:
        """Stated moments or a normal law might contradict it, so they take precedence."""
        return self.says(Is.BINARY, variable) and not (
            self.moment(variable)
            or self.moment(variable, variable)
            or self.says(Is.NORMAL, variable)
        )

    def law(self, variable: Variable) -> Follows | None:
        found = self.by_slot.get(("law", variable))
        return found if isinstance(found, Follows) else None

    def says(self, kind: Is, *subjects: Term) -> bool:
        return kind in self._topics and property_slot(kind, *subjects) in self.by_slot

    @cached_property
    def _topics(self) -> frozenset[Hashable]:
        return frozenset(slot[0] for slot in self.by_slot)

    @cached_property
    def sample_size(self) -> Variable | None:
        found = self.by_slot.get((Is.SAMPLE_SIZE,))
        return found.subjects[0] if isinstance(found, Property) else None

    def plus(self, facts: Iterable[Fact]) -> Facts:
        extra = tuple(facts)
        if extra and extra not in self._variants:
            self._variants[extra] = Facts((*self._ordered, *extra))
        return self._variants[extra] if extra else self

    def without(self, *forgotten: Fact) -> Facts:
        """A name that loses its definition stays fixed if it was."""
        key = frozenset(forgotten)
        if key and key not in self._variants:
            folded = [
                f for f in forgotten if isinstance(f, Definition) and not self.is_random(f.head)
            ]
            kept = [fact for fact in self._ordered if fact not in key]
            self._variants[key] = Facts([*kept, *(f.as_fixed for f in folded)])
        return self._variants[key] if key else self

    def free_indices(self, claim: Claim) -> list[Variable]:
        found = subscripts_in(claim.lhs) | subscripts_in(claim.rhs)
        return sorted((index for index in found if not self.says(Is.SIZE, index)), key=sort_key)

    def reach(self, variables: Iterable[Variable]) -> frozenset[Variable]:
        """The variables, and all that their definitions mention."""
        return frozenset().union(*map(self._reach_of, variables))

    def _reach_of(self, variable: Variable) -> frozenset[Variable]:
        if variable not in self._reach:
            self._reach[variable] = frozenset({variable})  # ends a circle of definitions
            if definition := self.definition(variable):
                self._reach[variable] |= self.reach(definition.needs)
        return self._reach[variable]

    def terms_behind(self, claim: Claim) -> list[Term]:
        """The sides of a claim, and the bodies of all the definitions that it rests on."""
        definitions = filter(None, map(self.definition, self.reach(claim.variables)))
        return [claim.lhs, claim.rhs, *(definition.body for definition in definitions)]

    def has_stated_mean(self, variables: Iterable[Variable]) -> bool:
        """Whether any of them, or of those that define them, has a mean among the facts."""
        return any(self.moment(v) or self.law(v) for v in self.reach(variables))

    def is_random(self, term: Term) -> bool:
        if term not in self._random:
            self._random[term] = True  # ends a circle of definitions
            self._random[term] = self._is_random(term)
        return self._random[term]

    def _is_random(self, term: Term) -> bool:
        variable = variable_of(term)
        if variable is not None and (definition := self.definition(variable)):
            return not definition.fits(term) or self.is_random(definition.at(term))
        if term.is_Indexed or term.is_Symbol:
            return not (self.says(Is.FIXED, variable) or self.says(Is.SIZE, variable))
        if isinstance(term, (*MOMENTS, Probability)):
            return False
        inside = term.args[:1] if isinstance(term, BINDERS) else term.args
        return any(map(self.is_random, inside))
