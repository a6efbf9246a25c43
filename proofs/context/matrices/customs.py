"""What holds of a note's matrices by its words, or by custom."""

from collections.abc import Iterator

from sympy import Symbol

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Fact, Is, Property
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import (
    Array,
    Dot,
    Element,
    Identity,
    MatrixEquation,
    Shape,
    Transpose,
    UnitVector,
    column,
    vector_moment_slot,
)
from proofs.claims.printing import as_text
from proofs.claims.terms import ONE, Variable, average, entry, is_family, sort_key, variables_in
from proofs.context import phrases
from proofs.context.lexicon import Lexicon
from proofs.context.matrices.cast import Cast, unbold
from proofs.context.matrices.kinds import name_of
from proofs.context.matrices.prose import Description, variables_of
from proofs.context.moments import state
from proofs.context.phrases import Cue
from proofs.context.scope import EVERYWHERE, Scope, onwards

COVARIANCE_LETTERS = "ΣΩ"
CONSTANT_LETTERS = "abcdmw"


def before_reading(cast: Cast) -> Iterator[Fact]:
    """What a conditional moment needs before it can be read."""
    sides = (
        side for one in (cast, *cast.others) for shape in one.shapes.values() for side in shape
    )
    for length in sorted(frozenset().union(*map(variables_in, sides)), key=sort_key):
        yield Property(Is.SIZE, (length,))
    for design in cast.fixed_designs:
        yield Property(Is.FIXED, (design,), "moments are conditional on {}")


def take_description(said: Description, lexicon: Lexicon, scope: Scope) -> None:
    """Of a name that has a definition, such words are a claim, and no fact."""
    sentence, shapes = said.statement.sentence, lexicon.matrices.shapes
    is_local = bool(phrases.CUES[Cue.CONDITION].search(said.statement.before))
    for variable in variables_of(said, lexicon):
        if variable not in shapes or scope.is_defined(variable):
            continue
        scope.settled.update([variable] if said.is_complete else [])
        scope.random.update([variable] if "random" in said.qualities else [])
        lexicon.matrices.diagonal.update([variable] if "diagonal" in said.qualities else [])
        lexicon.matrices.special.update([variable] if "special" in said.qualities else [])
        for fact in qualities(variable, shapes[variable], said.qualities):
            state(fact, sentence, scope, is_local)


def qualities(variable: Variable, shape: Shape, words: set[str]) -> Iterator[Fact]:
    if not shape.is_square:
        return
    kinds = {"definite": Is.DEFINITE, "symmetric": Is.SYMMETRIC}
    yield from (Property(kind, (variable,)) for word, kind in kinds.items() if word in words)
    if isinstance(variable, Symbol):
        matrix = Array(variable, *shape)
        sides = {
            "idempotent": (Dot(matrix, matrix), matrix),
            "orthogonal": (Dot(Transpose(matrix), matrix), Identity(shape.rows)),
        }
        for word in sorted(words & set(sides)):
            yield MatrixEquation(Claim(sides[word][0], Relation.EQUAL, sides[word][1]))


def after_reading(lexicon: Lexicon, scope: Scope) -> Iterator[Fact]:
    cast = lexicon.matrices
    for variable, shape in cast.shapes.items():
        yield from _entries(variable, shape, lexicon, scope)
        yield from _mean(variable, lexicon, scope)
        name = unbold(name_of(variable))
        is_covariance = (
            name.letter in COVARIANCE_LETTERS and name.label.upper() == name.label.lower()
        )
        if shape.is_square and (is_covariance or variable in cast.covariances):
            yield Property(Is.DEFINITE, (variable,))
        if scope.is_defined(variable) and variable not in scope.parameters:
            continue
        is_random = (
            variable in scope.random | cast.errors or name_of(variable) in lexicon.survey.random
        )
        is_constant = name.is_greek or name.letter in CONSTANT_LETTERS or ONE not in shape
        if is_constant and not (is_random or name.accents or name.letter in "εϵXYZ"):
            yield Property(Is.FIXED, (variable,), "" if name.is_greek else "{} is a constant")


def _entries(variable: Variable, shape: Shape, lexicon: Lexicon, scope: Scope) -> Iterator[Fact]:
    """yᵢ is an entry of y, and xᵢ′ a row of X. Whichever the note says less of is defined."""
    cast, name, index = lexicon.matrices, name_of(variable), lexicon.index
    if not isinstance(variable, Symbol) or not shape.rows.is_Symbol:
        return
    whole = Array(variable, *shape)
    for rows, own in cast.shapes.items():
        is_its_row = is_family(rows) and rows.name.lower() == variable.name.lower()
        if is_its_row and shape.columns in own and ONE not in shape and not scope.is_defined(rows):
            row = Dot(Transpose(UnitVector(index, shape.rows)), whole)
            body = row if own.rows == ONE else Dot(Transpose(whole), UnitVector(index, shape.rows))
            yield Definition(entry(rows, index), body, text=f"a row of {as_text(variable)}")
    plain = unbold(name)
    has_entries = lexicon.survey.families.get(plain) == 1 or plain.stem in lexicon.data
    if shape.columns != ONE or not has_entries or plain.family in cast.shapes:
        return
    one, made_at = entry(plain.family, index), scope.defined_at.get(variable)
    as_entry = Definition(one, Element(whole, index, ONE), text=f"an entry of {as_text(variable)}")
    is_described = scope.is_defined(plain.family) or scope.has_moments(plain.family)
    has_a_law = scope.find(vector_moment_slot(variable, 2), EVERYWHERE.stop - 1)
    is_whole_described = scope.is_defined(variable) or has_a_law
    is_data = plain in lexicon.data or plain.barred in lexicon.survey.means
    if not (is_described and is_whole_described):
        as_column = Definition(
            variable, column(one, index, shape.rows), text=f"the column of the {as_text(one)}"
        )
        yield as_column if is_described or (is_data and not is_whole_described) else as_entry
        return
    why = f"the note describes both {as_text(variable)} and its entries"
    scope.doubt([variable, plain.family], EVERYWHERE, why)
    is_later = made_at is not None and made_at > scope.defined_at.get(plain.family, -1)
    if made_at and is_later and plain.family not in scope.reach([variable], made_at):
        scope.add(as_entry, onwards(made_at))


def _mean(variable: Variable, lexicon: Lexicon, scope: Scope) -> Iterator[Fact]:
    """A bar over vectors is their mean."""
    name, shapes = name_of(variable), lexicon.matrices.shapes
    if (
        name.is_mean
        and (each := name.unbarred.family) in shapes
        and variable not in scope.defined_at
    ):
        body = Array(entry(each, lexicon.index), *shapes[each])
        yield Definition(
            variable,
            average(body, lexicon.index, lexicon.length(name.unbarred)),
            text="the sample mean",
        )


def usual_symmetry(variables: frozenset[Variable], facts: Facts, cast: Cast) -> list[Fact]:
    """Authors often take a square matrix to be symmetric without saying so."""
    squares = (
        v for v in sorted(variables, key=sort_key) if v in cast.shapes and cast.shapes[v].is_square
    )
    unknown = (v for v in squares if not (facts.definition(v) or facts.says(Is.DEFINITE, v)))
    return [Property(Is.SYMMETRIC, (v,)) for v in unknown if not facts.says(Is.SYMMETRIC, v)]
