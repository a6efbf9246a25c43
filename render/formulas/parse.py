"""LaTeX → a tree to draw. Any input gives a tree: what is not understood is shown as typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from proofs.syntax import spellings
from proofs.syntax.layout import ARRANGING
from proofs.syntax.tokens import argument, tokenise
from render.formulas import symbols
from render.formulas.polish import polished
from render.formulas.tree import EMPTY, QUAD, Node, Nodes, group, split

DEEPEST = 60  # levels of the tree; TeX itself stops at 255 groups, several to a fraction

_SKIPPED = re.compile(r"(?:\s+|%[^\r\n]*(?=[\r\n]))*")
_LEXEME = re.compile(
    r"""(?P<number>[0-9]+(?:\.[0-9]+)?)
    |(?P<chinese>[\u3400-\u9fff]+)
    |(?P<row>\\\\(?:\s*\[-?[\d.]+\s*[a-z]{2}\])?|\\(?:cr|newline)\b)
    |(?P<independent>\\perp(?:\s*\\!)*\s*\\perp)
    |(?P<unequal>\\not\s*=)
    |\(\\?\#(?P<label>eq:[^)]*)\)
    |\\[A-Za-z]+|\\.|\.\.\.|:=|=:|<=|>=|.""",
    re.VERBOSE | re.DOTALL,
)
_INFIX = {r"\over": "frac", r"\choose": "binom"}
_CLOSERS = ("}", r"\right", r"\end")
_INVISIBLE = (r"\color", r"\textcolor", r"\phantom", r"\hphantom", r"\vphantom", r"\vspace")
_ESCAPE_IN_TEXT = re.compile(r"\\([%&#$_{} ])|\\[,;:!]|[~{}]")


def parse_math(latex: str) -> Node:
    with suppress(RecursionError):
        tree = group(_Parser(latex).sequence())
        if _depth(tree) <= DEEPEST:
            return tree
    return group([Node("unknown", latex)])


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node.children), default=0)


class _Parser:
    def __init__(self, latex: str) -> None:
        self._latex = latex
        self._at = 0
        self._awaited: list[str] = []  # the closer of each open group
        # What the verifier read as one name, such as a bare Var, is printed as one name.
        self._words = {
            token.start: token.text
            for token in tokenise(latex)
            if token.kind == "word" and latex[token.start : token.end] == token.text
        }

    def sequence(self, closer: str = "") -> Nodes:
        """The nodes up to a closer, which is left unread. Any awaited closer ends them."""
        self._awaited.append(closer)
        nodes: list[Node] = []
        while (lexeme := self._peek()) and lexeme[0] not in self._awaited:
            if lexeme[0] in ("^", "_", "'", "’", "′"):
                self._attach_script(nodes, lexeme)
            else:
                nodes += self._item(lexeme)
        self._awaited.pop()
        return _with_infix_fraction(polished(nodes))

    def _peek(self) -> re.Match[str] | None:
        skipped = _SKIPPED.match(self._latex, self._at)
        assert skipped
        return _LEXEME.match(self._latex, skipped.end())

    def _take(self, text: str) -> bool:
        lexeme = self._peek()
        if lexeme is None or lexeme[0] != text:
            return False
        self._at = lexeme.end()
        return True

    def _raw_argument(self) -> str:
        self._take("*")
        text, self._at = argument(self._latex, self._at)
        return text

    def _argument(self) -> Node:
        lexeme = self._peek()
        if lexeme is None or lexeme[0] in (*_CLOSERS, "&") or lexeme["row"]:
            return EMPTY
        if lexeme["number"]:  # as in \frac12, a bare argument is one digit
            self._at = lexeme.start() + 1
            return group([Node("number", lexeme[0][0], start=lexeme.start())])
        nodes = self._item(lexeme)
        return nodes[0] if len(nodes) == 1 and nodes[0].kind == "group" else group(nodes)

    def _until(self, closer: str) -> Nodes:
        nodes = self.sequence(closer)
        self._take(closer)
        return nodes

    def _attach_script(self, nodes: list[Node], mark: re.Match[str]) -> None:
        self._at = mark.end()
        script = self._argument() if mark[0] in "^_" else group([Node("symbol", "′")])
        base = nodes.pop() if nodes and nodes[-1].kind not in ("cell", "row") else EMPTY
        place = 1 if mark[0] == "_" else 2
        parts = list(base.children) if base.kind == "scripts" else [base, EMPTY, EMPTY]
        if any(node.text != "′" for node in parts[place].children):
            parts = [group([base]), EMPTY, EMPTY]
        parts[place] = group([*parts[place].children, *script.children])
        nodes.append(Node("scripts", "", tuple(parts), base.start))

    def _item(self, lexeme: re.Match[str]) -> list[Node]:
        start, self._at = lexeme.span()
        return [n if n.start >= 0 else replace(n, start=start) for n in self._read(lexeme)]

    def _read(self, lexeme: re.Match[str]) -> Iterator[Node]:
        text, start = lexeme[0], lexeme.start()
        named = {
            "number": Node("number", text),
            "chinese": Node("text", text),
            "row": Node("row"),
            "independent": Node("relation", "⫫"),
            "unequal": Node("relation", "≠"),
            "label": Node("label", lexeme["label"] or ""),
        }
        if lexeme.lastgroup:
            yield named[lexeme.lastgroup]
        elif start in self._words:
            self._at = start + len(self._words[start])
            yield Node("word", self._words[start])
        elif text == "{":
            yield group(self._until("}"))
        elif text == "&":
            yield Node("cell")
        elif text in symbols.CHARACTERS and text != "}":
            character = symbols.CHARACTERS[text]
            yield Node(symbols.KINDS[character], character)
        elif text in symbols.SPACE_SPELLINGS or text[1:].isspace():
            yield Node("space", symbols.SPACE_SPELLINGS.get(text, "\\ "))
        elif text.startswith("\\"):
            yield from self._command(text)
        else:
            yield Node("letter" if text.isascii() and text.isalpha() else "text", text)

    def _command(self, command: str) -> Iterator[Node]:
        name = symbols.SYNONYMS.get(command[1:], command[1:])
        if name in ("frac", "binom"):
            yield Node("fraction", name, (self._argument(), self._argument()))
        elif name == "sqrt":
            degree = group(self._until("]")) if self._take("[") else EMPTY
            yield Node("root", "", (self._argument(), degree))
        elif name in symbols.ACCENTS:
            yield Node("accent", name, (self._argument(),))
        elif name in symbols.FRAMES:
            yield Node("frame", name, (self._argument(),))
        elif name in symbols.FONTS or name == "operatorname":
            self._take("*")
            yield _in_font(name, self._argument())
        elif name in symbols.SWITCHES:
            yield _in_font(symbols.SWITCHES[name], group(self.sequence()))
        elif name in ("overset", "underset"):
            note = self._argument()
            yield Node("stack", name.removesuffix("set"), (self._argument(), note))
        elif name == "xrightarrow":
            yield Node("stack", "over", (group([Node("relation", "⟶")]), self._argument()))
        elif name == "substack":
            rows = split(self._argument().children, "row")
            yield Node("grid", "c", tuple(group([group(row)]) for row in rows))
        elif name == "left":
            yield from self._fence()
        elif name == "begin":
            yield self._environment(self._raw_argument().strip().removesuffix("*"))
        else:
            yield from self._plain_command(command)

    def _plain_command(self, command: str) -> Iterator[Node]:
        """A command with no formula inside it."""
        name = command[1:]
        if command in spellings.TEXT:
            yield Node("text", _plain_text(self._raw_argument()))
        elif name in ("tag", "label", "eqref", "ref"):
            kind = "reference" if name.endswith("ref") else name
            yield Node(kind, _plain_text(self._raw_argument()).strip("$ "))
        elif name in (*spellings.WORDS, *symbols.FUNCTIONS, *symbols.WORDS_WITH_LIMITS, "E"):
            yield Node("word", name)
        elif command in (*_INVISIBLE, r"\hspace"):
            self._raw_argument()
            yield from [QUAD] * (name == "hspace")
        elif command in spellings.IGNORED or name in ("mathop", "smash"):
            if name == "right":
                self._take(".")
        else:
            yield Node("unknown", command)

    def _fence(self) -> list[Node]:
        opening = self._bracket("open")
        content = self.sequence(r"\right")
        closing = self._bracket("close") if self._take(r"\right") else None
        if closing is None or any(node.kind in ("row", "cell") for node in content):
            # No typesetter lets a growing bracket span rows, so these stay small.
            return [node for node in (opening, *content, closing) if node and not _is_void(node)]
        return [Node("fence", "", (opening, group(content), closing))]

    def _bracket(self, side: str) -> Node:
        lexeme = self._peek()
        character = symbols.CHARACTERS.get(lexeme[0], "") if lexeme else ""
        character = {"<": "⟨", ">": "⟩"}.get(character, character)
        is_bracket = symbols.KINDS.get(character) in ("open", "close") or character in ("|", "‖")
        if lexeme and (is_bracket or character == "."):
            self._at = lexeme.end()
        return Node(side, character if is_bracket else "")

    def _environment(self, name: str) -> Node:
        columns, opening, closing = symbols.GRIDS.get(name, ("rl", "", ""))
        if name in ("array", "alignat", "alignedat"):
            columns = "".join(re.findall("[lcr]", self._raw_argument())) or columns
        content = self.sequence(r"\end")
        if self._take(r"\end"):
            self._raw_argument()
        cells = [split(row, "cell") for row in split(content, "row") if row]
        # In a matrix, a minus that opens a cell is a sign. In `aligned`, it carries on a sum.
        mended = tuple if name in ARRANGING else polished
        rows = [group(group(mended(cell)) for cell in row) for row in cells]
        count = max((len(row.children) for row in rows), default=1)
        columns = "l" if count == 1 and columns == "rl" else (columns * count)[:count]
        grid = Node("grid", columns, tuple(rows))
        if name not in (*ARRANGING, *symbols.GRIDS, "array"):
            return group([Node("unknown", rf"\begin{{{name}}}"), grid])
        if not opening + closing:
            return grid
        return Node("fence", "", (Node("open", opening), group([grid]), Node("close", closing)))


def _with_infix_fraction(nodes: Nodes) -> Nodes:
    r"""Plain TeX's {a \over b} and {n \choose k}."""
    for place, node in enumerate(nodes):
        if node.kind == "unknown" and node.text in _INFIX:
            parts = group(nodes[:place]), group(nodes[place + 1 :])
            return (Node("fraction", _INFIX[node.text], parts, nodes[0].start),)
    return nodes


def _is_void(node: Node) -> bool:
    return node.kind in ("open", "close") and not node.text


def _in_font(font: str, content: Node) -> Node:
    name = "".join(node.text for node in content.children if node.kind != "space")
    is_name = all(node.kind in ("letter", "word", "space") for node in content.children)
    is_name &= name.isascii() and name.isalpha() and name != "d"  # a differential takes no space
    if font in ("mathrm", "operatorname") and is_name:
        return Node("word", name)
    return Node("font", font if font in symbols.FONTS else "mathrm", (content,))


def _plain_text(latex: str) -> str:
    def unescaped(match: re.Match[str]) -> str:
        return match[1] or ("" if match[0] in "{}" else " ")

    return re.sub(r"\s+", " ", _ESCAPE_IN_TEXT.sub(unescaped, latex))
