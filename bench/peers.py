"""Time the proved steps of some notes against what SymPy can do with the same claims.

    python bench/peers.py [--runs N] [--setting NAME] NOTE...

Both sides start from the claim as it was read, with every cache emptied before each run, and
share work between the steps of a note. Ours is the kernel and the second opinion, for all n. A
step counts only if the peer settles it, or runs out of time. Of two recipes, the faster is
taken for each step. Times are CPU times; the milliseconds are means for a step.
"""

import argparse
import gc
import random
import signal
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache, partial, reduce
from operator import add, mul
from typing import NamedTuple

import sympy
from sympy import Add, Derivative, Dummy, Indexed, Mul, Rational, Sum, Symbol, expand, stats

from proofs import api
from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Moment
from proofs.claims.knowledge import Facts
from proofs.claims.terms import (
    MOMENTS,
    Cov,
    E,
    Probability,
    Term,
    Var,
    contains,
    substitute,
    variable_of,
)
from proofs.judge.claims import Bench
from proofs.judge.verdicts import Judge
from proofs.kernel import Theorem

SIZE = 5
K = Dummy("k")  # the index of every sum
PATIENCE = 2.0  # seconds for one step. A peer that needs more is charged only this.


class Task(NamedTuple):
    claim: Claim
    facts: Facts


Settled = Callable[[], bool]  # asked after the clock has stopped
Solver = Callable[[Task], Settled]


def ours() -> Solver:
    bench = Bench()
    return lambda task: partial(isinstance, bench.confirmed(*task), Theorem)


def body_of(term: Term, facts: Facts) -> Term | None:
    variable = variable_of(term)
    definition = None if variable is None else facts.definition(variable)
    return definition.at(term) if definition else None


def by_expanding(unfold_entries: bool) -> Solver:
    """For symbolic n. Means and estimates stay symbols while the sums are expanded.

    Their definitions are put in only until the sides agree. It never calls `simplify` or `doit`.
    """
    total = cache(lambda monomial: Dummy())

    @cache
    def value(term: Term, facts: Facts | None) -> Term:
        if term.is_Indexed:
            body = body_of(term, facts) if facts else None
            return term if body is None else value(body, facts)
        if not isinstance(term, Sum):
            return term.func(*(value(a, facts) for a in term.args)) if term.args else term
        index, _, size = term.args[1]
        body = expand(value(term.args[0], facts), power_base=False, power_exp=False, log=False)
        parts = (part.as_independent(index, as_Add=False) for part in Add.make_args(body))
        return Add(*(c * (size if m == 1 else total(m.xreplace({index: K}))) for c, m in parts))

    def is_zero(gap: Term) -> bool:
        return gap == 0 or expand(gap.as_numer_denom()[0]) == 0

    def solve(task: Task) -> Settled:
        claim, facts = task
        known = facts if unfold_entries else None
        gap = value(claim.lhs, known) - value(claim.rhs, known)
        while not is_zero(gap):
            bodies = {s: body_of(s, facts) for s in gap.free_symbols if type(s) is Symbol}
            names = {s: value(body, known) for s, body in bodies.items() if body is not None}
            if not names:
                return lambda: False
            gap = gap.xreplace(names)
        return lambda: True

    return solve


def at_fixed_size(moment: Callable[[Term], Term]) -> Solver:
    """With normal errors, and one choice of the free indices. Its last zero test is not timed."""

    @cache
    def value(term: Term, facts: Facts) -> Term:
        if term == facts.sample_size:
            return sympy.Integer(SIZE)
        if (body := body_of(term, facts)) is not None:
            return value(body, facts)
        if term.is_Indexed:
            name = f"{term.base}{[value(index, facts) for index in term.indices]}"
            variance = facts.moment(term.base, term.base)
            if variance is None:
                return Symbol(name, positive=True)
            return sympy.sqrt(value(variance.value, facts)) * stats.Normal(name, 0, 1)
        if isinstance(term, Sum):
            index, low, high = term.args[1]
            indices = range(value(low, facts), value(high, facts) + 1)
            return Add(*(value(at(term.args[0], {index: k}), facts) for k in indices))
        if term.is_Symbol:
            return Symbol(term.name, positive=True)
        parts = [value(part, facts) for part in term.args]
        if isinstance(term, E):
            return moment(parts[0])
        if isinstance(term, Var | Cov):
            return moment(Mul(*(part - moment(part) for part in (parts[0], parts[-1]))))
        return term.func(*parts) if parts else term

    def solve(task: Task) -> Settled:
        claim, facts = task
        free = {index: k for k, index in enumerate(facts.free_indices(claim), 1)}
        gap = value(at(claim.lhs, free), facts) - value(at(claim.rhs, free), facts)
        return partial(vanishes, gap)

    return solve


def at(term: Term, indices: dict[Term, int]) -> Term:
    return substitute(term, {index: sympy.Integer(k) for index, k in indices.items()})


def vanishes(gap: Term) -> bool:
    chance = random.Random(0)
    letters = sorted(gap.free_symbols, key=str)
    return gap.xreplace({s: Rational(chance.randint(1, 999), 7) for s in letters}) == 0


def by_stats() -> Solver:
    """Multiplied out first, so that `sympy.stats` works out each monomial only once."""
    of_monomial = cache(stats.E)

    def moment(term: Term) -> Term:
        errors = term.atoms(stats.rv.RandomSymbol)
        names = {part: Dummy() for part in fixed_parts(term)}
        monomials = Add.make_args(expand(term.xreplace(names)))
        parts = (monomial.as_independent(*errors, as_Add=False) for monomial in monomials)
        mean = Add(*(weight * of_monomial(monomial) for weight, monomial in parts))
        return mean.xreplace({name: part for part, name in names.items()})

    return at_fixed_size(lambda term: moment(term) if stats.rv.is_random(term) else term)


def fixed_parts(term: Term) -> Iterator[Term]:
    """The largest compound parts that are not random. They need not be multiplied out."""
    if not stats.rv.is_random(term):
        yield from [term] if term.args else []
    elif not isinstance(term, stats.rv.RandomSymbol):
        for part in term.args:
            yield from fixed_parts(part)


def by_stats_on_powers() -> Solver:
    """Linearity and independence are applied by hand, so `sympy.stats` sees only powers."""
    of_power = cache(stats.E)

    def moment(term: Term) -> Term:
        errors = sorted(term.atoms(stats.rv.RandomSymbol), key=str)
        if not errors:
            return term
        # Coefficients are multiplied out by nobody, which is by far the fastest way.
        ring, *letters = sympy.ring([Dummy() for _ in errors], sympy.EXRAW)

        def polynomial(part: Term) -> Term:
            if part in errors:
                return letters[errors.index(part)]
            if not stats.rv.is_random(part):
                return ring.ground_new(part)
            if part.is_Pow:
                return polynomial(part.base) ** int(part.exp)
            return reduce(add if part.is_Add else mul, map(polynomial, part.args))

        return Add(
            *(
                Mul(weight, *(of_power(e**k) for e, k in zip(errors, powers, strict=True) if k))
                for powers, weight in polynomial(term).items()
            )
        )

    return at_fixed_size(moment)


def tasks_of(path: str, setting: str | None) -> tuple[list[Task], list[Task]]:
    """The sum identities and the expectation steps that are proved, less those like a = a."""
    note = api.load_note(path, api.resolve(setting))
    judge = Judge(note.steps)
    sums, expectations = [], []
    for step in note.steps:
        if judge.finding(step).verdict != "proved" or step not in judge.proofs:
            continue
        reading, _, facts = judge.proofs[step]
        claim = reading.claim
        reached = facts.reach(claim.variables)
        terms = [claim.lhs, claim.rhs, *(d.body for d in map(facts.definition, reached) if d)]
        if claim.relation is not Relation.EQUAL or claim.lhs == claim.rhs:
            continue
        if any(contains(term, (Derivative, Probability)) for term in terms):
            continue
        if any(contains(term, MOMENTS) for term in terms):
            # A rule about arbitrary variables cannot be put to `sympy.stats`.
            errors = {v for moment in facts.of_type(Moment) for v in moment.variables}
            if errors & reached and any(contains(term, Indexed) for term in terms):
                expectations.append(Task(claim, facts))
        elif any(contains(term, Sum) for term in terms):
            sums.append(Task(claim, facts))
    return sums, expectations


def forget() -> None:
    sympy.core.cache.clear_cache()
    for name, module in list(sys.modules.items()):
        for item in vars(module).values() if name.startswith("proofs.") else ():
            if hasattr(item, "cache_clear"):
                item.cache_clear()
    gc.collect()


class OutOfPatience(BaseException):
    pass


def give_up(*_: object) -> None:
    raise OutOfPatience


def run(method: Callable[[], Solver], notes: list[list[Task]]) -> list[float | None]:
    """Seconds for each step, and None for one that is not settled."""
    times: list[float | None] = []
    for tasks in notes:
        forget()
        solve, fresh = method(), cache(Facts)
        for claim, facts in tasks:
            task, started = Task(claim, fresh(facts)), time.thread_time()
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
                settled = solve(task)
                spent = time.thread_time() - started
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            except OutOfPatience:
                times.append(PATIENCE)
            else:
                times.append(spent if settled() else None)
    return times


def timed(method: Callable[[], Solver], notes: list[list[Task]], runs: int) -> list[float | None]:
    """Medians. A first run pays for lazy imports, and stands alone if it is long."""
    first = run(method, notes)
    if sum(filter(None, first)) > PATIENCE:
        return first
    steps = zip(*(run(method, notes) for _ in range(runs)), strict=True)
    return [None if None in step else statistics.median(step) for step in steps]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", nargs="+")
    parser.add_argument("--setting")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    sums, expectations = zip(*(tasks_of(p, options.setting) for p in options.notes), strict=True)
    gc.disable()
    gc.freeze()
    signal.signal(signal.SIGVTALRM, give_up)
    print(
        "| Steps | Peer | Counted | Peer, ms | Ours, ms | Faster in all | In the median | Target |"
    )
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    recipes = [partial(by_expanding, unfold) for unfold in (False, True)]
    for name, notes, peer, methods, target in (
        ("Sum identities", sums, "expand and substitute", recipes, "10×"),
        ("Expectations", expectations, f"`sympy.stats`, n = {SIZE}", [by_stats], "100×"),
        ("Expectations", expectations, "the same, on powers alone", [by_stats_on_powers], ""),
    ):
        tried = zip(*(timed(method, notes, options.runs) for method in methods), strict=True)
        best = [min((t for t in step if t is not None), default=None) for step in tried]
        steps = zip(best, timed(ours, notes, options.runs), strict=True)
        counted = [step for step in steps if None not in step]
        theirs, own = (1000 * statistics.mean(side) for side in zip(*counted, strict=True))
        median = statistics.median(slow / fast for slow, fast in counted)
        late = f" ({best.count(PATIENCE)} cut short)" * (PATIENCE in best)
        print(
            f"| {name} | {peer} | {len(counted)} of {len(best)}{late} | {theirs:.2f} | {own:.2f} "
            f"| {theirs / own:.1f}× | {median:.1f}× | {target} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
