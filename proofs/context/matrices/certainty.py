"""Why a counterexample may not show a step about matrices wrong."""

from collections.abc import Iterator

from sympy import Sum

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Fact, Is
from proofs.claims.matrices import (
    Array,
    Dot,
    Element,
    Filled,
    Gradient,
    Inverse,
    MatrixEquation,
    OfMatrices,
    Transpose,
    UnitVector,
    is_about_matrices,
    is_matrix,
)
from proofs.claims.terms import (
    ONE,
    Term,
    Variable,
    contains,
    is_family,
    sort_key,
    subterms,
    variable_of,
    variables_in,
)
from proofs.claims.wording import listed, name_of
from proofs.context.matrices.cast import unbold
from proofs.context.names import parse_name
from proofs.context.phrases import Cue
from proofs.context.steps import Step

LONGEST_CONDITION = 4  # matrices


def obstacle(step: Step) -> str:
    claim, facts = step.readings[0].claim, step.facts
    for gradient in claim.terms_of(Gradient):
        body, by = gradient.args
        if is_matrix(body):
            return "authors differ on how the derivative of a vector is laid out"
        if any(facts.says(kind, variable_of(by.args[0])) for kind in (Is.SYMMETRIC, Is.DEFINITE)):
            return "authors differ on the derivative with respect to a symmetric matrix"
    if claim.relation in ORDERS and is_about_matrices(claim) and not step.is_about_chance:
        return "it may compare the matrices entry by entry, or state a condition"
    if claim.holds_a(OfMatrices) and _may_be_a_condition(claim, step):
        return "it may be a condition on its matrices"
    cast = step.link.right.lexicon.matrices
    special, diagonal = step.variables & cast.special, step.variables & cast.diagonal
    if len(diagonal) > 1 or claim.holds_a((Element, Sum)):  # else it is as any symmetric matrix
        special |= diagonal
    if special:
        return f"it may rest on the special form of {listed(sorted(map(name_of, special)))}"
    return ""


def intercepts(step: Step) -> Iterator[tuple[Variable, Fact]]:
    """Notes say in many ways that a design has a column of ones. It bears on sums of entries."""
    cast, facts = step.link.right.lexicon.matrices, step.facts
    if any(contains(term, (Filled, Sum)) for term in facts.terms_behind(step.readings[0].claim)):
        for design in cast.designs:
            is_free = design in step.variables and not facts.definition(design)
            if is_free and design.is_Symbol and (shape := cast.shapes.get(design)):
                first = Dot(Array(design, *shape), UnitVector(ONE, shape.columns))
                ones = Filled(ONE, shape.rows, ONE)
                yield design, MatrixEquation(Claim(first, Relation.EQUAL, ones))


def oblong_designs(step: Step) -> set[Variable]:
    """Those of which the note gives both sizes. No unread words make one of them square."""
    cast = step.link.right.lexicon.matrices
    shapes = ((design, cast.shapes.get(design)) for design in cast.designs)
    return {v for v, s in shapes if s and not s.is_square and cast.guessed.isdisjoint(s)}


def twins(step: Step) -> list[str]:
    """A bold letter, and its plain twin that only a definition brings in: that of another model."""
    written, reached = step.readings[0].claim.variables, step.variables
    for variable in sorted(reached, key=sort_key):
        name = parse_name(variable.name)
        plain = unbold(name).family if is_family(variable) else unbold(name).symbol
        is_apart = plain in reached - written and variable not in step.facts.reach([plain])
        if "bold" in name.accents and is_apart and plain not in step.facts.reach([variable]):
            return [f"the bold {name_of(plain)}", "the plain one"]
    return []


def doubt(step: Step) -> str:
    cast = step.link.right.lexicon.matrices
    guessed = step.variables & cast.guessed
    named = {v for shape in cast.shapes.values() for side in shape for v in variables_in(side)}
    strays = (v for v in step.variables - (named - cast.guessed) if step.facts.says(Is.SIZE, v))
    is_used = any(not v.name.startswith(r"\mathrm") for v in strays)
    return "the note does not say how large its matrices are" if guessed and is_used else ""


def _may_be_a_condition(claim: Claim, step: Step) -> bool:
    """Q′Q = I and X′Xβ = X′y are posed. A rule has a bracket to open, or a name to unfold."""
    is_long = _arrays(claim.lhs) + _arrays(claim.rhs) > LONGEST_CONDITION
    is_derived = step.link.previous or (is_long and step.link.statement.cue is Cue.CONSEQUENCE)
    if is_derived or step.is_about_chance:
        return False
    cast, facts = step.link.right.lexicon.matrices, step.facts
    letters = {variable_of(array.args[0]) for array in claim.terms_of(Array)}
    named = {v for v in claim.variables if facts.definition(v)} - {*(cast.roles or ())[:1]}
    free = {v for v in step.variables & cast.shapes.keys() if not facts.definition(v)}
    has_a_constant_side = any(
        all(facts.says(Is.SIZE, v) for v in variables_in(side)) for side in (claim.lhs, claim.rhs)
    )
    if any(map(_is_a_bracket, claim.terms_of((Inverse, Transpose)))):
        return has_a_constant_side and len(free - set(cast.roles or ())) > 1
    if named & letters:
        return has_a_constant_side and len(free - set(cast.roles or ())) > 1
    is_short = step.link.stands_alone and max(map(_arrays, (claim.lhs, claim.rhs))) <= 3
    return not named and (has_a_constant_side or is_short or bool(letters & set(cast.roles or ())))


def _arrays(term: Term) -> int:
    return sum(isinstance(part, Array) for part in subterms(term))


def _is_a_bracket(term: Term) -> bool:
    return _arrays(term) > 1
