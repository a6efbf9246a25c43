"""A displayed formula as aligned lines, broken so that they fit the page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from render.formulas.tree import QUAD, Node, Nodes, group, split, without
from render.formulas.width import text_width, width

ARRANGING = ("tag", "label", "cell", "row")
NARROWEST_PIECE = 3  # em
INDENT = Node("space", r"\qquad")


@dataclass(frozen=True)
class Line:
    left: Nodes  # what stands before the point of alignment
    right: Nodes
    number: str = ""
    anchor: str = ""
    labels: tuple[str, ...] = ()  # the author's names for the equation
    too_wide: bool = False  # it cannot be broken, and has to be set smaller


def lines_of(formula: Node) -> tuple[Line, ...]:
    rows = [row for row in split(_unwrapped(formula.children), "row") if row]
    lines: list[Line] = []
    for row in rows:
        inside = list(group(row).walk())
        number = ", ".join(node.text for node in inside if node.kind == "tag")
        labels = tuple(node.text for node in inside if node.kind == "label")
        left, right = _sides(row, is_alone=len(rows) == 1)
        if lines and not left + right:  # a row with nothing but the number of the one before
            before = lines.pop()
            left, right = before.left, before.right
            number, labels = number or before.number, before.labels + labels
        lines.append(Line(left, right, number, labels=labels))
    return tuple(line for line in lines if line.left or line.right or line.number)


def _unwrapped(nodes: Nodes) -> Iterator[Node]:
    """An environment that stands alone, such as `aligned`, gives the rows of the display."""
    shown = [
        n for n in nodes if n.kind not in (*ARRANGING, "space", "punctuation") and n.text != "."
    ]
    if len(shown) == 1 and shown[0].kind == "group":
        yield from _unwrapped(
            tuple(c for n in nodes for c in (n.children if n is shown[0] else [n]))
        )
        return
    for node in nodes:
        if not all(other.kind == "grid" for other in shown) or node.kind != "grid":
            yield node
            continue
        for row in node.children:
            cells = [part for cell in row.children for part in (Node("cell"), *cell.children)]
            yield Node("row")
            yield from _unwrapped(tuple(cells[1:]))


def _sides(row: Nodes, is_alone: bool) -> tuple[Nodes, Nodes]:
    first, *cells = (without(group(cell), *ARRANGING).children for cell in split(row, "cell"))
    if not cells:
        signs = (place for place, node in enumerate(first) if node.is_relation)
        place = 0 if is_alone else next(signs, 0)
        first, cells = first[:place], [first[place:]]
    right: list[Node] = []
    for cell in filter(None, cells):
        if right and not (right[-1].is_relation or cell[0].is_relation):
            right.append(INDENT)
        right += cell
    return first, tuple(_with_room_before_citations(right))


def _with_room_before_citations(nodes: list[Node]) -> Iterator[Node]:
    """In `… ← (6)` the arrow points from a reason, and is no part of the formula."""
    for before, node in pairwise([QUAD, *nodes]):
        if node.kind == "relation" and node.text == "←" and before.kind != "space":
            yield QUAD
        yield node


def fitted(lines: Sequence[Line], room: float) -> Sequence[Line]:
    """Take the mildest measure that makes the lines fit in `room` em."""
    room -= max((text_width(line.number) + 3 for line in lines if line.number), default=0)
    for measure in (_one_statement_to_a_line, _one_step_to_a_line, _flush_left):
        if _aligned_width(lines) <= room:
            return lines
        lines = [part for line in lines for part in _numbered(list(measure(line)), line)]
    return [part for line in lines for part in _numbered(list(_wrapped(line, room)), line)]


def pieces(nodes: Nodes) -> list[Nodes]:
    """The stretches between which a line may break. None is a mere letter or two."""
    joined: list[Nodes] = []
    for part in _cut(
        nodes, lambda node: node.is_relation or node.kind == "operator" or _is_gap(node)
    ):
        if joined and width(joined[-1]) < NARROWEST_PIECE:
            part = joined.pop() + part
        joined.append(part)
    return joined


def statements(nodes: Nodes) -> list[Nodes]:
    """The stretches between wide gaps, each with the gap that follows it."""
    return [part[::-1] for part in _cut(nodes[::-1], _is_gap)[::-1]]


def _aligned_width(lines: Sequence[Line]) -> float:
    lefts, rights = [width(x.left) for x in lines], [width(x.right) for x in lines]
    return max(lefts, default=0) + max(rights, default=0)


def _numbered(parts: list[Line], whole: Line) -> list[Line]:
    last = parts[-1] if parts else whole
    return [*parts[:-1], replace(last, number=whole.number, anchor=whole.anchor)]


def _is_gap(node: Node) -> bool:
    return node.kind == "space" and node.text.endswith("quad")


def _cut(nodes: Nodes, starts_a_part: Callable[[Node], bool]) -> list[Nodes]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if starts_a_part(node) and any(n.kind != "space" for n in parts[-1]):
            parts.append([])
        parts[-1].append(node)
    return [tuple(part) for part in parts if part]


def _is_sign(node: Node) -> bool:
    return node.is_relation and node.text != "←"


def _one_statement_to_a_line(line: Line) -> Iterator[Line]:
    if line.left or not line.right or line.right[0].is_relation or _is_gap(line.right[0]):
        yield Line(line.left, line.right)
        return
    for statement in _cut(line.right, _is_gap):
        shown = tuple(statement[_is_gap(statement[0]) :])
        first, *rest = _cut(shown, _is_sign) or [()]
        stands_left = rest and not first[0].is_relation
        yield Line(first, shown[len(first) :]) if stands_left else Line((), shown)


def _one_step_to_a_line(line: Line) -> Iterator[Line]:
    for place, step in enumerate(_cut(line.right, _is_sign) or [()]):
        yield Line(() if place else line.left, step)


def _flush_left(line: Line) -> Iterator[Line]:
    yield Line((), line.left + line.right if line.left else (QUAD, *line.right))


def _wrapped(line: Line, room: float) -> Iterator[Line]:
    held: Nodes = ()
    for part in _cut(line.right, _is_sign):
        for piece in [part] if width((INDENT, *part)) <= room else pieces(part):
            if held and width(held + piece) > room:
                yield Line((), held, too_wide=width(held) > room)
                held = (QUAD if piece[0].is_relation else INDENT,)
            held += piece
    yield Line((), held, too_wide=width(held) > room)
