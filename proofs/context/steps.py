"""A step: one relation of a note, with its readings and all that is known where it stands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from sympy import Derivative
from sympy.core.function import AppliedUndef

from proofs.claims.calls import inverse_of, is_inverse
from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Fact, Is, Property
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import Gradient
from proofs.claims.terms import (
    MOMENTS,
    ONE,
    ZERO,
    Cov,
    Probability,
    Quantile,
    Term,
    Var,
    Variable,
    contains,
    sort_key,
    substitute,
    subtract,
    summation,
    variable_of,
    variables_in,
)
from proofs.claims.wording import name_of
from proofs.context import conditioning
from proofs.context.conventions import usual_assumptions
from proofs.context.foundations import TOO_DEEP, without_circles
from proofs.context.laws import LEVEL
from proofs.context.links import Link
from proofs.context.lookalikes import operator_as_number
from proofs.context.matrices.customs import usual_symmetry
from proofs.context.matrices.typing import typed_claim
from proofs.context.rows import Row
from proofs.context.scope import Rank, Scope
from proofs.context.translation import Meaning
from proofs.syntax.tree import Unread

_LEVEL_FACTS = (
    Property(Is.FIXED, (LEVEL.symbol,)),
    Property(Is.POSITIVE, (LEVEL.symbol,)),
    Property(Is.POSITIVE, (subtract(ONE, LEVEL.symbol),), "α < 1"),
)
_RANDOM_REGRESSOR = "it takes the regressor as random, which is not decided"
_NOT_DECIDED = {"→": "limits are", "∈": "statements about sets are"}


@dataclass(frozen=True)
class Reading:
    claim: Claim
    left: Meaning
    right: Meaning
    lenient: str = ""  # what this reading supplies that the author left out

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.left.notes, *self.right.notes)))

    @property
    def is_unindexed(self) -> bool:
        return self.left.unindexed or self.right.unindexed


@dataclass(frozen=True, eq=False)
class Step:
    link: Link
    scope: Scope
    supposing: Facts | None = None  # in place of the facts in scope

    @cached_property
    def _read(self) -> list[Reading | str]:
        return list(self._pairings(self.link.left, self.link.right))

    @cached_property
    def readings(self) -> list[Reading]:
        """The usual reading first."""
        return [reading for reading in self._read if isinstance(reading, Reading)]

    def readings_of(self, left: Row, right: Row) -> list[Reading]:
        """The readings that the step would have with these rows."""
        return [reading for reading in self._pairings(left, right) if isinstance(reading, Reading)]

    @property
    def unread(self) -> str:
        """Why the step has no reading."""
        link = self.link
        if link.relation is None:
            return f"{_NOT_DECIDED[link.sign.text]} not decided"
        if any(not reading.lenient for reading in self.readings):
            return ""
        reasons = (reason for reason in self._read if isinstance(reason, str))
        return link.left.error or link.right.error or next(reasons, "it has no ordinary reading")

    @property
    def takes_the_regressor_as_random(self) -> bool:
        """Under some reading, which was set aside for that."""
        return _RANDOM_REGRESSOR in self._read

    def _pairings(self, left: Row, right: Row) -> Iterator[Reading | str]:
        """Each way to pair the meanings of two rows: a reading, or why it is none."""
        link = self.link
        for first, second in product(left.meanings, right.meanings):
            shared = dict(first.choices)
            if link.relation is None or any(shared.get(key, k) != k for key, k in second.choices):
                continue
            lhs, rhs = (
                conditioning.unconditional(m.term, link, self.scope) for m in (first, second)
            )
            if lhs is None or rhs is None:
                yield conditioning.NOT_DECIDED
            elif not (lhs == rhs and (first.strained or second.strained)):
                lenient = first.lenient or second.lenient
                try:
                    claim = typed_claim(
                        self._claim(lhs, link.relation, rhs), link.right.lexicon.matrices
                    )
                except Unread as error:
                    yield str(error)
                    continue
                reading = Reading(claim, first, second, lenient)
                yield self._objection_to(reading) or reading

    def _claim(self, lhs: Term, relation: Relation, rhs: Term) -> Claim:
        """g⁻¹(a) = b says that a = g(b), which can be decided if only g has a formula."""
        is_call = isinstance(lhs, AppliedUndef) and len(lhs.args) == 1
        if relation is Relation.EQUAL and is_call and is_inverse(lhs.func):
            function, at = inverse_of(lhs.func), self.link.at
            if self.scope.definition(function, at) and not self.scope.definition(lhs.func, at):
                return Claim(lhs.args[0], relation, function(rhs))
        return Claim(lhs, relation, rhs)

    def _objection_to(self, reading: Reading) -> str:
        """Readings that make a term zero, where no author would mean that."""
        model, claim = self.link.binding.model, reading.claim
        dropped = {} if self.link.given else self._in_scope[1]
        for variable in sorted(claim.variables & dropped.keys(), key=sort_key):
            if dropped[variable] == TOO_DEEP:
                return f"{name_of(variable)} {TOO_DEEP}"
        if objection := operator_as_number(claim, self.scope):
            return objection
        if model and reading.is_unindexed:
            regressors = {name.family for name in model.regressors}
            for moment in claim.terms_of((Var, Cov)):
                partners = set(map(variable_of, moment.args))
                if partners & regressors and model.error.family not in partners:
                    return _RANDOM_REGRESSOR
        for gradient in claim.terms_of(Gradient):
            body, by = gradient.args
            is_unknown = isinstance(body, AppliedUndef) and not self.scope.is_defined(body.func)
            if is_unknown and variable_of(by.args[0]) not in variables_in(body):
                return "the note does not say which function is differentiated here"
        for change in claim.terms_of(Derivative):
            reached = self._in_scope[0].reach(variables_in(change.args[0]))
            body, by = change.args[0], set(map(variable_of, change.variables))
            is_unknown = isinstance(body, AppliedUndef) and not self.scope.is_defined(body.func)
            if not (variables_in(body) if is_unknown else reached).issuperset(by):
                return (
                    "the note does not say how the differentiated quantity depends on its variable"
                )
        return ""

    @cached_property
    def _in_scope(self) -> tuple[Facts, dict[Variable, str]]:
        return self.scope.founded_at(self.link.at)

    @property
    def lost_definition(self) -> str:
        """Why a name in it is left without the definition that the note gives."""
        dropped = self._in_scope[1]
        lost = sorted(self.variables & dropped.keys(), key=sort_key)
        return f"{name_of(lost[0])} {dropped[lost[0]]}" if lost else ""

    @cached_property
    def facts(self) -> Facts:
        facts = self.supposing or self._in_scope[0]
        has_level = self._holds_a(Quantile, facts) and not facts.definition(LEVEL.symbol)
        return facts.plus(_LEVEL_FACTS) if has_level else facts

    def _holds_a(self, kinds: type | tuple[type, ...], facts: Facts) -> bool:
        """Whether the step holds such a term, in itself or through a definition."""
        claims = [reading.claim for reading in self.readings]
        definitions = map(facts.definition, facts.reach(v for c in claims for v in c.variables))
        through_a_name = any(contains(found.body, kinds) for found in definitions if found)
        return through_a_name or any(claim.holds_a(kinds) for claim in claims)

    @cached_property
    def variables(self) -> frozenset[Variable]:
        """Those that it holds, in itself or through a definition."""
        return self.facts.reach(v for reading in self.readings for v in reading.claim.variables)

    @cached_property
    def is_about_chance(self) -> bool:
        about_laws = self.link.relation in (Relation.FOLLOWS, Relation.INDEPENDENT)
        return about_laws or self._holds_a((*MOMENTS, Probability), self.facts)

    @cached_property
    def usual(self) -> tuple[Fact, ...]:
        """Standard assumptions that the note has not made here."""
        facts = self.facts
        offered = (
            h.fact for h in self.scope.possible_at(self.link.at, facts) if h.rank is Rank.SETTING
        )
        extra = [fact for fact in offered if facts.slots.isdisjoint(fact.slots)]
        if self.is_about_chance:
            extra += usual_assumptions(self.variables, facts.plus(extra), self.link.binding.lexicon)
        return (*extra, *usual_symmetry(self.variables, facts, self.link.right.lexicon.matrices))

    @cached_property
    def possible(self) -> list[Fact]:
        """Conditions and assumptions from elsewhere, which the author may still mean."""
        facts, own = self.facts, self.variables - {self.facts.sample_size}

        def bears_on_it(fact: Fact) -> bool:
            about = {fact.variable} if isinstance(fact, Definition) else facts.reach(fact.mentions)
            return not own.isdisjoint(about)

        offered = (
            h.fact
            for h in self.scope.possible_at(self.link.at, facts)
            if h.rank is not Rank.SETTING
        )
        found = [fact for fact in dict.fromkeys(offered) if bears_on_it(fact)]
        found = without_circles(found, facts)
        free = facts.free_indices(self.readings[0].claim)
        return (
            [*found, Property(Is.DISTINCT, tuple(free))]
            if len(free) == 2 and self.is_about_chance
            else found
        )

    def lenient_readings(self) -> Iterator[Reading]:
        """Readings that supply something which the author left out."""
        yield from (reading for reading in self.readings if reading.lenient)
        lexicon = self.link.binding.lexicon
        for reading in self.readings:
            claim = reading.claim
            if reading.is_unindexed and claim.relation is Relation.EQUAL:
                sides = (claim.lhs, claim.rhs)
                lhs, rhs = (
                    s if s == ZERO else summation(s, lexicon.index, ONE, lexicon.size)
                    for s in sides
                )
                summed = Claim(lhs, claim.relation, rhs)
                yield replace(reading, claim=summed, lenient="a sum sign on both sides")

    def at_the_estimates(self) -> Claim | None:
        """The claim with hats on, if the note minimises over the bare parameters."""
        estimates, claim = self.link.binding.estimates, self.readings[0].claim
        varied = {name.symbol for name in self.link.binding.lexicon.survey.variables}
        has_hats = not claim.variables.isdisjoint(estimates.values())
        if (
            varied.isdisjoint(estimates)
            or has_hats
            or self.is_about_chance
            or claim.holds_a(Derivative)
        ):
            return None
        return Claim(
            substitute(claim.lhs, estimates), claim.relation, substitute(claim.rhs, estimates)
        )
