"""Whether a ratio is zero: for every value of its free indices, and under the constraints."""

from sympy import Integer

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Is
from proofs.kernel.atoms import ENTRY, INSIDE, SAME, SUM, identity
from proofs.kernel.matrices.equations import Equations
from proofs.kernel.normal_form import Normaliser
from proofs.kernel.powers import MINUS_ONE, POWER, power, reduced
from proofs.kernel.quantified import solved_inside
from proofs.kernel.ratio import NIL, UNIT, Atom, Index, Ratio
from proofs.kernel.special import in_exponentials
from proofs.kernel.sums import gathered, rename


def is_zero(ratio: Ratio, normaliser: Normaliser) -> bool:
    ratio = _with_even_turns_dropped(in_exponentials(reduced(reduced(ratio))), normaliser)
    if _in_every_case(ratio, normaliser, []):
        return True
    joined = gathered(ratio, reduced)
    if joined is not ratio and _in_every_case(reduced(joined), normaliser, []):
        return True
    rest = constrained(ratio, normaliser)
    return rest is not ratio and _in_every_case(reduced(rest), normaliser, [])


def _with_even_turns_dropped(ratio: Ratio, normaliser: Normaliser) -> Ratio:
    """(−1)²ᵏ = 1 for a whole k."""

    def value(atom: Atom) -> Ratio | None:
        if atom.kind != POWER or atom.arguments[0] != MINUS_ONE:
            return None
        ((monomial, count),) = atom.arguments[1].top.items()
        is_whole = normaliser.bounds.is_whole(atom.arguments[1])
        return power(MINUS_ONE, Ratio.of(*monomial) * Ratio.number(count % 2)) if is_whole else None

    return ratio.replaced(value)


def constrained(ratio: Ratio, normaliser: Normaliser) -> Ratio:
    """Solve each assumed equation for one atom, and put the solution in."""
    ledger = normaliser.ledger
    solved: list[tuple[Atom, Ratio, set[Constraint]]] = []

    def reduce(value: Ratio) -> tuple[Ratio, set[Constraint]]:
        relied_on: set[Constraint] = set()
        for atom, solution, sources in solved:
            if atom in value.atoms:
                value = value.replaced({atom: solution}.get)
                relied_on |= sources
            for index in (i for source in sources for i in ledger.facts.free_indices(source.claim)):
                if atom.kind == SUM and identity(index) in atom.indices:
                    changed = solved_inside(value, atom, solution, identity(index))
                    value, relied_on = changed, relied_on | (set() if changed is value else sources)
        return value, relied_on

    for fact in ledger.facts.of_type(Constraint):
        if fact.claim.relation is Relation.EQUAL:
            gap, earlier = reduce(normaliser.of(fact.claim.lhs) - normaliser.of(fact.claim.rhs))
            if found := _solve(Ratio(gap.cancelled().top), normaliser):
                solved.append((*found, earlier | {fact}))
    ratio, used = reduce(Equations(normaliser).on_ratio(ratio))
    ledger.used |= used
    return ratio


def _solve(gap: Ratio, normaliser: Normaliser) -> tuple[Atom, Ratio] | None:
    """An atom that the equation is linear in, with a coefficient that cannot be zero."""
    for atom in sorted(gap.atoms, key=lambda a: (a.kind != ENTRY, a), reverse=True):
        pieces = dict(gap.split(atom.__eq__))
        slope = pieces.get(Ratio.of(atom))
        if slope is None or not set(pieces) <= {UNIT, Ratio.of(atom)} or len(slope.top) > 1:
            continue
        if all(a.kind == ENTRY and normaliser.ledger.says(Is.SIZE, a.label) for a in slope.atoms):
            return atom, -pieces.get(UNIT, NIL) / slope
    return None


def _in_every_case(ratio: Ratio, normaliser: Normaliser, apart: list[Ratio]) -> bool:
    """Split on whether two free indices are equal. `apart` holds the deltas known to be 0."""
    ratio = within_sample(ratio, normaliser)
    deltas = sorted(atom for monomial in ratio.top for atom in monomial if atom.kind == SAME)
    if not deltas:
        return not ratio
    delta = deltas[0]
    if not _in_every_case(ratio.replaced({delta: NIL}.get), normaliser, [*apart, Ratio.of(delta)]):
        return False
    target, (name, offset) = delta.subscripts
    merge = {name: Index(target.name, target.offset - offset)}
    still_apart = [rename(other, merge) for other in apart]
    if UNIT in still_apart or _in_every_case(rename(ratio, merge), normaliser, still_apart):
        return True
    letters = [getattr(index.name, "variable", None) for index in delta.subscripts]
    return not target.offset and normaliser.ledger.says(Is.DISTINCT, *letters)


def within_sample(ratio: Ratio, normaliser: Normaliser) -> Ratio:
    """A free index ranges over the sample, and the k-th observation exists if n ≥ k."""
    ledger = normaliser.ledger

    def value(atom: Atom) -> Ratio | None:
        if atom.kind != INSIDE or atom.label != ledger.sample_size():
            return None
        ((name, offset),) = atom.subscripts
        if not name or name == identity(atom.label):
            least = 1 - offset if name else offset
            ledger.conditions.add(Claim(atom.label, Relation.AT_LEAST, Integer(least)))
            return UNIT
        is_size = ledger.says(Is.SIZE, getattr(name, "variable", None))
        return None if offset or is_size else UNIT

    return ratio.replaced(value)
