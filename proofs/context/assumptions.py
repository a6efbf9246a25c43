"""Formulas that say how a random variable behaves: its moments, or its law."""

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Fact, Is, Moment, Property, moment_slot, property_slot
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    MOMENTS,
    ZERO,
    E,
    Normal,
    Term,
    Variable,
    contains,
    is_family,
    parts,
    subscripts_in,
    substitute,
    variable_of,
    variables_in,
)
from proofs.context import phrases
from proofs.context.conditioning import unconditional
from proofs.context.links import Link
from proofs.context.names import parse_name
from proofs.context.phrases import Cue
from proofs.context.scope import Scope, onwards
from proofs.context.statements import Sentence

ANNOUNCING = (Cue.ASSUMPTION, Cue.REQUIREMENT, Cue.DEFINITION, Cue.CONDITION)
HIGHEST_ORDER = 16


def facts_in(claim: Claim) -> list[Fact]:
    """What a claim would say as an assumption about plain variables. Empty if it is no such thing."""
    if claim.relation is Relation.FOLLOWS and isinstance(claim.rhs, Normal):
        if (spot := _plain(claim.lhs)) is None:
            return []
        (variable, index), (mean, variance) = spot, claim.rhs.args
        return [
            Moment((variable,), index, mean),
            Moment((variable,) * 2, index, variance, True),
            Property(Is.NORMAL, (variable,)),
        ]
    moment, value = (
        (claim.lhs, claim.rhs) if isinstance(claim.lhs, MOMENTS) else (claim.rhs, claim.lhs)
    )
    if (
        claim.relation is not Relation.EQUAL
        or not isinstance(moment, MOMENTS)
        or contains(value, MOMENTS)
    ):
        return []
    central = not isinstance(moment, E)
    factors = [moment.args[0], moment.args[-1]] if central else _factors(moment.args[0])
    spots = [spot for factor in factors if (spot := _plain(factor))]
    if len(spots) < len(factors):
        return []
    variables, indices = tuple(v for v, _ in spots), {index for _, index in spots}
    if len(indices) == 1 and subscripts_in(value) <= indices:
        return [Moment(variables, *indices, value, central)]
    across = len(spots) == 2 and len(set(variables)) == 1 and value == ZERO
    return [Property(Is.UNCORRELATED, variables[:1])] if across else []


def _plain(term: Term) -> tuple[Variable, Term | None] | None:
    is_entry = term.is_Indexed and len(term.args) == 2 and term.args[1].is_Symbol
    return (
        (variable_of(term), next(iter(parts(term)), None)) if is_entry or term.is_Symbol else None
    )


def _factors(term: Term) -> list[Term]:
    if term.is_Pow and term.exp.is_Integer and 0 < term.exp.p <= HIGHEST_ORDER:
        return _factors(term.base) * term.exp.p
    return [inner for factor in term.args for inner in _factors(factor)] if term.is_Mul else [term]


def subjects_of(fact: Fact) -> tuple[Variable, ...]:
    return (
        fact.variables
        if isinstance(fact, Moment)
        else fact.subjects
        if isinstance(fact, Property)
        else ()
    )


class Assumer:
    def __init__(self, scope: Scope, parameters: set[Variable]) -> None:
        self._scope = scope
        self._parameters = parameters
        self._other_laws: set[Variable] = set()

    def take(self, link: Link) -> bool:
        """If the link is an assumption about a random variable, record it."""
        subject = (
            link.left.term
            if link.left.term is not None
            else link.binding.lexicon.listed(link.left.tree)
        )
        if subject is None or link.relation is None or link.previous is not None:
            return False
        if (
            link.relation is Relation.FOLLOWS
            and (spot := _plain(subject))
            and self.is_basic(spot[0], link.at)
        ):
            self._take_law(link, subject, spot[0])
            return bool(link.given)
        sides = [
            None if t is None else unconditional(t, link, self._scope)
            for t in (subject, link.right.term)
        ]
        if sides[0] is None or sides[1] is None:
            return False
        claim = Claim(sides[0], link.relation, sides[1])
        found = facts_in(claim)
        if (
            not found
            or not all(self.is_basic(v, link.at) for v in subjects_of(found[0]))
            or not self._is_usable(found[0], link)
        ):
            return False
        if (
            isinstance(found[0], Property)
            and isinstance(claim.lhs, E)
            and not self._has_mean_zero(found[0], link)
        ):
            return False
        if not self._is_assumed(found[0], link):
            return False
        link.given = link.given or "an assumption"
        self._state(found, link)
        return True

    def _take_law(self, link: Link, subject: Term, variable: Variable) -> None:
        law = (
            link.right.meanings[-1].term if link.right.meanings else None
        )  # N(0, σ) has variance σ²
        found = [] if law is None else facts_in(Claim(subject, Relation.FOLLOWS, law))
        if not found or not all(self._is_usable(fact, link) for fact in found):
            self._other_laws.add(variable)
            self._scope.doubt(
                [variable],
                onwards(link.at),
                f"the law of {as_text(subject)} is not one that is read",
            )
            found = []
        elif not all(
            self._agrees(fact, link) or link.statement.cue is not Cue.CONSEQUENCE for fact in found
        ):
            return
        if is_family(variable) and phrases.PROPERTIES["iid"].search(
            link.sign.note.replace("\\text", " ")
        ):
            found += [Property(Is.INDEPENDENT, (variable,)), Property(Is.IDENTICAL, (variable,))]
        link.given = "an assumption"
        self._state(found, link)

    def is_basic(self, variable: Variable, at: int) -> bool:
        """Whether a variable is one that assumptions are about, and not something worked out."""
        known = self._scope.ever(("definition", variable)) or self._scope.find(
            property_slot(Is.FIXED, variable), at
        )
        return (
            not known and not parse_name(variable.name).accents and variable not in self._parameters
        )

    def _is_usable(self, fact: Fact, link: Link) -> bool:
        """A stated moment must be a constant. A lone capital in it may well be a matrix."""
        if not isinstance(fact, Moment):
            return True
        return not any(
            v in fact.variables
            or (not is_family(v) and v.name in ("I", r"\Omega", r"\Sigma", "V"))
            or not (is_family(v) or v.is_Symbol)
            or self._scope.ever(moment_slot([v]))
            or self._scope.ever(("definition", v))
            and self._scope.facts_at(link.at).is_random(fact.value)
            for v in variables_in(fact.value)
        )

    def _has_mean_zero(self, fact: Property, link: Link) -> bool:
        mean = self._scope.find(moment_slot(fact.subjects), link.at)
        return isinstance(mean, Moment) and mean.value == ZERO

    def _agrees(self, fact: Fact, link: Link) -> bool:
        present = self._scope.find(fact.slots[0], link.at)
        if not isinstance(fact, Moment) or not isinstance(present, Moment):
            return present is not None
        moved = (
            substitute(present.value, {present.index: fact.index}) if fact.index else present.value
        )
        return moved == fact.value and (present.central == fact.central or len(fact.variables) == 1)

    def _is_assumed(self, fact: Fact, link: Link) -> bool:
        """Tell an assumption from a claim of the same shape."""
        if self._agrees(fact, link):
            link.given = "restates an assumption" if link.stands_alone else ""
            return link.stands_alone
        cue, survey, variables = link.statement.cue, link.binding.lexicon.survey, subjects_of(fact)
        value = fact.value if isinstance(fact, Moment) else ZERO
        is_new = any(
            survey.first_seen.get(parse_name(v.name)) == link.at for v in variables_in(value)
        )
        just_names = is_new and _plain(value.base if value.is_Pow else value) is not None
        is_normal = any(
            self._scope.find(property_slot(kind, variables[0]), link.at)
            for kind in (Is.NORMAL, Is.JOINTLY_NORMAL)
        )
        if self._other_laws.intersection(variables) or (is_normal and len(variables) > 2):
            return False
        if self._scope.find(fact.slots[0], link.at):
            changes_with_index = bool(subscripts_in(value)) and cue is not Cue.CONSEQUENCE
            return link.stands_alone and (
                just_names
                or changes_with_index
                or cue in (Cue.ASSUMPTION, Cue.CONDITION)
                or (isinstance(fact, Moment) and self._alias(fact, link) is not None)
            )
        model = link.binding.model
        about_error = (
            model is not None and set(variables) == {model.error.family} and len(variables) <= 2
        )
        plainly = (
            cue is Cue.NONE
            and link.stands_alone
            and len(variables) <= 2
            and (value == ZERO or _plain(value.base if value.is_Pow else value))
        )
        return bool(
            just_names or (link.stands_alone and (cue in ANNOUNCING or about_error)) or plainly
        )

    def _alias(self, fact: Moment, link: Link) -> Definition | None:
        """Var(u) = δ² beside Var(u) = σ² makes δ another name for σ."""
        present = self._scope.find(fact.slots[0], link.at)
        if (
            not isinstance(present, Moment)
            or present.central != fact.central
            or link.statement.cue is Cue.CONSEQUENCE
        ):
            return None
        new, old = (
            m.value.base if m.value.is_Pow and m.value.exp == 2 else None for m in (fact, present)
        )
        if new is None or old is None or new == old or not (new.is_Symbol and old.is_Symbol):
            return None
        is_free = (
            new not in self._parameters
            and new not in link.binding.variables
            and not self._scope.ever(("definition", new))
        )
        return (
            Definition(new, old)
            if is_free and link.binding.model and is_family(fact.variables[0])
            else None
        )

    def _state(self, facts: list[Fact], link: Link) -> None:
        for fact in facts:
            if isinstance(fact, Moment) and (alias := self._alias(fact, link)):
                self._scope.add(alias, onwards(link.at))
                names = as_text(fact.value), as_text(alias.body)
                link.warnings.append(
                    ("two-names", "{} and {}² are two names for one variance".format(*names))
                )
            elif not self._agrees(fact, link):
                self.state(
                    fact, link.statement.sentence, link.statement.cue is Cue.CONDITION, link.at
                )

    def state(self, fact: Fact, sentence: Sentence, local: bool, origin: int | None = None) -> None:
        """Put a fact in force. What it replaces stays possible: a later section may go back."""
        scope, subjects = self._scope, subjects_of(fact)
        start = sentence.first
        if replaced := scope.find(fact.slots[0], start):
            scope.add(replaced, range(0), onwards(sentence.section.stop))
        lasting = (
            onwards(start) if all(map(is_family, subjects)) else range(start, sentence.section.stop)
        )
        scope.add(fact, range(start, sentence.end) if local else lasting, onwards(0), origin=origin)
        scope.settled.update(subjects)
        self.note_parameters(fact, start)

    def note_parameters(self, fact: Fact, start: int) -> None:
        """The letters in a stated moment are constants."""
        scope = self._scope
        for variable in variables_in(fact.value) if isinstance(fact, Moment) else ():
            if not scope.ever(("definition", variable)):
                self._parameters.add(variable)
                scope.settled.add(variable)
                if not scope.find(property_slot(Is.FIXED, variable), start):
                    scope.add(Property(Is.FIXED, (variable,)), onwards(0), rank=Scope.CONVENTION)
