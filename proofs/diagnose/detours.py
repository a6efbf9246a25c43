"""Other ways to put a claim before the kernel, where it holds functions or probabilities."""

from collections.abc import Iterator
from typing import NamedTuple

from sympy.core.function import AppliedUndef

from proofs.claims.calls import FunctionDefinition
from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition
from proofs.claims.knowledge import Facts
from proofs.claims.terms import Probability, Term, contains, rebuild, variable_of
from proofs.claims.wording import describe
from proofs.context.page import Page
from proofs.diagnose.search import proof_of
from proofs.kernel import Prover
from proofs.kernel.budget import BRIEF
from proofs.kernel.probability import Rules, Said


class Detour(NamedTuple):
    """A claim that implies the one at hand, given the rules that are named."""

    claim: Claim
    facts: Facts
    rules: tuple[str, ...] = ()


def detours(claim: Claim, facts: Facts, page: Page, prover: Prover) -> Iterator[Detour]:
    yield from _by_the_rules(claim, facts, page, prover)
    opened: dict[Definition, None] = {}
    inner = Claim(
        _opened(claim.lhs, facts, opened), claim.relation, _opened(claim.rhs, facts, opened)
    )
    for way in _by_the_rules(inner, facts, page, prover) if opened else ():
        if way.claim != inner:
            yield way._replace(rules=(*map(describe, opened), *way.rules))


def _opened(term: Term, facts: Facts, opened: dict[Definition, None]) -> Term:
    """The term with each name, such as H(X), replaced by the probabilities that define it."""
    if term.is_Add or term.is_Mul:
        return rebuild(term, [_opened(part, facts, opened) for part in term.args])
    variable = variable_of(term)
    definition = None if variable is None else facts.definition(variable)
    if (
        definition
        and definition.fits(term)
        and contains(definition.body, (AppliedUndef, Probability))
    ):
        opened[definition] = None
        return definition.at(term)
    return term


def _by_the_rules(claim: Claim, facts: Facts, page: Page, prover: Prover) -> Iterator[Detour]:
    if claim.relation is not Relation.EQUAL or not claim.holds_a((AppliedUndef, Probability)):
        return
    formulas = (facts.definition(variable) for variable in claim.variables)
    folded = facts.without(*(one for one in formulas if isinstance(one, FunctionDefinition)))
    if folded is not facts:  # what holds of any function needs no formula for it
        yield Detour(claim, folded)

    def are_equal(left: Term, right: Term) -> bool:
        return bool(proof_of(Claim(left, Relation.EQUAL, right), folded, prover, BRIEF))

    said = Said(page.increasing, page.decreasing, page.invertible, page.has_masses)
    rewrites = [Rules.on_events, Rules.on_conditions]
    rewrites += [Rules.on_ranges, Rules.on_marginals, Rules.on_means] if page.is_about_laws else []
    seen = {claim}
    for rewrite in rewrites:
        rules = Rules(facts, said, are_equal)
        if (other := rewrite(rules, claim)) not in seen:
            seen.add(other)
            known = (folded.definition(variable) for variable in other.variables)
            bare = folded.without(*(one for one in known if isinstance(one, FunctionDefinition)))
            yield Detour(other, bare, tuple(rules.used))
