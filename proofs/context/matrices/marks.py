"""The signs in a formula that it is about matrices."""

from collections.abc import Iterator
from itertools import pairwise

from proofs.context.names import Name, spelled, written
from proofs.syntax.tree import Node

TRACES, DETERMINANTS = ("tr", "Tr", "trace", "Spur"), ("det", "Det")
_TRANSPOSES = ("T", "⊤", "t")
_NO_MATRICES = "EFNT"  # a mean, a distribution function, and sizes
_PRIMES = ("′", "'")


def transposed(node: Node) -> Node | None:
    """What a transpose, or a prime, stands on."""
    is_marked = node.kind == "sup" and node.children[1].bare.text in (*_TRANSPOSES, *_PRIMES)
    return node.children[0] if is_marked or (node.kind, node.text) == ("postfix", "'") else None


def sign_of(node: Node) -> str:
    """How a transpose is written. Every prime counts as ′."""
    sign = node.children[1].bare.text if node.kind == "sup" else "'"
    return "′" if sign in _PRIMES else sign


def is_bold(node: Node) -> bool:
    return (node.kind, node.text) == ("accent", "bold")


def filling(node: Node) -> Node | None:
    """The 0 or 1 of 0ₙ and 1ₙ, or of a bold digit."""
    inner = node.children[0].bare if node.kind == "sub" or is_bold(node) else None
    if inner is None or inner.kind != "number":
        return filling(inner) if inner and is_bold(inner) else None
    return inner if inner.text in ("0", "1") else None


def is_evident(node: Node) -> bool:
    """Whether the node can only be about matrices."""
    if transposed(node):
        return sign_of(node) == "⊤"
    if node.kind == "product":
        return any(map(_is_inverse_beside_a_capital, pairwise(node.children)))
    is_word = node.kind == "word" and node.text in (*TRACES, *DETERMINANTS)
    is_bold_letter = is_bold(node) and node.children[0].bare.text not in ("E", "P")
    return is_word or is_bold_letter or node.kind == "matrix" or node.text == "∇"


def _is_inverse_beside_a_capital(pair: tuple[Node, Node]) -> bool:
    """A⁻¹B. With numbers, people write B/A."""
    inverted = [n.kind == "sup" and spelled(n.children[1].bare).strip() == "-1" for n in pair]
    if not any(inverted):
        return False
    bases = (node.children[0] if node.kind == "sup" else node for node in pair)
    return all(
        b.kind == "letter" and b.text.isupper() and b.text not in _NO_MATRICES for b in bases
    )


def is_marked(tree: Node) -> bool:
    return any(is_evident(node) or transposed(node) or filling(node) for node in tree.walk())


def transposing_signs(
    nodes: list[Node], means: set[Name], speaks_of_matrices: bool, counts_to_t: bool
) -> set[str]:
    """Those that mean a transpose in this note. A prime may be a derivative, and T or t a power."""
    signs = {sign_of(node) for node in _between_factors(nodes, means)}
    raised = sum(bool(transposed(node)) and sign_of(node) == "T" for node in nodes)
    if raised and raised == sum(part.text == "T" for node in nodes for part in node.children):
        signs.add("T")  # the letter has no other use
    if (
        signs
        or speaks_of_matrices
        or any(is_evident(part) for node in nodes for part in (node, *node.children))
    ):
        signs |= {"⊤", "′"} | (set() if counts_to_t else {"T"})
    return signs


def _between_factors(nodes: list[Node], means: set[Name]) -> Iterator[Node]:
    """The transposes in X′X and xx′; in xᵀy; and in x′y, where x and y have means."""
    for product in (node for node in nodes if node.kind == "product"):
        for left, right in pairwise(product.children):
            for marked, other in ((left, right), (right, left)):
                if (base := transposed(marked)) is None:
                    continue
                own, beside = written(base), written(other)
                if own and beside:
                    are_data = {own.name.barred, beside.name.barred} <= means
                    is_inner = marked is left and (sign_of(marked) == "T" or are_data)
                    yield from [marked] if is_inner or own.name == beside.name else []
                elif base.is_bracket and spelled(base) == spelled(other):
                    yield marked
