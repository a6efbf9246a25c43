"""How laws and their quantiles are written: N(0, σ²), χ²ₙ, t(n − 2), t_{α/2}, F_{α}(1, n − 2)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from sympy import Rational

from proofs.claims import terms
from proofs.claims.terms import (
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
from proofs.context.names import Name, written
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

FAMILIES: dict[str, tuple[type[Law], int]] = {  # with the number of parameters
    "N": (Normal, 2),
    "Normal": (Normal, 2),
    "t": (StudentT, 1),
    "χ": (ChiSquared, 1),
    "F": (FisherF, 2),
}
LEVEL = Name("α")


def _head(node: Node) -> tuple[str, list[Node]] | None:
    """The letter of a law and the items of its subscript. χ must be squared, and no other."""
    node = node.bare
    squared = node.kind == "sup" and node.children[1].bare.text == "2"
    found = written(node.children[0] if squared else node)
    if (
        found is None
        or squared != (found.name.letter == "χ")
        or found.name.accents not in ((), ("bold",))
    ):
        return None
    return found.name.letter, list(found.subscript.items) if found.subscript else []


def law_of(tree: Node, reader: "Translator") -> Term:
    first, *rest = tree.bare.factors
    head = _head(first)
    if (
        head is None
        or head[0] not in FAMILIES
        or len(rest) > 1
        or (rest and rest[0].kind != "group")
    ):
        raise Unread("only the normal, χ², t and F laws are read")
    law, count = FAMILIES[head[0]]
    items = list(rest[0].children[0].items) if rest else head[1]
    if len(items) == 1 and items[0].kind == "group" and count == 2:
        items = list(items[0].children[0].items)
    if (rest and head[1]) or (len(items) != count and (items or law is not StudentT)):
        raise Unread(f"the law {head[0]} takes {count} parameter{'s' * (count > 1)}")
    parameters = [reader.term(item) for item in items]
    if (
        law is Normal
        and _looks_like_a_deviation(parameters[1])
        and reader.choose(items[1].start, "", "")
    ):
        reader.meaning = replace(
            reader.meaning, lenient="the second parameter of N read as a standard deviation"
        )
        parameters[1] = terms.power(parameters[1], TWO)
    return law(*parameters)


def _looks_like_a_deviation(term: Term) -> bool:
    factors = term.args if term.is_Mul else (term,)
    return any(f == Name("σ").symbol or (f.is_Pow and f.exp == terms.HALF) for f in factors)


def read_quantile(
    factors: Sequence[Node], at: int, reader: "Translator"
) -> tuple[Term, int] | None:
    head = _head(factors[at])
    if head is None or not head[1] or head[0] not in ("t", "z", "Z", "χ", "F"):
        return None
    law, count = FAMILIES.get(head[0], (Normal, 0))
    items, end = head[1], at + 1
    following = factors[end] if end < len(factors) else None
    if (
        following
        and following.text == "("
        and len(items) + len(following.children[0].items) == count + 1
    ):
        extra = following.children[0].items
        if any(map(_is_level, items)) != any(map(_is_level, extra)) and all(
            _is_level(i) or _is_count(i, reader) for i in extra
        ):
            items, end = [*items, *extra], end + 1
    levels = [item for item in items if _is_level(item)]
    if len(levels) != 1:
        return None
    degrees = [reader.term(item) for item in items if item is not levels[0]]
    if not degrees and law is StudentT and reader.lexicon.variance_estimate:
        degrees = [reader.lexicon.variance_estimate[2]]
    if len(degrees) != count:
        raise Unread(f"the degrees of freedom of the quantile {head[0]} are not given")
    level = _exact(reader.term(levels[0]))
    typical = terms.substitute(level, {LEVEL.symbol: Rational(1, 20)}).doit()
    ways = (
        "a quantile's subscript as the area above it",
        "a quantile's subscript as the area below it",
    )
    if law in (Normal, StudentT) and typical.is_Rational and typical > terms.HALF:
        below = True
    else:
        below = bool(reader.choose("tail", *ways))
    parameters = (ZERO, ONE) if law is Normal else degrees
    return Quantile(law(*parameters), level if below else terms.subtract(ONE, level)), end


def _is_level(node: Node) -> bool:
    return any(
        part.text == LEVEL.letter or part.text.startswith(("0.", ".")) for part in node.walk()
    )


def _is_count(node: Node, reader: "Translator") -> bool:
    counts = {"k", "p", "ν", "df", *(name.letter for name in reader.lexicon.survey.sizes)}
    return all(part.text in counts for part in node.walk() if part.kind in ("letter", "word"))


def _exact(term: Term) -> Term:
    """The 0.975 in a subscript is not rounded."""
    if isinstance(term, Rounded):
        return term.args[0]
    return (
        terms.rebuild(term, [_exact(part) for part in term.args])
        if terms.contains(term, Rounded)
        else term
    )
