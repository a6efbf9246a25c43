"""Trees and plain text as LaTeX."""

import re
import unicodedata
from collections.abc import Iterable

from render.formulas import symbols
from render.formulas.plain import LOWERED, MARKS, RAISED, letters_as_latex
from render.formulas.tree import Node
from render.formulas.width import blank_width

LONGEST_WORD = 22  # characters; a longer one may be broken anywhere

_SPECIAL = {character: f"\\{character}" for character in "%&#$_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",  # or it might open an optional argument
    "]": "{]}",
    "\u00a0": "~",
}
_MATH_CHARACTERS = "".join(c for c in symbols.LATEX if not c.isascii() and c not in "…ı")
_SMALL = f"[{LOWERED}{RAISED}]"
_PIECE = re.compile(
    rf"""(?P<math>(?:[{_MATH_CHARACTERS}ȳ]|[A-Za-zŷû](?=[{MARKS}{LOWERED}])|{_SMALL})
        [{MARKS}]*(?:[{LOWERED}]*[{RAISED}]*))|.""",
    re.VERBOSE | re.DOTALL,
)
_TEX_WORDS = re.compile("log|ln|exp|sin|cos|tan|min|max|arg|det|sup|inf|lim|Pr")


def text_as_latex(text: str) -> str:
    """Text that stays text. Letters such as β̂₁ become math, so that pdfLaTeX can set them."""
    written = []
    for word in re.findall(r"\s+|\S+", unicodedata.normalize("NFC", text)):
        pieces = [_piece(match) for match in _PIECE.finditer(word)]
        is_long = re.search(rf"[!-~]{{{LONGEST_WORD}}}", word)
        is_space = word.isspace() and word != "\u00a0"
        written.append(" " if is_space else (r"\allowbreak{}" if is_long else "").join(pieces))
    return re.sub("-(?=-)", "-{}", "".join(written))


def _piece(match: re.Match[str]) -> str:
    if match["math"]:
        return rf"\({letters_as_latex(match[0])}\)"
    return _SPECIAL.get(match[0], match[0])


def math_as_latex(nodes: Iterable[Node]) -> str:
    written = ""
    for node in nodes:
        piece = _node(node)
        if node.is_relation or node.kind == "operator":
            piece = f" {piece} "
        elif node.kind in ("punctuation", "big", "space"):
            piece += " " * (not piece.endswith(" "))
        elif re.search(r"(\\[A-Za-z]+|[_^]\w)\Z", written[-20:]) and piece[:1].isalnum():
            piece = f" {piece}"
        written += piece[written.endswith(" ") and piece.startswith(" ") :]
    return re.sub(r"(?<!\\) \Z", "", written.lstrip())


def _braced(node: Node) -> str:
    return f"{{{math_as_latex(node.children if node.kind == 'group' else [node])}}}"


def _node(node: Node) -> str:
    text, parts = node.text, node.children
    match node.kind:
        case "group":
            return _braced(node)
        case "word" if _TEX_WORDS.fullmatch(text):
            return f"\\{text}"
        case "word":
            return rf"\operatorname{'*' * (text in symbols.WORDS_WITH_LIMITS)}{{{text}}}"
        case "text":
            return rf"\text{{{text_as_latex(text)}}}"
        case "unknown":
            return rf"\texttt{{{text_as_latex(text)}}}"
        case "scripts":
            base = _braced(parts[0]) if parts[0].kind == "space" else _node(parts[0])
            return base + _script("_", parts[1]) + _script("^", parts[2])
        case "font" if text == "mathbb" and any(n.kind == "number" for n in node.walk()):
            return (
                rf"\mathbf{_braced(parts[0])}"  # TeX's blackboard font has other signs for digits
            )
        case "fraction" | "accent" | "font" | "frame":
            return f"\\{text}{''.join(map(_braced, parts))}"
        case "root":
            degree = "" if parts[1].is_empty else f"[{_braced(parts[1])}]"
            return rf"\sqrt{degree}{_braced(parts[0])}"
        case "stack":
            return rf"\{text}set{_braced(parts[1])}{_braced(parts[0])}"
        case "fence":
            opening, closing = (symbols.LATEX[side.text or "."] for side in parts[::2])
            return rf"\left{opening} {math_as_latex(parts[1].children)} \right{closing}"
        case "grid":
            return _grid(node)
        case "step":
            return rf"\{text}{_braced(parts[0])}"
        case "reference":
            return rf"\eqref{{{node.target}}}" if node.target else _node(Node("text", f"({text})"))
        case "blank":
            return rf"\blank{{{text}}}{{{blank_width(node):g}em}}"
    return symbols.LATEX.get(text, text)


def _script(sign: str, script: Node) -> str:
    if script.is_empty:
        return ""
    if sign == "^" and script.is_primes:
        return "'" * len(script.children)
    braced = _braced(script)
    return sign + (braced[1] if re.fullmatch(r"\{\w\}", braced) else braced)


def _grid(grid: Node) -> str:
    rows = (" & ".join(math_as_latex(cell.children) for cell in r.children) for r in grid.children)
    columns = "".join(rf">{{\displaystyle}}{column}" for column in grid.text)
    body = r" \\ \noalign{\medskip} ".join(rows)
    return rf"\begin{{array}}{{@{{\,}}{columns}@{{\,}}}} {body} \end{{array}}"
