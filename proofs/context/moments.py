"""What a formula about moments or a normal law says, as facts about plain variables."""

from collections.abc import Iterator

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Fact, Follows, Is, Moment, Property, assuming
from proofs.claims.families import BERNOULLI, BINOMIAL, Family
from proofs.claims.named_laws import family_of
from proofs.claims.terms import (
    MOMENTS,
    ZERO,
    E,
    Normal,
    Term,
    Variable,
    contains,
    factors_of,
    is_family,
    parts,
    subscripts_in,
    variable_of,
    variables_in,
)
from proofs.context.scope import EVERYWHERE, NOWHERE, Rank, Scope, onwards
from proofs.context.statements import Sentence

HIGHEST_ORDER = 16


def facts_in(claim: Claim) -> list[Fact]:
    """Empty if the claim is no such thing."""
    if claim.relation is Relation.FOLLOWS and isinstance(claim.rhs, Normal) and is_plain(claim.lhs):
        variable, index = variable_of(claim.lhs), _index(claim.lhs)
        mean, variance = claim.rhs.args
        moments = Moment((variable,), index, mean), Moment((variable,) * 2, index, variance, True)
        return [*moments, Property(Is.NORMAL, (variable,))]
    if claim.relation is Relation.FOLLOWS and is_plain(claim.lhs):
        return _facts_of_a_law(claim.lhs, claim.rhs)
    sides = (claim.lhs, claim.rhs)
    moment, value = sides if isinstance(claim.lhs, MOMENTS) else sides[::-1]
    if claim.relation is not Relation.EQUAL or not isinstance(moment, MOMENTS):
        return []
    central = not isinstance(moment, E)
    factors = [moment.args[0], moment.args[-1]] if central else _repeated(moment.args[0])
    if contains(value, MOMENTS) or not all(map(is_plain, factors)):
        return []
    variables, indices = tuple(map(variable_of, factors)), set(map(_index, factors))
    if len(indices) == 1 and subscripts_in(value) <= indices:
        return [Moment(variables, indices.pop(), value, central)]
    across_one_family = len(variables) == 2 and len(set(variables)) == 1
    return [Property(Is.UNCORRELATED, variables[:1])] if across_one_family and value == ZERO else []


def _facts_of_a_law(subject: Term, law: Term) -> list[Fact]:
    """The law, the range of its parameters, and the values that the variable takes."""
    family, variable = family_of(law), variable_of(subject)
    if family is None or not subscripts_in(law) <= set(parts(subject)):
        return []
    bounded = [term for term in family.positives(*law.args) if variables_in(term)]
    ranges = [assuming(Claim(term, Relation.GREATER, ZERO)) for term in bounded]
    if family is BINOMIAL and law.args[0].is_Symbol:
        ranges.append(Property(Is.WHOLE, (law.args[0],)))
    support = tuple(_support(subject, family, law))
    return [Follows(variable, _index(subject), family, law.args, support), *ranges, *support]


def _support(subject: Term, family: Family, law: Term) -> Iterator[Fact]:
    if family.is_discrete:
        yield Property(Is.WHOLE, (variable_of(subject),))
    if family is BERNOULLI:
        yield Property(Is.BINARY, (variable_of(subject),))
        return
    low, high = family.support(*law.args)
    order = Relation.AT_MOST if family.is_discrete else Relation.LESS
    if low is not None and not (family.is_discrete and low == ZERO):
        yield assuming(Claim(low, order, subject))
    if high is not None:
        yield assuming(Claim(subject, order, high))


def is_plain(term: Term) -> bool:
    """A letter, or the general entry of a family."""
    return bool(
        term.is_Symbol or (term.is_Indexed and len(term.args) == 2 and term.args[1].is_Symbol)
    )


def _index(term: Term) -> Term | None:
    return next(iter(parts(term)), None)


def _repeated(term: Term) -> list[Term]:
    """The factors of a product, with a power written out."""
    found = []
    for factor in factors_of(term):
        is_power = factor.is_Pow and factor.exp.is_Integer and 0 < factor.exp.p <= HIGHEST_ORDER
        found += [factor.base] * factor.exp.p if is_power else [factor]
    return found


def subjects_of(fact: Fact) -> tuple[Variable, ...]:
    if isinstance(fact, Moment):
        return fact.variables
    if isinstance(fact, Follows):
        return (fact.variable,)
    return fact.subjects if isinstance(fact, Property) else ()


def root_of(value: Term) -> Term | None:
    """σ, if the value is σ²."""
    return value.base if value.is_Pow and value.exp == 2 and value.base.is_Symbol else None


def state(
    fact: Fact, sentence: Sentence, scope: Scope, local: bool, origin: int | None = None
) -> None:
    """Put a fact in force. What it replaces stays possible: a later section may go back."""
    if replaced := scope.find(fact.slots[0], sentence.own.start):
        scope.add(replaced, NOWHERE, onwards(sentence.section.stop))
    # Lone letters are reused from section to section. A sample keeps its properties.
    is_lone = not all(map(is_family, subjects_of(fact)))
    lasting = sentence.rest_of_section if is_lone else onwards(sentence.own.start)
    scope.add(fact, sentence.own if local else lasting, EVERYWHERE, origin=origin)
    note_letters(fact, scope)


def note_letters(fact: Fact, scope: Scope) -> None:
    """A stated moment settles its variable. Its letters are constants, and σ in σ² is positive."""
    if not isinstance(fact, Moment | Follows):
        return
    scope.settled.update(subjects_of(fact))
    letters = fact.mentions - {*subjects_of(fact), fact.index}
    if isinstance(fact, Follows):
        scope.random.add(fact.variable)
    else:
        letters = variables_in(fact.value)
    new = [v for v in letters - scope.parameters if not scope.is_defined(v)]
    scope.parameters.update(new)
    # An equation between a sample and the parameters of its law may be how they are estimated.
    scope.settled.update(() if isinstance(fact, Follows) and fact.index else new)
    known: list[Fact] = [Property(Is.FIXED, (v,)) for v in sorted(new, key=lambda v: v.name)]
    if isinstance(fact, Moment) and fact.central and root_of(fact.value) in new:
        known.append(Property(Is.POSITIVE, (root_of(fact.value),)))
    for each in known:
        scope.add(each, EVERYWHERE, rank=Rank.CONVENTION)
