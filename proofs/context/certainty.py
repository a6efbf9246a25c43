"""How sure the reading of a step is. A fact that was missed makes a right step look false."""

from functools import cache

from sympy import Derivative, Integer, NumberSymbol, Symbol
from sympy.core.function import AppliedUndef, UndefinedFunction

from proofs.claims.calculus import has_unknown_range
from proofs.claims.calls import call_in
from proofs.claims.claim import Relation
from proofs.claims.facts import Constraint, Is
from proofs.claims.terms import (
    MOMENTS,
    Rounded,
    Term,
    Variable,
    is_family,
    parts,
    sort_key,
    summands_of,
    variable_of,
    variables_in,
)
from proofs.claims.wording import listed, name_of
from proofs.context import phrases
from proofs.context.laws import LEVEL
from proofs.context.matrices import certainty as of_matrices
from proofs.context.models import ERROR_LETTERS
from proofs.context.names import Name, parse_name
from proofs.context.steps import Step
from proofs.context.translation import Mode

CONSTANTS = ("C", "c", "K")
LARGEST_PLAIN_NUMBER = 12  # larger ones in a formula about data are usually measurements


def obstacle(step: Step, is_implied: bool = False) -> str:
    """Why no counterexample can show the step wrong. An implied step has no words of its own."""
    claim, variables = step.readings[0].claim, step.variables
    if not is_implied and (words := _said_of_it(step) or of_matrices.obstacle(step)):
        return words
    if step.lost_definition:
        return step.lost_definition
    if constant := _loose_constant(step):
        return f"{name_of(constant)} may be a constant that takes in other terms"
    if _may_be_about_the_population(step):
        return "its moments may be those of a random regressor, which is not decided"
    large = any(abs(number.p) > LARGEST_PLAIN_NUMBER for number in claim.terms_of(Integer))
    if (
        (large or claim.holds_a(Rounded))
        and any(map(is_family, variables))
        and not step.is_about_chance
    ):
        return "its numbers may come from particular data"
    unknown = [v for v in variables if not step.facts.definition(v)]
    # The y of p(y | θ) stands for all the yᵢ.
    samples = {a for call in claim.terms_of(AppliedUndef) for a in call.args if call_in(call)}
    samples.update(v for v in unknown if _only_names_the_sample(v, step))
    unknown = [v for v in unknown if v not in samples and not isinstance(v, UndefinedFunction)]
    unbound = [v for v in unknown if v not in step.link.binding.variables]
    if twins := _twins(unbound, unknown) or of_matrices.twins(step) or _value_for_variable(step):
        return f"the note does not say how {listed(twins)} are related"
    return ""


def _loose_constant(step: Step) -> Variable | None:
    """In … + C = … + C, the second C need not be the first."""
    claim = step.readings[0].claim
    ends = [summands_of(side)[-1] for side in (claim.lhs, claim.rhs) if side.is_Add]
    letter = parse_name(ends[-1].name).letter if ends and ends[-1].is_Symbol else ""
    is_loose = letter.lower().startswith("const") or (
        letter in CONSTANTS and len(set(ends)) < len(ends)
    )
    rest = (term for side in (claim.lhs, claim.rhs) for term in summands_of(side)[:-1])
    if not is_loose or any(ends[-1] in variables_in(term) for term in rest):
        return None
    return None if _is_settled(ends[-1], step) else ends[-1]


def unknowns(step: Step) -> str:
    """Why the step may rest on facts that were never stated, so that most repairs show nothing."""
    unknown = [v for v in step.variables if not step.facts.definition(v)]
    if any(isinstance(v, UndefinedFunction) for v in unknown):
        return "it holds a function that the note does not define"
    if has_unknown_range(step.readings[0].claim, step.facts):
        return "it holds a sum or an integral whose range the note does not give"
    if step.link.cites and not step.link.binding.declared:
        return "it cites an equation that may not have been understood"
    if _may_be_solved(step):
        return "it may be an equation that is to be solved"
    return ""


def _may_be_solved(step: Step) -> bool:
    """ȳ = α/(α + β) ties free parameters to data, and no model says that it cannot."""
    link, claim, facts = step.link, step.readings[0].claim, step.facts
    if link.previous or link.binding.model or step.is_about_chance or link.sign.text != "=":
        return False
    left, right = (facts.reach(variables_in(side)) for side in (claim.lhs, claim.rhs))
    free = {v for v in left | right if not facts.definition(v)} - step.scope.real
    parameters = {v for v in free if not is_family(v) and parse_name(v.name).is_greek}
    parameters.difference_update(unsettled(step))  # those are doubted already
    return any(map(is_family, free)) and not parameters.isdisjoint(left ^ right)


def _said_of_it(step: Step) -> str:
    link, statement = step.link, step.link.statement
    if statement.is_disowned:
        return "the note does not say that it holds"
    if statement.has_lost_its_lead:
        return "its sentence is past the limit of what is read at once"
    if link.sign.text == "~" and (
        statement.is_approximate or phrases.APPROXIMATE_SIGN.search(link.sign.note)
    ):
        return "the note gives it as an approximation"
    if link.sign.text == "=" and phrases.QUALIFIED_SIGN.match(link.sign.note):
        return "the mark on its sign may make it less than an equality"
    if _drops_a_factor(step):
        return "it follows a ∝, and may leave out a constant factor"
    # A special case is often one edit from the general formula, so a repair shows nothing.
    names_a_value = not link.previous and variable_of(link.left.term) is not None
    is_own = names_a_value and variable_of(link.left.term) in step.scope.defined_at
    if is_own and (words := phrases.REVISED.search(statement.before)):
        return f"the word “{words[0]}” may give the name a new meaning"
    return _premise(step) if link.stands_alone or names_a_value else ""


def _drops_a_factor(step: Step) -> bool:
    link, claim = step.link, step.readings[0].claim
    while link.previous and link.relation is Relation.EQUAL:
        link = link.previous
    if link is step.link or link.relation is not Relation.PROPORTIONAL:
        return False
    left, right = (
        {*variables_in(side), *side.atoms(NumberSymbol)} for side in (claim.lhs, claim.rhs)
    )
    return right < left


def _premise(step: Step) -> str:
    if not step.variables:  # no case changes plain arithmetic
        return ""
    statement, binding = step.link.statement, step.link.binding
    words, model = statement.other_fit, binding.model
    is_this_fit = model is not None and (
        (not model.intercept and phrases.NO_INTERCEPT.search(words))
        or (model.regressors[1:] and phrases.MORE_REGRESSORS.search(words))
    )
    if is_this_fit or step.variables.isdisjoint(binding.estimates.values()):
        words = ""
    under_null = None if step.scope.has_a_null else phrases.UNDER_NULL.search(statement.before)
    words = statement.premise or words or ("under the null hypothesis" if under_null else "")
    return words and f"it may rest on the words “{words}”"


def _may_be_about_the_population(step: Step) -> bool:
    """β = Cov(x, y)/Var(x) and E(x̄) = E(x₁) are false of a fixed x, and true of a random one."""
    claim = step.readings[0].claim
    is_a_parameter = not {claim.lhs, claim.rhs}.isdisjoint(step.link.binding.estimates)
    model = step.link.binding.model
    regressors = {name.family for name in model.regressors} if model else set()
    reached = (step.facts.reach(variables_in(moment)) for moment in claim.terms_of(MOMENTS))
    families = ({*filter(is_family, variables)} for variables in reached)
    is_of_the_design = any(found and found <= regressors for found in families)
    return (is_a_parameter and step.takes_the_regressor_as_random) or (
        is_of_the_design and not step.link.binding.declared
    )


def _twins(unbound: list[Variable], unknown: list[Variable]) -> list[str]:
    """X beside Xᵢ, or xᵢ beside Xᵢ: authors often mean the same by both."""
    for variable in sorted(unbound, key=sort_key):
        alike = [v for v in unknown if v.name.lower() == variable.name.lower()]
        if len(alike) > 1 and any(map(is_family, alike)) and len(variable.name) == 1:
            return sorted(map(name_of, alike))
    return []


def _value_for_variable(step: Step) -> list[str]:
    """E[(x − μ)²], where the note gives the law of X."""
    facts = step.facts
    for variable in sorted(step.variables, key=sort_key) if step.is_about_chance else ():
        if isinstance(variable, Symbol) and len(variable.name) == 1 and variable.name.islower():
            capital = Symbol(variable.name.upper())
            if facts.has_stated_mean([capital]) and not facts.has_stated_mean([variable]):
                return [variable.name, capital.name]
    return []


def unsettled(step: Step) -> list[Variable]:
    """The letters whose meaning the note leaves open."""
    letters = (v for v in step.variables if not _only_names_the_sample(v, step))
    return sorted((v for v in letters if not _is_settled(v, step)), key=sort_key)


def _only_names_the_sample(variable: Variable, step: Step) -> bool:
    """The y of p(y | θ), where the formula for p is in the yᵢ."""
    if not isinstance(variable, Symbol) or parse_name(variable.name).family not in step.variables:
        return False

    @cache
    def is_idle(term: Term) -> bool:
        if isinstance(term, AppliedUndef) and (formula := step.facts.definition(term.func)):
            return formula.fits(term) and is_idle(formula.at(term))
        return term != variable and all(map(is_idle, parts(term)))

    return all(map(is_idle, step.facts.terms_behind(step.readings[0].claim)))


def _is_settled(variable: Variable, step: Step) -> bool:
    facts, scope, binding = step.facts, step.scope, step.link.binding
    name, survey = parse_name(variable.name), binding.lexicon.survey
    if (
        variable in binding.variables and variable not in scope.defined_at
    ):  # a setting that was only recognised may not be the author's
        return binding.is_sure or not name.accents or name.is_mean
    if facts.definition(variable):
        return variable not in scope.ambiguous
    if variable in scope.settled | scope.real or facts.says(Is.SIZE, variable):
        return True
    laws = filter(None, map(facts.law, step.variables)) if step.is_about_chance else ()
    is_written = variable in step.readings[0].claim.variables  # else it may have a special value
    if is_written and any(variable in law.parameters for law in laws):
        return True
    if is_family(variable):  # what has a mean is data, unless it looks like a residual
        return name.barred in survey.means and not name.accents and name.letter not in ERROR_LETTERS
    is_level = variable == LEVEL.symbol and facts.says(Is.POSITIVE, variable)
    is_index = name.is_bare_letter and name.letter in survey.indices
    is_random = variable in scope.random or step.link.left.mode is Mode.GENERAL
    return (
        is_level or is_index or (is_random and _is_a_rule(step) and not _is_shorthand(name, step))
    )


def _is_shorthand(name: Name, step: Step) -> bool:
    """A on one side only, where the note has Aᵢ outside its model, brings in what is said of Aᵢ."""
    claim, binding = step.readings[0].claim, step.link.binding
    is_lone = name.symbol in variables_in(claim.lhs) ^ variables_in(claim.rhs)
    is_data = name in binding.lexicon.survey.families and name.family not in binding.variables
    return is_lone and is_data


def _is_a_rule(step: Step) -> bool:
    """Whether a step is a rule about moments, with no names of its own in it."""
    claim = step.readings[0].claim
    return step.is_about_chance and not any(map(step.facts.definition, claim.variables))


def doubt(step: Step, fails_at_all_values: bool = False) -> str:
    """Why a counterexample alone would not show the step wrong."""
    reading = step.readings[0]
    guessed = (*reading.left.guessed, *reading.right.guessed)
    unknown = [] if fails_at_all_values else unsettled(step)
    if names := list(dict.fromkeys((*map(name_of, unknown), *guessed))):
        return f"the note does not say what {listed(names)} {'are' if names[1:] else 'is'}"
    link, relevant = step.link, step.variables
    if link.binding.model and not step.is_about_chance:  # talk of errors does not bear on algebra
        relevant -= {link.binding.model.error.family}
    is_derived = fails_at_all_values and link.previous
    other_role = "" if link.binding.declared or is_derived else _doubt_about_its_role(step)
    about_a_letter = step.scope.doubt_about(relevant, link.at) or of_matrices.doubt(step)
    words = about_a_letter or link.doubt or other_role or _premise(step)
    return words if words or fails_at_all_values else _one_sided(step)


def _one_sided(step: Step) -> str:
    """Outside a model, a step with a free letter on one side only may say how letters relate."""
    claim, facts, binding = step.readings[0].claim, step.facts, step.link.binding
    has_roles = binding.model or binding.lexicon.matrices.roles
    if has_roles or binding.declared or step.is_about_chance or claim.holds_a(Derivative):
        return ""
    left, right = (facts.reach(variables_in(side)) for side in (claim.lhs, claim.rhs))
    bound = step.scope.real.union(
        *(one.mentions for one in facts.of_type(Constraint) if claim.variables >= one.mentions)
    )
    bound |= of_matrices.oblong_designs(step)
    lone = [
        variable
        for variable in sorted((left ^ right) - bound, key=sort_key)
        if not (facts.definition(variable) or facts.says(Is.SIZE, variable))
    ]
    if not lone or all(map(facts.definition, claim.variables & (left ^ right))):
        return ""
    return f"it may rest on something that the note says of {listed(map(name_of, lone))}"


def _doubt_about_its_role(step: Step) -> str:
    """`name = …` may be setting the name, where no declared setting has fixed its meaning."""
    claim, facts, link = step.readings[0].claim, step.facts, step.link
    names = [v for v in map(variable_of, (claim.lhs, claim.rhs)) if v is not None]
    is_arithmetic = all(facts.says(Is.SIZE, variable) for variable in step.variables)
    if link.stands_alone and not is_arithmetic and not all(map(facts.definition, names)):
        return "it may be a condition, or a new meaning for a letter"
    is_raw_data = not step.is_about_chance and not any(
        map(facts.definition, claim.variables - link.binding.variables)
    )
    is_a_value = (claim.rhs.is_Rational and claim.rhs != 0) or (
        claim.rhs.is_Indexed and claim.rhs.args[1].is_Integer
    )
    if is_raw_data and is_a_value and not is_arithmetic:
        return "it may be about particular data"
    if link.statement.cue is phrases.Cue.CONDITION:
        return "it may be part of what its sentence assumes"
    has_own_data = any(is_family(v) and v in step.scope.defined_at for v in step.variables)
    if (
        has_own_data
        and link.sign.text == "="
        and not link.previous
        and variable_of(claim.lhs) in link.binding.estimates.values()
    ):
        return "it may be about a fit to other data"
    return ""
