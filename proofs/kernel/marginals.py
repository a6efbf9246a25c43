"""Sums and integrals of a density over all values of one variable, as rewritings.

Decides that a joint density sums to its marginal, that a density sums to one, and that a sum
weighted by a density is a mean. The range must be the whole support: none, the line, or the set
that bears the variable's own letter. It does not normalise a function that has a formula.
"""

import re
from dataclasses import dataclass, field

from sympy import Function, Sum, Symbol, oo
from sympy.core.function import AppliedUndef

from proofs.claims.calculus import Domain, Integral, domain
from proofs.claims.calls import Argument, Call, Mean, call_in
from proofs.claims.knowledge import Facts
from proofs.claims.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    E,
    Term,
    binding,
    factors_of,
    multiply,
    outermost_limit,
    power,
    substitute,
    variables_in,
)

_LABELLED = re.compile(r"([fp])_\{([A-Z](?:,[A-Z])*)\}")


@dataclass
class Marginals:
    facts: Facts
    used: dict[str, None] = field(default_factory=dict)  # in words

    def summed_out(self, term: Term) -> Term:
        """Σₓ p(x, y) as p(y), and Σₓ g(x) f_X(x) as E(g(X))."""
        if (split := self._split(term)) is None:
            return term
        letter, outside, inside = split
        densities = [(f, found) for f in inside if (found := self._density(f, letter))]
        if len(densities) != 1:
            return term
        ((density, (call, own)),) = densities
        weights = _without(inside, density)
        rest = tuple(subject for subject in call.subjects if subject is not own)
        if not weights:
            self.used["the law of marginal probability" if rest else "a law sums to 1"] = None
            return multiply(*outside, _spelled(call._replace(subjects=rest)) if rest else ONE)
        name, weight = own.terms[0] if own.sign else Symbol(own.tag), multiply(*weights)
        others = variables_in(weight) - {letter}
        is_fixed = all(isinstance(v, Symbol) and not self.facts.is_random(v) for v in others)
        if rest or call.conditions or not is_fixed or not (name.is_Symbol and name.name.isupper()):
            return term
        self.used["the definition of the mean"] = None
        return multiply(*outside, E(substitute(weight, {letter: name})))

    def over_all(self, term: Term) -> Term:
        """A sum over x with no range is over the set that bears the same letter."""
        if not is_over_the_support(term):
            return term
        body, letter, low, _ = outermost_limit(term)
        everything = (domain(f"all {letter.name}"),) * 2
        return binding(type(term), body, letter, *everything) if isinstance(low, Domain) else term

    def averaged(self, term: Term) -> Term:
        """∫ p(x) g(x) dx as ⟨g(x)⟩ under p(x)."""
        if (split := self._split(term)) is None:
            return term
        letter, outside, inside = split
        for factor in inside:
            found = self._density(factor, letter)
            if found and len(found[0].subjects) == 1:
                self.used["the definition of the mean"] = None
                body = multiply(*_without(inside, factor))
                return multiply(*outside, binding(Mean, body, letter, factor, ZERO))
        return term

    def _split(self, term: Term) -> tuple[Term, list[Term], list[Term]] | None:
        """The bound letter, the factors that are free of it, and the others."""
        if not is_over_the_support(term):
            return None
        body, letter, *_ = outermost_limit(term)
        if self.facts.definition(letter):
            return None
        factors = factors_of(body)
        for factor in list(factors):
            if factor in factors and (inverse := power(factor, MINUS_ONE)) in factors:
                factors = _without(_without(factors, factor), inverse)
        inside = [f for f in factors if letter in self.facts.reach(variables_in(f))]
        return letter, [f for f in factors if f not in inside], inside

    def _density(self, term: Term, letter: Term) -> tuple[Call, Argument] | None:
        """The term as a probability, if the letter is the value of just one of its subjects."""
        call = call_in(term) or _labelled(term)
        if call is None or not call.is_probability or self.facts.definition(term.func):
            return None
        holders = [
            argument
            for argument in call.subjects + call.conditions
            if any(letter in self.facts.reach(variables_in(t)) for t in argument.terms)
        ]
        own = holders[0] if len(holders) == 1 else None
        if own is None or own.sign not in ("", "=") or own.terms[-1] != letter:
            return None
        is_a_value = not own.sign or letter not in variables_in(own.terms[0])
        is_alone = len(call.subjects) == 1 or not call.conditions
        return (call, own) if is_a_value and is_alone and own in call.subjects else None


def is_over_the_support(term: Term) -> bool:
    if not isinstance(term, Sum | Integral):
        return False
    _, letter, low, high = outermost_limit(term)
    if not isinstance(low, Domain):
        return (low, high) == (-oo, oo)
    name = re.sub(r"\Aall |[\\{}\s]", "", low.args[0].name)
    return len(low.args) == 1 and name.lower() == letter.name.lstrip("\\").lower()


def _labelled(term: Term) -> Call | None:
    """f_{X,Y}(x, y)."""
    match = _LABELLED.fullmatch(term.func.name) if isinstance(term, AppliedUndef) else None
    if match is None or len(names := match[2].split(",")) != len(term.args):
        return None
    subjects = (Argument(name, (value,)) for name, value in zip(names, term.args, strict=True))
    return Call(f"{match[1]}_", tuple(subjects), is_probability=True)


def _spelled(call: Call) -> Term:
    if not call.name.endswith("_"):
        return call.term
    label = ",".join(subject.tag for subject in call.subjects)
    return Function(f"{call.name}{{{label}}}")(*(subject.terms[0] for subject in call.subjects))


def _without(factors: list[Term], one: Term) -> list[Term]:
    place = factors.index(one)
    return factors[:place] + factors[place + 1 :]
