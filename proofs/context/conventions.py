"""What letters mean by custom: a bar is a mean, a Greek letter is a constant."""

from collections.abc import Iterator

from sympy import Symbol

from proofs.claims.facts import TAKEN_AS_INDEPENDENT, Fact, Is, Property
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import vector_moment_slot
from proofs.claims.setting import mean_definition
from proofs.claims.terms import Variable, is_family, sort_key
from proofs.context.groups import group_notation
from proofs.context.lexicon import Lexicon
from proofs.context.models import ERROR_LETTERS
from proofs.context.names import Name, parse_name
from proofs.context.scope import Scope

CONSTANT_LETTERS = "abcdkmnpw"


def notation(lexicon: Lexicon) -> Iterator[Fact]:
    survey = lexicon.survey
    yield from (Property(Is.SIZE, (name.symbol,)) for name in sorted(survey.sizes))
    yield Property(Is.SAMPLE_SIZE, (lexicon.size,))
    yield from (Property(Is.FIXED, (Name(letter).symbol,)) for letter in sorted(survey.indices))
    for name in sorted(survey.means):
        if survey.families.get(name.unbarred) == 1:
            length = lexicon.length(name.unbarred)
            yield mean_definition(name.symbol, name.unbarred.family, lexicon.index, length)
    yield from group_notation(survey)


def constants(lexicon: Lexicon, scope: Scope) -> Iterator[Fact]:
    """Letters that stand for constants, unless the note treats them as random."""
    survey = lexicon.survey
    for name in survey.first_seen:
        variable = name.family if name in survey.families else name.symbol
        is_deviation = name.letter == "σ" and len(name.label) < 2 and name not in survey.tables
        if is_deviation and not (name.mark or variable in scope.real or scope.is_defined(variable)):
            yield Property(Is.POSITIVE, (variable,))
        is_customary = name.is_greek or name.letter in CONSTANT_LETTERS
        is_random = name in survey.random or variable in scope.random or scope.has_moments(variable)
        if is_customary and not (
            is_random or name.accents or name in lexicon.data or _is_error(variable)
        ):
            is_worth_saying = not (name.is_greek or is_family(variable))
            yield Property(Is.FIXED, (variable,), "{} is a constant" if is_worth_saying else "")


def _is_error(variable: Variable) -> bool:
    return parse_name(variable.name).letter in (ERROR_LETTERS if is_family(variable) else "εϵ")


def usual_assumptions(variables: frozenset[Variable], facts: Facts, lexicon: Lexicon) -> list[Fact]:
    """What authors take for granted about these variables, and often leave unsaid."""
    letters = (v for v in sorted(variables, key=sort_key) if is_family(v) or isinstance(v, Symbol))
    free = [
        v
        for v in letters
        if not (facts.definition(v) or facts.says(Is.FIXED, v) or facts.says(Is.SIZE, v))
    ]
    random = [variable for variable in free if _looks_random(variable, facts, lexicon)]
    usual: list[Fact] = [Property(Is.FIXED, (v,), "{} is fixed") for v in free if v not in random]
    for variable in filter(is_family, random):
        is_open = facts.moment(variable, variable) and not facts.law(variable)
        law = Is.NORMAL if is_open else Is.EXTENDED if facts.law(variable) else Is.IDENTICAL
        usual += [
            Property(kind, (variable,))
            for kind in dict.fromkeys((Is.INDEPENDENT, Is.EXTENDED, law))
        ]
    if len(random) > 1:
        usual.append(Property(Is.APART, tuple(random), TAKEN_AS_INDEPENDENT))
    return [fact for fact in usual if not facts.slots.issuperset(fact.slots)]


def _looks_random(variable: Variable, facts: Facts, lexicon: Lexicon) -> bool:
    name = parse_name(variable.name)
    if any(vector_moment_slot(variable, order) in facts.slots for order in (1, 2)):
        return True
    if facts.has_stated_mean([variable]) or facts.moment(variable, variable) or _is_error(variable):
        return True
    if name.is_greek and not name.accents:
        return False
    customary = "y" if is_family(variable) else "xyz"
    return name in lexicon.survey.random or name.letter.isupper() or name.letter in customary
