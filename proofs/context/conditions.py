"""Relations that are posed and not derived: ranges, hypotheses, conditions, constraints, values."""

from sympy import Derivative

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Constraint, Definition, Fact, Is, Property, assuming
from proofs.claims.matrices import is_about_matrices
from proofs.claims.terms import (
    MOMENTS,
    ONE,
    ZERO,
    Probability,
    Quantile,
    Variable,
    subscripts_in,
    variable_of,
    variables_in,
)
from proofs.context import phrases
from proofs.context.heads import head_of
from proofs.context.links import Link
from proofs.context.matrices.assumptions import posed_of_matrices
from proofs.context.moments import is_plain, root_of
from proofs.context.names import Name, parse_name, written
from proofs.context.operators import Given
from proofs.context.phrases import Cue
from proofs.context.scope import EVERYWHERE, NOWHERE, Scope, onwards
from proofs.context.values import facts_of_range
from proofs.context.variation import note_what_varies
from proofs.syntax.tree import Node

NULL_LABELS = ("H_0", "H_{0}", "H_o")


def facts_posed(claim: Claim, scope: Scope, at: int) -> list[Fact]:
    """The facts that stand for an assumed relation."""
    if claim.holds_a(Given) or claim.relation in (Relation.FOLLOWS, Relation.ABOUT):
        return []
    if is_about_matrices(claim):
        return posed_of_matrices(claim, scope.is_defined)
    if claim.relation is Relation.INDEPENDENT:
        subjects = variable_of(claim.lhs), variable_of(claim.rhs)
        is_usable = None not in subjects and len(set(subjects)) == 2
        return [Property(Is.APART, subjects)] if is_usable else []
    name = claim.lhs
    is_free = name.is_Symbol and not scope.is_defined(name) and not scope.says(Is.SIZE, name, at)
    if claim.relation is Relation.EQUAL and is_free and not variables_in(claim.rhs):
        return [Definition(name, claim.rhs, held=True)]
    return [assuming(claim)]


def take_notation(link: Link, scope: Scope) -> bool:
    """Relations that only fix notation: `i = 1, …, n`, `i ≠ j`, `x = {x₁, …, xₙ}`, `n → ∞`."""
    left, right, sign = link.left.tree, link.right.tree, link.sign.text
    if left is None or not all(map(written, left.items)):
        return False
    if sign == "∈" and _take_range(link, left, scope):
        link.given = "says what values a letter takes"
    if right is None:
        return bool(link.given)
    sentence, indices = link.statement.sentence, link.binding.lexicon.survey.indices
    listing = right.children[0] if right.is_bracket else right
    if sign == "∈" or (sign == "=" and listing.kind == "list"):
        link.given = "says what values a letter takes"
    elif sign == "→" and right.text == "∞":
        link.given = "says what grows"
    elif left.text in indices and right.kind in ("letter", "number") and link.claim:
        link.given = "a condition on the indices"
        if sign == "≠" and right.text in indices:
            pair = Property(Is.DISTINCT, (Name(left.text).symbol, Name(right.text).symbol))
            scope.add(pair, sentence.own, sentence.section)
        else:
            scope.doubt([link.claim.lhs], sentence.own, "a condition on an index is not used")
    return bool(link.given)


def _take_range(link: Link, letters: Node, scope: Scope) -> bool:
    statement = link.statement
    if statement.formula.latex.text[link.sign.start : link.sign.end].strip() not in ("\\in", "∈"):
        return False
    subjects = [link.left.part(item).term for item in letters.items]
    found = [
        fact
        for subject in subjects
        if subject is not None and is_plain(subject) and not scope.is_defined(variable_of(subject))
        for fact in facts_of_range(subject, link.right.text)
    ]
    is_local = statement.cue is Cue.CONDITION
    for fact in found:
        where = statement.sentence.own if is_local else statement.sentence.rest_of_section
        scope.add(fact, where, statement.sentence.rest_of_section)
    return bool(found)


def take_hypothesis(link: Link, scope: Scope, under_null: list[range]) -> bool:
    """The null hypothesis holds in the sentences that say "under H₀", and may hold in others."""
    chain = link.statement.chain
    if not chain.is_hypothesis:
        return False
    link.given = "a hypothesis"
    if chain.label in NULL_LABELS and link.claim:
        scope.has_a_null = True
        for fact in facts_posed(link.claim, scope, link.at):
            scope.add(fact, NOWHERE, onwards(link.at), origin=link.at)
            for sentence in under_null:
                if sentence.stop > link.at:
                    scope.add(fact, sentence, origin=link.at)
    return True


def take_condition(link: Link, scope: Scope) -> bool:
    claim, sentence, cue = link.claim, link.statement.sentence, link.statement.direct_cue
    later = range(link.at + 1, sentence.section.stop)
    is_derived = link.previous is not None and link.relation is Relation.EQUAL
    if cue is Cue.CONDITION and not is_derived:
        _pose(link, scope, "a condition", sentence.own, later)
    elif cue is Cue.ASSUMPTION and not is_derived and not _is_about_a_statistic(link, scope):
        _pose(link, scope, "an assumption", sentence.rest_of_section, onwards(link.at))
    elif link.sign.text == "→" and link.statement.cue is Cue.ASSUMPTION:
        link.given = "an assumption"
    elif claim is None:
        return False
    elif cue in (Cue.REQUIREMENT, Cue.DEFINITION) and _binds_a_free_choice(claim, link, scope):
        _pose(link, scope, "a constraint", sentence.rest_of_section, onwards(link.at))
        scope.settled.update(claim.variables)
    elif _bounds_a_letter(claim, scope):
        _pose(link, scope, "says what values a letter takes", sentence.rest_of_section, EVERYWHERE)
        scope.settled.update(claim.variables if link.binding.lexicon.matrices.is_active else ())
    elif _sets_a_value(claim, link, scope):
        is_afterthought = cue is Cue.REQUIREMENT and link.previous  # "…, with a = b = 1"
        where = sentence.own if is_afterthought else range(link.at + 1, sentence.own.stop)
        _pose(link, scope, "gives a letter a particular value", where, later)
    elif claim.relation in ORDERS and claim.holds_a(Quantile) and _is_random(claim, link, scope):
        link.given = "an event: a decision rule or an interval"
    return bool(link.given)


def note_excuses(link: Link, scope: Scope) -> None:
    """Reasons why a claim that cannot be proved may still be in order."""
    claim, statement = link.claim, link.statement
    later = range(link.at + 1, statement.sentence.section.stop)
    note_what_varies(link, scope)
    if _is_stationarity(link, scope):
        link.excuse = "a first-order condition"
        if claim and not claim.holds_a((Derivative, Given)):
            scope.stationary.add(fact := Constraint(claim))
            scope.add(fact, NOWHERE, later)
    elif statement.chain.aside:
        link.doubt = "it is a remark beside a row"
    elif claim and link.previous is None and _is_a_measurement(claim):
        link.excuse = "a value from particular data"
        scope.add(Constraint(Claim(claim.lhs, Relation.EQUAL, claim.rhs)), NOWHERE, later)
    elif not link.previous and link.relation is Relation.EQUAL:
        link.doubt = link.doubt or _other_role(link)
        head = head_of(link.left.tree, link.binding.lexicon)
        if link.stands_alone and head and not head.name.is_mean:
            # x = x* + v, where x has a meaning, says something of x* and v.
            new = (name.symbol for name in link.names if link.introduces(name))
            why = f"line {link.span.line} may say how its letters are related"
            scope.doubt(set(new) - link.binding.variables, later, why)


def _other_role(link: Link) -> str:
    """What else than a claim the first link of a chain may be."""
    binding, tree = link.binding, link.right.tree
    head = head_of(link.left.tree, binding.lexicon)
    if head and not binding.lexicon.conventions.keys().isdisjoint((head.name, head.whole_name)):
        return "the note may be giving this name a meaning of its own"
    if binding.declared:
        return ""
    if link.statement.cue in (Cue.CONDITION, Cue.ASSUMPTION):
        return "it may be part of what its sentence assumes"
    last = (
        binding.lexicon.survey.named(tree.children[-1].children[0])
        if tree and tree.kind == "sum"
        else []
    )
    return "it may state another model" if binding.model and last == [binding.model.error] else ""


def _is_stationarity(link: Link, scope: Scope) -> bool:
    """A derivative set to zero, or an equation that the words call a condition for an optimum."""
    if link.relation is not Relation.EQUAL or ZERO not in (link.left.term, link.right.term):
        return False
    start = link.first.left.tree
    if (
        start
        and start.factors[0].kind == "frac"
        and any(n.text in ("∂", "d") for n in start.walk())
    ):
        return True
    varied = link.binding.lexicon.survey.variables
    is_unsolved = any(
        not scope.is_defined(name.symbol) for name in link.names if name.stem in varied
    )
    return is_unsolved and bool(phrases.STATIONARY.search(link.statement.sentence.text))


def _is_a_measurement(claim: Claim) -> bool:
    is_number = not variables_in(claim.rhs) and claim.rhs not in (ZERO, ONE)
    is_equation = claim.relation in (Relation.EQUAL, Relation.ABOUT)
    return is_equation and is_number and variable_of(claim.lhs) is not None


def _pose(link: Link, scope: Scope, reason: str, firm: range, possible: range) -> None:
    link.given, claim = reason, link.claim
    found = facts_posed(claim, scope, link.at) if claim else []
    if claim and len(subscripts_in(claim.lhs) | subscripts_in(claim.rhs)) > 1:
        found = []  # xᵢ ≠ xⱼ is not about every i and j
    for fact in found:
        scope.add(fact, firm, possible, origin=link.at)
    # The evaluator can meet a constraint on numbers, but not one on every entry or every outcome.
    is_met = bool(found) and not any(
        isinstance(fact, Constraint) and _is_about_every_case(fact.claim, link, scope)
        for fact in found
    )
    if not is_met and link.sign.text != "→":  # a limit says nothing about any one sample
        names = set(link.names) - link.binding.lexicon.survey.sizes
        variables = [variable for name in names for variable in (name.symbol, name.family)]
        scope.doubt(variables, firm, f"what line {link.span.line} assumes is not fully used")


def _is_about_every_case(claim: Claim, link: Link, scope: Scope) -> bool:
    survey = link.binding.lexicon.survey
    is_random = any(
        parse_name(v.name) in survey.random or v in scope.random for v in claim.variables
    )
    has_index = subscripts_in(claim.lhs) or subscripts_in(claim.rhs)
    return bool(has_index) or (is_random and not claim.holds_a(MOMENTS))


def _is_random(claim: Claim, link: Link, scope: Scope) -> bool:
    return any(map(scope.facts_at(link.at).is_random, (claim.lhs, claim.rhs)))


def _is_about_a_statistic(link: Link, scope: Scope) -> bool:
    """The law or the moments of a statistic are there to be derived, whatever words come first."""
    claim = link.claim
    if claim is None or not any(map(scope.is_defined, claim.variables)):
        return False
    return claim.relation is Relation.FOLLOWS or claim.holds_a((*MOMENTS, Probability))


def _binds_a_free_choice(claim: Claim, link: Link, scope: Scope) -> bool:
    """Whether the relation holds a letter that nothing has pinned down, such as weights."""
    survey = link.binding.lexicon.survey

    def is_free(variable: Variable) -> bool:
        name = parse_name(variable.name)
        is_data = name.barred in survey.means or name in survey.random
        is_counter = name in survey.sizes or (
            name.is_bare_letter and name.letter in survey.indices and variable == name.symbol
        )
        is_counter = is_counter or scope.says(Is.SIZE, variable, link.at)
        known = {
            *link.binding.variables,
            *scope.parameters,
            *(link.binding.lexicon.matrices.roles or ()),
        }
        is_known = variable in known or scope.is_defined(variable)
        return not (is_data or is_counter or is_known)

    is_derived = not link.stands_alone or _is_about_a_statistic(link, scope)
    return not is_derived and any(map(is_free, claim.variables))


def _bounds_a_letter(claim: Claim, scope: Scope) -> bool:
    """σ > 0, n ≥ 2, β ≠ 0, m < n: a free letter is bounded by choice, not by proof."""
    sides = [side for side in (claim.lhs, claim.rhs) if variables_in(side)]
    letters = [variable_of(side) or (root_of(side) if claim.is_strict else None) for side in sides]
    is_free = all(letter is not None and not scope.is_defined(letter) for letter in letters)
    return bool(letters) and is_free and claim.relation in (*ORDERS, Relation.UNEQUAL)


def _sets_a_value(claim: Claim, link: Link, scope: Scope) -> bool:
    """x₀ = x̄, β = 0, n = 12: nothing could derive the value of a free constant."""
    variable, lexicon = variable_of(claim.lhs), link.binding.lexicon
    if variable is None or claim.relation is not Relation.EQUAL:
        return False
    if link.previous:  # a = b = 1
        return bool(link.previous.given) and not variables_in(claim.rhs)
    if scope.is_defined(variable) or claim.lhs == claim.rhs:
        return False
    name = parse_name(variable.name)
    if name in lexicon.survey.variables | lexicon.survey.sizes and name not in lexicon.scalars:
        return True  # a solution, or a change of variable
    if not variables_in(claim.rhs):
        return not scope.has_moments(variable)
    return variable_of(claim.rhs) is not None and not _is_random(claim, link, scope)
