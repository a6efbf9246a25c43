"""How the usual families are named, and their densities written: N(x; μ, σ²), Gam(x | a, b)."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import sympy

from proofs.claims import families as known
from proofs.claims.families import Family, density
from proofs.claims.functions import call, product
from proofs.claims.named_laws import Named
from proofs.claims.terms import (
    MINUS_ONE,
    ONE,
    TWO,
    Term,
    add,
    divide,
    entry,
    multiply,
    power,
    summation,
)
from proofs.context.names import Name, subscript_items, written
from proofs.context.survey import without_power
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

_NAMES: dict[str, tuple[Family, ...]] = {  # the commoner parametrisation first
    "N Normal Gaussian": (known.NORMAL,),
    "LN LogN LogNormal Lognormal lognormal": (known.LOG_NORMAL,),
    "Gam Gamma Ga gamma": (known.GAMMA, known.GAMMA_BY_SCALE),
    "Exp Expo Expon Exponential exponential": (known.EXPONENTIAL, known.EXPONENTIAL_BY_MEAN),
    "Bet Beta beta": (known.BETA,),
    "U Unif Uniform uniform": (known.UNIFORM,),
    "Bern Ber Bernoulli": (known.BERNOULLI,),
    "Bin Binom Binomial binomial": (known.BINOMIAL,),
    "Poiss Pois Poi Po Poisson": (known.POISSON,),
    "Geom Geo Geometric geometric": (known.GEOMETRIC, known.GEOMETRIC_FAILURES),
    "Wald": (known.WALD,),
}
FAMILIES = {name: rivals for names, rivals in _NAMES.items() for name in names.split()}
_MANNERS = {
    "a rate": r"\brates?\b|inverse scale|速率",
    "a scale": r"(?<!inverse )\bscale\b|尺度",
    "a mean": r"(?<!inverse )\bscale\b|\bwith mean\b|均值为",
    "a count of trials": r"number of (?:trials|tosses|flips)",
    "a count of failures": r"\bfailures\b",
}
_IN_WORDS = [
    (re.compile(rf"\b{name}\b(?! process)[\w\s-]*\bwith (?:{kinds})\s*\Z", re.IGNORECASE), family)
    for name, kinds, family in (
        ("Poisson", "rate|mean|parameter|intensity", known.POISSON),
        ("Bernoulli", "(?:success )?probability|parameter|mean", known.BERNOULLI),
        ("exponential(?:ly)?", "rate(?: parameter)?", known.EXPONENTIAL),
        ("exponential(?:ly)?", "mean|scale(?: parameter)?", known.EXPONENTIAL_BY_MEAN),
    )
]
_MATRIX_LETTERS = frozenset("IVPΣΛΩΨ")


def family_named(letter: str, reader: Translator) -> Family:
    rivals = FAMILIES[letter]
    ways = [f"{family.name} with {family.manner}" if rivals[1:] else "" for family in rivals]
    return rivals[reader.choose(rivals[0], *ways)] if rivals[1:] else rivals[0]


def family_in_words(text: str) -> Family | None:
    """The family whose one parameter is about to follow these words."""
    return next((family for words, family in _IN_WORDS if words.search(text[-120:])), None)


def may_be_another_law(law: Named, text: str) -> bool:
    """U(1, n) may be discrete, and the second parameter of a log-normal law a deviation."""
    if law.family is known.UNIFORM:
        is_count = law.args[1] in (Name("n").symbol, Name("N").symbol)
        return is_count or bool(re.search(r"discrete|integer|离散", text, re.IGNORECASE))
    return law.family is known.LOG_NORMAL and not law.args[1].is_Pow and law.args[1] != ONE


def named_in(text: str, family: Family) -> bool:
    """Whether some words pick this parametrisation."""
    return bool(re.search(_MANNERS[family.manner], text, re.IGNORECASE))


def read_density(factors: Sequence[Node], at: int, reader: Translator) -> tuple[Term, int] | None:
    found = written(factors[at])
    if found is None or found.subscript or at + 1 == len(factors) or found.name.mark:
        return None
    letter, (group, exponent) = found.name.letter, without_power(factors[at + 1])
    if letter not in (*FAMILIES, "Dir", "Mult") or not group.is_bracket:
        return None
    content = group.children[0]
    sides = content.children if content.kind == "given" else (content,)
    point, *rest = [item for side in sides for item in side.items]
    if letter not in FAMILIES:
        value = _of_several_counts(letter, [point, *rest], reader)
    elif len(rest) != FAMILIES[letter][0].arity or letter == "U":  # U(x, a, b) may be a utility
        return None
    elif known.NORMAL in FAMILIES[letter] and any(
        node.text in _MATRIX_LETTERS for node in rest[-1].walk()
    ):
        raise Unread(f"{letter} may be a density of a vector here")
    else:
        parameters = [reader.term(item) for item in rest]
        is_deviation = FAMILIES[letter][0] in (known.NORMAL, known.LOG_NORMAL) and (
            (spread := written(rest[-1])) and spread.name.letter in "σs"
        )
        ways = (f"the last parameter of {letter} as a {it}" for it in ("deviation", "variance"))
        if is_deviation and not reader.choose("spread of a density", *ways):
            parameters[-1] = power(parameters[-1], TWO)
        value = density(family_named(letter, reader), reader.term(point), parameters)
    if value is None:
        return None
    return (power(value, reader.term(exponent)) if exponent else value), at + 2


def _of_several_counts(letter: str, items: list[Node], reader: Translator) -> Term | None:
    """Dir(p; α) and Mult(y; n, p), where the note gives p an index elsewhere."""
    if len(items) != (2 if letter == "Dir" else 3):
        return None
    names = [name for item in (items[0], items[-1]) for name in reader.lexicon.survey.named(item)]
    if len(names) < 2 or not all(name in reader.lexicon.survey.families for name in names):
        return None
    size = reader.lexicon.length(names[0] if letter == "Dir" else names[1])
    index = Name(reader.lexicon.survey.index).symbol
    x, weight = (entry(name.family, index) for name in names)
    if letter == "Mult":
        shares = divide(power(weight, x), call(sympy.factorial, x))
        ways = call(sympy.factorial, reader.term(items[1]))
        return multiply(ways, product(shares, index, ONE, size))
    shares = divide(power(x, add(weight, MINUS_ONE)), call(sympy.gamma, weight))
    total = call(sympy.gamma, summation(weight, index, ONE, size))
    return multiply(total, product(shares, index, ONE, size))


def read_coefficient(top: Node, bottom: Node, reader: Translator) -> Term:
    """A binomial or a multinomial coefficient."""
    total, items = reader.term(top), bottom.bare.items
    if len(items) == 1:
        return call(sympy.binomial, total, reader.term(bottom))
    if not any(item.kind == "dots" for item in items):
        below = multiply(*(call(sympy.factorial, reader.term(item)) for item in items))
        return divide(call(sympy.factorial, total), below)
    (first, low), (last, high) = _last_subscript(items[0]), _last_subscript(items[-1])
    taken = {node.text for node in bottom.walk()}
    letter = next((letter for letter in "ij" if letter not in taken), None)
    if letter is None or low.kind != "number" or items[-2].kind != "dots":
        raise Unread("the counts of a multinomial coefficient are not read")
    index = high._replace(kind="letter", text=letter, children=())
    each = reader.term(_with(last, high, index))
    if not each.is_Indexed or each != reader.term(_with(first, low, index)):
        raise Unread("the counts of a multinomial coefficient are not read")
    limits = reader.term(low), reader.term(high)
    below = product(call(sympy.factorial, each), Name(letter).symbol, *limits)
    return divide(call(sympy.factorial, total), below)


def _last_subscript(node: Node) -> tuple[Node, Node]:
    """A count such as y₂ₖ, and its k. The 1 of y₂₁ is the last digit of a number."""
    found = written(node)
    if found is None or found.subscript is None:
        raise Unread("the counts of a multinomial coefficient are not read")
    last = subscript_items(found.subscript)[-1]
    if last.kind != "number" or len(last.text) == 1:
        return node, last
    digits = last._replace(text=last.text[:-1]), last._replace(text=last.text[-1], start=last.end)
    return _with(node, last, last._replace(kind="product", text="", children=digits)), digits[1]


def _with(node: Node, old: Node, new: Node) -> Node:
    children = tuple(_with(child, old, new) for child in node.children)
    return new if node == old else node._replace(children=children)
