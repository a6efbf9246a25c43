"""Syntax tree → SymPy terms: one for each ordinary way to read it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

import sympy

from proofs.claims import terms
from proofs.claims.printing import as_text
from proofs.claims.terms import HALF, MINUS_ONE, Rounded, Term, add, divide, multiply, power
from proofs.context.laws import law_of
from proofs.context.lexicon import Lexicon
from proofs.context.names import SQUARED, Name, Written, written
from proofs.context.operators import apply_operator
from proofs.context.reach import sum_reaching
from proofs.syntax.tree import Node, Unread

MOST_READINGS = 16
LONGEST_NUMBER = 1000  # digits
MATRIX_MESSAGE = "may be a matrix or a vector, and matrix algebra is not decided"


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
    for plan in plans:
        translator = Translator(lexicon, mode, plan)
        try:
            term = law_of(tree, translator) if mode is Mode.LAW else translator.term(tree)
        except Unread:
            if not plan:
                raise
            continue
        shared = tuple(
            (key, plan.get(key, 0)) for key in translator.options if not isinstance(key, int)
        )
        found.append(replace(translator.meaning, term=term, choices=shared))
        fixed = dict(plan)
        for key, count in translator.options.items():
            if key not in plan:
                plans += [fixed | {key: option} for option in range(1, count)]
                fixed[key] = 0
        if len(plans) > MOST_READINGS * 4:
            raise Unread("it can be read in too many ways")
    return found


class Translator:
    def __init__(self, lexicon: Lexicon, mode: Mode, plan: dict[Hashable, int]) -> None:
        self.lexicon = lexicon
        self.mode = mode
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
            self.meaning = replace(self.meaning, notes=(*self.meaning.notes, notes[choice]))
        return choice

    def term(self, node: Node) -> Term:
        if node.kind == "sum":
            return self._sum(node.children)
        return self.product(node.factors)

    def _sum(self, signed: Sequence[Node]) -> Term:
        parts, at = [], 0
        while at < len(signed):
            sign = signed[at]
            term, taken = sum_reaching(sign.children[0].factors, signed[at + 1 :], self)
            if sign.text == "-":
                _refuse_hidden_brackets(sign.children[0])
            parts.append(terms.negate(term) if sign.text == "-" else term)
            at += 1 + taken
        return add(*parts)

    def product(self, factors: Sequence[Node], tail: Term | None = None) -> Term:
        """The product of some factors. `tail` is added under the last bare sum among them."""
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
                part, at = self.unit(factors, at, tail)
                parts.append(part)
        if not parts:
            raise Unread("an operator has nothing to act on")
        return multiply(*parts)

    def _divisor(self, factors: Sequence[Node], start: int) -> tuple[Term, int]:
        first, at = self.unit(factors, start)
        end = next(
            (k for k in range(at, len(factors)) if factors[k].kind in ("times", "slash")),
            len(factors),
        )
        if at < end:
            ways = ["a/bc as a/(bc)", "a/bc as (a/b)c"]
            fraction_first = factors[start].kind == "number" and factors[start - 2].kind == "number"
            if (
                self.choose(factors[start].start, *ways[:: -1 if fraction_first else 1])
                == fraction_first
            ):
                return self.product(factors[start:end]), end
        return first, at

    def unit(self, factors: Sequence[Node], at: int, tail: Term | None = None) -> tuple[Term, int]:
        """One factor, with whatever it acts on. Also says where the next one starts."""
        return apply_operator(factors, at, self, tail) or (self.factor(factors[at]), at + 1)

    def factor(self, node: Node) -> Term:
        if found := written(node):
            return self.name(found)
        inside = node.children
        match node.kind, node.text:
            case "number", digits:
                return _number(digits)
            case "group", "|":
                return sympy.Abs(self.term(inside[0]), evaluate=False)
            case "group", "⟨":
                return terms.E(self.term(inside[0]))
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
                return terms.average(
                    self._with_every_index(inside[0]), self.index, self.lexicon.size
                )
            case "accent", "hat" if (square := self._hatted_square(inside[0].bare)) is not None:
                return square
        raise Unread(
            _NOT_READ.get(node.text)
            or _NOT_READ.get(node.kind, f"{node.text or node.kind} is not read here")
        )

    def _hatted_square(self, node: Node) -> Term | None:
        r"""`\widehat{\sigma^2}` is σ̂²."""
        if node.kind != "sup" or not written(node.children[0]):
            return None
        base, exponent = node.children
        return self._power(Node("accent", "hat", (base,), base.start, base.end), exponent)

    def _with_every_index(self, node: Node) -> Term:
        """Under a long bar, a family's letter stands for its entries."""
        body = self.term(node)
        letters = {
            name.symbol: name.family
            for name, count in self.lexicon.survey.families.items()
            if count == 1
        }
        body = terms.substitute(body, {s: terms.entry(f, self.index) for s, f in letters.items()})
        if self.index not in terms.subscripts_in(body):
            raise Unread("a bar covers something that is not data")
        return body

    def _power(self, base: Node, script: Node) -> Term:
        if script.bare.text in ("⊤", "′") or (
            script.bare.text == "T" and Name("T") not in self.lexicon.survey.sizes
        ):
            raise Unread(_NOT_READ["'"])
        _refuse_hidden_brackets(base)
        exponent = self.term(script)
        found = written(base)
        if found == Written(Name("e")) and not exponent.is_Rational:
            return sympy.exp(exponent, evaluate=False)
        if found and exponent.is_Integer and exponent.p % 2 == 0:
            name, indices = self.lexicon.split(found)
            square = name._replace(mark=SQUARED)
            if not indices and not name.mark and self._is_square(name):
                term = self.named(square, [])
                return term if exponent.p == 2 else power(term, exponent // 2)
        return power(self.factor(base), exponent)

    def _is_square(self, name: Name) -> bool:
        return (
            name in self.lexicon.squares or name._replace(mark=SQUARED) in self.lexicon.conventions
        )

    def name(self, found: Written) -> Term:
        name, indices = self.lexicon.split(found)
        if not indices and not name.mark and self._is_square(name):
            return power(self.named(name._replace(mark=SQUARED), []), HALF)
        return self.named(name, [self.term(index) for index in indices])

    def named(self, name: Name, indices: list[Term]) -> Term:
        lexicon = self.lexicon
        is_plain = name not in lexicon.conventions and name.stem not in lexicon.scalars
        if "bold" in name.accents or (
            name.letter in lexicon.survey.matrices and is_plain and not name.is_mean
        ):
            raise Unread(f"{as_text(name.symbol)} {MATRIX_MESSAGE}")
        if name.is_mean and lexicon.survey.families.get(name.unbarred, 1) == 1:
            if name.unbarred not in lexicon.conventions:
                return name.symbol
            return terms.average(
                self._customary(name.unbarred, [self.index]), self.index, lexicon.size
            )
        if name in lexicon.conventions:
            customary = self._customary(name, indices)
            if customary is not None:
                return customary
        if indices:
            return terms.entry(name.family, *indices)
        if name.stem in lexicon.data and self.mode is not Mode.GENERAL:
            self.meaning = replace(self.meaning, unindexed=True)
            return terms.entry(name.family, self.index)
        if name in lexicon.functions:
            return name.function(*lexicon.functions[name])
        return sympy.pi if name == Name("π") else name.symbol

    def _customary(self, name: Name, indices: list[Term]) -> Term | None:
        options = self.lexicon.conventions[name]
        is_indexed = self.lexicon.index in terms.subscripts_in(options[0])
        if len(indices) > is_indexed or (self.mode is Mode.GENERAL and not indices):
            return None
        shown = as_text(
            terms.at_index(name.family if is_indexed else name.symbol, self.lexicon.index)
        )
        term = options[self.choose(name, *(f"{shown} as {as_text(option)}" for option in options))]
        if len(name.letter) == 1 and not (indices or name.accents or name.label or name.mark):
            self.meaning = replace(self.meaning, guessed=(*self.meaning.guessed, shown))
        if is_indexed and not indices:
            self.meaning = replace(self.meaning, unindexed=True)
        return terms.substitute(term, {self.lexicon.index: (indices or [self.index])[0]})


_NOT_READ = {
    "'": "a prime or a transpose is not read: matrix algebra and primed derivatives are not decided",
    "bold": f"a bold symbol {MATRIX_MESSAGE}",
    "dots": "an ellipsis is not read",
    "list": "a list or a tuple stands where one value should",
    "given": "a condition stands outside E, Var, Cov or P",
    "relation": "a relation stands inside an expression",
    "binom": "a binomial coefficient is not read",
    "sub": "a subscript on a bracket is not read",
    "accent": "an accent covers more than one symbol",
    "∞": "infinity is not read",
}


def _number(digits: str) -> Term:
    if len(digits) > LONGEST_NUMBER:
        raise Unread(f"a number of more than {LONGEST_NUMBER} digits is past the limit")
    if "." not in digits:
        return terms.whole(int(digits))
    value, places = Fraction(digits), len(digits.partition(".")[2])
    return Rounded(
        sympy.Rational(value.numerator, value.denominator), sympy.Rational(1, 2 * 10**places)
    )


def _refuse_hidden_brackets(node: Node) -> None:
    if node is not node.bare and node.bare.kind == "sum" and len(node.bare.children) > 1:
        raise Unread("braces group a sum, but print no brackets round it")
