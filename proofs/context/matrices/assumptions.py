"""The relations that pose something of a matrix: a linear model, a law, a moment, a value."""

from collections.abc import Callable

from sympy import Add

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Definition, Fact, Is, Property
from proofs.claims.matrices import (
    Array,
    Dot,
    Inverse,
    MatrixEquation,
    OfMatrices,
    Transpose,
    UnitVector,
    VectorMoment,
    is_about_matrices,
    shape_of,
    zeros_like,
)
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    MOMENTS,
    ONE,
    Cov,
    E,
    Normal,
    Term,
    Var,
    Variable,
    subterms,
    variable_of,
    variables_in,
)
from proofs.context.conditioning import unconditional
from proofs.context.links import Link
from proofs.context.matrices.cast import unbold
from proofs.context.matrices.kinds import name_of
from proofs.context.phrases import Cue
from proofs.context.scope import EVERYWHERE, NOWHERE, Rank, Scope, onwards


def take_matrix_fact(link: Link, scope: Scope) -> bool:
    cast, subject = link.right.lexicon.matrices, link.left.term
    if not cast.is_active:
        return False
    variable = None if subject is None else variable_of(subject)
    is_basic = variable in cast.shapes and _is_basic(variable, scope)
    if link.relation is Relation.FOLLOWS and is_basic and link.previous is None:
        return _take_law(variable, link, scope)
    claim = link.claim
    if (
        claim
        and is_basic
        and link.previous
        and link.previous.defines
        and isinstance(claim.rhs, UnitVector)
    ):
        scope.add(Definition(subject, claim.rhs), onwards(link.at))  # c = eⱼ = [0, …, 1, …, 0]′
        link.given = f"defines {as_text(subject)}"
        return True
    if claim is None or link.previous is not None or not claim.holds_a(OfMatrices):
        return False
    if (link.at, link.sign.start) in cast.models:
        return _take_model(subject, claim, link, scope)
    is_equation = claim.relation is Relation.EQUAL
    if (
        is_basic
        and is_equation
        and variable in scope.parameters
        and not link.statement.chain.implied
    ):
        sentence = link.statement.sentence
        scope.add(Definition(subject, claim.rhs), sentence.own, onwards(link.at), origin=link.at)
        link.given = "gives a letter a particular value"
        return True
    if is_equation and link.stands_alone and _is_of_free_letters(claim, scope):
        later, why = onwards(link.at + 1), f"line {link.span.line} may state a condition"
        scope.add(
            MatrixEquation(claim) if is_about_matrices(claim) else Constraint(claim), NOWHERE, later
        )
        scope.doubt(claim.variables & cast.shapes.keys() - {*(cast.roles or ())}, later, why)
    return _take_moment(claim, link, scope)


def _is_of_free_letters(claim: Claim, scope: Scope) -> bool:
    """AA′ = Σ or Q′Q = I: plain products, of which one side lacks a letter that the other has."""
    is_plain = not claim.holds_a((Add, Inverse, *MOMENTS))
    sides = [
        {t.args[0] for t in subterms(side) if isinstance(t, Array)}
        for side in (claim.lhs, claim.rhs)
    ]
    is_a_name = isinstance(claim.lhs, Array) or variable_of(claim.lhs) is not None
    return (
        is_plain
        and not is_a_name
        and sides[0] != sides[1]
        and not any(map(scope.is_defined, claim.variables))
    )


def _is_basic(variable: Variable, scope: Scope) -> bool:
    return not scope.is_defined(variable) and not unbold(name_of(variable)).accents


def _take_model(head: Term, claim: Claim, link: Link, scope: Scope) -> bool:
    """A second equation for the outcome is a new model only if it brings a new letter."""
    model = Definition(head, claim.rhs, held=True)
    present = scope.definition(model.variable, link.at)
    if present is None or present.body != model.body:
        if present and not any(link.introduces(name) for name in link.names):
            return False
        scope.add(model, onwards(link.at), EVERYWHERE)
        scope.add(model, range(link.at) if present is None else NOWHERE, rank=Rank.HOISTED)
    scope.parameters.add(model.variable)
    scope.settled.update(claim.variables)
    link.given = "the model"
    return True


def moments_in(claim: Claim) -> list[Fact]:
    """What a normal law, or a formula for a moment, says of one plain vector."""
    if not is_about_matrices(claim):
        return []
    subject, value = claim.lhs, claim.rhs
    if claim.relation is Relation.FOLLOWS:
        if not (isinstance(value, Normal) and _is_plain(subject)):
            return []
        moments = (
            VectorMoment(subject, 1, value.args[0]),
            VectorMoment(subject, 2, value.args[1], True),
        )
        return [*moments, Property(Is.JOINTLY_NORMAL, subject.args[:1], "{} is normal")]
    if claim.relation is not Relation.EQUAL or not isinstance(subject, E | Var | Cov):
        return []
    inner = subject.args[0]
    vector = inner.args[0] if isinstance(inner, Dot) else inner
    options = [(1, False), (2, False), (2, True)] if _is_plain(vector) else []
    facts = (VectorMoment(vector, order, value, central) for order, central in options)
    own = Var(inner) if subject == Cov(inner, inner) else subject
    return [
        fact for fact in facts if fact.moment == own and vector.args[0] not in variables_in(value)
    ]


def _is_plain(term: Term) -> bool:
    return isinstance(term, Array) and term.args[0].is_Symbol and shape_of(term).columns == ONE


def _take_law(variable: Variable, link: Link, scope: Scope) -> bool:
    facts = moments_in(link.claim) if link.claim else []
    if facts and all(_is_in_force(fact, link, scope) for fact in facts):
        link.given = "restates an assumption"
        return True
    if facts and link.statement.cue is Cue.CONSEQUENCE and scope.find(facts[0].slots[0], link.at):
        return False
    scope.random.add(variable)
    if not facts:
        why = f"the law of {as_text(link.left.term)} on line {link.span.line} is not used"
        scope.doubt([variable], onwards(link.at), why)
    _state(facts, link, scope)
    return True


def _is_in_force(fact: Fact, link: Link, scope: Scope) -> bool:
    present = scope.find(fact.slots[0], link.at)
    if isinstance(present, VectorMoment) and isinstance(fact, VectorMoment):
        return (present.value, present.central) == (fact.value, fact.central)
    return present is not None


def _take_moment(claim: Claim, link: Link, scope: Scope) -> bool:
    lhs, rhs = (unconditional(side, link, scope) for side in (claim.lhs, claim.rhs))
    found = [] if lhs is None or rhs is None else moments_in(Claim(lhs, claim.relation, rhs))
    if not found or not isinstance(fact := found[0], VectorMoment):
        return False
    variable = fact.vector.args[0]
    if not _is_basic(variable, scope) or Claim(rhs, claim.relation, rhs).holds_a((E, Var, Cov)):
        return False
    present = scope.find(fact.slots[0], link.at)
    if _is_in_force(fact, link, scope):
        link.given = "restates an assumption" if link.stands_alone else ""
    elif present is None or link.statement.direct_cue in (Cue.ASSUMPTION, Cue.CONDITION):
        is_an_error = variable in link.binding.lexicon.matrices.errors
        is_derived = link.statement.cue is Cue.CONSEQUENCE or not link.stands_alone
        if not scope.doubt_about([variable], link.at) and (is_an_error or not is_derived):
            _state(found, link, scope)
    return bool(link.given)


def _state(facts: list[Fact], link: Link, scope: Scope) -> None:
    link.given, statement = "an assumption", link.statement
    where = (
        statement.sentence.own
        if statement.cue is Cue.CONDITION
        else onwards(statement.sentence.own.start)
    )
    for fact in facts:
        scope.add(fact, where, EVERYWHERE, origin=link.at)
        note_vector_letters(fact, scope)


def note_vector_letters(fact: Fact, scope: Scope) -> None:
    """A stated moment settles its vector, and the letters of its value are constants."""
    if not isinstance(fact, VectorMoment):
        return
    scope.random.add(fact.vector.args[0])
    new = [v for v in variables_in(fact.value) - scope.random if not scope.is_defined(v)]
    scope.settled.update(fact.mentions)
    scope.parameters.update(new)
    for variable in sorted(new, key=lambda v: v.name):
        scope.add(Property(Is.FIXED, (variable,)), EVERYWHERE, rank=Rank.CONVENTION)
        if fact.order == 2 and name_of(variable).letter == "σ":
            scope.add(Property(Is.POSITIVE, (variable,)), EVERYWHERE, rank=Rank.CONVENTION)


def posed_of_matrices(claim: Claim, is_defined: Callable[[Variable], bool]) -> list[Fact]:
    """The facts that stand for an assumed relation between matrices."""
    left, right = (
        side.args[0] if isinstance(side, Array) else None for side in (claim.lhs, claim.rhs)
    )
    is_free = left is not None and left.is_Symbol and not is_defined(left)
    if claim.relation is Relation.GREATER and is_free and claim.rhs == zeros_like(claim.lhs):
        return [Property(Is.DEFINITE, (left,))] if shape_of(claim.lhs).is_square else []
    if claim.relation is Relation.INDEPENDENT and None not in (left, right):
        return [Property(Is.APART, (variable_of(left), variable_of(right)))]
    if claim.relation is not Relation.EQUAL:
        return []
    if claim.holds_a((E, Var, Cov)):
        moments = (fact for fact in moments_in(claim) if isinstance(fact, VectorMoment))
        return [fact for fact in moments if not is_defined(fact.vector.args[0])]
    if is_free and left not in variables_in(claim.rhs):
        return [Definition(left, claim.rhs)]
    for plain, other in ((claim.lhs, claim.rhs), (claim.rhs, claim.lhs)):
        if isinstance(plain, Array) and other == Transpose(plain) and not is_defined(plain.args[0]):
            return [Property(Is.SYMMETRIC, (variable_of(plain.args[0]),))]
    return [MatrixEquation(claim)]
