"""Definitions that cannot be unfolded: those in a circle, and those chained past the limit."""

from collections import defaultdict
from collections.abc import Iterable

from proofs.claims.facts import Definition, Fact
from proofs.claims.knowledge import Facts
from proofs.claims.terms import Variable

LONGEST_CHAIN = 40  # of definitions, each in terms of the next
CIRCULAR = "is defined in a circle"
TOO_DEEP = f"rests on more than {LONGEST_CHAIN} definitions in a row, which is past the limit"


def unfounded(definitions: Iterable[Definition]) -> dict[Variable, str]:
    """The names to leave undefined, each with the reason. A circle loses its first definition."""
    needs = {one.variable: one.needs for one in definitions}
    users = defaultdict(list)
    waiting: dict[Variable, int] = {}
    for variable, own in needs.items():
        defined = [other for other in own if other in needs]
        waiting[variable] = len(defined)
        for other in defined:
            users[other].append(variable)
    depths = dict.fromkeys(needs, 1)
    ready = [variable for variable, count in waiting.items() if not count]
    dropped: dict[Variable, str] = {}
    while waiting:
        if ready:
            variable = ready.pop()
        else:
            circle = _circle(needs, waiting)
            variable = next(one for one in waiting if one in circle)
            dropped[variable], depths[variable] = CIRCULAR, 0
        del waiting[variable]
        if depths[variable] > LONGEST_CHAIN:
            dropped[variable] = TOO_DEEP
        for user in filter(waiting.__contains__, users[variable]):
            depths[user] = max(depths[user], depths[variable] + 1)
            waiting[user] -= 1
            ready += [] if waiting[user] else [user]
    return dropped


def without_circles(extra: list[Fact], facts: Facts) -> list[Fact]:
    """Those that close no circle, whichever of them are added to the facts."""
    added: dict[Variable, set[Variable]] = defaultdict(set)

    def closes_one(new: Definition) -> bool:
        seen: set[Variable] = set()
        newest = facts.reach(new.needs)
        while newest and new.variable not in newest:
            seen |= newest
            newest = facts.reach(other for v in newest for other in added.get(v, ())) - seen
        return bool(newest)

    kept = []
    for fact in reversed(extra):  # the nearest first
        if isinstance(fact, Definition):
            if closes_one(fact):
                continue
            added[fact.variable] |= fact.needs
        kept.append(fact)
    return kept[::-1]


def _circle(
    needs: dict[Variable, frozenset[Variable]], waiting: dict[Variable, int]
) -> set[Variable]:
    """Each waiting name needs another, so a walk among them comes round."""
    order = {variable: k for k, variable in enumerate(waiting)}
    path: dict[Variable, int] = {}
    variable = next(iter(waiting))
    while variable not in path:
        path[variable] = len(path)
        variable = min(needs[variable] & order.keys(), key=order.__getitem__)
    return {one for one, k in path.items() if k >= path[variable]}
