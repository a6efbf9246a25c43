"""How laws and their quantiles are written: N(0, σ²), χ²ₙ, t(n − 2), t_{α/2}, F_{α}(1, n − 2)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sympy import Rational

from proofs.claims import terms
from proofs.claims.named_laws import Scaled, law_type
from proofs.claims.terms import (
    HALF,
    ONE,
    TWO,
    ZERO,
    ChiSquared,
    FisherF,
    Law,
    Normal,
    Quantile,
    Rounded,
    StudentT,
    Term,
)
from proofs.context.densities import FAMILIES, family_named
from proofs.context.names import Name, written
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

LEVEL = Name("α")
# Each letter's law, and how many parameters are written with it.
_SHAPED: dict[str, tuple[type[Law], int]] = {
    "t": (StudentT, 1),
    "χ": (ChiSquared, 1),
    "F": (FisherF, 2),
}
_LAWS = _SHAPED | {"N": (Normal, 2), "Normal": (Normal, 2), "Gaussian": (Normal, 2)}
_QUANTILES = _SHAPED | {"z": (Normal, 0), "Z": (Normal, 0)}


def _head(node: Node) -> tuple[str, list[Node]]:
    """The letter of a law and the items of its subscript. χ must be squared, and no other."""
    node = node.bare
    squared = node.kind == "sup" and node.children[1].bare.text == "2"
    found = written(node.children[0] if squared else node)
    if found is None or squared != (found.name.letter == "χ") or set(found.name.accents) - {"bold"}:
        return "", []
    subscript = found.subscript
    subscript = subscript.children[0] if subscript and subscript.is_bracket else subscript
    return found.name.letter, list(subscript.items) if subscript else []


def law_of(tree: Node, reader: Translator) -> Term:
    factors = tree.bare.factors
    start = max(0, len(factors) - 1 - factors[-1].is_bracket)
    (first, *rest), before = factors[start:], factors[:start]
    letter, items = _head(first)
    if letter == "N" and [node.text for node in before] in (["ln"], ["log"]):
        letter, before = "LogNormal", ()
    if rest and not items:
        letter = _short_name(letter, rest[0].children[0].items)
    if before and letter == "χ":
        return Scaled(reader.product(before), _shaped(letter, items, rest, reader))
    if before or letter not in (*_LAWS, *FAMILIES):
        raise Unread("only the laws of the usual families are read")
    if letter in _LAWS:
        return _shaped(letter, items, rest, reader)
    given = rest[0].children[0].items if rest else ()
    if items or len(given) != FAMILIES[letter][0].arity:
        raise Unread(f"the parameters of the law {letter} are not read")
    return law_type(family_named(letter, reader))(*map(reader.term, given))


def _short_name(letter: str, given: Sequence[Node]) -> str:
    """B(n, p), P(λ) and Γ(a, b) are known by their parameters."""
    first = given[0].bare
    if letter == "B" and (first.text in ("n", "m", "N") or first.kind == "number"):
        return "Bin" if given[-1].bare.text in ("p", "θ", "π") else letter
    if letter in ("P", "π") and first.text == "λ":
        return "Poiss"
    return "Gam" if letter == "Γ" else letter


def _shaped(letter: str, items: list[Node], rest: list[Node], reader: Translator) -> Term:
    law, count = _LAWS[letter]
    items += rest[0].children[0].items if rest else ()
    if len(items) != count and (items or law is not StudentT):
        raise Unread(f"the law {letter} takes {count} parameter{'s' * (count > 1)}")
    parameters = [reader.term(item) for item in items]
    if (
        law is Normal
        and _looks_like_a_deviation(parameters[1])
        and reader.choose(items[1].start, "", "")
    ):
        reader.note(lenient="the second parameter of N read as a standard deviation")
        parameters[1] = terms.power(parameters[1], TWO)
    return law(*parameters)


def _looks_like_a_deviation(term: Term) -> bool:
    factors = terms.factors_of(term)
    return any(f == Name("σ").symbol or (f.is_Pow and f.exp == HALF) for f in factors)


def read_quantile(factors: Sequence[Node], at: int, reader: Translator) -> tuple[Term, int] | None:
    letter, items = _head(factors[at]) if factors[at].kind in ("sub", "sup") else ("", [])
    if letter not in _QUANTILES or not items:
        return None
    (law, count), end = _QUANTILES[letter], at + 1
    extra = (
        factors[end].children[0].items if end < len(factors) and factors[end].text == "(" else ()
    )
    if len(items) + len(extra) == count + 1 and all(
        _is_level(i) or _is_count(i, reader) for i in extra
    ):
        items, end = [*items, *extra], end + bool(extra)
    levels = list(filter(_is_level, items))
    if len(levels) != 1:
        return None
    degrees = [reader.term(item) for item in items if item is not levels[0]]
    if not degrees and law is StudentT and reader.lexicon.variance_estimate:
        degrees = [reader.lexicon.variance_estimate[2]]
    if len(degrees) != count:
        raise Unread(f"the degrees of freedom of the quantile {letter} are not given")
    level = _exact(reader.term(levels[0]))
    below = level if _counts_from_below(level, law, reader) else terms.subtract(ONE, level)
    return Quantile(law(ZERO, ONE) if law is Normal else law(*degrees), below), end


def _counts_from_below(level: Term, law: type[Law], reader: Translator) -> bool:
    """t_{0.975} is positive under either custom. Any other subscript may count either tail."""
    typical = terms.substitute(level, {LEVEL.symbol: Rational(1, 20)}).doit()
    if law in (Normal, StudentT) and typical.is_Rational and typical > HALF:
        return True
    ways = (f"a quantile's subscript as the area {side} it" for side in ("above", "below"))
    return bool(reader.choose("tail", *ways))


def _is_level(node: Node) -> bool:
    return any(
        part.text == LEVEL.letter or part.text.startswith(("0.", ".")) for part in node.walk()
    )


def _is_count(node: Node, reader: Translator) -> bool:
    counts = {"k", "p", "ν", "df", *(name.letter for name in reader.lexicon.survey.sizes)}
    return all(part.text in counts for part in node.walk() if part.kind in ("letter", "word"))


def _exact(term: Term) -> Term:
    """The 0.975 in a subscript is not rounded."""
    if isinstance(term, Rounded):
        return term.args[0]
    return (
        terms.rebuild(term, list(map(_exact, term.args))) if terms.contains(term, Rounded) else term
    )
