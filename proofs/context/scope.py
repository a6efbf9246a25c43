"""Which facts hold at which statement, and how well each letter is known."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from proofs.claims.facts import Definition, Fact, Is, Slot, moment_slot, property_slot
from proofs.claims.knowledge import Facts
from proofs.claims.terms import Variable
from proofs.context.foundations import LONGEST_CHAIN, unfounded
from proofs.context.page import Page

EVERYWHERE = range(1 << 60)
NOWHERE = range(0)


def onwards(start: int) -> range:
    return range(start, EVERYWHERE.stop)


class Rank(IntEnum):
    """Of two facts that answer one question the higher holds, and then the later."""

    HOISTED = 0  # a definition that follows its use
    CONVENTION = 1
    SETTING = 2
    NOTE = 3


@dataclass(frozen=True)
class Held:
    fact: Fact
    firm: range  # where it may be used
    possible: range  # where the author may mean it without saying so
    rank: Rank
    origin: int | None  # the statement that gave it, which may never use it


class Scope:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.settled: set[Variable] = set()  # the note says what they are
        self.real: set[Variable] = set()  # the note lets them take any value
        self.random: set[Variable] = set()  # the note calls them random
        self.ambiguous: set[Variable] = set()  # their definitions have several readings
        self.parameters: set[Variable] = set()  # of a law or a moment: never statistics
        self.defined_at: dict[Variable, int] = {}  # by the note itself, and last
        self.stationary: set[Fact] = set()  # the conditions for an optimum
        self.has_a_null = False  # a formula says what the null hypothesis is
        self._held: list[Held] = []
        self._by_slot: dict[Slot, list[Held]] = defaultdict(list)
        self._shared: dict[tuple[Fact, ...], tuple[Facts, dict[Variable, str]]] = {}
        self._doubts: dict[Variable, list[tuple[range, str]]] = defaultdict(list)

    def add(
        self,
        fact: Fact,
        firm: range,
        possible: range = NOWHERE,
        rank: Rank = Rank.NOTE,
        origin: int | None = None,
    ) -> None:
        held = Held(fact, firm, possible, rank, origin)
        self._held.append(held)
        for slot in fact.slots:
            self._by_slot[slot].append(held)

    def doubt(self, variables: Iterable[Variable], where: range, why: str) -> None:
        """Something is said of these variables that is not understood, so they refute nothing."""
        for variable in variables:
            self._doubts[variable].append((where, why))

    def doubt_about(self, variables: Iterable[Variable], at: int) -> str:
        doubts = (doubt for variable in variables for doubt in self._doubts.get(variable, ()))
        return min((why for where, why in doubts if at in where), default="")

    def find(self, slot: Slot, at: int) -> Fact | None:
        candidates = [held for held in self._by_slot.get(slot, ()) if at in held.firm]
        return max(reversed(candidates), key=lambda held: held.rank).fact if candidates else None

    def definition(self, variable: Variable, at: int) -> Definition | None:
        found = self.find(("definition", variable), at)
        return found if isinstance(found, Definition) else None

    def says(self, kind: Is, variable: Variable, at: int) -> bool:
        return self.find(property_slot(kind, variable), at) is not None

    def is_defined(self, variable: Variable) -> bool:
        """Anywhere in what has been read so far."""
        return any(held.firm for held in self._by_slot.get(("definition", variable), ()))

    def has_moments(self, variable: Variable) -> bool:
        return any(self._by_slot.get(moment_slot([variable] * order)) for order in (1, 2))

    def reach(
        self, variables: Iterable[Variable], at: int, past_data: bool = True
    ) -> set[Variable]:
        """The variables, and all that their definitions mention, without gathering every fact."""
        found = set(variables)
        newest = set(found)
        for _ in range(LONGEST_CHAIN):
            definitions = (self.definition(v, at) for v in newest)
            needs = (d.needs for d in definitions if d and (past_data or not d.held))
            if not (newest := set[Variable]().union(*needs) - found):
                break
            found |= newest
        return found

    def facts_at(self, at: int) -> Facts:
        return self.founded_at(at)[0]

    def founded_at(self, at: int) -> tuple[Facts, dict[Variable, str]]:
        """The facts in force, and why each name is left without its definition."""
        present = [held for held in self._held if at in held.firm and held.origin != at]
        hoisted = [held for held in reversed(present) if held.rank is Rank.HOISTED]  # nearest last
        others = sorted((held for held in present if held.rank), key=lambda held: held.rank)
        key = tuple(held.fact for held in (*hoisted, *others))
        if key not in self._shared:
            facts = Facts(key)
            if dropped := unfounded(facts.of_type(Definition)):
                lost = {("definition", variable) for variable in dropped}
                facts = Facts(fact for fact in key if lost.isdisjoint(fact.slots))
            self._shared[key] = facts, dropped
        return self._shared[key]

    def possible_at(self, at: int, facts: Facts) -> list[Held]:
        found = (held for held in self._held if at in held.possible and held.origin != at)
        return [held for held in found if held.fact not in facts.members]
