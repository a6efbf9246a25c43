"""How integrals, evaluation brackets and limits are written."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import sympy
from sympy import oo
from sympy.core.function import AppliedUndef

from proofs.claims.calculus import Between, Integral, Limit, domain
from proofs.claims.families import UNIFORM
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    ONE,
    TWO,
    ZERO,
    At,
    Term,
    binding,
    derivative,
    multiply,
    sort_key,
    subterms,
    summands_of,
    variables_in,
)
from proofs.context.densities import FAMILIES
from proofs.context.names import Name, written
from proofs.context.ranges import limit_of, named_set
from proofs.context.survey import INTEGRAL_SIGNS, is_differential
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator


def read_integral(factors: Sequence[Node], at: int, reader: Translator) -> tuple[Term, int]:
    sign = factors[at]
    inside = _with_differentials_last(factors[at + 1 :])
    if (start := _own_differential(inside, INTEGRAL_SIGNS[sign.text])) is None:
        raise Unread("an integral has no dx")
    end = start
    while is_differential(inside, end):
        end += 2
    if any(limit.kind != "empty" for limit in sign.children) and sign.text == "int":
        end = start + 2
    letters, scales = zip(*(_variable(n, reader) for n in inside[start + 1 : end : 2]), strict=True)
    outer, reader.summed = reader.summed, (*reader.summed, *letters)
    body = multiply(reader.product(inside[:start]) if start else ONE, *scales)
    reader.summed = outer
    for letter in letters:
        support = _of_a_density(inside[:start], letter, reader)
        if len(letters) > 1 and any(limit.kind != "empty" for limit in sign.children):
            raise Unread("the range of a multiple integral is not read")
        body = binding(Integral, body, letter, *_range(sign, body, letter, support, reader))
    return body, len(factors) - len(inside[end:])


def _with_differentials_last(factors: Sequence[Node]) -> Sequence[Node]:
    """∫ dx/x is ∫ (1/x) dx, and so is ∫ dx (1/x)."""
    for k, node in enumerate(factors):
        top = node.children[0].bare.factors if node.kind == "frac" else ()
        if is_differential(top, len(top) - 2) and node.children[1].bare.factors[0].text != "d":
            rest = top[:-2] or (top[0]._replace(kind="number", text="1"),)
            above = node._replace(kind="product", children=rest)
            fraction = node._replace(children=(above, node.children[1]))
            return (*factors[:k], fraction, *top[-2:], *factors[k + 1 :])
    if is_differential(factors, 0) and factors[2:] and not is_differential(factors, 2):
        letter = factors[1].text
        is_used = any(node.text == letter for factor in factors[2:] for node in factor.walk())
        if is_used and not any(node.kind == "big" for node in factors):
            return (*factors[2:], *factors[:2])
    return factors


def _own_differential(factors: Sequence[Node], count: int) -> int | None:
    """Where the differentials of a sign start, after those of the signs inside it."""
    inner, at = 0, 0
    while at < len(factors):
        if is_differential(factors, at):
            if not inner:
                return at if count == 1 or is_differential(factors, at + 2) else None
            inner, at = inner - 1, at + 1
        elif factors[at].kind == "big":
            inner += INTEGRAL_SIGNS.get(factors[at].text, 0)
        at += 1
    return None


def lacks_a_differential(factors: Sequence[Node]) -> bool:
    signs = (k for k, node in enumerate(factors) if node.kind == "big")
    return any(
        _own_differential(_with_differentials_last(factors[k + 1 :]), count) is None
        for k in signs
        if (count := INTEGRAL_SIGNS.get(factors[k].text))
    )


def _variable(node: Node, reader: Translator) -> tuple[Term, Term]:
    """The letter after a d, and the factor that d(2t + 1) puts before dt."""
    term = letter_of(node, reader) if written(node) else reader.factor(node)
    if term.is_Symbol:
        return term, ONE
    known = {name.symbol for name in reader.lexicon.survey.integrated}
    letters = variables_in(term) & known or variables_in(term)
    if len(letters) != 1 or not node.is_bracket:
        raise Unread("the variable of an integral is not a plain letter")
    return min(letters), derivative(term, min(letters))


def letter_of(node: Node, reader: Translator) -> Term:
    outer = reader.summed
    reader.summed = (*outer, *(name.symbol for name in reader.lexicon.survey.named(node)))
    term = reader.factor(node)
    reader.summed = outer
    if not term.is_Symbol:
        raise Unread("the variable of an integral or a limit is not a plain letter")
    return term


def _range(
    sign: Node, body: Term, letter: Term, support: tuple[Term, Term] | None, reader: Translator
) -> tuple[Term, Term]:
    lower, upper = (limit.bare for limit in sign.children)
    if "empty" not in (lower.kind, upper.kind):
        return _clipped(limit_of(lower, reader), limit_of(upper, reader), support)
    if upper.kind != "empty":
        raise Unread("the range of an integral is not read")
    if lower.text == "∈":
        lower = lower.children[1].bare
    if lower.text == "R" and lower.kind == "letter":
        return _clipped(-oo, oo, support)
    if lower.bare.text == "[" and len(ends := lower.bare.children[0].items) == 2:
        return limit_of(ends[0], reader), limit_of(ends[1], reader)
    if lower.kind != "empty" and lower.text != as_text(letter):
        return (named_set(lower, reader),) * 2
    if usual := support or _support(body, letter):
        way = f"the integral as from {as_text(usual[0])} to {as_text(usual[1])}"
        if reader.choose(("range", letter), "", way):
            return usual
    return (domain(f"all {letter.name}"),) * 2


def _of_a_density(
    factors: Sequence[Node], letter: Term, reader: Translator
) -> tuple[Term, Term] | None:
    """The support of a factor such as Gam(x; a, b), outside which its formula does not hold."""
    for name, group in pairwise(factors):
        found = written(name)
        if found and found.name.letter in FAMILIES and group.is_bracket:
            content, (family, *_) = group.children[0], FAMILIES[found.name.letter]
            sides = content.children if content.kind == "given" else (content,)
            point, *rest = (item for side in sides for item in side.items)
            if point.text == as_text(letter) and len(rest) == family.arity:
                is_placed = family is UNIFORM  # no other support moves with the parameters
                low, high = family.support(*(reader.term(n) if is_placed else ONE for n in rest))
                return -oo if low is None else low, oo if high is None else high
    return None


def _clipped(low: Term, high: Term, support: tuple[Term, Term] | None) -> tuple[Term, Term]:
    if support is None:
        return low, high
    return support[0] if low is -oo else low, support[1] if high is oo else high


def _support(body: Term, letter: Term) -> tuple[Term, Term] | None:
    """Where a density of this shape lives: an integral with no limits may be over all of that."""
    inside = [term for term in subterms(body) if letter in variables_in(term)]
    if any(isinstance(term, AppliedUndef) for term in inside):
        return None
    bases = [t.base for t in inside if t.is_Pow and variables_in(t.exp) - {letter}]
    if letter in bases and any(ONE in summands_of(b) and letter in variables_in(b) for b in bases):
        return ZERO, ONE
    exponents = [term.args[0] for term in inside if isinstance(term, sympy.exp)]
    if exponents and letter in bases:
        return ZERO, oo
    squares = (t.base for e in exponents for t in subterms(e) if t.is_Pow and t.exp == TWO)
    return (-oo, oo) if any(letter in variables_in(base) for base in squares) else None


def read_evaluation(
    factors: Sequence[Node], at: int, reader: Translator
) -> tuple[Term, int] | None:
    """[F]ₐᵇ, and F|ₐᵇ or F|ₓ₌ₐ, where the bar covers the factors before it."""
    bar = next((k for k in range(at + 1, len(factors)) if factors[k].kind == "bar"), None)
    if bar is not None:
        below, above = factors[bar].children
        return _evaluated(reader.product(factors[at:bar]), below, above, reader), bar + 1
    node, upper = factors[at].children if factors[at].kind == "sup" else (factors[at], None)
    if node.kind != "sub" or not (node.children[0].is_bracket and node.children[0].text in "(["):
        return None
    bracket, lower = node.children
    is_entry = lower.bare.kind != "relation" and not (upper and reader.lexicon.survey.integrated)
    if is_entry or (upper and upper.bare.text in ("T", "⊤") and lower.bare.kind != "number"):
        return None
    return _evaluated(reader.factor(bracket), lower, upper, reader), at + 1


def _evaluated(body: Term, lower: Node, upper: Node | None, reader: Translator) -> Term:
    lower, low = lower.bare, limit_of(lower.bare, reader)
    high = None if upper is None or upper.kind == "empty" else limit_of(upper.bare, reader)
    if lower.text == "=":
        letter = letter_of(lower.children[0], reader)
    elif high is None:
        raise Unread("an evaluation bar does not name its variable")
    else:
        letter = _evaluated_letter(body, variables_in(low) | variables_in(high), lower, reader)
    if high is None:
        return binding(At, body, letter, low, low)
    return binding(Between, body, letter, low, high)


def _evaluated_letter(
    body: Term, in_limits: frozenset[Term], lower: Node, reader: Translator
) -> Term:
    integrated = reader.lexicon.survey.integrated or {Name("x")}
    found = variables_in(body) & {name.symbol for name in integrated}
    letters = sorted(found - in_limits or found, key=sort_key)
    if not letters:
        raise Unread("an evaluation bracket does not name its variable")
    ways = [f"the bracket as evaluated in {as_text(letter)}" for letter in letters]
    return letters[reader.choose(lower.start, *ways) if letters[1:] else 0]


def read_limit(factors: Sequence[Node], at: int, reader: Translator) -> tuple[Term, int]:
    lower = factors[at].children[0].bare
    if lower.text != "→":
        raise Unread("a limit does not say what tends to what")
    name, target = lower.children
    if (found := written(name)) is None or found.subscript:
        raise Unread("the variable of a limit is not a plain letter")
    side = target.children[1].bare.text if target.kind == "sup" else ""
    point = limit_of(target.children[0] if side in ("+", "-") else target, reader)
    later = (k for k in range(at + 2, len(factors)) if factors[k].text == "lim")
    end = next((k for k in later if factors[k].children[0].bare.text == "→"), len(factors))
    body = reader.product(factors[at + 1 : end - (factors[end - 1].kind in ("times", "slash"))])
    end -= factors[end - 1].kind in ("times", "slash")
    if found.name.symbol not in variables_in(body):
        raise Unread("the note does not say how the quantity under a limit depends on its variable")
    direction = {"+": ONE, "-": -ONE}.get(side, ZERO)
    return binding(Limit, body, found.name.symbol, point, direction), end
