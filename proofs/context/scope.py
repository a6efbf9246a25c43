"""Which facts hold at which statement."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from proofs.claims.facts import Fact, Facts, Slot
from proofs.claims.terms import Variable

EVERYWHERE = range(0, 1 << 60)
NOWHERE = range(0)


def onwards(start: int) -> range:
    return range(start, EVERYWHERE.stop)


@dataclass(frozen=True)
class Held:
    fact: Fact
    firm: range  # where it may be used
    possible: range  # where the author may mean it without saying so
    rank: int  # of two facts that answer one question, the higher holds
    origin: int | None  # the statement that gave it, which may never use it


class Scope:
    # A definition that follows its use yields to everything, and the note wins over a setting.
    HOISTED, CONVENTION, SETTING, NOTE = range(4)

    def __init__(self) -> None:
        self._held: list[Held] = []
        self._by_slot: dict[Slot, list[Held]] = defaultdict(list)
        self._shared: dict[tuple[Fact, ...], Facts] = {}
        self.settled: set[Variable] = set()  # variables whose meaning the note makes plain
        self.random: set[Variable] = set()  # those that the note calls random
        self.unsettled: set[Variable] = set()  # those whose definition has several readings
        self._doubts: dict[Variable, list[tuple[range, str]]] = defaultdict(list)

    def add(
        self,
        fact: Fact,
        firm: range,
        possible: range = NOWHERE,
        rank: int = NOTE,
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
        return min(
            (why for v in variables for where, why in self._doubts.get(v, ()) if at in where),
            default="",
        )

    def find(self, slot: Slot, at: int) -> Fact | None:
        candidates = [held for held in self._by_slot.get(slot, ()) if at in held.firm]
        return max(reversed(candidates), key=lambda held: held.rank).fact if candidates else None

    def ever(self, slot: Slot) -> bool:
        return bool(self._by_slot.get(slot))

    def facts_at(self, at: int) -> Facts:
        present = [held for held in self._held if at in held.firm and held.origin != at]
        hoisted = [
            held for held in reversed(present) if held.rank == self.HOISTED
        ]  # the nearest holds
        others = sorted((held for held in present if held.rank), key=lambda held: held.rank)
        key = tuple(held.fact for held in (*hoisted, *others))
        if key not in self._shared:
            self._shared[key] = Facts(key)
        return self._shared[key]

    def possible_at(self, at: int, facts: Facts) -> list[Held]:
        found = (held for held in self._held if at in held.possible and held.origin != at)
        return [held for held in found if held.fact not in facts.members]
