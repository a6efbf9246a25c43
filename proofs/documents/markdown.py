"""Markdown in its usual flavours, and plain text, with LaTeX math."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from proofs.documents import limits
from proofs.documents.document import Block, Declaration, Document, Heading, Problem, Prose
from proofs.documents.expansion import Expander
from proofs.documents.formulas import formula_of
from proofs.documents.front_matter import FRONT_MATTER, declarations_in
from proofs.documents.latex import macros_in_latex
from proofs.documents.latex_text import DISPLAY_ENVIRONMENTS
from proofs.documents.lookahead import Lookahead
from proofs.documents.macros import DEFINERS, DEFINING
from proofs.documents.markdown_includes import in_jekyll_includes, places_of
from proofs.documents.markdown_structure import Region, regions_in
from proofs.documents.markdown_text import opening_words, plain_latex, plain_words
from proofs.documents.project import Project
from proofs.documents.site_macros import macros_in_script, macros_in_yaml, site_macros
from proofs.documents.source import BLANK_LINE, Excerpt, Span, Unreadable
from proofs.documents.tex_input import Input

type Found = tuple[int, list[Block] | None]  # where to read on; None for plain prose

_OPENING = re.compile(
    rf"""(?=[<`$\\{{])(?:(?P<comment><!--)
    |(?P<role>\{{math\}}`)
    |(?P<code>`{{1,20}}+(?!`))
    |(?P<display>\$\$|\\\\?\[)
    |(?P<inline>\\\\?\()
    |(?P<environment>\\begin\s*\{{(?P<name>(?:{DISPLAY_ENVIRONMENTS})\*?)\}})
    |(?P<element><(?P<tag>pre|code|script|style)\b[^<>]*>)
    |(?P<liquid>\{{%-?\s*(?P<block>highlight|comment)\b[^{{}}]*%\}})
    |(?P<include>(?:\{{\{{<|\{{%-?)\s*include(?:_relative)?\s+
        (?P<file>"[^"\r\n]+"|[^\s{{}}>%]++)[^{{}}]*(?:>\}}\}}|%\}}))
    |(?P<command>\\[A-Za-z]+)
    |(?P<escape>\\[\\$`]|`+)
    |(?P<dollar>\$))""",
    re.VERBOSE,
)
_CLOSING = {"$$": "$$", "\\[": "\\]", "\\\\[": "\\\\]", "\\(": "\\)", "\\\\(": "\\\\)"}
_INLINE_BODY = re.compile(
    rf"(?:\\(?:text|mbox)\{{[^{{}}]*\}}|`(?:r|\{{\w+\}}) [^`\r\n]*`|\\."
    rf"|(?!{BLANK_LINE.pattern})[^$\\])++(?=\$)",
    re.DOTALL,
)
_WORDS = re.compile(r"(?<![\\\w{])[a-z]{2,}[,.]? +[a-z]{2,}\b|[\u4e00-\u9fff]{2}")
_TEXT_GROUP = re.compile(r"\\[a-z]+\s*\{[^{}]*\}|`[^`]*`")
_TEX_COMMENT = re.compile(r"(?<!\\)%[^\r\n]*(?=([\r\n])?)")
_DISPLAY_MARK = re.compile(rf"\\(?:(begin|end)\{{(?:{DISPLAY_ENVIRONMENTS})\*?\}})")
_DECLARATION = re.compile(r"\s*proofs\s*:", re.IGNORECASE)
_DEFINING = re.compile(DEFINING)


def read_markdown(project: Project) -> Document:
    project.tally.add_text(project.note.whole())
    return read_cells(project, [project.note.excerpt()])


def read_cells(project: Project, cells: Iterable[Excerpt]) -> Document:
    """Pieces of Markdown that make one page, and share its macros."""
    path = project.note.path
    page = _Page(
        project,
        Expander(project.tally, site_macros(project)),
        runs_code=path.lower().endswith((".rmd", ".qmd")),
        kramdown=any(os.path.isdir(os.path.join(f, "_posts")) for f in project.folders()),
    )
    blocks = [block for cell in cells for block in (*_Scanner(cell, page).page(), Prose("\n\n"))]
    return project.document(blocks, page.expander.problems)


def read_plain_text(project: Project) -> Document:
    return scan(project.note.excerpt(), markdown=False)


def scan(whole: Excerpt, markdown: bool) -> Document:
    """Text that stands alone: it opens no other file."""
    page = _Page(None, Expander(limits.Tally()), markdown)
    page.expander.tally.add_text(whole.source.whole())
    blocks = tuple(_Scanner(whole, page).page())
    return Document(whole.source, blocks, tuple(page.expander.problems))


@dataclass
class _Page:
    """What the parts of one note share."""

    project: Project | None
    expander: Expander
    markdown: bool = True
    runs_code: bool = False  # so that $`r x`$ is code, and not GitHub's way to write math
    kramdown: bool = False  # so that $$x$$ within a line is inline


class _Scanner:
    def __init__(self, whole: Excerpt, page: _Page, depth: int = 0) -> None:
        self._whole = whole
        self._text = whole.text
        self._page = page
        self._depth = depth
        self._ahead = Lookahead(whole.text)
        self._tally = page.expander.tally

    def page(self) -> Iterator[Block]:
        front, page = FRONT_MATTER.match(self._text), self._page
        if front:
            declarations, problems = declarations_in(self._whole.cut(*front.span("body")))
            page.expander.problems += problems
            page.kramdown |= re.search(r"(?m)^layout:", front["body"]) is not None
            if page.project:
                source = self._whole.source
                page.expander.macros |= macros_in_yaml(front["body"], source, page.project)
            yield from declarations
        yield from self.blocks(front.end() if front else 0)

    def blocks(self, done: int = 0) -> Iterator[Block]:
        regions = regions_in(self._text, done)[::-1] if self._page.markdown else []
        at = done
        opening = _OPENING.search(self._text, at)
        while True:
            # A block that starts inside a formula is part of it, however Markdown would see it.
            while regions and regions[-1].start < at:
                regions.pop()
            if opening and opening.start() < at:
                opening = _OPENING.search(self._text, at)
            if regions and (not opening or regions[-1].start <= opening.start()):
                start, (at, found) = regions[-1].start, self._region(regions.pop())
            elif opening:
                start, (at, found) = opening.start(), self._opened_by(opening)
            else:
                break
            if found is not None:
                yield self._prose(done, start)
                yield from found
                done = at
        yield self._prose(done, len(self._text))

    def _prose(self, start: int, end: int) -> Prose:
        text = self._text[start:end]
        return Prose(plain_words(text) if self._page.markdown else text)

    def _span(self, start: int, end: int) -> Span:
        return self._whole.cut(start, end).span()

    def _region(self, region: Region) -> Found:
        match region.kind:
            case "heading":
                return region.end, [Heading(region.level)]
            case "math":
                return region.end, self._formula(region.start, *region.inner, region.end, True)
            case "include":
                at = self._span(region.start, region.end)
                return region.end, [b for name in region.names for b in self._included(name, at)]
            case "text":
                return region.end, self._directive(region)
        return region.end, [Prose("\n\n")]

    def _directive(self, region: Region) -> list[Block]:
        if self._depth > limits.DEEPEST_DIRECTIVE:
            at = self._span(region.start, region.end)
            message = f"directives are nested more than {limits.DEEPEST_DIRECTIVE} deep"
            raise Unreadable(message, at.line, at.source.path)
        text = self._whole.cut(*region.inner)
        self._tally.add(limits.LINES, text.text.count("\n"), text.place(0))  # they are read again
        inner = _Scanner(text, self._page, self._depth + 1)
        return [Prose(opening_words(region.names[0])), *inner.blocks(), Prose("\n\n")]

    def _opened_by(self, opening: re.Match[str]) -> Found:
        start, inner = opening.span()
        match opening.lastgroup:
            case "dollar":
                return self._dollar(start)
            case "display" | "inline" | "environment":
                return self._delimited(opening)
            case "command":
                return self._command(opening)
            case "comment" if close := self._closing("-->", inner):
                return close.end(), self._declarations(inner, close.start())
            case _ if not self._page.markdown:
                pass
            case "role" if close := self._closing("`", inner, within_paragraph=True):
                return close.end(), self._formula(start, inner, *close.span(), display=False)
            case "code" if close := self._closing(f"(?<!`){opening[0]}(?!`)", inner, True):
                return close.end(), []
            case "liquid" if close := self._closing(
                rf"\{{%-?\s*end{opening['block']}[^{{}}\n]*\}}", inner
            ):
                return close.end(), []
            case "element" if close := self._closing(f"</{opening['tag']}>", inner):
                if "math/tex" in opening[0]:
                    display = "display" in opening[0]
                    return close.end(), self._formula(start, inner, *close.span(), display)
                self._page.expander.macros |= macros_in_script(self._text[inner : close.start()])
                return close.end(), []
            case "include":
                return inner, self._shortcode(opening)
        return inner, None

    def _closing(
        self, pattern: str, start: int, within_paragraph: bool = False
    ) -> re.Match[str] | None:
        close = self._ahead.find(pattern, start)
        blank = self._ahead.find(BLANK_LINE.pattern, start) if within_paragraph else None
        return None if close and blank and blank.end() <= close.start() else close

    def _dollar(self, start: int) -> Found:
        text, inner = self._text, start + 1
        body = _INLINE_BODY.match(text, inner)
        if body is None or not _is_math(body[0], text[body.end() + 1 : body.end() + 2]):
            return inner, None
        ticks = int(bool(re.fullmatch("`[^`]+`", body[0])) and not self._page.runs_code)
        end = body.end() + 1
        return end, self._formula(start, inner + ticks, body.end() - ticks, end, display=False)

    def _delimited(self, opening: re.Match[str]) -> Found:
        name, (start, inner) = opening["name"], opening.span()
        closing = rf"\\end\s*\{{{re.escape(name)}\}}" if name else re.escape(_CLOSING[opening[0]])
        close = self._closing(closing, inner, within_paragraph=bool(opening["inline"]))
        if close is None:
            message = f"the formula that opens with {opening[0]} is never closed"
            self._page.expander.problems.append(Problem.at(self._span(start, inner), message))
            return inner, None
        is_inline = bool(opening["inline"]) or (
            self._page.kramdown and opening[0] == "$$" and self._line_before(start).strip(" \t>")
        )
        body = (start, close.end()) if name else (inner, close.start())
        return close.end(), self._formula(start, *body, close.end(), not is_inline)

    def _command(self, opening: re.Match[str]) -> Found:
        """Raw LaTeX, as pandoc takes it: a definition, an \\input, or a macro that opens math."""
        name, expander = opening[0], self._page.expander
        rest = Input(self._whole, self._tally, opening.end())
        if name in DEFINERS:
            expander.define(name, rest)
            return rest.frames[0].at, []
        if name == r"\input" and (file := rest.take(r"\{[^{}]+\}")):
            return rest.frames[0].at, self._preamble(file[1:-1], self._span(*opening.span()))
        if self._display_side(name) == "begin":
            self._tally.add(limits.MARKS, len(expander.macros), self._span(*opening.span()))
            ends = [re.escape(n) for n in expander.macros if self._display_side(n) == "end"]
            closing = "|".join([*ends, rf"\\end\{{(?:{DISPLAY_ENVIRONMENTS})\*?\}}"])
            if close := self._closing(f"(?:{closing})(?![A-Za-z])", opening.end()):
                start, end = opening.start(), close.end()
                return end, self._formula(start, start, end, end, display=True)
        return opening.end(), None

    def _display_side(self, name: str) -> str | None:
        macro = self._page.expander.macros.get(name)
        mark = _DISPLAY_MARK.fullmatch((macro.body or "").strip()) if macro else None
        return mark[1] if mark else None

    def _line_before(self, place: int) -> str:
        return self._text[max(0, place - 2000) : place].rpartition("\n")[2].rpartition("\r")[2]

    def _formula(
        self, start: int, inner: int, inner_end: int, end: int, display: bool
    ) -> list[Block]:
        expander = self._page.expander

        def prepare(latex: Excerpt) -> Excerpt:
            quoted = self._line_before(start).lstrip().startswith(">")
            latex = plain_latex(latex, quoted, doubled=self._text.startswith("\\\\", start))
            if not (expander.macros or _DEFINING.search(latex.text)):
                return latex
            # On the last line a percent sign is more often a slip for \%, so it stays.
            return expander.expanded(latex.rewritten(_TEX_COMMENT, lambda m: m[1] and " "))

        latex = self._whole.cut(inner, inner_end)
        return formula_of(latex, display, self._span(start, end), expander, prepare)

    def _declarations(self, start: int, end: int) -> list[Block]:
        mark = _DECLARATION.match(self._text, start, end)
        lines = re.compile(r"\S[^\r\n]*").finditer(self._text, mark.end(), end) if mark else ()
        return [Declaration(line[0].strip(), self._span(*line.span())) for line in lines]

    def _shortcode(self, opening: re.Match[str]) -> list[Block]:
        """Quarto's include, or Jekyll's."""
        name, project = opening["file"].strip('"'), self._page.project
        if project and re.match(r"\{%-?\s*include\s", opening[0]):
            name = in_jekyll_includes(name, self._whole.source, project)
        return self._included(name, self._span(*opening.span())) if name else []

    def _included(self, name: str, at: Span) -> list[Block]:
        project = self._page.project
        if project is None:
            return []
        with project.including(name, places_of(name, at.source, project), at) as source:
            if source is None:
                return []
            self._tally.add_text(source.whole())
            return list(_Scanner(source.excerpt(), self._page, self._depth).page())

    def _preamble(self, name: str, at: Span) -> list[Block]:
        project = self._page.project
        self._tally.add(limits.INCLUDES, 1, at)
        file = name if name.endswith((".tex", ".sty")) else f"{name}.tex"
        if project and (source := project.consult(*places_of(file, at.source, project))):
            self._tally.add(limits.INCLUDED, len(source.text), at)
            self._page.expander.macros |= macros_in_latex(source, self._tally)
        return []


def _is_math(body: str, following: str) -> bool:
    """Tell `$x$` from the text between two prices."""
    if body[0].isdigit() and (following.isdigit() or (body[-1].isspace() and "=" not in body)):
        return False
    bare = _TEXT_GROUP.sub("", body)
    if "`" in bare:
        return False  # the second dollar is inside a code span
    padded = body[0].isspace() or body[-1].isspace()
    return not (padded and _WORDS.search(bare))
