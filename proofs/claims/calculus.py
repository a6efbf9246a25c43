"""The terms of calculus. Each binds a letter, as a sum does."""

import re
from collections.abc import Callable

from sympy import Derivative, Function, Sum, oo
from sympy.core.function import AppliedUndef
from sympy.core.symbol import Str

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition
from proofs.claims.knowledge import Facts
from proofs.claims.terms import (
    BINDERS,
    ONE,
    Binder,
    Operator,
    Term,
    Variable,
    contains,
    outermost_limit,
    parts,
    rebuild,
    subterms,
    variable_of,
    variables_in,
)

_SLOPE = re.compile(r"(.*)\^\{∂([\d,]+)\}")


class Integral(Binder):
    """Its limits may be infinite, or both the same `Domain`."""

    text = "∫[{2}..{3}] {p0} d{1}"
    latex = r"\int_{{{2}}}^{{{3}}} {p0} \,d{1}"


class Between(Binder):
    """[F]ₐᵇ: F at the upper limit less F at the lower."""

    text = "[{0}]_({1}={2}..{3})"
    latex = r"\left[{0}\right]_{{{1}={2}}}^{{{3}}}"


class Limit(Binder):
    """`Limit(body, (letter, point, side))`. The side is 1 from above, −1 from below, or 0."""

    text = "lim[{1}→{2}] {p0}"
    latex = r"\lim_{{{1} \to {2}}} {p0}"


class Domain(Operator):
    """A set that is only named: `Domain(name, *letters that it depends on)`."""


class Throughout(Binder):
    """The left side of a side condition that must hold at every point inside a range."""


class AtEvery(Throughout):
    """The same, at every whole number of a range."""


class Converges(Operator):
    """1 where the sums and integrals of a step converge. Evaluating the step checks that."""


CONVERGENCE = Claim(Converges(), Relation.EQUAL, ONE)


def domain(name: str, *letters: Term) -> Term:
    return Domain(Str(name), *letters)


def is_infinite(limit: Term) -> bool:
    return limit is oo or limit is -oo


def partial(function: Variable, place: int) -> Variable:
    """The slope of an unknown function in one argument. The order of slopes does not matter."""
    found = _SLOPE.fullmatch(function.name)
    name, places = (found[1], found[2].split(",")) if found else (function.name, [])
    return Function(f"{name}^{{∂{','.join(sorted([*places, str(place)]))}}}")


def exposed(
    term: Term,
    letter: Term,
    facts: Facts,
    look_up: Callable[[Variable], Definition | None] | None = None,
) -> Term:
    """The term without the defined names that hide the letter, so that it can be bound."""
    variable = variable_of(term)
    hiding = facts.reach(variables_in(term) - {letter})
    if term == letter or letter not in hiding:
        return term
    if variable is not None and (definition := (look_up or facts.definition)(variable)):
        return exposed(definition.at(term), letter, facts, look_up)
    if isinstance(term, BINDERS):
        body, limits = term.args[0], term.args[1:]
        ends = (
            rebuild(own, [own[0], *(exposed(end, letter, facts, look_up) for end in own[1:])])
            for own in limits
        )
        if not (is_rebound := any(own[0] == letter for own in limits)):
            body = exposed(body, limits[-1][0], facts, look_up)
        return rebuild(term, [body if is_rebound else exposed(body, letter, facts, look_up), *ends])
    if isinstance(term, Derivative):
        return rebuild(term, [exposed(term.args[0], letter, facts, look_up), *term.args[1:]])
    return rebuild(term, [exposed(part, letter, facts, look_up) for part in parts(term)])


def is_unknown_in(term: Term, letter: Term, facts: Facts) -> bool:
    """Whether the letter is the argument of an unknown function, or the index of a family."""
    for part in subterms(term):
        if (isinstance(part, AppliedUndef) or part.is_Indexed) and letter in variables_in(part):
            definition = facts.definition(variable_of(part))
            if not (definition and definition.fits(part)):
                return True
            if is_unknown_in(definition.at(part), letter, facts):
                return True
    return False


def has_unknown_range(claim: Claim, facts: Facts) -> bool:
    """Whether its value rests on a range that the second opinion has to make up."""
    bodies = [d.body for v in facts.reach(claim.variables) if (d := facts.definition(v))]
    for side in (claim.lhs, claim.rhs, *bodies):
        for part in subterms(side) if contains(side, (Sum, Integral)) else ():
            if isinstance(part, Sum | Integral):
                body, letter, low, high = outermost_limit(part)
                is_endless = is_infinite(low) or is_infinite(high)
                if isinstance(low, Domain) or (is_endless and is_unknown_in(body, letter, facts)):
                    return True
                # The formula for a density seldom says that it is zero beyond some point.
                calls = [term for term in subterms(body) if isinstance(term, AppliedUndef)]
                if calls and (low is -oo or any(_is_level(call, facts) for call in calls)):
                    return True
    return False


def _is_level(call: Term, facts: Facts) -> bool:
    """Whether a function is defined as a constant, which it then is only on some interval."""
    definition = facts.definition(call.func)
    return definition is not None and variables_in(definition.body).isdisjoint(
        parts(definition.head)
    )
