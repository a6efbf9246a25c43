"""What a typesetter mends without asking. None of it changes what a formula says."""

from collections.abc import Iterable
from dataclasses import replace

from render.formulas.tree import Node, Nodes, group

_PAIRS = {")": "(", "]": "[", "}": "{"}
_BEFORE_A_SIGN = ("open", "operator", "sign", "punctuation")


def polished(nodes: Iterable[Node]) -> Nodes:
    done: list[Node] = []
    for node in nodes:
        if node.kind == "operator" and _expects_operand(done):
            node = replace(node, kind="sign")
        done.append(_accent_on_letter(node))
        _grow_brackets(done)
        _grow_bar(done)
    return tuple(done)


def _expects_operand(before: list[Node]) -> bool:
    last = next((node for node in reversed(before) if node.kind != "space"), None)
    return last is None or last.is_relation or last.kind in _BEFORE_A_SIGN


def _accent_on_letter(node: Node) -> Node:
    r"""In \hat{\beta_0} the hat belongs over the β, and not between it and the 0."""
    covered = node.children[0].children if node.kind == "accent" else ()
    if node.text.startswith("wide") or len(covered) != 1 or covered[0].kind != "scripts":
        return node
    base, below, above = covered[0].children
    if not above.is_empty:  # the mean of a square is not the square of a mean
        return Node("frame", "overline", node.children, node.start) if node.text == "bar" else node
    return Node("scripts", "", (node.holding([group([base])]), below, above), node.start)


def _grow_brackets(nodes: list[Node]) -> None:
    """If the last node closes brackets round a fraction, make them a fence."""
    last = nodes[-1]
    closing = last.children[0] if last.kind == "scripts" else last
    if closing.kind != "close":
        return
    depth = 0
    for place in range(len(nodes) - 2, -1, -1):
        node = nodes[place].children[0] if nodes[place].kind == "scripts" else nodes[place]
        depth += (node.kind == "close") - (node.kind == "open")
        if node.kind in ("row", "cell"):
            return
        if depth < 0:
            content = group(nodes[place + 1 : -1])
            if nodes[place].text == _PAIRS.get(closing.text) and is_tall(content):
                fence = Node("fence", "", (node, content, closing), node.start)
                scripted = Node("scripts", "", (fence, *last.children[1:]), node.start)
                nodes[place:] = [fence if last is closing else scripted]
            return


def _grow_bar(nodes: list[Node]) -> None:
    """A lone bar with limits, after a fraction, says where the fraction is evaluated."""
    last = nodes[-1]
    if last.kind != "scripts" or last.children[0].text != "|" or len(nodes) < 2:
        return
    if is_tall(nodes[-2]) and not any(node.text == "|" for node in nodes[:-1]):
        sides = (Node("open"), group(nodes[-2:-1]), Node("close", "|"))
        fence = Node("fence", "", sides, nodes[-2].start)
        nodes[-2:] = [Node("scripts", "", (fence, *last.children[1:]), fence.start)]


def is_tall(node: Node) -> bool:
    inside = node.children[:1] if node.kind == "scripts" else node.children
    return node.kind in ("fraction", "grid") or any(map(is_tall, inside))
