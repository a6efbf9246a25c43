"""The rules of probability, as rewritings that keep the value of a term.

Decides complements, events with equal normal forms, Pr(X ≤ x) = F_X(x), an invertible function
moved across an event, f(f⁻¹(x)) = x, and the chain rule, which gives Bayes' rule. It decides
nothing about independence. What is left of each probability is an unknown function.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from sympy import Function, Symbol
from sympy.core.function import AppliedUndef, UndefinedFunction

from proofs.claims.calls import Argument, Call, call_in, inverse_of, is_inverse
from proofs.claims.claim import SYMPY_RELATIONS, Claim
from proofs.claims.knowledge import Facts
from proofs.claims.terms import (
    ONE,
    ZERO,
    Probability,
    Term,
    add,
    divide,
    negate,
    parts,
    rebuild,
    subtract,
    variables_in,
)
from proofs.kernel.marginals import Marginals

_MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "="}
_OF_A_VARIABLE = re.compile(r"([Ff])_\{([A-Z])\}")


@dataclass(frozen=True)
class Said:
    """What a note says in words of its functions and laws."""

    increasing: frozenset[str] = frozenset()  # names of functions, strictly
    decreasing: frozenset[str] = frozenset()
    invertible: frozenset[str] = frozenset()
    has_masses: bool = False  # f_X is a probability mass function


@dataclass
class Rules:
    facts: Facts
    said: Said
    are_equal: Callable[[Term, Term], bool]
    used: dict[str, None] = field(default_factory=dict)  # in words
    _gaps: list[Term] = field(default_factory=list)

    def on_events(self, claim: Claim) -> Claim:
        return _each_part(claim, self._event)

    def on_conditions(self, claim: Claim) -> Claim:
        return _each_part(claim, self._joint)

    def on_ranges(self, claim: Claim) -> Claim:
        return _each_part(claim, Marginals(self.facts, self.used).over_all)

    def on_marginals(self, claim: Claim) -> Claim:
        marginals = Marginals(self.facts, self.used)
        return _each_part(
            claim, lambda term: marginals.over_all(marginals.summed_out(self._joint(term)))
        )

    def on_means(self, claim: Claim) -> Claim:
        return _each_part(claim, Marginals(self.facts, self.used).averaged)

    def _joint(self, term: Term) -> Term:
        call = call_in(term)
        if call is None or not call.is_probability or not call.conditions:
            return term
        self.used["the chain rule of probability"] = None
        both = call._replace(subjects=call.subjects + call.conditions, conditions=())
        return divide(both.term, call._replace(subjects=call.conditions, conditions=()).term)

    def _event(self, term: Term) -> Term:
        if isinstance(term, Probability) and len(term.args) == 1:
            (order,) = term.args
            return self._chance(order.lhs, SYMPY_RELATIONS[order.rel_op], order.rhs, ())
        if call := call_in(term):
            event, *others = call.subjects
            if call.name == "P" and call.is_probability and event.sign in _MIRRORED and not others:
                return self._chance(event.terms[0], event.sign, event.terms[1], call.conditions)
        elif isinstance(term, AppliedUndef) and len(term.args) == 1:
            return self._of_a_function(term)
        return term

    def _of_a_function(self, term: Term) -> Term:
        (argument,), name = term.args, term.func.name
        if argument.func == inverse_of(term.func) and len(argument.args) == 1:
            self.used["a function undoes its inverse"] = None
            return argument.args[0]
        match = _OF_A_VARIABLE.fullmatch(name)
        if match is None or (match[1] == "f" and not self.said.has_masses):
            return term
        if not self._is_a_number(argument):  # F_X(X) is random, and no probability
            return term
        sign = "≤" if match[1] == "F" else "="
        self.used[f"{match[1]}_{match[2]}(t) = P({match[2]} {sign} t)"] = None
        return self._chance(Symbol(match[2]), sign, argument, ())

    def _chance(self, left: Term, sign: str, right: Term, given: tuple[Argument, ...]) -> Term:
        """In terms of P(gap < 0) and P(gap = 0), for the first gap seen of the two ± gap."""
        self.used["the rules of probability"] = None
        left, sign, right = self._unwrapped(left, sign, right)
        gap = subtract(left, right)
        if any(self.are_equal(negate(gap), seen) for seen in self._gaps):
            gap, sign = negate(gap), _MIRRORED[sign]
        self._gaps.append(gap)
        below, level = (
            Call("P", (Argument("gap", (gap, ZERO), own),), given, is_probability=True).term
            for own in "<="
        )
        if self._has_no_atoms(left, right) and not given:
            level = ZERO
            if right.func == inverse_of(Function(f"F_{{{left.name}}}")) and gap == subtract(
                left, right
            ):
                below = right.args[0]
        values = {"=": level, "<": below, "≤": add(below, level)}
        return (
            values[sign] if sign in values else subtract(ONE, values["<" if sign == "≥" else "≤"])
        )

    def _is_a_number(self, term: Term) -> bool:
        """Random variables are written with capitals."""
        letters = (
            v for v in self.facts.reach(variables_in(term)) if not isinstance(v, UndefinedFunction)
        )
        return not any(letter.name[:1].isupper() for letter in letters)

    def _has_no_atoms(self, left: Term, right: Term) -> bool:
        """A distribution function that has an inverse is continuous."""
        is_number = self._is_a_number(right)
        if not (left.is_Symbol and is_number and f"F_{{{left.name}}}" in self.said.invertible):
            return False
        self.used[f"F_{left.name} has an inverse, so it is continuous"] = None
        return True

    def _unwrapped(self, left: Term, sign: str, right: Term) -> tuple[Term, str, Term]:
        """g(X) < y as X < g⁻¹(y)."""
        named = self.facts.definition(left) if left.is_Symbol else None
        call = named.body if named else left
        if not isinstance(call, AppliedUndef) or len(call.args) != 1 or is_inverse(call.func):
            return left, sign, right
        name, said = call.func.name, self.said
        if name not in said.invertible or self.facts.definition(call.func):
            return left, sign, right
        rises = name in said.increasing or name.startswith("F_")
        if sign != "=" and rises == (name in said.decreasing):
            return left, sign, right
        how = "invertible" if sign == "=" else f"strictly {'in' if rises else 'de'}creasing"
        self.used[f"{name.replace('{', '').replace('}', '')} is {how}"] = None
        return call.args[0], sign if rises else _MIRRORED[sign], inverse_of(call.func)(right)


def _each_part(claim: Claim, rule: Callable[[Term], Term]) -> Claim:
    def rewritten(term: Term) -> Term:
        inside = [rewritten(part) for part in parts(term)]
        return rule(term if tuple(inside) == parts(term) else rebuild(term, inside))

    return Claim(rewritten(claim.lhs), claim.relation, rewritten(claim.rhs))
