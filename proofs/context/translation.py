"""Syntax tree → SymPy terms: one for each ordinary way to read it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Any

import sympy

from proofs.claims import terms
from proofs.claims.terms import HALF, MINUS_ONE, Rounded, Term, add, divide, multiply, power
from proofs.context.calls import read_mean
from proofs.context.laws import law_of
from proofs.context.lexicon import Lexicon
from proofs.context.matrices.marks import sign_of, transposed
from proofs.context.matrices.notation import matrix_factor
from proofs.context.matrices.typing import typed_row
from proofs.context.names import Name, Written, written
from proofs.context.operators import apply_operator
from proofs.context.reach import sum_reaching
from proofs.context.symbols import meaning_of, read_name
from proofs.syntax.tree import Node, Unread

BOTH_SIGNS = "±"  # the choice between the upper and the lower signs
MOST_READINGS = 64
LONGEST_NUMBER = 1000  # digits
_NOT_READ = {
    "dots": "an ellipsis is not read",
    "list": "a list or a tuple stands where one value should",
    "given": "a condition stands outside E, Var, Cov or P",
    "relation": "a relation stands inside an expression",
    "binom": "a binomial coefficient is not read",
    "sub": "a subscript on a number or a bracket is not read",
    "accent": "an accent covers more than one symbol",
    "∞": "infinity is not read",
}


class Mode(Enum):
    MODEL = auto()  # unindexed x is the regressor
    GENERAL = auto()  # a rule about any random variables, whatever their letters
    LAW = auto()  # the right side of ~


@dataclass(frozen=True)
class Meaning:
    term: Term
    choices: tuple[tuple[Hashable, int], ...] = ()  # those that the other side must share
    notes: tuple[str, ...] = ()  # how it was read, where there was a choice
    lenient: str = ""  # what the author left out, if this reading supplies something
    unindexed: bool = False
    strained: bool = False  # E(X)² as E(X²): possible, but not beside a written E(X²)
    guessed: tuple[str, ...] = ()  # names whose customary meaning is no more than likely


def meanings(tree: Node, lexicon: Lexicon, mode: Mode) -> list[Meaning]:
    """Every reading, the usual one first. Raises Unread if the usual one fails."""
    found: list[Meaning] = []
    plans: list[dict[Hashable, int]] = [{}]
    for plan in plans:  # it grows, as each reading meets choices that no plan has made
        reader = Translator(tree, lexicon, mode, plan)
        try:
            term = law_of(tree, reader) if mode is Mode.LAW else reader.term(tree)
            term = typed_row(term, lexicon.matrices)
        except Unread:
            if not plan:
                raise
            continue
        shared = tuple(
            (key, plan.get(key, 0)) for key in reader.options if not isinstance(key, int)
        )
        found.append(replace(reader.meaning, term=term, choices=shared))
        made = dict(plan)
        for key, count in reader.options.items():
            if key not in plan:
                plans += [made | {key: option} for option in range(1, count)]
                made[key] = 0
        if len(plans) > MOST_READINGS:
            raise Unread("it can be read in too many ways")
    return found


class Translator:
    """Makes one reading. Operators, sums, names and laws have modules of their own."""

    def __init__(self, tree: Node, lexicon: Lexicon, mode: Mode, plan: dict[Hashable, int]) -> None:
        self.tree = tree  # the whole row
        self.lexicon = lexicon
        self.is_general = mode is Mode.GENERAL
        self.options: dict[Hashable, int] = {}
        self.meaning = Meaning(None)
        self.index = lexicon.index  # that of unindexed data
        self.summed: tuple[Term, ...] = ()  # the indices of the sums round the present node
        self._plan = plan

    def choose(self, key: Hashable, *notes: str) -> int:
        """Pick one of several readings. A number as key marks one place; any other, all places."""
        self.options[key] = len(notes)
        choice = self._plan.get(key, 0)
        if notes[choice] and notes[choice] not in self.meaning.notes:
            self.note(notes=(*self.meaning.notes, notes[choice]))
        return choice

    def note(self, **about_the_reading: Any) -> None:
        self.meaning = replace(self.meaning, **about_the_reading)

    def term(self, node: Node) -> Term:
        return self._sum(node.children) if node.kind == "sum" else self.product(node.factors)

    def _sum(self, signed: Sequence[Node]) -> Term:
        parts, at = [], 0
        while at < len(signed):
            (operand,), is_minus = signed[at].children, signed[at].text == "-"
            if signed[at].text in ("±", "∓"):
                is_minus = self.choose(BOTH_SIGNS, "", "") == (signed[at].text == "±")
            if is_minus:
                _refuse_hidden_brackets(operand)
            term, taken = sum_reaching(operand.factors, signed[at + 1 :], self, is_minus)
            parts.append(terms.negate(term) if is_minus else term)
            at += 1 + taken
        return add(*parts)

    def product(self, factors: Sequence[Node], tail: Term | None = None) -> Term:
        """The product of some factors. `tail` is added under the last sum sign among them."""
        parts, at = [], 0
        while at < len(factors):
            node = factors[at]
            if node.kind == "times":
                at += 1
            elif node.kind == "slash":
                divisor, at = self._divisor(factors, at + 1)
                parts.append(power(divisor, MINUS_ONE))
            else:
                if len(factors) > 1:
                    _refuse_hidden_brackets(node)
                part, at = self._unit(factors, at, tail)
                parts.append(part)
        if not parts:
            raise Unread("an operator has nothing to act on")
        return parts[0] if len(parts) == 1 else multiply(*parts)

    def _divisor(self, factors: Sequence[Node], start: int) -> tuple[Term, int]:
        if start == len(factors):
            raise Unread("nothing follows a division sign")
        first, at = self._unit(factors, start)
        signs = (k for k in range(at, len(factors)) if factors[k].kind in ("times", "slash"))
        end = next(signs, len(factors))
        if at == end:
            return first, at
        ways = {"a/bc as a/(bc)": True, "a/bc as (a/b)c": False}
        is_fraction = factors[start].kind == "number" == factors[start - 2].kind  # 1/2 x
        is_closed = factors[start].is_bracket and not factors[at].is_bracket  # e′e/(n − p) c
        order = list(reversed(ways) if is_fraction or is_closed else ways)
        covers_all = ways[order[self.choose(factors[start].start, *order)]]
        return (self.product(factors[start:end]), end) if covers_all else (first, at)

    def _unit(self, factors: Sequence[Node], at: int, tail: Term | None = None) -> tuple[Term, int]:
        """One factor, with whatever it acts on. Also says where the next one starts."""
        return apply_operator(factors, at, self, tail) or (self.factor(factors[at]), at + 1)

    def factor(self, node: Node) -> Term:
        if (matrix := matrix_factor(node, self)) is not None:
            return matrix
        if found := written(node):
            return read_name(found, self)
        if transposed(node) and sign_of(node) in ("′", "⊤"):
            raise Unread("a transpose or a prime stands on what is not known to be a matrix")
        inside = node.children
        match node.kind, node.text:
            case "number", digits:
                return _number(digits)
            case "group", "|":
                return sympy.Abs(self.term(inside[0]), evaluate=False)
            case "group", "⟨":
                return terms.E(self.term(inside[0]))
            case "sub", _ if inside[0].text == "⟨":
                return read_mean(inside[0].children[0], inside[1], self)
            case "group", _:
                return self.term(inside[0])
            case "frac", "frac":
                return divide(*map(self.term, inside))
            case "root", _:
                degree = power(self.term(inside[1]), MINUS_ONE) if inside[1:] else HALF
                return power(self.term(inside[0]), degree)
            case "sup", _:
                return self._power(*inside)
            case "postfix", "%":
                return multiply(self.factor(inside[0]), sympy.Rational(1, 100))
            case "postfix", "!":
                return sympy.factorial(self.factor(inside[0]), evaluate=False)
            case "accent", "bar":
                return terms.average(self._entries(inside[0]), self.index, self.lexicon.size)
            case "accent", "hat" if inside[0].bare.kind == "sup":  # \widehat{\sigma^2} is σ̂²
                base, exponent = inside[0].bare.children
                return self._power(node._replace(children=(base,)), exponent)
        unknown = f"{node.text or node.kind} is not read here"
        raise Unread(_NOT_READ.get(node.text) or _NOT_READ.get(node.kind, unknown))

    def _entries(self, node: Node) -> Term:
        """Under a long bar, a family's letter stands for its entries."""
        families = (name for name, arity in self.lexicon.survey.families.items() if arity == 1)
        entries = {name.symbol: terms.entry(name.family, self.index) for name in families}
        body = terms.substitute(self.term(node), entries)
        if self.index not in terms.subscripts_in(body):
            raise Unread("a bar covers something that is not data")
        return body

    def _power(self, base: Node, script: Node) -> Term:
        _refuse_hidden_brackets(base)
        exponent, found = self.term(script), written(base)
        if found == Written(Name("e")) and not exponent.is_Rational:
            return sympy.exp(exponent, evaluate=False)
        if found and exponent.is_Integer and exponent.p % 2 == 0:
            name, indices = self.lexicon.split(found)
            if not indices and self.lexicon.is_square(name):
                square = meaning_of(name.squared, [], self)
                return square if exponent.p == 2 else power(square, exponent // 2)
        value = self.factor(base)
        if found and value.is_Pow and value.exp == HALF and exponent == 2:  # σ_X² is a variance
            return value.base
        return power(value, exponent)


def _number(digits: str) -> Term:
    if len(digits) > LONGEST_NUMBER:
        raise Unread(f"a number of more than {LONGEST_NUMBER} digits is past the limit")
    if "." not in digits:
        return terms.whole(int(digits))
    half_unit = sympy.Rational(1, 2 * 10 ** len(digits.partition(".")[2]))
    return Rounded(sympy.Rational(*Fraction(digits).as_integer_ratio()), half_unit)


def _refuse_hidden_brackets(node: Node) -> None:
    if node is not node.bare and node.bare.kind == "sum" and len(node.bare.children) > 1:
        raise Unread("braces group a sum, but print no brackets round it")
