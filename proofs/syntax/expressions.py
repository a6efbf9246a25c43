"""Tokens of one side of a relation → a syntax tree. It reads all of them, or none."""

from collections.abc import Sequence
from itertools import islice, takewhile

from proofs.syntax.tokens import TOO_STACKED, Token
from proofs.syntax.tree import Node, Unread

DEEPEST = 60  # levels of brackets
LONGEST_SIDE = 1000  # tokens
MOST_MARKS = 8  # primes, factorial signs and scripts on one symbol
CLOSER = {"(": ")", "[": "]", r"\{": r"\}", "⟨": "⟩", "{": "}"}
_ENDS_A_PRODUCT = ("sign", "close", "comma", "relation", "eof", "choose", "align", "row", "end")
MATRICES = {
    "matrix": "",
    "array": "",
    "smallmatrix": "",
    "pmatrix": "(",
    "bmatrix": "[",
    "vmatrix": "|",
}
# What is left in place of things that have no value.
_MARKERS = {
    TOO_STACKED: "its notes are stacked past the limit",
    r"\inlinecode": "it holds inline code, which is never run",
    r"\unexpandable": "it holds a macro that could not be expanded",
}
_LEAVES = ("number", "letter", "word", "symbol", "dots")


def parse_expression(tokens: Sequence[Token]) -> Node:
    parser = _Parser(tokens)
    tree = parser.content()
    if parser.next.kind != "eof":
        raise parser.unexpected()
    return tree


class _Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        end = tokens[-1].end if tokens else 0
        self._rest = [Token("eof", "", end, end), *reversed(tokens)]
        self._end = 0
        self._depth = self._taken = 0
        self._in_bars = False

    @property
    def next(self) -> Token:
        return self._rest[-1]

    def _take(self) -> Token:
        if self.next.kind == "eof":
            raise self.unexpected()
        self._taken += 1
        if self._taken > LONGEST_SIDE:
            raise Unread(f"a side of more than {LONGEST_SIDE:,} symbols is past the limit")
        token = self._rest.pop()
        self._end = token.end
        return token

    def _node(self, kind: str, text: str, children: Sequence[Node], start: int) -> Node:
        return Node(kind, text, tuple(children), start, self._end)

    def unexpected(self) -> Unread:
        kind, text = self.next[:2]
        reasons = {
            "eof": "it ends where a term should follow",
            "close": f"the bracket {text} closes nothing",
            "unknown": f"{text} is not known notation",
            "begin": f"the {text} environment is not read inside an expression",
            "text": f"the words “{text.strip()}” stand inside an expression",
        }
        return Unread(_MARKERS.get(text) or reasons.get(kind, f"{text} is not expected here"))

    def content(self) -> Node:
        """What may stand between brackets: a list, with perhaps a condition."""
        left = self._list()
        if self.next.kind == "choose":
            return self._node("frac", self._take().text, (left, self._list()), left.start)
        if self.next.kind != "bar" or self._in_bars:
            return left
        bar = self._take().text
        return self._node("given", "‖" * (bar == "‖"), (left, self._list()), left.start)

    def _list(self) -> Node:
        items, mark = [self._relation()], ""
        while self.next.kind == "comma" or (self.next.kind == "dots" and len(items) > 1):
            if self.next.kind == "comma":
                mark = ";" if self._take().text == ";" else mark
            items.append(self._relation())
        return items[0] if len(items) == 1 else self._node("list", mark, items, items[0].start)

    def _relation(self) -> Node:
        sides, signs = [self._sum()], []
        while self.next.kind == "relation":
            signs.append(self._take().text)
            sides.append(self._sum())
        return self._node("relation", " ".join(signs), sides, sides[0].start) if signs else sides[0]

    def _sum(self) -> Node:
        start = self.next.start
        terms: list[Node] = []
        while not terms or self.next.kind == "sign":
            at = self.next.start
            sign = self._take().text if self.next.kind == "sign" else ""
            terms.append(self._node("sign", sign, [self._product()], at))
        alone = len(terms) == 1 and not terms[0].text
        return terms[0].children[0] if alone else self._node("sum", "", terms, start)

    def _product(self) -> Node:
        factors = [self._signed_factor()]
        while self.next.kind not in _ENDS_A_PRODUCT or factors[-1].kind in (
            "big",
            "times",
            "slash",
        ):
            token = self.next
            if self._is_evaluation_bar():
                self._take()
                factors.append(self._limits("bar", token))
                continue
            if token.kind == "bar" and factors[-1].kind != "big" and not self._opens_bars():
                break
            if token.kind in ("times", "slash"):
                self._take()
                factors.append(self._node(token.kind, token.text, (), token.start))
            elif token.kind == "number" and factors[-1].kind == "number":
                raise Unread("two numbers stand side by side")
            factors.append(self._signed_factor())
        return (
            factors[0]
            if len(factors) == 1
            else self._node("product", "", factors, factors[0].start)
        )

    def _is_evaluation_bar(self) -> bool:
        """The bar of `F(x)|_a^b`."""
        return self.next.text == "|" and not self._in_bars and self._rest[-2].kind == "script"

    def _limits(self, kind: str, token: Token) -> Node:
        scripts, missing = self._scripts(), Node("empty", "", (), token.end, token.end)
        limits = [scripts.get("_", missing), scripts.get("^", missing)]
        return self._node(kind, token.text, limits, token.start)

    def _opens_bars(self) -> bool:
        """After a factor, a bar opens an absolute value only if the remaining bars pair up."""
        bar = self.next.text
        if self._in_bars or bar == "∣":
            return False
        depth = bars = 0
        for token in islice(reversed(self._rest), LONGEST_SIDE):
            depth += (token.kind == "open") - (token.kind == "close")
            if depth < 0:
                break
            bars += depth == 0 and token.text == bar
        return bars % 2 == 0

    def _signed_factor(self) -> Node:
        if self.next.kind != "sign":
            return self._factor()
        sign = self._take()
        signed = self._node("sign", sign.text, [self._factor()], sign.start)
        return self._node("group", "(", [self._node("sum", "", [signed], sign.start)], sign.start)

    def _factor(self) -> Node:
        if self.next.kind == "big":
            return self._limits("big", self._take())
        if self.next.kind == "brace":
            start, covered = self._take().start, self._argument()
            self._scripts(skip=True)
            return self._node("group", "(", [covered], start)
        node, marks = self._primary(), 0
        while self.next.kind in ("script", "postfix"):
            if (marks := marks + 1) > MOST_MARKS:
                raise Unread(f"more than {MOST_MARKS} marks on one symbol are past the limit")
            if self.next.kind == "postfix":
                node = self._node("postfix", self._take().text, [node], node.start)
                continue
            scripts = self._scripts()
            if "_" in scripts:  # x^2_i is x_i^2
                end = scripts["_"].end if "^" in scripts else self._end
                node = Node("sub", "", (node, scripts["_"]), node.start, end)
            if "^" in scripts:
                node = self._node("sup", "", (node, scripts["^"]), node.start)
        return node

    def _scripts(self, skip: bool = False) -> dict[str, Node]:
        scripts: dict[str, Node] = {}
        while self.next.kind == "script":
            mark = self._take().text
            if mark in scripts:
                raise Unread(f"{mark} is written twice on one symbol")
            if skip:
                self._skip_argument()
            else:
                scripts[mark] = self._script()
        return scripts

    def _script(self) -> Node:
        """A script may be a mere label: a star, a sign or some words."""
        self._mark_dots()
        ahead = [token.text for token in self._rest[-1:-5:-1]]
        if ahead in (["{", "·", mark, "}"] for mark in ("'", "′", "T", "⊤")):  # X^{*T} is (X*)′
            prime, brace = self._rest[-3], self._rest[-4]
            self._rest[-4:-2] = brace._replace(kind="postfix", text="'"), prime._replace(text="}")
        braced = self.next.text == "{" and len(self._rest) > 3 and self._rest[-3].text == "}"
        label = self._rest[-2] if braced else self.next
        if label.kind not in ("times", "sign", "text", "stop", "postfix"):
            return self._argument()
        start = self.next.start
        for _ in range(3 if braced else 1):
            self._take()
        return self._node("word", "*" if label.kind == "times" else label.text.strip(), (), start)

    def _mark_dots(self) -> None:
        r"""`i\cdot`, `.j` and `i+` as a script are spellings of `i\bullet` and `\bullet j`."""
        ahead = self._rest[-2:-9:-1] if self.next.text == "{" else []
        own = list(takewhile(lambda token: token.text != "}", ahead))
        marks = [token.text in ("·", ".", "+", "…") for token in own]
        is_plain = all(mark or t.kind == "letter" for mark, t in zip(marks, own, strict=True))
        is_outer = any(t.text in ("·", ".") for t in own[:1]) or any(marks[-1:])
        if len(own) < len(ahead) and is_plain and is_outer and (own[1:] or own[0].text == "…"):
            dotted = [
                token._replace(kind="symbol", text="•") if mark else token
                for mark, token in zip(marks, own, strict=True)
                for _ in range(3 if token.text == "…" else 1)
            ]
            self._rest[-1 - len(own) : -1] = dotted[::-1]

    def _skip_argument(self) -> None:
        depth = 0
        while True:
            token = self._take()
            depth += (token.text == "{") - (token.text == "}")
            if depth <= 0:
                return

    def _argument(self) -> Node:
        """What a command takes: one braced group, or else one token, so `\\frac12` is a half."""
        token = self.next
        if token.kind == "number" and len(token.text) > 1:
            self._rest[-1] = token._replace(text=token.text[1:], start=token.start + 1)
            self._end = token.start + 1
            if token.text[1] == "." or token.text[0] == ".":
                raise Unread(f"the number {token.text} needs braces here")
            return self._node("number", token.text[0], (), token.start)
        if token.kind == "open" and token.text != "{":
            raise Unread(f"a command takes only the bracket {token.text}, and not what it holds")
        return self._primary()

    def _primary(self) -> Node:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Unread(f"it is nested more than {DEEPEST} deep, which is past the limit")
        node = self._unguarded_primary()
        self._depth -= 1
        return node

    def _unguarded_primary(self) -> Node:
        kind, text, start = self.next[:3]
        if kind == "begin" and text in MATRICES:
            return self._matrix()
        if kind not in (*_LEAVES, "open", "bar", "accent", "switch", "frac", "root", "wrapper"):
            raise self.unexpected()
        self._take()
        if kind in _LEAVES:
            return self._node(kind, text, (), start)
        if kind in ("open", "bar"):
            return self._group(text, start)
        if kind == "switch":
            return self._node("accent", text, [self._product()], start)
        if kind == "wrapper":
            return self._node("group", "(", [self._argument()], start)
        if kind == "frac":
            return self._node(kind, text, [self._argument(), self._argument()], start)
        degree = [self._primary()] if kind == "root" and self.next.text == "[" else []
        return self._node(kind, text, [self._argument(), *degree], start)

    def _matrix(self) -> Node:
        begin, rows = self._take(), []
        outer, self._in_bars = self._in_bars, False
        while self.next.kind != "end":
            cells = [self._cell()]
            while self.next.kind == "align":
                self._take()
                cells.append(self._cell())
            rows.append(self._node("cells", "", cells, cells[0].start))
            if self.next.kind == "row":
                self._take()
            elif self.next.kind != "end":
                raise self.unexpected()
        self._take()
        self._in_bars = outer
        if not rows:
            raise Unread("a matrix is empty")
        matrix, bracket = self._node("matrix", "", rows, begin.start), MATRICES[begin.text]
        return self._node("group", bracket, [matrix], begin.start) if bracket else matrix

    def _cell(self) -> Node:
        if self.next.kind in ("align", "row", "end"):
            raise Unread("a matrix has an empty cell")
        return self._sum()

    def _group(self, bracket: str, start: int) -> Node:
        outer, self._in_bars = self._in_bars, bracket not in CLOSER
        content = self.content()
        self._in_bars = outer
        if self.next.text != CLOSER.get(bracket, "‖" if bracket == "‖" else "|"):
            closes_wrongly = self.next.kind in ("eof", "close")
            raise (
                Unread(f"the bracket {bracket} is not closed")
                if closes_wrongly
                else self.unexpected()
            )
        self._take()
        return self._node("group", bracket, [content], start)
