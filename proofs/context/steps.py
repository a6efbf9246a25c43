"""A step: one relation of a note, with its readings and all that is known where it stands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from sympy import Derivative

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Fact, Facts, Is, Property
from proofs.claims.terms import (
    MOMENTS,
    ONE,
    Cov,
    Probability,
    Quantile,
    Rounded,
    Var,
    Variable,
    is_family,
    sort_key,
    subscripts_in,
    substitute,
    subterms,
    subtract,
    summation,
    variable_of,
)
from proofs.claims.wording import listed, name_of
from proofs.context import conditioning
from proofs.context.conventions import usual_assumptions
from proofs.context.laws import LEVEL
from proofs.context.links import Link
from proofs.context.names import parse_name
from proofs.context.rows import Row
from proofs.context.scope import Scope
from proofs.context.translation import Meaning, Mode

_LEVEL_FACTS = (
    Property(Is.FIXED, (LEVEL.symbol,)),
    Property(Is.POSITIVE, (LEVEL.symbol,)),
    Property(Is.POSITIVE, (subtract(ONE, LEVEL.symbol),), "α < 1"),
)
_NOT_DECIDED = {"→": "limits are", "∝": "proportionality is", "∈": "statements about sets are"}


@dataclass(frozen=True)
class Reading:
    claim: Claim
    left: Meaning
    right: Meaning
    lenient: str = ""  # what this reading supplies that the author left out

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.left.notes, *self.right.notes)))


@dataclass(frozen=True, eq=False)
class Step:
    link: Link
    scope: Scope

    @cached_property
    def readings(self) -> list[Reading]:
        """The usual reading first."""
        return self.readings_of(self.link.left, self.link.right)

    def readings_of(self, left: Row, right: Row) -> list[Reading]:
        """The readings that the step would have with these rows."""
        link, found = self.link, []
        for first, second in product(left.meanings, right.meanings):
            shared = dict(first.choices)
            lhs, rhs = (
                conditioning.unconditional(m.term, link, self.scope) for m in (first, second)
            )
            if link.relation is None or lhs is None or rhs is None:
                continue
            agree = all(shared.get(key, option) == option for key, option in second.choices)
            far_fetched = (first.strained or second.strained) and lhs == rhs
            reading = Reading(
                Claim(lhs, link.relation, rhs), first, second, first.lenient or second.lenient
            )
            if agree and not far_fetched and not self._takes_regressor_as_random(reading):
                found.append(reading)
        return found

    def _takes_regressor_as_random(self, reading: Reading) -> bool:
        """Var(x) of a fixed x is zero, and no author means that."""
        model, claim = self.link.binding.model, reading.claim
        if model is None or not claim.holds_a((Var, Cov)):
            return False
        regressors = {name.family for name in model.regressors}
        moments = [
            t for side in (claim.lhs, claim.rhs) for t in subterms(side) if isinstance(t, Var | Cov)
        ]
        partners = [{variable_of(part) for part in moment.args} for moment in moments]
        is_unindexed = reading.left.unindexed or reading.right.unindexed
        return is_unindexed and any(
            p & regressors and model.error.family not in p for p in partners
        )

    @property
    def unread(self) -> str:
        """Why the step has no reading."""
        link = self.link
        if link.relation is None:
            return f"{_NOT_DECIDED[link.sign.text]} not decided"
        return (
            link.left.error
            or link.right.error
            or ("" if self.readings else conditioning.NOT_DECIDED)
        )

    @cached_property
    def facts(self) -> Facts:
        facts = self.scope.facts_at(self.link.at)
        return (
            facts.plus(_LEVEL_FACTS)
            if self._mentions(Quantile, facts) and not facts.definition(LEVEL.symbol)
            else facts
        )

    def _mentions(self, kinds: type | tuple[type, ...], facts: Facts) -> bool:
        """Whether the step holds such a term, in itself or through a definition."""
        claims = [reading.claim for reading in self.readings]
        definitions = filter(
            None, map(facts.definition, facts.reach(v for c in claims for v in c.variables))
        )
        return any(
            c.holds_a(kinds)
            for c in [*claims, *(Claim(d.head, Relation.EQUAL, d.body) for d in definitions)]
        )

    @cached_property
    def variables(self) -> frozenset[Variable]:
        return self.facts.reach(v for reading in self.readings for v in reading.claim.variables)

    @cached_property
    def is_about_chance(self) -> bool:
        about_laws = self.link.relation in (Relation.FOLLOWS, Relation.INDEPENDENT)
        return about_laws or self._mentions((*MOMENTS, Probability), self.facts)

    @cached_property
    def usual(self) -> tuple[Fact, ...]:
        """Standard assumptions that the note has not made here."""
        facts = self.facts
        unvouched = [
            held.fact
            for held in self.scope.possible_at(self.link.at, facts)
            if held.rank == Scope.SETTING
        ]
        extra = [fact for fact in unvouched if facts.slots.isdisjoint(fact.slots)]
        if self.is_about_chance:
            extra += usual_assumptions(self.variables, facts.plus(extra), self.link.binding.lexicon)
        return tuple(extra)

    @cached_property
    def possible(self) -> list[Fact]:
        """Conditions and assumptions from elsewhere in the note, which the author may still mean."""
        found = [
            held.fact
            for held in self.scope.possible_at(self.link.at, self.facts)
            if held.rank != Scope.SETTING
        ]
        free = sorted(
            {
                i
                for r in self.readings
                for side in (r.claim.lhs, r.claim.rhs)
                for i in subscripts_in(side)
            },
            key=sort_key,
        )
        free = [index for index in free if not self.facts.says(Is.SIZE, index)]
        distinct = (
            [Property(Is.DISTINCT, tuple(free))] if len(free) == 2 and self.is_about_chance else []
        )
        own = self.variables - {self.facts.sample_size}
        return [*distinct, *(f for f in dict.fromkeys(found) if own & _about(f, self.facts))]

    def lenient_readings(self) -> Iterator[Reading]:
        """Readings that supply something which the author left out."""
        yield from (reading for reading in self.readings if reading.lenient)
        lexicon = self.link.binding.lexicon
        for reading in self.readings:
            claim = reading.claim
            if (
                reading.left.unindexed or reading.right.unindexed
            ) and claim.relation is Relation.EQUAL:
                lhs, rhs = (
                    summation(side, lexicon.index, ONE, lexicon.size) if side != 0 else side
                    for side in (claim.lhs, claim.rhs)
                )
                yield replace(
                    reading,
                    claim=Claim(lhs, claim.relation, rhs),
                    lenient="a sum sign on both sides",
                )

    def at_the_estimates(self) -> Claim | None:
        """The claim with hats on, if the note minimises over the bare parameters."""
        binding = self.link.binding
        varied = {name.symbol for name in binding.lexicon.survey.variables}.union(
            *binding.lexicon.functions.values()
        )
        claim = self.readings[0].claim
        if (
            varied.isdisjoint(binding.estimates)
            or claim.variables.isdisjoint(binding.estimates)
            or self.is_about_chance
        ):
            return None
        if not claim.variables.isdisjoint(binding.estimates.values()) or claim.holds_a(Derivative):
            return None
        return Claim(
            substitute(claim.lhs, binding.estimates),
            claim.relation,
            substitute(claim.rhs, binding.estimates),
        )

    @property
    def obstacle(self) -> str:
        """Why nothing can show the step wrong: the note says something of it that was not understood."""
        relevant = self.variables if self.is_about_chance else self.variables - self._errors
        claim = self.readings[0].claim
        terms = [term for side in (claim.lhs, claim.rhs) for term in subterms(side)]
        has_figures = any(isinstance(t, Rounded) or (t.is_Integer and abs(t.p) > 9) for t in terms)
        if has_figures and any(is_family(v) for v in self.variables) and not self.is_about_chance:
            return "its numbers may come from particular data"
        if any(
            not (is_family(v) or v.is_Symbol or self.facts.definition(v)) for v in self.variables
        ):
            return "it holds a function that the note does not define"
        return self.scope.doubt_about(relevant, self.link.at)

    @property
    def _errors(self) -> set[Variable]:
        model = self.link.binding.model
        return {model.error.family} if model else set()

    @cached_property
    def unsettled(self) -> list[Variable]:
        """The letters whose meaning the note leaves open."""
        link, facts = self.link, self.facts
        survey = link.binding.lexicon.survey
        own = self.readings[0].claim.variables

        def is_settled(variable: Variable) -> bool:
            name = parse_name(variable.name)
            if variable in link.binding.variables:
                definition = facts.definition(variable)
                return (
                    link.binding.declared or definition is None or not name.accents or name.is_mean
                )
            if facts.definition(variable):
                return variable not in self.scope.unsettled
            if is_family(variable):
                return variable in self.scope.settled or (
                    name._replace(accents=("bar",)) in survey.means
                    and not name.accents
                    and name.letter not in "eu"
                )
            is_general = link.left.mode is Mode.GENERAL and variable in own
            is_level = variable == LEVEL.symbol and facts.says(Is.POSITIVE, variable)
            return (
                variable in self.scope.settled
                or facts.says(Is.SIZE, variable)
                or name.letter in survey.indices
                or is_general
                or is_level
            )

        return sorted((v for v in self.variables if not is_settled(v)), key=sort_key)

    @property
    def doubt(self) -> str:
        """Why a counterexample alone would not show the step wrong."""
        first = self.readings[0]
        names = [*map(name_of, self.unsettled), *first.left.guessed, *first.right.guessed]
        return (
            f"the note does not say what {listed(names)} {'are' if names[1:] else 'is'}"
            if names
            else self.link.doubt
        )


def _about(fact: Fact, facts: Facts) -> frozenset[Variable]:
    return (
        frozenset({fact.variable}) if isinstance(fact, Definition) else facts.reach(fact.mentions)
    )
