"""Telling an assumption about a random variable from a claim of the same shape."""

from sympy import Symbol

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Fact, Follows, Is, Moment, Property, moment_slot
from proofs.claims.named_laws import Named
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    ZERO,
    E,
    Normal,
    Term,
    Variable,
    add,
    is_family,
    subscripts_in,
    substitute,
    summands_of,
    variable_of,
    variables_in,
)
from proofs.context import phrases
from proofs.context.conditioning import unconditional
from proofs.context.densities import may_be_another_law, named_in
from proofs.context.links import Link
from proofs.context.moments import facts_in, is_plain, root_of, state, subjects_of
from proofs.context.names import parse_name
from proofs.context.phrases import Cue
from proofs.context.scope import Scope, onwards

ANNOUNCING = (Cue.ASSUMPTION, Cue.REQUIREMENT, Cue.DEFINITION, Cue.CONDITION)
MATRIX_LETTERS = ("I", "V", r"\Omega", r"\Sigma")


def is_basic(variable: Variable, scope: Scope, at: int) -> bool:
    """Whether a variable is one that assumptions are about, and not something worked out."""
    is_known = scope.is_defined(variable) or scope.says(Is.FIXED, variable, at)
    return not is_known and not parse_name(variable.name).accents


def take_assumption(link: Link, scope: Scope) -> bool:
    """If the link is an assumption about a random variable, record it."""
    subject = link.left.term
    if subject is None:
        subject = link.binding.lexicon.listed(link.left.tree)
    if subject is None or link.previous is not None:
        return False
    if variable_of(subject) in link.right.lexicon.matrices.shapes:
        return False
    if link.relation is Relation.FOLLOWS:
        return _take_law(subject, link, scope)
    return link.claim is not None and _take_moment(link.claim, link, scope)


def _take_law(subject: Term, link: Link, scope: Scope) -> bool:
    """Nothing could derive the law of a variable that has no definition."""
    law = link.right.meanings[-1].term if link.right.meanings else None  # N(0, σ) has variance σ²
    if isinstance(law, Named) and link.right.meanings[1:]:
        law = _parametrised(subject, link, scope)
    elif isinstance(law, Named) and may_be_another_law(law, link.statement.sentence.text):
        law = None
    subject, law = _as_law_of_the_error(subject, law, link, scope)
    variable = variable_of(subject)
    if not is_plain(subject) or parse_name(variable.name).accents:
        return False
    if scope.is_defined(variable) and not _was_only_given_a_value(variable, link, scope):
        return False
    found = [] if law is None else facts_in(Claim(subject, Relation.FOLLOWS, law))
    if (
        not found
        or not is_basic(variable, scope, link.at)
        or not all(_is_usable(f, link, scope) for f in found)
    ):
        why = f"the law of {as_text(subject)} on line {link.span.line} is not used"
        scope.doubt([variable], onwards(link.at), why)
        found = []
    elif link.statement.cue is Cue.CONSEQUENCE and scope.has_moments(variable):
        return False
    if is_family(variable) and phrases.PROPERTIES["iid"].search(
        link.sign.note.replace("\\text", " ")
    ):
        found += [Property(Is.INDEPENDENT, (variable,)), Property(Is.IDENTICAL, (variable,))]
    _state_all(found, link, scope)
    return True


def _parametrised(subject: Term, link: Link, scope: Scope) -> Term:
    """Of rival parametrisations, the one that the words name. A guess refutes nothing."""
    laws = [meaning.term for meaning in link.right.meanings]
    text = link.statement.sentence.text
    if len({type(law) for law in laws}) == 1:
        return None  # it is a parameter that has several readings
    said = [law for law in laws if named_in(text, law.family)]
    if len(said) != 1 and is_plain(subject):
        why = f"the law of {as_text(subject)} on line {link.span.line} has rival parametrisations"
        scope.doubt([variable_of(subject)], onwards(link.at), why)
    return said[0] if len(said) == 1 else laws[0]


def _was_only_given_a_value(variable: Variable, link: Link, scope: Scope) -> bool:
    """After μ = 0, a law for μ is a prior, and not a claim that 0 has it."""
    definition = scope.definition(variable, link.at)
    return definition is not None and not definition.needs


def _as_law_of_the_error(subject: Term, law: Term, link: Link, scope: Scope) -> tuple[Term, Term]:
    """yᵢ ~ N(α + βxᵢ, σ²) is a common way to say that uᵢ ~ N(0, σ²)."""
    model = link.binding.model
    is_outcome = model and is_plain(subject) and variable_of(subject) == model.outcome.family
    equation = scope.definition(variable_of(subject), link.at) if is_outcome else None
    if equation and isinstance(law, Normal) and link.statement.cue is not Cue.CONSEQUENCE:
        *systematic, error = summands_of(equation.at(subject))
        if set(systematic) == set(summands_of(law.args[0])):
            return error, Normal(ZERO, law.args[1])
    return subject, law


def _take_moment(claim: Claim, link: Link, scope: Scope) -> bool:
    lhs, rhs = (unconditional(side, link, scope) for side in (claim.lhs, claim.rhs))
    found = [] if lhs is None or rhs is None else facts_in(Claim(lhs, claim.relation, rhs))
    if not found or not _is_usable(found[0], link, scope):
        return False
    (fact,) = found
    if not all(is_basic(variable, scope, link.at) for variable in subjects_of(fact)):
        return False
    if isinstance(fact, Property) and isinstance(lhs, E):  # E(uᵢuⱼ) is a covariance if E(uᵢ) = 0
        mean = scope.find(moment_slot(fact.subjects), link.at)
        if not isinstance(mean, Moment) or mean.value != ZERO:
            return False
    if _is_in_force(fact, link, scope):
        link.given = "restates an assumption" if link.stands_alone else ""
    elif _is_assumed(fact, link, scope):
        _state_all(found, link, scope)
    return bool(link.given)


def _is_usable(fact: Fact, link: Link, scope: Scope) -> bool:
    """A stated moment must be a constant, and a number: not a matrix, nor an unknown function."""
    if not isinstance(fact, Moment | Follows):
        return True
    value = fact.value if isinstance(fact, Moment) else add(*fact.parameters)
    for variable in variables_in(value):
        if variable in subjects_of(fact) or scope.has_moments(variable):
            return False
        if not is_family(variable) and (
            variable.name in MATRIX_LETTERS or not isinstance(variable, Symbol)
        ):
            return False
    is_defined = any(map(scope.is_defined, variables_in(value)))
    return not (is_defined and scope.facts_at(link.at).is_random(value))


def _is_in_force(fact: Fact, link: Link, scope: Scope) -> bool:
    present = scope.find(fact.slots[0], link.at)
    if not isinstance(fact, Moment) or not isinstance(present, Moment):
        return type(present) is type(fact)
    value = substitute(present.value, {present.index: fact.index}) if fact.index else present.value
    return bool(value == fact.value and present.central == fact.central)


def _is_assumed(fact: Fact, link: Link, scope: Scope) -> bool:
    variables, cue = subjects_of(fact), link.statement.cue
    value = fact.value if isinstance(fact, Moment) else ZERO
    letter = value.base if value.is_Pow else value
    is_normal = any(
        scope.says(kind, variables[0], link.at) for kind in (Is.NORMAL, Is.JOINTLY_NORMAL)
    )
    if (
        scope.doubt_about(variables, link.at).startswith("the law")
        or (is_normal and len(variables) > 2)
        or (len(set(variables)) == 1 and scope.find(("law", variables[0]), link.at))
    ):
        return False  # it follows from the law
    if is_plain(letter) and link.introduces(parse_name(variable_of(letter).name)):
        return True  # it only gives the moment a name
    if not link.stands_alone:
        return False
    if scope.find(fact.slots[0], link.at):  # it would replace another
        varies = bool(subscripts_in(value)) and cue is not Cue.CONSEQUENCE
        is_direct = link.statement.direct_cue in (Cue.ASSUMPTION, Cue.CONDITION)
        return varies or is_direct or _alias(fact, link, scope) is not None
    if cue in ANNOUNCING:
        return True
    model = link.binding.model
    about_the_error = model is not None and set(variables) == {model.error.family}
    is_unclaimed = value == ZERO or (
        is_plain(letter) and variable_of(letter) not in scope.parameters
    )
    return len(variables) <= 2 and (about_the_error or (cue is Cue.NONE and is_unclaimed))


def _alias(fact: Fact, link: Link, scope: Scope) -> Definition | None:
    """Var(u) = δ² beside Var(u) = σ² makes δ another name for σ."""
    present, binding = scope.find(fact.slots[0], link.at), link.binding
    if not (isinstance(fact, Moment) and isinstance(present, Moment) and binding.model):
        return None
    new, old = root_of(fact.value), root_of(present.value)
    if new is None or old is None or fact.variables != (binding.model.error.family,) * 2:
        return None
    is_taken = new == old or new in scope.parameters | binding.variables or scope.is_defined(new)
    return None if is_taken else Definition(new, old)


def _state_all(facts: list[Fact], link: Link, scope: Scope) -> None:
    link.given = "an assumption"
    for fact in facts:
        if alias := _alias(fact, link, scope):
            scope.add(alias, onwards(link.at))
            new, old = as_text(alias.head), as_text(alias.body)
            link.warnings.append(("two-names", f"{new}² and {old}² are two names for one variance"))
        elif isinstance(facts[0], Follows) or not _is_in_force(fact, link, scope):
            is_local = link.statement.cue is Cue.CONDITION
            state(fact, link.statement.sentence, scope, is_local, link.at)
