"""Relations that are posed and not derived: ranges, hypotheses, conditions, constraints, values."""

from sympy import Derivative

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Constraint, Definition, Fact, Is, Property, assuming, property_slot
from proofs.claims.terms import (
    MOMENTS,
    ONE,
    ZERO,
    Probability,
    Quantile,
    Variable,
    subscripts_in,
    subtract,
    variable_of,
    variables_in,
)
from proofs.context import phrases
from proofs.context.links import Link
from proofs.context.names import parse_name, written
from proofs.context.operators import Given
from proofs.context.phrases import Cue
from proofs.context.scope import Scope, onwards
from proofs.context.survey import names_in


def facts_posed(claim: Claim, scope: Scope, at: int) -> list[Fact]:
    """The facts that stand for an assumed relation."""
    if claim.relation is Relation.INDEPENDENT:
        subjects = variable_of(claim.lhs), variable_of(claim.rhs)
        return (
            [Property(Is.APART, subjects)]
            if None not in subjects and len(set(subjects)) == 2
            else []
        )
    name = claim.lhs
    is_free = (
        name.is_Symbol
        and not scope.ever(("definition", name))
        and not scope.find(property_slot(Is.SIZE, name), at)
    )
    if claim.relation is Relation.EQUAL and is_free and not variables_in(claim.rhs):
        return [Definition(name, claim.rhs, held=True)]
    return (
        [assuming(claim)] if claim.relation in (Relation.EQUAL, Relation.UNEQUAL, *ORDERS) else []
    )


def take_notation(link: Link, scope: Scope) -> bool:
    """Relations that only fix notation: `i = 1, …, n`, `i ≠ j`, `x = {x₁, …, xₙ}`, `n → ∞`."""
    left, right, survey = link.left.tree, link.right.tree, link.binding.lexicon.survey
    if left is None or right is None:
        return False
    letters = [item.text for item in left.items if item.kind == "letter"]
    listing = right.children[0] if right.kind == "group" else right
    if link.sign.text == "≠" and {*letters, right.text} <= survey.indices and len(letters) == 1:
        sentence = link.statement.sentence
        pair = Property(Is.DISTINCT, (link.left.term, link.right.term))
        scope.add(pair, range(sentence.first, sentence.end), sentence.section)
        link.given = "a condition on the indices"
    elif (
        link.sign.text in ("=", "∈")
        and all(map(written, left.items))
        and (listing.kind == "list" or link.sign.text == "∈")
    ):
        link.given = "says what values a letter takes"
    elif link.sign.text == "→" and written(left) and right.text == "∞":
        link.given = "says what grows"
    elif (
        letters
        and set(letters) <= survey.indices
        and link.relation
        and not link.previous
        and survey.first_seen.get(parse_name(letters[0]), link.at) <= link.at
        and right.kind in ("letter", "number")
    ):
        link.given = "a condition on the indices"
        sentence = link.statement.sentence
        scope.doubt(
            [link.left.term],
            range(sentence.first, sentence.end),
            "a condition on an index is not used",
        )
    return bool(link.given)


class Poser:
    def __init__(self, scope: Scope, sentences: list[range]) -> None:
        self._scope = scope
        self._under_null = sentences  # those that say "under H₀"

    def take(self, link: Link) -> None:
        statement, claim = link.statement, link.claim
        sentence, cue = statement.sentence, statement.cue
        own = range(sentence.first, sentence.end)
        rest = range(link.at, sentence.section.stop)
        if statement.chain.label.startswith("H"):
            link.given = "a hypothesis"
            if statement.chain.label in ("H_0", "H_{0}", "H_o") and claim:
                for fact in facts_posed(claim, self._scope, link.at):
                    self._scope.add(fact, range(0), onwards(link.at), origin=link.at)
                    for where in (w for w in self._under_null if w.stop > link.at):
                        self._scope.add(fact, where, origin=link.at)
        elif cue is Cue.CONDITION and not (claim and self._is_result(claim, link)):
            self._pose(link, "a condition", own, rest)
        elif cue is Cue.ASSUMPTION and not (claim and self._is_result(claim, link)):
            self._pose(link, "an assumption", range(own.start, rest.stop), onwards(link.at))
        elif claim is None:
            return
        elif (
            cue in (Cue.REQUIREMENT, Cue.DEFINITION)
            and link.stands_alone
            and self._has_free_choice(claim, link)
        ):
            self._pose(link, "a constraint", range(own.start, rest.stop), onwards(link.at))
        elif self._bounds_a_parameter(claim, link):
            self._pose(
                link, "says what values a letter takes", range(own.start, rest.stop), onwards(0)
            )
        elif self._sets_a_value(claim, link):
            self._pose(
                link, "gives a letter a particular value", range(link.at + 1, own.stop), rest
            )
        elif (
            claim.relation in ORDERS
            and claim.holds_a(Quantile)
            and self._scope.facts_at(link.at).is_random(subtract(claim.lhs, claim.rhs))
        ):
            link.given = "an event: a decision rule or an interval"
        else:
            self._excuse(claim, link, rest)

    def _excuse(self, claim: Claim, link: Link, rest: range) -> None:
        first = link
        while first.previous:
            first = first.previous
        is_stationary = (
            claim.rhs == ZERO
            and first.left.term is not None
            and isinstance(first.left.term, Derivative)
        )
        is_name = variable_of(claim.lhs) is not None and link.previous is None
        if is_stationary and claim.relation is Relation.EQUAL:
            link.excuse = "a first-order condition"
        elif link.statement.chain.aside:
            link.doubt = "it is a remark beside a row"
        elif (
            is_name
            and not variables_in(claim.rhs)
            and claim.rhs not in (ZERO, ONE)
            and claim.relation in (Relation.EQUAL, Relation.ABOUT)
        ):
            link.excuse = "a value from particular data"
            self._scope.add(
                Constraint(Claim(claim.lhs, Relation.EQUAL, claim.rhs)),
                range(0),
                rest,
                origin=link.at,
            )

    def _pose(self, link: Link, reason: str, firm: range, possible: range) -> None:
        link.given = reason
        found = (
            facts_posed(link.claim, self._scope, link.at)
            if link.claim and not link.claim.holds_a(Given)
            else []
        )
        for fact in found:
            self._scope.add(fact, firm, possible, origin=link.at)
        if found and link.claim and reason == "a constraint":
            self._scope.settled.update(link.claim.variables)
        is_limit = link.sign.text == "→"  # it says nothing about any one sample
        if not (found or is_limit) or (
            link.claim and subscripts_in(subtract(link.claim.lhs, link.claim.rhs))
        ):
            lexicon = link.binding.lexicon
            names = [
                lexicon.split(m)[0]
                for row in (link.left, link.right)
                if row.tree
                for m in names_in(row.tree)
            ]
            variables = [
                variable
                for name in names
                for variable in (name.symbol, name.family)
                if name not in lexicon.survey.sizes
            ]
            self._scope.doubt(
                variables, firm, f"line {link.span.line} states {reason} that is not used"
            )

    def _is_result(self, claim: Claim, link: Link) -> bool:
        """The law or the moments of a statistic are there to be derived, whatever words come first."""
        derived = any(self._scope.ever(("definition", v)) for v in claim.variables)
        about_chance = claim.relation is Relation.FOLLOWS or claim.holds_a((*MOMENTS, Probability))
        return (
            (derived and about_chance and link.statement.cue is Cue.ASSUMPTION)
            or (link.previous is not None and claim.relation is Relation.EQUAL)
            or (link.statement.formula.display and not self._directly_after_cue(link))
        )

    def _directly_after_cue(self, link: Link) -> bool:
        tail = link.statement.before.rstrip(" \n\ue000\ue001,:：")[-24:]
        return any(
            phrases.CUES[cue].search(tail + "\ue000") for cue in (Cue.CONDITION, Cue.ASSUMPTION)
        )

    def _is_undefined(self, variable: Variable, link: Link) -> bool:
        return (
            not self._scope.ever(("definition", variable))
            and variable not in link.binding.lexicon.conventions
        )

    def _has_free_choice(self, claim: Claim, link: Link) -> bool:
        """Whether the relation holds a letter that nothing has pinned down, such as weights."""
        survey = link.binding.lexicon.survey
        if claim.holds_a(Probability) or claim.relation is Relation.FOLLOWS:
            return False
        names = {v: parse_name(v.name) for v in claim.variables - link.binding.variables}
        return any(
            self._is_undefined(v, link)
            and name not in survey.sizes
            and not (v.is_Symbol and name.letter in survey.indices)
            and name._replace(accents=("bar",)) not in survey.means
            and name not in survey.random
            for v, name in names.items()
        )

    def _bounds_a_parameter(self, claim: Claim, link: Link) -> bool:
        """σ > 0, n ≥ 2, β ≠ 0, m < n: a free letter is bounded by choice, not by proof."""
        sides = [
            side.base if side.is_Pow and side.exp == 2 and claim.is_strict else side
            for side in (claim.lhs, claim.rhs)
        ]
        letters = [variable_of(side) for side in sides if variables_in(side)]
        free = all(v is not None and self._is_undefined(v, link) for v in letters)
        return bool(letters) and free and claim.relation in (*ORDERS, Relation.UNEQUAL)

    def _sets_a_value(self, claim: Claim, link: Link) -> bool:
        """x₀ = x̄, β = 0, n = 12: nothing could derive the value of a free constant."""
        variable, survey = variable_of(claim.lhs), link.binding.lexicon.survey
        if (
            variable is None
            or link.previous
            or claim.relation is not Relation.EQUAL
            or not self._is_undefined(variable, link)
        ):
            return False
        facts = self._scope.facts_at(link.at)
        if parse_name(variable.name) in survey.variables and variable not in link.binding.variables:
            return True
        is_simple = not variables_in(claim.rhs) or variable_of(claim.rhs) is not None
        return (
            is_simple
            and not facts.is_random(claim.lhs)
            and not facts.is_random(claim.rhs)
            and claim.lhs != claim.rhs
        )
