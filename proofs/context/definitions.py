"""Which equations define a name, and where each definition holds."""

from sympy.core.function import AppliedUndef

from proofs.claims.calls import FunctionDefinition, call_in, is_inverse, is_square
from proofs.claims.facts import Definition
from proofs.claims.functions import Product
from proofs.claims.matrices import Array, Blocks, is_matrix
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    Term,
    Variable,
    contains,
    entry,
    parts,
    subscripts_in,
    variable_of,
    variables_in,
)
from proofs.context.conditioning import unconditional
from proofs.context.heads import Candidate, candidates, is_announced
from proofs.context.links import Link
from proofs.context.matrices.typing import typed_name
from proofs.context.names import Name, parse_name
from proofs.context.phrases import Cue
from proofs.context.scope import NOWHERE, Rank, Scope, onwards


def take_definition(link: Link, scope: Scope) -> bool:
    """If the link is a definition, record it."""
    is_taken = any(_take(candidate, link, scope) for candidate in candidates(link))
    return is_taken or _take_factor(link, scope)


def _take_factor(link: Link, scope: Scope) -> bool:
    """∏ p(yᵢ | θ) = ∏ N(yᵢ; μ, σ²) says what the density of one observation is."""
    claim = link.claim
    if claim is None or link.sign.text != "=" or not (link.previous and link.previous.defines):
        return False
    left, right = claim.lhs, claim.rhs
    if not (isinstance(left, Product) and isinstance(right, Product)):
        return False
    head, body, call = left.args[0], right.args[0], call_in(left.args[0])
    if left.args[1:] != right.args[1:] or call is None or not call.conditions:
        return False
    is_general = all(a.is_Symbol or a.is_Indexed or is_square(a) for a in head.args)
    if not is_general or contains(body, AppliedUndef) or scope.is_defined(head.func):
        return False
    link.given = f"says what {as_text(head)} is"
    scope.defined_at[head.func] = link.at
    scope.add(FunctionDefinition(head, body), onwards(link.at))
    return True


def _take(candidate: Candidate, link: Link, scope: Scope) -> bool:
    head, own = candidate.head, candidate.own.term
    name = head.whole_name
    variable = name.function if head.arguments else name.family if head.indices else name.symbol
    if head.arguments and _is_one_case(candidate, link):
        return False
    if head.is_shared:
        if not isinstance(own, AppliedUndef) or _misses_its_argument(candidate):
            return False
        variable = own.func
    elif _is_spoken_for(candidate, variable, link, scope):
        return False
    definition = _definition(candidate, link, scope)
    if definition is None:
        why = f"the definition of {as_text(name.symbol)} was not read"
        is_unread = candidate.body.term is None
        if not scope.is_defined(variable) and name not in link.binding.lexicon.conventions:
            scope.doubt([variable], onwards(link.at), why)
        elif is_unread:
            scope.doubt([variable], link.statement.sentence.rest_of_section, why)
        if "bold" in name.accents or variable in link.binding.lexicon.matrices.shapes:
            # It may give the entries particular values.
            scope.doubt([name.stem.family], link.statement.sentence.rest_of_section, why)
        return False
    earlier = scope.definition(definition.variable, link.at)
    if earlier and definition.variable in scope.defined_at:
        if earlier.fits(definition.head) and earlier.at(definition.head) == definition.body:
            link.given = "restates a definition"
            return True
        if not _replaces(definition, earlier, link, scope):
            return False
    if definition.variable in scope.reach(definition.needs, link.at):
        return False  # it would be circular
    _record(definition, candidate, link, scope)
    return True


def _is_one_case(candidate: Candidate, link: Link) -> bool:
    """p(x) = 0 is said of some x, or is an equation for x."""
    body = candidate.body.term
    is_number = body is not None and body.is_Rational
    return is_number and (
        body == 0 or (candidate.head.is_shared and not link.statement.formula.display)
    )


def _misses_its_argument(candidate: Candidate) -> bool:
    """g⁻¹(Y) = X − c says nothing of how the inverse depends on Y."""
    own, body = candidate.own.term, candidate.body.term
    if own is None or body is None or not is_inverse(own.func):
        return False
    return not variables_in(body).issuperset(own.args)


def _is_spoken_for(candidate: Candidate, variable: Variable, link: Link, scope: Scope) -> bool:
    """Whether the name already has a meaning that an equation cannot change."""
    head, lexicon = candidate.head, link.binding.lexicon
    name, survey, own = head.whole_name, lexicon.survey, candidate.own.term
    own = own.args[0] if isinstance(own, Array) else own
    if own is not None and variable_of(own) is None:  # a quantile, a custom, a root of a square
        return True
    if name.is_mean and is_announced(link) and not link.binding.declared:
        return not _is_another_mean(candidate, scope)
    # Unless the note is known to fit as its setting does, its own first formula for a fit wins.
    is_new = survey.first_seen.get(head.name) in link.statement.sentence.paragraph
    is_own_fit = name.accents and not name.is_mean and is_new and not link.binding.is_sure
    taken = (
        scope.parameters
        if is_own_fit or variable in scope.defined_at
        else link.binding.variables | scope.parameters
    )
    if name.family in taken or (name.symbol in taken and len(head.indices) < 2):
        return True
    is_varied = name in survey.sizes | survey.variables and not head.indices
    if is_varied or scope.has_moments(variable):
        return True
    is_index = name.is_bare_letter and name.letter in survey.indices and not head.indices
    if not link.introduces(head.name) and (is_index or link.statement.direct_cue is Cue.CONDITION):
        return True
    is_data = name.barred in survey.means and not (link.introduces(name) or is_announced(link))
    if is_data and survey.first_seen[name.barred] < link.at and not name.accents:
        return True
    return name.is_mean and not _is_another_mean(candidate, scope)


def _is_another_mean(candidate: Candidate, scope: Scope) -> bool:
    """A bar is the plain mean, unless its first formula brings in more, such as weights."""
    name, body = candidate.head.name, candidate.body
    if body.term is None or name.symbol in scope.defined_at:
        return False
    plain = {name.unbarred.family, body.lexicon.length(name.unbarred), body.lexicon.size}
    return name.unbarred.family in variables_in(body.term) and not variables_in(body.term) <= plain


def _definition(candidate: Candidate, link: Link, scope: Scope) -> Definition | None:
    lexicon, name = link.binding.lexicon, candidate.head.whole_name
    if candidate.own.term is None or candidate.body.term is None:
        return None
    if (body := unconditional(candidate.body.term, link, scope)) is None:
        return None
    body = typed_name(body, link.right.lexicon.matrices)
    if is_matrix(body) or variable_of(candidate.own.term) in link.right.lexicon.matrices.shapes:
        if link.claim is None:
            return None  # the shapes do not fit
        body = unconditional(
            link.claim.rhs if candidate.own is link.left else link.claim.lhs, link, scope
        )
    free = subscripts_in(body) - {size.symbol for size in lexicon.survey.sizes}
    if candidate.head.is_shared:
        head = candidate.own.term
    elif candidate.head.arguments:
        head = name.function(*candidate.arguments) if candidate.arguments else name.symbol
    elif candidate.head.indices:
        head = entry(name.family, *(Name(letter).symbol for letter in candidate.head.indices))
    elif is_matrix(body):
        head, free = name.symbol, frozenset()
    elif free == {lexicon.index}:  # a name for unindexed data is data too
        lexicon.data.add(name.stem)
        head = entry(name.family, lexicon.index)
    else:
        head = name.symbol
    # f(a) may hold a through other names, where no other argument could take its place.
    letters = frozenset().union(*map(variables_in, parts(head)))
    names = [d for v in variables_in(body) - letters if (d := scope.definition(v, link.at))]
    hidden = (v for d in names if not d.held for v in d.needs)
    is_rigid = bool(candidate.head.arguments) and not letters.isdisjoint(
        scope.reach(hidden, link.at, past_data=False)  # data stay, whatever parameter is tried
    )
    kind = FunctionDefinition if isinstance(head, AppliedUndef) else Definition
    is_held = bool(head.is_Indexed) and (
        name in lexicon.survey.variables or _ends_in_an_error(body)
    )
    return kind(head, body, is_held, rigid=is_rigid) if free <= subscripts_in(head) else None


def _ends_in_an_error(body: Term) -> bool:
    """A model for data, which stay put when a sum of squares is differentiated in a parameter."""
    last = body.args[-1] if body.is_Add else body
    return bool(body.is_Add and last.is_Indexed and parse_name(last.base.name).letter in "εϵeu")


def _replaces(new: Definition, earlier: Definition, link: Link, scope: Scope) -> bool:
    """Whether a second formula for a name replaces the first, or is a claim about it."""
    sentence, made_at = link.statement.sentence, scope.defined_at[new.variable]
    same_section = made_at in sentence.section
    newcomers = [v for v in new.needs - earlier.needs if not parse_name(v.name).is_mean]
    if link.sign.text != "=" or link.statement.direct_cue is Cue.DEFINITION:
        return True
    if not (new.head.is_Symbol or new.head.is_Indexed):  # of two functions, the nearer holds
        has_estimates = any(parse_name(v.name).accents for v in variables_in(new.head))
        if new.head != earlier.head and (link.previous or has_estimates):
            return False  # it is the function's value at a point
        is_rewriting = earlier.fits(new.head) and all(v in scope.defined_at for v in newcomers)
        is_promised = made_at < link.statement.sentence.proof_start <= link.at
        return is_promised or not (same_section and is_rewriting)
    reached = scope.reach(new.needs, link.at)
    has_new_data = any(scope.defined_at.get(v, made_at) > made_at for v in reached)
    if has_new_data or not (same_section or link.statement.cue is Cue.CONSEQUENCE):
        link.doubt = f"the note may be giving {as_text(new.head)} a new meaning"
        scope.add(new, NOWHERE, range(link.at + 1, sentence.section.stop))
    return False


def _record(definition: Definition, candidate: Candidate, link: Link, scope: Scope) -> None:
    sentence, variable = link.statement.sentence, definition.variable
    is_first = variable not in scope.defined_at
    scope.defined_at[variable] = link.at
    link.given, link.defines = f"defines {as_text(definition.head)}", candidate.own
    if len(candidate.body.meanings) > 1 or candidate.body.meanings[0].guessed:
        scope.ambiguous.add(variable)
    is_old = not any(link.introduces(name) for name in link.names if name.symbol == variable)
    is_a_partition = isinstance(definition.body, Blocks) and is_old and is_announced(link)
    is_a_value = definition.head.is_Symbol and not variables_in(definition.body)
    if is_a_value or is_a_partition:  # for the sake of one example
        scope.add(definition, sentence.rest_of_section, onwards(link.at))
        return
    scope.add(definition, onwards(link.at))
    if is_first:  # it may follow its use
        start = 0 if is_announced(link) else sentence.paragraph.start
        scope.add(definition, range(start, link.at), range(link.at), Rank.HOISTED)
