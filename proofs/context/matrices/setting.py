"""A setting whose model is y = Xβ + u, in the author's own letters."""

from collections.abc import Iterator

from proofs.claims.facts import Definition, Fact, Is, Property
from proofs.claims.matrices import VectorMoment, shape_of
from proofs.claims.setting import Setting
from proofs.claims.terms import Variable, sort_key, substitute, summands_of, variables_in
from proofs.context.binding import Binding
from proofs.context.matrices.cast import Roles, unbold
from proofs.context.matrices.kinds import name_of
from proofs.context.names import Name, parse_name
from proofs.context.scope import NOWHERE, Rank, Scope
from proofs.context.survey import Survey

_USUAL_LETTERS = ("yY", "X", "β", "uεϵ")


def guessed_roles(survey: Survey) -> Roles:
    """The letters of a note that declares the setting and never writes its equation."""
    seen = [
        name._replace(accents=tuple(a for a in name.accents if a == "bold"))
        for name in survey.first_seen
    ]

    def among(letters: str) -> Variable:
        found = (name for name in seen if unbold(name).is_bare_letter and name.letter in letters)
        return max(found, key=lambda name: name.accents, default=Name(letters[0])).symbol

    return Roles(*map(among, _USUAL_LETTERS))


def _letters(setting: Setting, binding: Binding) -> dict[Variable, Variable]:
    cast, equation = binding.lexicon.matrices, setting.model_equation
    assert equation and cast.roles
    product, error = summands_of(equation.body)
    own = Roles(equation.variable, *(array.args[0] for array in (*product.args, error)))
    letters = dict(zip(own, cast.roles, strict=True))
    letters |= zip(shape_of(product.args[0]), cast.shapes[cast.roles.design], strict=True)
    return letters | {setting.estimates[own.coefficients]: cast.roles.estimate}


def declare(setting: Setting, binding: Binding, scope: Scope) -> None:
    """A declared setting fixes its names at the start, so a formula for one is a claim."""
    for fact in _meanings(setting, binding):
        scope.add(fact, binding.stretch, rank=Rank.SETTING)
        scope.parameters.update(fact.mentions)
        scope.settled.update(fact.mentions)


def _meanings(setting: Setting, binding: Binding) -> Iterator[Fact]:
    letters = _letters(setting, binding)
    sizes = (Is.SIZE, Is.SAMPLE_SIZE)
    facts = (f for f in setting.meanings if not (isinstance(f, Property) and f.kind in sizes))
    return (fact.renamed(letters) for fact in facts)


def complete(setting: Setting, binding: Binding, scope: Scope) -> None:
    """Give what the note left unsaid. A setting that was only recognised vouches for nothing."""
    lexicon, letters, stretch = binding.lexicon, _letters(setting, binding), binding.stretch
    cast, is_declared = lexicon.matrices, binding.declares_matrices
    assert cast.roles
    for fact in setting.assumptions:
        scope.add(fact.renamed(letters), stretch if is_declared else NOWHERE, stretch, Rank.SETTING)
        scales = variables_in(fact.value) if isinstance(fact, VectorMoment) else frozenset()
        for scale in sorted(scales - scope.random - letters.keys(), key=sort_key):
            scope.add(Property(Is.FIXED, (scale,)), stretch, rank=Rank.CONVENTION)
    if not (is_declared or binding.is_sure or scope.is_defined(cast.roles.estimate)):
        return
    estimates = (f for f in _meanings(setting, binding) if isinstance(f, Definition))
    for fact in (f for f in estimates if not scope.is_defined(f.variable)):
        scope.add(fact, stretch, rank=Rank.HOISTED)
    roles = {
        parse_name(old.name): unbold(name_of(new)) for old, new in letters.items() if new.is_Symbol
    }
    for convention in setting.conventions:
        body = substitute(convention.meanings[0], letters)
        for name in _spellings(convention.names, roles, lexicon.survey):
            is_free = not (
                scope.is_defined(name.symbol) or name.symbol in scope.random | scope.parameters
            )
            fits = cast.shapes.get(name.symbol, shape_of(name.symbol)) == shape_of(body)
            if (
                is_free
                and fits
                and (is_declared or unbold(name).accents)
                and name.symbol not in cast.roles
            ):
                scope.add(Definition(name.symbol, body), stretch, rank=Rank.HOISTED)
                scope.ambiguous.update([] if is_declared else [name.symbol])


def _spellings(names: tuple[str, ...], roles: dict[Name, Name], survey: Survey) -> Iterator[Name]:
    """The note's names for a custom: û is ε̂ where the error is ε, and may be set in bold."""
    customary = {
        name._replace(letter=roles.get(Name(name.letter), name).letter)
        for name in map(parse_name, names)
    }
    seen = (way for name in survey.first_seen for way in (name, name.squared))
    return (name for name in seen if unbold(name) in customary)
