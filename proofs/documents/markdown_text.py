"""Undoing Markdown: formulas as the math engine gets them, and prose as plain words."""

import html
import re

from proofs.documents.limits import EMBEDDED_DATA
from proofs.documents.markdown_structure import THEOREMS
from proofs.documents.source import Excerpt

COMPUTED = r"\inlinecode "  # no parser knows it, so a computed value is never taken for a number

_QUOTE_MARK = re.compile(r"(?<![^\r\n])[ \t]*(?:>[ \t]?)+")
_ESCAPED = re.compile(r"\\([_*])|&(?:lt|gt|amp);")
_DOUBLED = re.compile(r"\\\\")
_SIGN_OF_DOUBLING = re.compile(
    r"\\\\\\\\|(?<!\\)\\\\(?:frac|sum|hat|bar|begin|[{}](?=.{0,400}\\\\\}))"
)
_INLINE_CODE = re.compile(
    r"`(?:r|\{\w+\}) [^`]*`|\{\{<[^{}\n]*>\}\}|\{\{\s*(?:page|site)\.[^{}]*\}\}"
)
_MARKUP = re.compile(
    r"""(?<![^\r\n])[ \t]*:{3,}(?P<division>[^\r\n]*)
    |!?\[(?P<label>[^\[\]]*)\]\([^()\s]*\)
    |</?(?:a|b|i|u|p|br|em|strong|span|div|font|center|details|summary|img)(?:\s[^<>]*)?/?>
    |\{%[^{}]*%\}|\{\{<[^{}]*>\}\}|\{[\#.:-][^{}\r\n]*\}
    |(?<![\s*])\*++|\*++(?=\S)""",
    re.VERBOSE,
)
_KIND = re.compile(rf"#({'|'.join(THEOREMS)})-|\b({'|'.join(THEOREMS.values())})\b")


def plain_latex(latex: Excerpt, quoted: bool, doubled: bool) -> Excerpt:
    """`doubled`: the formula's own delimiters show that its backslashes are doubled."""
    if quoted:
        latex = latex.rewritten(_QUOTE_MARK, lambda _: " ")
    if doubled or _SIGN_OF_DOUBLING.search(latex.text):
        latex = latex.rewritten(_DOUBLED, lambda _: "\\")
        escapes = [("\\", "\\\\")]
    else:
        escapes = []
    for match in _ESCAPED.finditer(latex.text):
        escapes += [(match[1], match[0])] if match[1] else []
    latex = latex.rewritten(_ESCAPED, lambda match: match[1] or html.unescape(match[0]))
    latex = latex.rewritten(_INLINE_CODE, lambda _: COMPUTED)
    return latex.unescaped(tuple(dict.fromkeys(escapes)))


def plain_words(markdown: str) -> str:
    return _MARKUP.sub(_plain, EMBEDDED_DATA.sub("", markdown))


def opening_words(division: str) -> str:
    """ "Theorem." for a division or directive that holds one."""
    kind = _KIND.search(division)
    return f"\n\n{(kind[2] or THEOREMS[kind[1]]).title()}. " if kind else "\n\n"


def _plain(markup: re.Match[str]) -> str:
    if markup["division"] is not None:
        return opening_words(markup["division"])
    return markup["label"] or ""
