"""Trees and plain text as Typst. Every character is escaped or quoted, so none is ever code."""

from collections.abc import Iterable

from render.formulas import symbols
from render.formulas.tree import Node
from render.formulas.width import blank_width

_FUNCTIONS = {
    "mathrm": "upright({})",
    "mathit": "italic({})",
    "mathbf": "bold(upright({}))",
    "boldsymbol": "bold({})",
    "mathbb": "bb({})",
    "mathcal": "cal({})",
    "mathsf": "sans(upright({}))",
    "mathtt": "mono({})",
    "overline": "overline({})",
    "underline": "underline({})",
    "overbrace": "limits(overbrace({}))",
    "underbrace": "limits(underbrace({}))",
    "cancel": "cancel({})",
    "boxed": "boxed({})",
}
_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}


def quoted(text: str) -> str:
    escaped = (rf"\u{{{ord(c):x}}}" if c in '"\\' or c < " " else c for c in text)
    return f'"{"".join(escaped)}"'


def text_as_typst(text: str) -> str:
    return f"#{quoted(text)};" if text else ""


def math_as_typst(nodes: Iterable[Node]) -> str:
    # A space in the source beside a string or a bar is printed, so each node is joined by a call.
    parts = [_node(node) for node in nodes]
    return parts[0] if len(parts) == 1 else f"seq({', '.join(parts)})"


def _character(character: str) -> str:
    return character if character.isalnum() else rf"\u{{{ord(character):x}}}"


def _node(node: Node) -> str:
    text, parts = node.text, [_node(child) for child in node.children]
    match node.kind:
        case "group":
            return f"seq({', '.join(parts)})"
        case "number":
            return text
        case "word":
            limits = "#true" if text in symbols.WORDS_WITH_LIMITS else "#false"
            return f"op({quoted(text)}, limits: {limits})"
        case "text":
            return f"words(#{quoted(text)})"
        case "unknown":
            return f"typed(#{quoted(text)})"
        case "space":
            return f"gap(#{{{symbols.SPACES[text]}em}})"
        case "symbol" if text == ".":
            return f'class("closing", {_character(text)})'
        case "sign" | "symbol":
            return f'class("normal", {_character(text)})'
        case "big":
            large = f'class("large", {_character(text)})'
            return f"scripts({large})" if text in "∫∬" else large
        case "operator":
            return f'class("binary", {_character(text)})'
        case "relation":
            return f'class("relation", {_character(text)})'
        case "scripts":
            sides = zip(("b", "t"), node.children[1:], parts[1:], strict=True)
            scripts = "".join(f", {side}: {part}" for side, n, part in sides if not n.is_empty)
            return f"attach({parts[0]}{scripts})"
        case "fraction":
            return f"{text}({parts[0]}, {parts[1]})"
        case "root":
            return f"root({parts[1]}, {parts[0]})"
        case "accent":
            return f"accent({parts[0]}, {_character(symbols.ACCENTS[text])})"
        case "font" | "frame":
            return _FUNCTIONS[text].format(parts[0])
        case "stack":
            stacked = f"attach(limits({parts[0]}), {'t' if text == 'over' else 'b'}: {parts[1]})"
            return f'class("relation", {stacked})' if node.is_relation else stacked
        case "fence":
            return f"lr(seq({', '.join(filter(None, parts))}))"
        case "grid":
            return _grid(node)
        case "step":
            return f"step(#{quoted(text)}, {parts[0]})"
        case "reference":
            return f"reference(#{quoted(text)}, #{quoted(node.target)})"
        case "blank":
            return f"blank(#{quoted(text)}, #{blank_width(node):g}em)"
    return "".join(map(_character, text))


def _grid(grid: Node) -> str:
    rows = (", ".join(f"display({_node(cell)})" for cell in row.children) for row in grid.children)
    alignment = _ALIGNMENTS[grid.text[0] if len(set(grid.text)) == 1 else "l"]
    return f"mat(delim: #none, align: #{alignment}, gap: #0.7em, {'; '.join(rows)})"
