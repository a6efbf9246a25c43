"""Factors that act on what follows them: moments, probabilities and functions."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from proofs.claims import terms
from proofs.claims.terms import HALF, MINUS_ONE, Cov, E, Term, Var, divide, multiply, power
from proofs.context.calculus import read_calculus
from proofs.context.calls import PROBABILITIES, read_call, read_inverse, read_mean
from proofs.context.functions import FUNCTIONS, encloses, operand_end, raised, read_function
from proofs.context.matrices.notation import read_matrix
from proofs.context.names import Name, Written, parse_name, written
from proofs.context.survey import MOMENT_WORDS, without_power
from proofs.syntax.spellings import FUNCTION_WORDS
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

STANDARD_ERRORS, DEVIATIONS = ("se", "SE"), ("sd", "SD")
OPERATOR_WORDS = frozenset(
    {*MOMENT_WORDS, *FUNCTIONS, *STANDARD_ERRORS, *DEVIATIONS, *PROBABILITIES}
)
_NOT_READ = frozenset({*FUNCTION_WORDS, "Min", "Max", "argmin", "argmax"}) - OPERATOR_WORDS
_READERS = (
    read_matrix,
    read_calculus,
    read_function,
)  # each knows its own notation, and passes on the rest
_WAYS_TO_SQUARE = ("E(a)² as the square of a mean", "E(a)² as the mean of a square")
_WAYS_TO_MULTIPLY = ("", "E(a)(b) as the mean of the product")


class Given(terms.Operator):
    """A moment, and what it is conditional on. The condition goes once it is known to be fixed."""

    keeps_shape = True
    text = latex = "{0}"


def apply_operator(
    factors: Sequence[Node], at: int, reader: Translator, tail: Term | None
) -> tuple[Term, int] | None:
    """The term that starts here and where it ends, or None if the factor stands on its own."""
    for read in _READERS:
        if known := read(factors, at, reader, tail):
            return known
    node = factors[at]
    head, exponent = without_power(node)
    if (found := written(head)) is None:
        return None
    word = found.name.letter
    is_last = at + 1 == len(factors) or factors[at + 1].kind in ("times", "slash")
    if word in _NOT_READ or (is_last and len(word) > 1 and word in MOMENT_WORDS):
        raise Unread(f"{word} is not read here")
    spread = None if is_last else _spread(found, exponent, factors[at + 1], reader)
    if spread is not None:
        return spread, at + 2
    if exponent and not is_last:
        group, outer = without_power(factors[at + 1])
        name, indices = reader.lexicon.split(found)
        if not indices and (inverse := read_inverse(name, exponent, group, reader)) is not None:
            return raised(inverse, outer, reader), at + 2
    applied = None if is_last else _applied(found, factors, at + 1, reader)
    if applied is None or exponent is None:
        return applied
    if exponent.bare.kind != "number":
        raise Unread(f"an inverse or a label on {word} is not read")
    return power(applied[0], reader.term(exponent)), applied[1]


def _spread(found: Written, exponent: Node | None, group: Node, reader: Translator) -> Term | None:
    """σ²(β̂) and s{b₁} may be a variance and a standard error, as well as products."""
    name, subject = found.name, written(group.children[0]) if group.is_bracket else None
    is_squared = exponent is not None and exponent.bare.text == "2"
    if name.letter not in ("σ", "s", "S") or found.subscript or (exponent and not is_squared):
        return None
    if subject is None or name in reader.lexicon.functions:
        return None
    if not reader.choose(group.start, "", f"{name.letter}(a) as the spread of a"):
        return None
    variance = Var(reader.term(group.children[0]))
    variance = variance if name == Name("σ") else _estimated(variance, reader)
    return variance if is_squared else power(variance, HALF)


def _applied(
    found: Written, factors: Sequence[Node], start: int, reader: Translator
) -> tuple[Term, int] | None:
    lexicon, word = reader.lexicon, found.name.letter
    name, indices = lexicon.split(found)
    group, outer = without_power(factors[start])
    is_letter = word in ("V", "D") and not _is_variance(name, group, reader)
    is_entry = found.subscript and not encloses(group)
    if word in MOMENT_WORDS and not (is_letter or is_entry or name in lexicon.functions):
        return _moment(found, factors, start, reader)
    if not encloses(group):
        return None
    is_deviation = word in (*STANDARD_ERRORS, *DEVIATIONS) and not indices
    call = (
        _deviation(name, group, reader) if is_deviation else read_call(name, indices, group, reader)
    )
    return None if call is None else (raised(call, outer, reader), start + 1)


def _is_variance(name: Name, following: Node, reader: Translator) -> bool:
    """V and D are variances before a bracket, unless the note has another use for the letter."""
    survey = reader.lexicon.survey
    takes_means = Name("E") in survey.first_seen and name not in reader.lexicon.matrices.names
    return encloses(following) and (name not in survey.standalone or takes_means)


def _moment(
    operator: Written, factors: Sequence[Node], start: int, reader: Translator
) -> tuple[Term, int]:
    kind = MOMENT_WORDS[operator.name.letter]
    group, outer = without_power(factors[start])
    if operator.name == Name("E") and operator.subscript and encloses(group):
        mean = read_mean(group.children[0], operator.subscript, reader)
        return raised(mean, outer, reader), start + 1
    if operator.subscript or operator.name.mark:
        raise Unread(f"{kind} with a subscript or a label is not read")
    if not encloses(group):
        end = operand_end(factors, start)
        return _moment_of(kind, operator.name, [reader.product(factors[start:end])], reader), end
    content = group.children[0]
    if content.kind == "given":
        return raised(_conditional(kind, operator.name, content, reader), outer, reader), start + 1
    arguments, end = [reader.term(item) for item in content.items], start + 1
    following = without_power(factors[end])[0] if end < len(factors) else None
    is_one_of_two = content.kind == "sum" and following is not None and following.text == "("
    is_one_of_two = is_one_of_two and not _encloses_its_products(reader.tree)
    if kind == "E" and outer and reader.choose(group.start, *_WAYS_TO_SQUARE):
        arguments[0], outer = raised(arguments[0], outer, reader), None
        reader.note(strained=content.bare.kind != "sum")
    elif (
        kind == "E" and not outer and is_one_of_two and reader.choose(group.end, *_WAYS_TO_MULTIPLY)
    ):
        arguments[0], end = multiply(arguments[0], reader.factor(factors[end])), end + 1
    return raised(_moment_of(kind, operator.name, arguments, reader), outer, reader), end


def _encloses_its_products(row: Node) -> bool:
    """Who writes E[(a)(b)] does not mean the same by E(a)(b) beside it."""
    pairs = (pair for node in row.walk() for pair in pairwise(node.factors))
    contents = (b.children[0] for a, b in pairs if MOMENT_WORDS.get(a.text) == "E" and b.is_bracket)
    return any(sum(factor.is_bracket for factor in one.factors) > 1 for one in contents)


def _conditional(kind: str, name: Name, content: Node, reader: Translator) -> Term:
    subject, condition = content.children
    conditions = [_condition(item, reader) for item in condition.items]
    entries = [term for term in conditions if term.is_Indexed and len(term.args) == 2]
    outer = reader.index
    reader.index = entries[0].args[1] if len(entries) == 1 else outer  # E(Y | X₀) is about Y₀
    moment = _moment_of(kind, name, [reader.term(item) for item in subject.items], reader)
    reader.index = outer
    return Given(moment, *conditions)


def _condition(node: Node, reader: Translator) -> Term:
    """What is conditioned on. The whole design counts as a constant."""
    found = written(node)
    is_design = (
        found and not found.subscript and found.name.letter.lower() in reader.lexicon.regressors
    )
    if node.kind == "dots" or (is_design and not reader.is_general):
        return terms.ONE
    if node.kind != "relation":
        return reader.term(node)
    subject, value = node.children[0], reader.term(node.children[-1])
    letter = written(subject)
    is_own_value = (
        letter and value.is_Indexed and value.base.name.lower() == letter.name.latex.lower()
    )
    if node.text != "=" or not is_own_value:
        raise Unread("conditioning on an event is not decided")
    if (
        value.base.name.lower() in reader.lexicon.regressors
        and parse_name(value.base.name) not in reader.lexicon.data
    ):
        return terms.ONE  # the regressor, in its other case
    return value  # x = x₀ picks the observation that has this value


def _moment_of(kind: str, name: Name, arguments: list[Term], reader: Translator) -> Term:
    if len(arguments) != (2 if kind in ("Cov", "Corr") else 1):
        raise Unread(f"{kind} has {len(arguments)} argument{'s' * (len(arguments) > 1)} here")
    first, second, is_estimate = arguments[0], arguments[-1], "hat" in name.accents
    if kind == "E":
        return _fitted(first, reader) if is_estimate else E(first)
    if kind == "Corr":
        spreads = multiply(*(_moment_of("Var", name, [part], reader) for part in arguments))
        return divide(_moment_of("Cov", name, arguments, reader), power(spreads, HALF))
    if reader.meaning.unindexed and all(reader.index in terms.subscripts_in(a) for a in arguments):
        ways = (f"Var and Cov as sample statistics, divided by {by}" for by in ("n − 1", "n"))
        if choice := reader.choose("sample moments", "", *ways):
            return _sample_covariance(first, second, choice == 1, reader)
    moment = Var(first) if kind == "Var" else Cov(first, second)
    return _estimated(moment, reader) if is_estimate else moment


def _fitted(outcome: Term, reader: Translator) -> Term:
    """Ê(Y | xᵢ) is the fitted value."""
    name = parse_name(outcome.base.name) if outcome.is_Indexed else None
    if name is None or name not in reader.lexicon.data or reader.lexicon.variance_estimate is None:
        raise Unread("an estimated mean is not read")
    return terms.entry(name._replace(accents=("hat",)).family, *outcome.indices)


def _sample_covariance(first: Term, second: Term, unbiased: bool, reader: Translator) -> Term:
    index, size = reader.index, reader.lexicon.size
    centred = [terms.subtract(part, terms.average(part, index, size)) for part in (first, second)]
    total = terms.summation(multiply(*centred), index, terms.ONE, size)
    return divide(total, terms.add(size, MINUS_ONE) if unbiased else size)


def _estimated(moment: Term, reader: Translator) -> Term:
    if reader.lexicon.variance_estimate is None:
        raise Unread("an estimated variance has no meaning without a setting")
    variance, estimate, _ = reader.lexicon.variance_estimate
    return multiply(estimate, divide(moment, variance))


def _deviation(name: Name, group: Node, reader: Translator) -> Term:
    variance = Var(reader.term(group.children[0]))
    ways = ("se as the estimated standard deviation", "se as the true standard deviation")
    is_estimate = name.accents or (
        name.letter in STANDARD_ERRORS and reader.choose("se", *ways) == 0
    )
    return power(_estimated(variance, reader) if is_estimate else variance, HALF)
