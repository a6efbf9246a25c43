"""Facts in words, in the author's letters."""

from collections.abc import Iterable
from functools import lru_cache

from sympy import Symbol
from sympy.core.function import UndefinedFunction

from proofs.claims.alphabet import plain_name
from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Definition, Fact, Follows, Is, Moment, Property, Varying
from proofs.claims.matrices import MatrixEquation, VectorMoment
from proofs.claims.printing import as_text
from proofs.claims.terms import Cov, E, Term, Var, at_index, is_family, multiply, power, whole


def as_claim(fact: Moment) -> Claim:
    factors = [at_index(variable, fact.index) for variable in fact.variables]
    alike = len(set(factors)) == 1
    if fact.central:
        left = Var(factors[0]) if alike else Cov(*factors)
    elif alike and len(factors) > 1:
        left = E(power(factors[0], whole(len(factors))))
    else:
        left = E(multiply(*factors))
    return Claim(left, Relation.EQUAL, fact.value)


@lru_cache(maxsize=4096)
def describe(fact: Fact) -> str:
    """Empty for a mere convention of notation, such as that n is a whole number."""
    match fact:
        case Definition(head=head, body=body, text=text):
            return f"{as_text(head)} is {text}" if text else f"{as_text(head)} = {as_text(body)}"
        case Moment():
            return as_text(as_claim(fact))
        case Follows(family=family):
            subject = as_text(at_index(fact.variable, fact.index))
            law = f"{subject} ~ {family.name}({', '.join(map(as_text, fact.parameters))})"
            return f"{law}, with {family.manner}" if family.manner else law
        case Varying(options=options):
            names = (
                dict.fromkeys(plain_name(v.name).rstrip("²") for v in letters)
                for letters in options
            )
            return f"∝ is in {', or in '.join(map(listed, names))}"
        case VectorMoment():
            return as_text(Claim(fact.moment, Relation.EQUAL, fact.value))
        case Constraint(claim=claim) | MatrixEquation(claim=claim):
            return as_text(claim)
    assert isinstance(fact, Property)
    return _property(fact)


def describe_all(facts: Iterable[Fact]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(describe, facts))))


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def name_of(variable: Term) -> str:
    if isinstance(variable, UndefinedFunction):
        return plain_name(getattr(variable, "shown", variable.name))
    return as_text(at_index(variable, Symbol("i")))


def _property(fact: Property) -> str:
    names = listed(map(name_of, fact.subjects))
    families = all(map(is_family, fact.subjects))
    if fact.text:
        return fact.text.replace("{}", names)
    if fact.kind is Is.POSITIVE:
        return f"{names} > 0"
    if fact.kind is Is.DISTINCT:
        return " ≠ ".join(map(name_of, fact.subjects))
    if fact.kind is Is.EXTENDED:
        return (
            f"the new observation has an error of its own, independent of the {names} and like them"
        )
    if fact.kind in (Is.SIZE, Is.SAMPLE_SIZE) or (fact.kind is Is.FIXED and not families):
        return ""
    if families and fact.kind in (Is.WHOLE, Is.BINARY):
        return f"each {names} is {fact.kind}"
    if families:
        return f"the {names} are {fact.kind}"
    return f"{names} {'are' if len(fact.subjects) > 1 else 'is'} {fact.kind}"
