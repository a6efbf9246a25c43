"""Trees as MathML Core, which browsers draw with no script."""

import re
import unicodedata
from collections.abc import Iterable
from html import escape

from render.formulas import symbols
from render.formulas.polish import is_tall
from render.formulas.tree import EMPTY, Node
from render.formulas.width import blank_width

_ACCENTS = {"\u0302": "ˆ", "\u0304": "¯", "\u0303": "˜", "\u030c": "ˇ", "\u0307": "˙"}
_ACCENTS |= {"\u0308": "¨", "\u20d7": "→"}
_BRACES = {"overbrace": ("mover", "⏞"), "underbrace": ("munder", "⏟")}
_OPERATOR_ATTRIBUTES = {
    "relation": ' form="infix" stretchy="false"',
    "operator": ' form="infix"',
    "sign": ' lspace="0" rspace="0"',
    "open": ' stretchy="false"',
    "close": ' stretchy="false"',
    "punctuation": "",
    "big": "",
}


def math_as_mathml(nodes: Iterable[Node]) -> str:
    return _row(list(nodes), None)


def _row(nodes: list[Node], font: str | None) -> str:
    parts = []
    for before, node in zip([None, *nodes], nodes, strict=False):
        if before and _needs_space(before, node):
            parts.append('<mspace width="0.167em"></mspace>')
        parts.append(_node(node, font))
    return "".join(parts)


def _needs_space(*pair: Node) -> bool:
    """A name such as Var must not run into the letter beside it."""
    kinds = {(node.children[0] if node.kind == "scripts" else node).kind for node in pair}
    return "word" in kinds and kinds <= {"word", "letter", "number", "accent"}


def _element(name: str, *content: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{''.join(content)}</{name}>"


def _node(node: Node, font: str | None) -> str:
    text = escape(node.text)
    match node.kind:
        case "group":
            return _element("mrow", _row(list(node.children), font))
        case "font":
            return _node(node.children[0], symbols.FONTS[node.text])
        case "letter" if font is None and not (text.isupper() and not text.isascii()):
            return _element("mi", _in_alphabet(text, "ITALIC"))
        case "letter" | "word" | "symbol":
            return _element("mi", _in_alphabet(text, font), attributes=' mathvariant="normal"')
        case "number":
            return _element("mn", _in_alphabet(text, font))
        case "text":
            return _element("mtext", text.replace(" ", "\u00a0"))
        case "unknown":
            return _element("mtext", _element("code", text))
        case "space":
            return f'<mspace width="{max(0, symbols.SPACES[node.text])}em"></mspace>'
        case "reference":
            link = f'<a href="#{node.target}">({text})</a>' if node.target else f"({text})"
            return _element("mtext", link)
        case "blank":
            style = f' class="blank" style="width:{blank_width(node):g}em"'
            return _element("mtext", _element("span", _element("small", text), attributes=style))
    if node.kind in _OPERATOR_ATTRIBUTES:
        return _element("mo", text, attributes=_OPERATOR_ATTRIBUTES[node.kind])
    return _compound(node, font)


def _compound(node: Node, font: str | None) -> str:
    if node.kind == "grid":
        return _element("mtable", *(_table_row(row, node.text, font) for row in node.children))
    parts = [_node(child, font) for child in node.children]
    match node.kind:
        case "scripts":
            return _scripts(node, parts)
        case "fraction" if node.text == "binom":
            return _fenced("(", _element("mfrac", *parts, attributes=' linethickness="0"'), ")")
        case "fraction":
            return _element("mfrac", *parts)
        case "root":
            return (
                _element("msqrt", parts[0])
                if node.children[1].is_empty
                else _element("mroot", *parts)
            )
        case "accent":
            accent = _ACCENTS[symbols.ACCENTS[node.text]]
            stretchy = "true" if node.text.startswith("wide") else "false"
            mark = _element("mo", accent, attributes=f' stretchy="{stretchy}"')
            return _element("mover", parts[0], mark, attributes=' accent="true"')
        case "frame" if node.text in _BRACES:
            name, brace = _BRACES[node.text]
            return _element(name, parts[0], _element("mo", brace, attributes=' stretchy="true"'))
        case "frame":
            return _element("mrow", parts[0], attributes=f' class="{node.text}"')
        case "stack":
            return _element(f"m{node.text}", *parts)
        case "fence":
            return _fenced(node.children[0].text, parts[1], node.children[2].text)
    return _step(node, parts[0])


def _step(step: Node, sign: str) -> str:
    mark = _element("mtext", symbols.MARKS[step.text], attributes=' class="mark"')
    content = _element("math", _element("mover", sign, mark))
    attributes = f' class="step {step.text}"'
    if not step.target:
        return _element("mtext", _element("span", content, attributes=attributes))
    attributes += f' type="button" popovertarget="{step.target}"'
    attributes += f' aria-describedby="{step.target}-title"'
    return _element("mtext", _element("button", content, attributes=attributes))


def _fenced(opening: str, content: str, closing: str) -> str:
    def bracket(text: str, form: str) -> str:
        attributes = f' form="{form}" stretchy="true" symmetric="true" lspace="0" rspace="0"'
        return _element("mo", text, attributes=attributes) if text else ""

    return _element("mrow", bracket(opening, "prefix"), content, bracket(closing, "postfix"))


def _scripts(node: Node, parts: list[str]) -> str:
    base, below, above = node.children
    if above.is_primes and not is_tall(base):
        # A font's prime is raised already. As a script it would be a speck above the line.
        unprimed = _scripts(node.holding([base, below, EMPTY]), parts)
        return _element("mrow", unprimed, parts[2])
    is_word_with_limits = base.kind == "word" and base.text in symbols.WORDS_WITH_LIMITS
    has_limits = is_word_with_limits or base.text in ("∑", "∏", "⋃", "⋂", *_BRACES)
    names = ("under", "over") if has_limits else ("sub", "sup")
    used = [
        (name, part)
        for name, script, part in zip(names, (below, above), parts[1:], strict=True)
        if not script.is_empty
    ]
    name = "".join(name for name, _ in used) or "row"
    # As in TeX, the signs in a script get no room round them.
    tight = (part.replace(' form="infix"', ' lspace="0" rspace="0"') for _, part in used)
    return _element(f"m{name}", parts[0], *tight)


def _table_row(row: Node, columns: str, font: str | None) -> str:
    cells = (
        _element("mtd", _node(cell, font), attributes=f' class="{column}"')
        for cell, column in zip(row.children, columns, strict=False)
    )
    return _element("mtr", *cells)


def _in_alphabet(text: str, font: str | None) -> str:
    """MathML Core has no font attribute: each style of a letter is a character of its own."""
    return "".join(_styled(character, font) for character in text) if font else text


def _styled(character: str, font: str) -> str:
    name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(character, ""))
    # A few letters, such as ℝ and the italic h, were in Unicode before their alphabets were.
    older = "PLANCK CONSTANT" if (font, character) == ("ITALIC", "h") else f"{font} {name}"
    for candidate in (f"MATHEMATICAL {font} {name}", older):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character
