"""The ends of a range, and the sets that stand for one."""

from typing import TYPE_CHECKING

from sympy import oo

from proofs.claims.calculus import domain
from proofs.claims.terms import Term
from proofs.context.names import Name, spelled, written
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator


def limit_of(node: Node, reader: Translator) -> Term:
    """`a`, `x = a`, `−∞`, or `(−∞ − μ)/σ` as a substitution leaves it."""
    node = node.bare.children[-1] if node.bare.text == "=" else node
    if not _holds_infinity(node):
        return reader.term(node)
    return oo if _sign_of_infinity(node, reader) > 0 else -oo


def _holds_infinity(node: Node) -> bool:
    return any(part.text == "∞" for part in node.walk())


def _sign_of_infinity(node: Node, reader: Translator) -> int:
    if node.text == "∞":
        return 1
    holders = [child for child in node.children if _holds_infinity(child)]
    others = [child for child in node.children if child not in holders]
    is_scaled = node.kind in ("product", "frac")
    is_divisor = is_scaled and (
        holders[0] is not node.children[0]
        and (node.kind == "frac" or any(child.kind == "slash" for child in others))
    )
    is_plain = node.kind in ("sum", "sign") or (node.kind == "group" and node.text != "|")
    may_flip = is_scaled and any(n.kind in ("sign", "word") for o in others for n in o.walk())
    if holders[1:] or is_divisor or may_flip or not (is_plain or is_scaled):
        raise Unread("this arithmetic with infinity is not read")
    if is_scaled:
        reader.choose(node.start, "the factor beside ∞ as positive")
    return _sign_of_infinity(holders[0], reader) * (-1 if node[:2] == ("sign", "-") else 1)


def named_set(node: Node, reader: Translator) -> Term:
    """A set such as 𝒳 or Aⱼ. It depends on the indices and the bound letters in its name."""
    if not all(map(written, node.bare.factors[:1])) and node.bare.kind != "sup":
        raise Unread("a range is not read: it is neither limits nor the name of a set")
    inner = {part.text for part in list(node.bare.walk())[2:] if part.kind == "letter"}
    known = reader.lexicon.survey.indices | {letter.name for letter in reader.summed}
    return domain(spelled(node).strip(), *(Name(text).symbol for text in sorted(inner & known)))
