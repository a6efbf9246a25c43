"""Factors that act on what follows them: moments, functions, derivatives, sums."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

import sympy

from proofs.claims import terms
from proofs.claims.terms import (
    HALF,
    MINUS_ONE,
    Cov,
    E,
    Term,
    Var,
    divide,
    multiply,
    power,
    subtract,
)
from proofs.context.laws import read_quantile
from proofs.context.names import Name, Written, written
from proofs.context.reach import read_sum
from proofs.context.survey import MOMENT_WORDS
from proofs.syntax.spellings import FUNCTION_WORDS
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

FUNCTIONS = {
    "log": sympy.log,
    "ln": sympy.log,
    "exp": sympy.exp,
    "sin": sympy.sin,
    "cos": sympy.cos,
    "tan": sympy.tan,
}
FUNCTION_LETTERS = frozenset("fghpqFGHILMBΦϕφψΓℓ")
STANDARD_ERRORS = ("se", "SE")
DEVIATIONS = ("sd", "SD")
ORDERS = {"<": sympy.Lt, "≤": sympy.Le, ">": sympy.Gt, "≥": sympy.Ge}


class Given(terms.Operator):
    """A moment, and what it is conditional on. The condition is dropped once it is known to be fixed."""


def apply_operator(
    factors: Sequence[Node], at: int, reader: "Translator", tail: Term | None
) -> tuple[Term, int] | None:
    """The term that starts here and where it ends, or None if the factor stands on its own."""
    node = factors[at]
    if node.kind == "big":
        return read_sum(factors, at, reader, tail)
    if node.kind == "frac":
        return _derivative(factors, at, reader)
    if quantile := read_quantile(factors, at, reader):
        return quantile
    head, exponent = _split_power(node)
    found = written(head)
    if found is None:
        return None
    word = found.name.letter
    if at + 1 == len(factors) or factors[at + 1].kind in ("times", "slash"):
        if word in (*FUNCTION_WORDS, "Var", "Cov") and not found.subscript:
            raise Unread(f"{word} has nothing to act on")
        return None
    group, outer = _split_power(factors[at + 1])
    bracketed = group.kind == "group" and group.text != "|"
    name, indices = reader.lexicon.split(found)
    is_own = name in reader.lexicon.functions or (
        word in "VD" and (not bracketed or name in reader.lexicon.survey.standalone)
    )
    if word in MOMENT_WORDS and not is_own and not (found.subscript and not bracketed):
        term, end = _moment(found, factors, at + 1, reader)
    elif word in FUNCTIONS:
        term, end = _function(found, factors, at + 1, reader)
    elif word in (*FUNCTION_WORDS, "Min", "Max", "argmin", "argmax") and word != "Pr":
        raise Unread(f"{word} is not read")
    elif bracketed and not indices and (call := _call(name, group, reader)) is not None:
        term, end = (power(call, reader.term(outer)) if outer else call), at + 2
    else:
        return None
    if exponent is not None and (exponent.bare.kind != "number"):
        raise Unread(f"an inverse or a label on {word} is not read")
    return (power(term, reader.term(exponent)) if exponent else term), end


def _split_power(node: Node) -> tuple[Node, Node | None]:
    return (
        (node.children[0], node.children[1])
        if node.kind == "sup" and not written(node)
        else (node, None)
    )


def _operand_end(factors: Sequence[Node], start: int) -> int:
    """An operator with no brackets acts on the factors up to the next operator."""
    for k in range(start + 1, len(factors)):
        found = written(_split_power(factors[k])[0])
        stops = found and found.name.letter in (*FUNCTIONS, "E", "Var", "Cov")
        if factors[k - 1].kind != "big" and (stops or factors[k].kind in ("times", "slash", "big")):
            return k
    return len(factors)


def _moment(
    operator: Written, factors: Sequence[Node], start: int, reader: "Translator"
) -> tuple[Term, int]:
    kind = MOMENT_WORDS[operator.name.letter]
    if operator.subscript or operator.name.mark:
        raise Unread(f"{kind} with a subscript or a label is not read")
    group, outer = _split_power(factors[start])
    if group.kind != "group" or group.text == "|":
        end = _operand_end(factors, start)
        return _apply(kind, operator.name, [reader.product(factors[start:end])], reader), end
    content, conditions, index = group.children[0], [], reader.index
    if content.kind == "given":
        content, condition = content.children
        conditions = [_condition(item, reader) for item in condition.items]
        entries = [term for term in conditions if term.is_Indexed and len(term.args) == 2]
        reader.index = entries[0].args[1] if len(entries) == 1 else index  # E(Y | X₀) is about Y₀
    arguments = [reader.term(item) for item in content.items]
    reader.index, end = index, start + 1
    if kind == "E" and len(arguments) == 1 and not conditions:
        if outer and reader.choose(
            group.start, "E(a)² as the square of a mean", "E(a)² as the mean of a square"
        ):
            arguments, outer = [power(arguments[0], reader.term(outer))], None
            if content.bare.kind != "sum":
                reader.meaning = replace(reader.meaning, strained=True)
        following = _split_power(factors[end])[0] if end < len(factors) and not outer else None
        if (
            following
            and following.text == "("
            and content.kind == "sum"
            and reader.choose(following.start, "", "E(a)(b) as the mean of the product")
        ):
            arguments, end = [multiply(arguments[0], reader.factor(factors[end]))], end + 1
    term = _apply(kind, operator.name, arguments, reader)
    term = Given(term, *conditions) if conditions else term
    return (power(term, reader.term(outer)) if outer else term), end


def _condition(node: Node, reader: "Translator") -> Term:
    found = written(node)
    is_regressor = (
        found and not found.subscript and found.name.letter.lower() in reader.lexicon.regressors
    )
    if node.kind == "dots" or (is_regressor and reader.mode.name != "GENERAL"):
        return terms.ONE
    if node.kind == "relation":  # X = x₀ picks the observation that has this value
        value = reader.term(node.children[-1])
        subject = reader.term(node.children[0])
        if node.text != "=" or terms.variable_of(value) != terms.variable_of(subject):
            raise Unread("conditioning on an event is not decided")
        return value
    return reader.term(node)


def _apply(kind: str, name: Name, arguments: list[Term], reader: "Translator") -> Term:
    if len(arguments) != (2 if kind in ("Cov", "Corr") else 1):
        raise Unread(f"{kind} has {len(arguments)} argument{'s' * (len(arguments) > 1)} here")
    if kind == "E":
        if name.accents not in ((), ("bold",)):
            raise Unread("an estimated mean is not read")
        return E(*arguments)
    first, second = arguments[0], arguments[-1]
    if kind == "Corr":
        parts = [
            _apply(k, name, a, reader)
            for k, a in (("Cov", arguments), ("Var", [first]), ("Var", [second]))
        ]
        return divide(parts[0], power(multiply(*parts[1:]), HALF))
    if reader.meaning.unindexed and all(reader.index in terms.subscripts_in(a) for a in arguments):
        ways = (
            "",
            *(f"Var and Cov as sample statistics, divided by {by}" for by in ("n − 1", "n")),
        )
        if choice := reader.choose("sample moments", *ways):
            return _sample_covariance(first, second, choice == 1, reader)
    moment = Var(first) if kind == "Var" else Cov(first, second)
    return _estimated(moment, reader) if name.accents == ("hat",) else moment


def _sample_covariance(first: Term, second: Term, unbiased: bool, reader: "Translator") -> Term:
    index, size = reader.index, reader.lexicon.size
    centred = [subtract(part, terms.average(part, index, size)) for part in (first, second)]
    total = terms.summation(multiply(*centred), index, terms.ONE, size)
    return divide(total, terms.add(size, MINUS_ONE) if unbiased else size)


def _estimated(moment: Term, reader: "Translator") -> Term:
    if reader.lexicon.variance_estimate is None:
        raise Unread("an estimated variance has no meaning without a setting")
    variance, estimate, _ = reader.lexicon.variance_estimate
    return multiply(estimate, divide(moment, variance))


def _function(
    found: Written, factors: Sequence[Node], start: int, reader: "Translator"
) -> tuple[Term, int]:
    if found.subscript:
        raise Unread("a logarithm with a base is not read")
    function = FUNCTIONS[found.name.letter]
    group, outer = _split_power(factors[start])
    if group.kind == "group" and group.text != "|":
        if outer and reader.choose(group.start, "f(a)² as the square of f(a)", "f(a)² as f(a²)"):
            return function(reader.factor(factors[start]), evaluate=False), start + 1
        term = function(reader.term(group.children[0]), evaluate=False)
        return (power(term, reader.term(outer)) if outer else term), start + 1
    end = _operand_end(factors, start)
    return function(reader.product(factors[start:end]), evaluate=False), end


def _call(name: Name, group: Node, reader: "Translator") -> Term | None:
    """A name and a bracket, if they are a function and its arguments and not a product."""
    content, lexicon = group.children[0], reader.lexicon
    if (
        name.letter in ("P", "Pr")
        and not name.label
        and any(i.kind == "relation" for i in content.items)
    ):
        return _probability(content, reader)
    if name.letter in (*STANDARD_ERRORS, *DEVIATIONS) and name not in lexicon.functions:
        variance = Var(reader.term(content))
        ways = ("se as the estimated standard deviation", "se as the true standard deviation")
        estimated = name.accents or (
            name.letter in STANDARD_ERRORS and reader.choose("se", *ways) == 0
        )
        return power(_estimated(variance, reader) if estimated else variance, HALF)
    has_commas = content.kind in ("list", "given")
    is_letter_for_it = name.letter in FUNCTION_LETTERS or len(name.letter) > 1 or name.letter == "P"
    is_number = name in lexicon.survey.standalone or name.stem in lexicon.scalars | lexicon.data
    plain_argument = content.kind != "sum"
    if not (
        name in lexicon.functions
        or has_commas
        or (is_letter_for_it and plain_argument)
        or (not is_number and (is_letter_for_it or plain_argument))
    ):
        return None
    if group.text == "{" and not has_commas:
        return None
    sides = content.children if content.kind == "given" else (content,)
    arguments = [reader.term(item) for side in sides for item in side.items]
    if content.kind == "given":  # p(a | b) and p(a, b) are different functions
        name = name._replace(mark=f"{name.mark}|{len(sides[0].items)}")
    return name.function(*arguments)


def _probability(event: Node, reader: "Translator") -> Term:
    orders = []
    for item in event.items:
        signs = item.text.split() if item.kind == "relation" else ["other"]
        if not set(signs) <= set(ORDERS):
            raise Unread("only the probability of inequalities is read")
        pairs = zip(signs, pairwise(map(reader.term, item.children)), strict=True)
        orders += [ORDERS[sign](left, right, evaluate=False) for sign, (left, right) in pairs]
    return terms.Probability(*orders)


def _derivative(factors: Sequence[Node], at: int, reader: "Translator") -> tuple[Term, int] | None:
    top, bottom = (part.bare.factors for part in factors[at].children)
    mark = _split_power(top[0])[0].text
    if mark not in ("∂", "d") or bottom[0].text != mark or len(bottom) < 2:
        return None
    order = _split_power(top[0])[1]
    variables: list[Term] = []
    for node in (factor for factor in bottom if factor.text != mark):
        base, exponent = _split_power(node)
        is_order = order is not None and exponent is not None and exponent.bare.text in ("2", "3")
        variable = reader.factor(base if is_order else node)
        if not (variable.is_Symbol or variable.is_Indexed):
            raise Unread("a derivative with respect to an expression is not read")
        variables += [variable] * (int(exponent.bare.text) if is_order and exponent else 1)
    if str(len(variables)) != (order.bare.text if order else "1"):
        raise Unread("the orders above and below a derivative differ")
    body = reader.product(top[1:] or factors[at + 1 :])
    for variable in variables:
        body = terms.derivative(body, variable)
    return body, at + 1 if top[1:] else len(factors)
