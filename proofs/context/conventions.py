"""What letters mean by custom: a bar is a mean, a Greek letter is a constant."""

from collections.abc import Iterator

from proofs.claims.facts import Fact, Facts, Is, Property, moment_slot
from proofs.claims.setting import mean_definition
from proofs.claims.terms import Variable, is_family, sort_key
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
            yield mean_definition(
                name.symbol, name.unbarred.family, lexicon.index, lexicon.length(name.unbarred)
            )


def constants(lexicon: Lexicon, scope: Scope) -> Iterator[Fact]:
    """Letters that stand for constants, unless the note treats them as random."""
    survey = lexicon.survey
    random = {name.unbarred if name.is_mean else name for name in survey.random}
    for name in survey.first_seen:
        variable = name.family if name in survey.families else name.symbol
        is_error = name.letter in ERROR_LETTERS and (is_family(variable) or name.letter in "εϵ")
        customary = (name.is_greek or name.letter in CONSTANT_LETTERS) and not is_error
        stated = any(scope.ever(moment_slot([variable] * k)) for k in (1, 2))
        if customary and not (
            stated
            or name.accents
            or name in random
            or name.stem in lexicon.data
            or variable in scope.random
        ):
            yield Property(
                Is.FIXED,
                (variable,),
                "" if name.is_greek or is_family(variable) else "{} is a constant",
            )


def usual_assumptions(variables: frozenset[Variable], facts: Facts, lexicon: Lexicon) -> list[Fact]:
    """What authors take for granted about these variables, and often leave unsaid."""
    named = [
        v
        for v in sorted(variables, key=sort_key)
        if (is_family(v) or v.is_Symbol) and not facts.definition(v)
    ]
    free = [v for v in named if not (facts.says(Is.FIXED, v) or facts.says(Is.SIZE, v))]
    averaged = {name.unbarred if name.is_mean else name for name in lexicon.survey.random}
    random = [
        v
        for v in free
        if facts.moment(v)
        or facts.moment(v, v)
        or parse_name(v.name) in averaged
        or v.name[0].isupper()
        or parse_name(v.name).letter in ERROR_LETTERS + "y"
        or (not is_family(v) and v.name in "xz")
    ]
    usual: list[Fact] = [Property(Is.FIXED, (v,), "{} is fixed") for v in free if v not in random]
    for variable in filter(is_family, random):
        kinds = [
            Is.INDEPENDENT,
            Is.EXTENDED,
            *([Is.NORMAL] if facts.moment(variable, variable) else [Is.IDENTICAL]),
        ]
        usual += [Property(kind, (variable,)) for kind in kinds]
    usual += [Property(Is.APART, tuple(random))] if len(random) > 1 else []
    return [fact for fact in usual if not facts.slots.issuperset(fact.slots)]
