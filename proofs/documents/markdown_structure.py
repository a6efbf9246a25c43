"""The block structure of Markdown: headings, code, and fenced directives."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

lazy from markdown_it import MarkdownIt

from proofs.documents.lookahead import Lookahead
from proofs.documents.source import LINE_END

THEOREMS = {
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "def": "definition",
    "exm": "example",
    "exr": "exercise",
    "rem": "remark",
    "prf": "proof",
    "asm": "assumption",
}
_HOLDS_TEXT = re.compile(
    rf"""prf:.*|{"|".join(THEOREMS.values())}|solution|admonition|note|tip|hint|important|warning
    |caution|attention|danger|error|seealso|margin|sidebar|dropdown|toggle|topic|card|div|epigraph
    |tab-.*|tabbed|grid.*|figure|(?:list-)?table|block2?|asis|=latex|=tex|=html""",
    re.VERBOSE,
)
_DIRECTIVE = re.compile(r"\{(?P<name>[=\w:-]++)(?P<settings>[^}]*)\}\s*(?P<argument>.*)")
_OPTIONS = re.compile(
    r"(?:[ \t>]*:[\w-]+:[^\r\n]*[\r\n]+)+|\s*---\s.*?[\r\n][ \t]*---\s", re.DOTALL
)
_CHILD = re.compile(r"""(?:\bchild\s*=|\#\|\s*child:)\s*+(?:c\()?((?:\s*["'][^"']+["'],?)+)""")
# Indented text in a footnote or a list is taken for code by the block parser.
_holds_math = re.compile(r"\A\s*(?:\$|\\[\[(]|<!--)|^[ \t]*(?:\\begin|\$\$)", re.MULTILINE).search
_COLON_FENCE = re.compile(r"(?<![^\r\n])[ \t]*(:{3,20})(?=\{[a-z][\w-]*\})")


class Region(NamedTuple):
    start: int
    end: int
    kind: Literal["heading", "code", "math", "text", "include"]
    inner: tuple[int, int] = (0, 0)  # the math or the text that it holds
    level: int = 0
    names: tuple[str, ...] = ()  # of the files to include, or of the kind of text


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).disable(["inline", "text_join"])


def regions_in(text: str, start: int) -> list[Region]:
    return sorted([*_commonmark_regions(text, start), *_colon_fences(text, start)])


def _commonmark_regions(text: str, start: int) -> Iterator[Region]:
    lines = [start, *(end.end() for end in LINE_END.finditer(text, start)), len(text)]
    for token in _parser().parse(text[start:]):
        first, last = token.map or (0, 0)
        begin, end = lines[first], lines[last]
        if token.type == "heading_open":
            yield Region(begin, begin, "heading", level=int(token.tag[1]))
        elif token.type == "fence":
            body = lines[first + 1], lines[first + 1 + token.content.count("\n")]
            yield _fenced(text, text.index(token.markup, begin), end, body, token.info.strip())
        elif token.type == "code_block" and not _holds_math(token.content):
            yield Region(begin, end, "code")


def _colon_fences(text: str, start: int) -> Iterator[Region]:
    """MyST's other fence. One that holds text needs no region: its text is read in passing."""
    ahead, done = Lookahead(text), start
    for fence in _COLON_FENCE.finditer(text, start):
        line_end = LINE_END.search(text, fence.end())
        close = ahead.find(rf"(?<=[\r\n])[ \t]*{fence[1]}", fence.end())
        if line_end and close and fence.start() >= done:
            info, body = text[fence.end() : line_end.start()], (line_end.end(), close.start())
            if info.startswith(("{math", "{include", "{code")):
                region = _fenced(text, fence.start(1), close.end(), body, info)
                done = close.start()
                if region.kind in ("math", "include") or info.startswith("{code"):
                    yield region


def _fenced(text: str, start: int, end: int, body: tuple[int, int], info: str) -> Region:
    directive = _DIRECTIVE.match(info)
    if directive is None:
        return Region(start, end, "math" if info == "math" else "code", body)
    name, argument = directive["name"], directive["argument"]
    options = _OPTIONS.match(text, *body)
    inner = (options.end() if options else body[0], body[1])
    if name == "math":
        on_first_line = text.find(argument, text.index("}", start) + 1) if argument else -1
        first_line = (on_first_line, on_first_line + len(argument))
        return Region(start, end, "math", first_line if on_first_line >= 0 else inner)
    if name == "include" and not (options and re.search(":literal:|:code:", options[0])):
        return Region(start, end, "include", names=(argument,))
    if name == "r" and (child := _CHILD.search(text, start, end)):
        return Region(
            start, end, "include", names=tuple(re.findall("[\"']([^\"']+)[\"']", child[1]))
        )
    if _HOLDS_TEXT.fullmatch(name):
        return Region(start, end, "text", inner, names=(name.removeprefix("prf:"),))
    return Region(start, end, "code")
