"""Expanded LaTeX → formulas, headings and plain words."""

import re
from collections.abc import Iterator

from proofs.documents.document import Block, Heading, Problem, Prose
from proofs.documents.expansion import Expander
from proofs.documents.formulas import formula_of
from proofs.documents.limits import VAIN_SEARCH, Tally
from proofs.documents.source import BLANK_LINE, Excerpt
from proofs.documents.tex_input import Mismatch, closing_of

DISPLAY_ENVIRONMENTS = "equation|align|aligned|alignat|flalign|gather|eqnarray|multline|displaymath"
_LEVELS = {"part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4}
_OPENING = re.compile(
    rf"""\\begin\s*\{{(?P<environment>(?:{DISPLAY_ENVIRONMENTS}|math|dmath)\*?)\}}
    |\\(?P<heading>{"|".join(_LEVELS)})\*?\s*+(?:<[^<>]*>)?(?:\[[^\[\]]*\])?\s*\{{
    |(?P<delimiter>\$\$?|\\[\[(]|\\ensuremath\s*\{{)
    |\\.""",
    re.VERBOSE | re.DOTALL,
)
_CLOSING = {"$": "$", "$$": "$$", r"\[": r"\]", r"\(": r"\)"}
_OPTIONS = r"(?:\s*(?:<[^<>$]*>|\[[^\[\]$]*\]))*"
_GROUP = r"\s*\{(?:[^{}]|\{[^{}]*\})*\}"
_WITHOUT_WORDS = (
    "label|[a-zC]*ref|[a-z]*cite[a-z]*|includegraphics|[vh]space|color|textcolor|colorbox|index"
    "|hyperlink|hypertarget|bibliography[a-z]*|use[a-z]+|[a-z]*pagestyle|unexpandable|column"
)
_MARKUP = re.compile(
    rf"""(?P<paragraph>\\(?:par|(?:begin|end)\s*\{{(?:frame|itemize|enumerate)\}}{_OPTIONS})(?![a-z]))
    |(?P<item>\\item(?![a-z])(?:<[^<>]*>)?)
    |\\begin\s*\{{(?:tabular|minipage|column|multicols)\}}{_OPTIONS}{_GROUP}
    |\\(?:begin|end)\s*\{{[^{{}}]*\}}{_OPTIONS}
    |\\(?:set|addto)(?:length|counter){_GROUP}{_GROUP}
    |\\(?:{_WITHOUT_WORDS})\*?{_OPTIONS}{_GROUP}
    |\\(?P<escaped>[%&$#_{{}}])
    |(?P<space>\\\\\*?(?:\[[^\[\]]*\])?|\\[ ,;:]|\\q?quad|[~&])
    |\\[A-Za-z@]+\*?(?:<[^<>]*>)?|\\.|[{{}}]""",
    re.VERBOSE,
)
_SPACES = re.compile(r"\s+")


def blocks_in(whole: Excerpt, expander: Expander) -> Iterator[Block]:
    text, done, at = whole.text, 0, 0
    title_end = len(text)
    while opening := _OPENING.search(text, at):
        start, at = opening.span()
        if opening.lastgroup is None:
            continue
        if title_end < start:
            yield Prose(plain_words(text[done:title_end]) + "\n\n")
            done, title_end = title_end, len(text)
        try:
            inner, end = _extent(whole, opening, expander.tally)
        except Mismatch:
            message = f"what opens with {opening[0]} is never closed"
            expander.problems.append(Problem.at(whole.cut(start, at).span(), message))
            continue
        yield Prose(plain_words(text[done:start]))
        if opening["heading"]:
            yield Heading(_LEVELS[opening["heading"]])
            done, title_end = at, end
            continue
        is_inline = (opening["environment"] or opening[0]) in ("math", "$", r"\(")
        display = not is_inline and "ensure" not in opening[0]
        latex = whole.cut(inner.start, inner.stop)
        yield from formula_of(latex, display, whole.cut(start, end).span(), expander)
        done = at = end
    if title_end < len(text):
        yield Prose(plain_words(text[done:title_end]) + "\n\n")
        done = title_end
    yield Prose(plain_words(text[done:]))


def _extent(whole: Excerpt, opening: re.Match[str], tally: Tally) -> tuple[slice, int]:
    """The part to be read, and where the closing mark ends. Raises Mismatch."""
    text, name = whole.text, opening["environment"]
    if name:
        close = re.compile(rf"\\end\s*\{{{re.escape(name)}\}}").search(text, opening.end())
        if close is None:
            tally.add(VAIN_SEARCH, len(text) - opening.end(), whole.place(opening.start()))
            raise Mismatch
        if name.rstrip("*") in ("math", "dmath"):
            return slice(opening.end(), close.start()), close.end()
        return slice(opening.start(), close.end()), close.end()
    closing = _CLOSING.get(opening[0], "}")
    end = closing_of(whole, opening.end(), closing, tally)
    # Math cannot hold a paragraph break, so one stray dollar does not turn the rest inside out.
    if closing == "$" and BLANK_LINE.search(text, opening.end(), end):
        tally.add(VAIN_SEARCH, end - opening.end(), whole.place(opening.start()))
        raise Mismatch
    return slice(opening.end(), end), end + len(closing)


def plain_words(latex: str) -> str:
    """Only the author's own blank lines, lists and slides break a paragraph."""
    paragraphs = BLANK_LINE.split(latex)
    return "\n\n".join(_MARKUP.sub(_plain, _SPACES.sub(" ", part)) for part in paragraphs)


def _plain(markup: re.Match[str]) -> str:
    stand_ins = {"paragraph": "\n\n", "item": "\n- ", "space": " ", "escaped": markup["escaped"]}
    return stand_ins.get(markup.lastgroup or "", "")
