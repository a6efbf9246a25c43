"""How wide a formula will be in Computer Modern, in em. It errs on the wide side."""

import unicodedata
from collections.abc import Iterable

from render.formulas.symbols import SPACES
from render.formulas.tree import Node

SCRIPT_SIZE = 0.8
BLANK_WIDTHS = (7.0, 20.0)  # handwriting is larger than print
_FIXED = {
    "relation": 1.4,
    "operator": 1.25,
    "sign": 0.8,
    "open": 0.42,
    "close": 0.42,
    "punctuation": 0.46,
    "big": 1.8,
    "reference": 2.2,
}
_ADDED = {"root": 1.1, "fence": 1.0, "frame": 0.7, "accent": 0.03}


def width(nodes: Iterable[Node]) -> float:
    return sum(map(_width, nodes))


def text_width(text: str) -> float:
    return sum(map(_character_width, text))


def blank_width(blank: Node) -> float:
    least, most = BLANK_WIDTHS
    return round(min(most, max(least, 1.4 * width(blank.children))))


def _character_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "mwMW…⋯∞%":
        return 1.08
    if character in "ijlt.|!′ ":
        return 0.38
    return 0.86 if character.isupper() else 0.57


def _width(node: Node) -> float:
    parts = [_width(child) for child in node.children]
    match node.kind:
        case "relation" if node.text in "⟶⟵⟹⟸⟺":
            return 2.5
        case "space":
            return SPACES[node.text]
        case "blank":
            return blank_width(node) + 2
        case "scripts":
            return parts[0] + SCRIPT_SIZE * max(parts[1:]) + 0.06
        case "fraction":
            return max(parts) + (0.25 if node.text == "frac" else 1.5)
        case "stack":
            return max(parts)
        case "grid":
            rows = [[_width(cell) for cell in row.children] for row in node.children]
            columns = range(len(node.text))
            return sum(1 + max((row[k] for row in rows if row[k:]), default=0) for k in columns)
        case "word":
            return text_width(node.text) + 0.17
    if node.children:
        return sum(parts) + _ADDED.get(node.kind, 0)
    return _FIXED.get(node.kind) or text_width(node.text)
