"""Markdown and plain text with LaTeX math."""

import html
import re
from collections.abc import Iterator

from proofs.documents.document import Block, Declaration, Document, Formula, Heading, Problem, Prose
from proofs.documents.front_matter import FRONT_MATTER, declarations_in
from proofs.documents.source import LINE_END, Excerpt, Source

DISPLAY_ENVIRONMENTS = "equation|align|aligned|alignat|flalign|gather|eqnarray|multline|displaymath"
_NOT_BLANK_LINE = r"(?!(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n])"
_OPENING = re.compile(
    rf"""(?P<comment><!--)
    |(?P<code>`+)
    |(?P<display>\$\$|\\\\?\[)
    |(?P<inline>\\\\?\()
    |(?P<environment>\\begin\s*\{{(?P<name>(?:{DISPLAY_ENVIRONMENTS})\*?)\}})
    |(?P<escape>\\[\\$`])
    |(?P<dollar>\$)""",
    re.VERBOSE,
)
_CLOSING = {"$$": "$$", "\\[": "\\]", "\\\\[": "\\\\]", "\\(": "\\)", "\\\\(": "\\\\)"}
_INLINE_BODY = re.compile(
    rf"(?:\\(?:text|mbox)\{{[^{{}}]*\}}|\\.|{_NOT_BLANK_LINE}[^$\\])++(?=\$)", re.DOTALL
)
_WORDS = re.compile(r"(?<![\\\w{])[a-z]{2,}[,.]? +[a-z]{2,}\b|[\u4e00-\u9fff]{2}")
_TEXT_GROUP = re.compile(r"\\[a-z]+\s*\{[^{}]*\}")
_PARAGRAPH_END = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]")
_QUOTE_MARK = re.compile(r"(?<=[\r\n])[ \t]*(?:>[ \t]?)+")
_ESCAPED = re.compile(r"\\([_*])|&(?:lt|gt|amp);")
_DOUBLED = re.compile(r"\\\\")
_SIGN_OF_DOUBLING = re.compile(r"\\\\\\\\|(?<!\\)\\\\(?:frac|sum|hat|bar|begin|[{}](?=.*\\\\\}))")
_INDENTED_MATH = re.compile(r"\s*(?:\$|\\[\[(]|\\begin|<!--)")
_DECLARATION = re.compile(r"\s*proofs\s*:", re.IGNORECASE)


def read_markdown(source: Source) -> Document:
    return scan(source.excerpt(), markdown=True)


def read_plain_text(source: Source) -> Document:
    return scan(source.excerpt(), markdown=False)


def scan(whole: Excerpt, markdown: bool) -> Document:
    scanner = _Scanner(whole, markdown)
    return Document(whole.source, tuple(scanner.blocks()), tuple(scanner.problems))


class _Scanner:
    def __init__(self, whole: Excerpt, markdown: bool) -> None:
        self._whole = whole
        self._text = whole.text
        self._markdown = markdown
        self.problems: list[Problem] = []

    def blocks(self) -> Iterator[Block]:
        done = 0
        if front := FRONT_MATTER.match(self._text):
            found, problems = declarations_in(self._whole.cut(*front.span("body")))
            self.problems += problems
            yield from found
            done = front.end()
        structure = self._structure(done) if self._markdown else []
        at = done
        opening = _OPENING.search(self._text, at)
        while True:
            # A block that starts inside a formula is part of it, however Markdown would see it.
            while structure and structure[-1][0] < at:
                structure.pop()
            if opening and opening.start() < at:
                opening = _OPENING.search(self._text, at)
            found: list[Block] | None
            if structure and (not opening or structure[-1][0] <= opening.start()):
                start, at, found = structure.pop()
            elif opening:
                start, (at, found) = opening.start(), self._opened_by(opening)
            else:
                break
            if found is not None:
                yield Prose(self._text[done:start])
                yield from found
                done = at
        yield Prose(self._text[done:])

    def _structure(self, start: int) -> list[tuple[int, int, list[Block]]]:
        """Headings and code blocks, last first: where each starts and ends, and what it yields."""
        from markdown_it import MarkdownIt

        lines = [start, *(end.end() for end in LINE_END.finditer(self._text, start))]
        lines.append(len(self._text))
        parser = MarkdownIt("commonmark", {"html": False}).disable(["inline", "text_join"])
        found: list[tuple[int, int, list[Block]]] = []
        for token in parser.parse(self._text[start:]):
            first, last = token.map or (0, 0)
            begin, end = lines[first], lines[last]
            if token.type == "heading_open":
                found.append((begin, begin, [Heading(int(token.tag[1]))]))
            elif token.type == "fence" and token.info.strip() in ("math", "{math}"):
                body = lines[first + 1], lines[first + 1 + token.content.count("\n")]
                found.append((begin, end, self._formula(begin, *body, end, display=True)))
            elif token.type == "fence" or (
                token.type == "code_block" and not _INDENTED_MATH.match(self._text, begin)
            ):
                found.append((begin, end, [Prose("\n\n")]))
        return found[::-1]

    def _opened_by(self, opening: re.Match[str]) -> tuple[int, list[Block] | None]:
        """Where to read on, and the blocks found. None if the opening is plain prose."""
        text, (start, inner) = self._text, opening.span()
        if opening["escape"]:
            return inner, None
        if opening["dollar"]:
            body = _INLINE_BODY.match(text, inner)
            if body is None or not _is_math(body[0], text[body.end() + 1 : body.end() + 2]):
                return inner, None
            return body.end() + 1, self._formula(start, *body.span(), body.end() + 1, display=False)
        if opening["comment"]:
            end = text.find("-->", inner)
            return (inner, None) if end < 0 else (end + 3, self._declarations(inner, end))
        limit = _PARAGRAPH_END.search(text, inner) if opening["code"] or opening["inline"] else None
        if opening["code"]:
            ticks = re.compile(f"(?<!`){opening[0]}(?!`)")
            close = ticks.search(text, inner, limit.start() if limit else len(text))
            return (close.end(), []) if close and self._markdown else (inner, None)
        name = opening["name"]
        closing = rf"\\end\s*\{{{re.escape(name)}\}}" if name else re.escape(_CLOSING[opening[0]])
        close = re.compile(closing).search(text, inner, limit.start() if limit else len(text))
        if close is None:
            message = f"the formula that opens with {opening[0]} is never closed"
            self.problems.append(Problem.at(self._whole.span(start, inner), message))
            return inner, None
        body_span = (start, close.end()) if name else (inner, close.start())
        return close.end(), self._formula(start, *body_span, close.end(), not opening["inline"])

    def _formula(
        self, start: int, inner: int, inner_end: int, end: int, display: bool
    ) -> list[Block]:
        latex = self._whole.cut(inner, inner_end)
        line_start = max(self._text.rfind(mark, 0, start) for mark in "\r\n") + 1
        if self._text[line_start:start].lstrip().startswith(">"):
            latex = latex.rewritten(_QUOTE_MARK, lambda _: " ")
        if _SIGN_OF_DOUBLING.search(latex.text):
            latex = latex.rewritten(_DOUBLED, lambda _: "\\")
        latex = latex.rewritten(_ESCAPED, lambda match: match[1] or html.unescape(match[0]))
        return [Formula(latex, display, self._whole.span(start, end))] if latex.text.strip() else []

    def _declarations(self, start: int, end: int) -> list[Block]:
        mark = _DECLARATION.match(self._text, start, end)
        lines = re.compile(r"\S[^\r\n]*").finditer(self._text, mark.end(), end) if mark else ()
        return [Declaration(line[0].strip(), self._whole.span(*line.span())) for line in lines]


def _is_math(body: str, following: str) -> bool:
    """Tell `$x$` from the text between two prices."""
    if body[0].isdigit() and (following.isdigit() or (body[-1].isspace() and "=" not in body)):
        return False
    padded = body[0].isspace() or body[-1].isspace()
    return not (padded and _WORDS.search(_TEXT_GROUP.sub("", body)))
