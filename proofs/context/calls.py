"""How calls are written: f(x), g⁻¹(y), p(y | θ, m), Pr(X = x), KL[p ‖ q], ⟨f(x)⟩_{p(x)}."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

import sympy

from proofs.claims import terms
from proofs.claims.calls import Argument, Call, Mean, inverse_of
from proofs.claims.terms import ZERO, Term
from proofs.context.lexicon import Lexicon
from proofs.context.names import Name, spelled, written
from proofs.context.survey import names_in, without_power
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

FUNCTION_LETTERS = frozenset("fghpqFGHILMBPΦϕφψΓℓ")
PROBABILITIES = ("P", "Pr")
DENSITIES = ("p", "q", "π", *PROBABILITIES)
MODELS = "mMH"  # m₁ and H₀ name a model, and are no values of a variable
_ORDERS = {"<": sympy.Lt, "≤": sympy.Le, ">": sympy.Gt, "≥": sympy.Ge}


def is_function(name: Name, group: Node, lexicon: Lexicon) -> bool:
    """f(x) and p(a, b) are calls. p(1 − p) and n(x̄)² are products. It takes two signs of three."""
    content = group.children[0]
    if content.kind in ("list", "given", "relation"):
        return True
    if name in lexicon.functions and group.is_bracket:
        return True
    has_a_function_letter = name.letter in FUNCTION_LETTERS or len(name.letter) > 1
    needs_no_brackets = content.kind != "sum"
    is_number = name in lexicon.survey.standalone or name.stem in lexicon.scalars | lexicon.data
    return group.is_bracket and has_a_function_letter + needs_no_brackets + (not is_number) >= 2


def sides_of(content: Node) -> list[tuple[Node, ...]]:
    """The arguments before a bar, and any after it."""
    return [side.items for side in (content.children if content.kind == "given" else (content,))]


def is_overloaded(name: Name, content: Node) -> bool:
    """Whether the arguments say which function is meant, as in p(x), H(X) and LME(m₁)."""
    if content.kind == "given" or any(item.kind == "relation" for item in content.items):
        return True
    if name.letter in DENSITIES:
        return not name.label.isalpha() and "," not in name.label
    is_functional = len(name.letter) > 1 or name.letter in "HhI"
    return is_functional and all(map(_is_a_subject, content.items))


def _is_a_subject(node: Node) -> bool:
    found = written(node)
    if found is None:
        return False
    return found.name.letter.isupper() or (found.name.letter in MODELS and bool(found.subscript))


def read_call(name: Name, indices: list[Node], group: Node, reader: Translator) -> Term | None:
    """A name and a bracket, if they are a function and its arguments and not a product."""
    content = group.children[0]
    if indices and len(name.letter) == 1 and content.kind not in ("list", "given"):
        return None
    if not is_function(name, group, reader.lexicon):
        return None
    if name.letter in PROBABILITIES and not name.label and (orders := _orders(content, reader)):
        return terms.Probability(*orders)
    at = tuple(Argument("#", (reader.term(index),)) for index in indices)
    if not (at or is_overloaded(name, content)):
        return name.function(*(_value(item, reader) for item in content.items))
    subjects, *rest = (
        tuple(argument for item in side for argument in _arguments(item, reader))
        for side in sides_of(content)
    )
    name = name._replace(letter="P") if name.letter == "Pr" else name
    bar = "‖" if content.kind == "given" and content.text else "|"
    has_parameters = any(
        node.kind == "list" and ";" in node.text for node in (content, *content.children)
    )
    is_probability = name.letter in DENSITIES and bar == "|" and not (at or has_parameters)
    return Call(name.latex, at + subjects, rest[0] if rest else (), bar, is_probability).term


def read_inverse(name: Name, exponent: Node, group: Node, reader: Translator) -> Term | None:
    """g⁻¹(y)."""
    if not is_minus_one(exponent) or not group.is_bracket or name.letter not in "fghFGΦϕφψ":
        return None
    return inverse_of(name.function)(*(_value(item, reader) for item in group.children[0].items))


def is_minus_one(exponent: Node) -> bool:
    return spelled(exponent) == "-1"


def _orders(event: Node, reader: Translator) -> list[Term]:
    """The inequalities of an event, if it has nothing else in it."""
    signs = [item.text.split() if item.kind == "relation" else [""] for item in event.items]
    if not all(set(own) <= set(_ORDERS) for own in signs):
        return []
    return [
        _ORDERS[sign](left, right, evaluate=False)
        for item, own in zip(event.items, signs, strict=True)
        for sign, (left, right) in zip(own, pairwise(map(reader.term, item.children)), strict=True)
    ]


def _arguments(node: Node, reader: Translator) -> Iterator[Argument]:
    node = node.bare
    if node.kind == "relation":
        for sign, (left, right) in zip(node.text.split(), pairwise(node.children), strict=True):
            sides = _whole(left, reader), _whole(right, reader)
            yield Argument(_tag(left, reader.lexicon), sides, sign)
    elif any(factor.text == "∩" for factor in node.factors) and _is_an_intersection(node):
        for factor in node.factors[::2]:
            yield from _arguments(factor, reader)
    else:
        yield Argument(_tag(node, reader.lexicon), (_whole(node, reader),))


def _is_an_intersection(node: Node) -> bool:
    return len(node.factors) % 2 == 1 and all(sign.text == "∩" for sign in node.factors[1::2])


def _tag(node: Node, lexicon: Lexicon) -> str:
    """θ̂ and k + 1 are values of θ and of k. Anything more is a variable of its own."""
    node = node.bare
    if node.kind == "sum" and all(term.children[0].kind == "number" for term in node.children[1:]):
        node = node if node.children[0].text == "-" else node.children[0].children[0]
    base, exponent = without_power(node)
    if (found := written(base)) is None:
        return spelled(node)
    name, indices = lexicon.split(found)
    name = name._replace(accents=tuple(accent for accent in name.accents if accent != "hat"))
    places = "".join("·" if index.kind == "letter" else spelled(index) for index in indices)
    return name.latex + places + (f"^{spelled(exponent)}" if exponent else "")


def _whole(node: Node, reader: Translator) -> Term:
    """The y of p(y | θ) is the whole sample, and the p of KL[p ‖ q] a whole function."""
    lexicon, found = reader.lexicon, written(node)
    if found is not None:
        name, indices = lexicon.split(found)
        if not indices and (name.stem in lexicon.data or name in lexicon.functions):
            return name.symbol
    try:
        return _value(node, reader)
    except Unread:
        if any(part.kind == "big" for part in node.walk()):
            raise
        inside = (_value_of_name(*lexicon.split(one), reader) for one in names_in(node))
        return sympy.Function(f"⟦{verbatim(node)}⟧")(*inside)


def verbatim(node: Node) -> str:
    """Different for any two trees that differ."""
    node = node.bare
    inside = " ".join(map(verbatim, node.children))
    return f"{node.text or node.kind}({inside})" if inside else node.text


def _value(node: Node, reader: Translator) -> Term:
    """A name with no value of its own, such as a set, may still be an argument."""
    try:
        return reader.term(node)
    except Unread:
        if (found := written(node)) is None:
            raise
        return _value_of_name(*reader.lexicon.split(found), reader)


def _value_of_name(name: Name, indices: list[Node], reader: Translator) -> Term:
    return terms.entry(name.family, *map(reader.term, indices)) if indices else name.symbol


def read_mean(body: Node, law: Node, reader: Translator) -> Term:
    """The mean of a body, under a subscript that names one variable: X, p(x | y) or x ~ p."""
    law = law.bare
    if law.kind == "relation" and law.text == "~":
        subject = law.children[0]
    elif len(law.factors) == 2 and law.factors[0].text in DENSITIES and law.factors[1].is_bracket:
        subject, *others = sides_of(law.factors[1].children[0])[0]
        subject = law if others else subject
    else:
        subject = law
    found = written(subject)
    if found is None or found.subscript or (found not in names_in(body) and subject is law):
        raise Unread("the subscript of a mean does not name one variable")
    return terms.binding(Mean, reader.term(body), found.name.symbol, _whole(law, reader), ZERO)
