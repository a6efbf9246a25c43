"""LaTeX → tokens. Decoration is dropped here, and each spelling becomes one meaning."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from proofs.claims.alphabet import GREEK
from proofs.syntax import spellings
from proofs.syntax.bold import distributed


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    note: str = ""  # what is written above or below a relation sign


_LEXEME = re.compile(
    r"""\s+|\\\s|%[^\r\n]*(?=[\r\n])|\\(?:left|right)\s*\.|\(\\?\#eq:[^)]*\)
    |(?P<number>[0-9]+(?:\.[0-9]+)?|(?<![\w.)}])\.[0-9]+)
    |(?P<letters>[A-Za-z]+)
    |(?P<chinese>[\u3400-\u9fff]+)
    |\\(?P<side>begin|end)\s*\{(?P<environment>[A-Za-z]+)\*?\}
    |(?P<row>\\\\(?:\s*\[-?[\d.]+\s*[a-z]{2}\])?)
    |(?P<independent>\\perp(?:\s*\\!)*\s*\\perp)
    |(?P<negated>\\not\s*(?:=|\\[a-z]+))
    |\{\s*\\(?:rm|sf)\b\s*(?P<roman>[A-Za-z]+)\s*\}
    |(?P<other>\\[A-Za-z]+|\\.|\.\.\.|:=|=:|<=|>=|.)""",
    re.VERBOSE | re.DOTALL,
)
_MEANINGS = {
    **{
        text: (kind, meaning)
        for kind, table in spellings.MARKS.items()
        for text, meaning in table.items()
    },
    **{text: ("relation", meaning) for text, meaning in spellings.RELATIONS.items()},
    **{f"\\{name}": ("letter", letter) for name, letter in GREEK.items()},
    **{letter: ("letter", letter) for letter in GREEK.values()},
    **{f"\\{word}": ("word", word) for word in spellings.WORDS},
    "\\E": ("letter", "E"),
    "µ": ("letter", "μ"),
    "\\bf": ("switch", "bold"),
}
_WORD_AT_END = re.compile(f"(?:{'|'.join(sorted(spellings.WORDS, key=len, reverse=True))})$")
_LOOKS_LIKE_A_WORD = re.compile(r"[A-Za-z][aeiou][a-z]+|[A-Za-z]+[aeiou][a-z]{2,}|[A-Z]?[a-z]{5,}")
_TRANSPOSE_OR_INVERSE = re.compile(
    r"\s*(?:'|\^T|\^\{?(?:-1|T\b|\\(?:top|prime|intercal|math..\{T)))"
)
TOO_STACKED = r"\stacked"
_MOST_STACKED = 4  # notes under a note
_TAKES_ONE_LETTER = ("accent", "script", "root", "frac")
_FIRST_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|.?)", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_SPACING = re.compile(r"\\[,;:! ]|[~{}]")


def tokenise(latex: str) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while match := _LEXEME.match(latex, at):
        start, at = match.span()
        kind = match.lastgroup
        if kind == "letters" and at - start == 1:
            tokens.append(Token("letter", latex[start], start, at))
        elif kind == "letters" and _is_a_product(match, tokens):
            tokens += (Token("letter", latex[k], k, k + 1) for k in range(start, at))
        elif kind == "letters":
            tokens += _letters(
                match[0], start, bool(tokens) and tokens[-1].kind in _TAKES_ONE_LETTER
            )
        elif kind == "other":
            at = _command(latex, match, tokens)
        elif kind == "environment":
            if match["side"] == "begin" and match[kind] in ("array", "alignat", "alignedat"):
                at = argument(latex, at)[1]
            tokens.append(Token(match["side"], match[kind], start, at))
        elif kind == "number":
            tokens.append(Token(kind, match[0], start, at))
        elif kind is not None:
            fixed = {
                "chinese": ("text", match[0]),
                "roman": _name(match["roman"] or ""),
                "independent": ("relation", "⊥"),
                "negated": ("relation", "≠" if match[0].endswith("=") else "∈"),
            }
            tokens.append(Token(*fixed.get(kind, (kind, match[0])), start, at))
    if any(token.text == "bold" for token in tokens):
        tokens = distributed(tokens)
    return _with_double_bars(tokens) if "||" in latex else tokens


def _with_double_bars(tokens: list[Token]) -> list[Token]:
    """`||` is one sign, unless a lone bar shares its brackets, as in |a||b|."""
    levels: list[list[int]] = [[]]
    doubled: set[int] = set()
    for position, token in enumerate([*tokens, Token("relation", "", 0, 0)]):
        if token.kind == "open":
            levels.append([])
        elif token.text == "|":
            levels[-1].append(position)
        elif token.kind in ("close", "relation"):
            bars = levels.pop()
            if [first + 1 for first in bars[::2]] == bars[1::2]:
                doubled.update(bars[::2])
            levels += [[]] * (token.kind == "relation" or not levels)
    return [
        token._replace(text="‖", end=tokens[k + 1].end) if k in doubled else token
        for k, token in enumerate(tokens)
        if k - 1 not in doubled
    ]


def _command(latex: str, match: re.Match[str], tokens: list[Token]) -> int:
    """Add the tokens of one command or sign, and say where it ends."""
    text, (start, end) = match[0], match.span()
    if text in spellings.IGNORED:
        return end
    if text in spellings.IGNORED_WITH_ARGUMENT:
        return argument(latex, end + latex.startswith("*", end))[1]
    if text in (r"\hspace", r"\eqref", r"\ref"):
        end = argument(latex, end + latex.startswith("*", end))[1]
        tokens.append(Token("gap" if text == r"\hspace" else "text", " ", start, end))
    elif text in spellings.TEXT or text in spellings.FONTS:
        content, after = argument(latex, end + latex.startswith("*", end))
        words = _SPACING.sub(" ", content)
        is_name = re.fullmatch(r"[A-Za-z]+", words.strip())
        if text in spellings.FONTS and not is_name:
            return end  # a font round something larger changes nothing
        kind = (
            _name(words.strip())
            if is_name and (text in spellings.FONTS or words == words.strip())
            else ("text", words)
        )
        tokens.append(Token(*kind, start, after))
        return after
    elif text in spellings.STACKED:
        note, middle = argument(latex, end)
        below, after = argument(latex, middle)
        if sum(map(below.count, spellings.STACKED)) > _MOST_STACKED:
            tokens.append(Token("unknown", TOO_STACKED, start, after))
            return after
        inner = tokenise(below)
        if len(inner) != 1 or inner[0].kind not in ("relation", "implies"):
            tokens.append(Token("unknown", text, start, end))
            return end
        sign = latex.index(below.strip(), middle)
        tokens.append(Token(inner[0].kind, inner[0].text, sign, after, note))
        return after
    elif text == r"\xrightarrow":
        end = argument(latex, end)[1]
        tokens.append(Token("relation", "→", start, end))
    else:
        tokens.append(Token(*_MEANINGS.get(text, ("unknown", text)), start, end))
    return end


def argument(latex: str, at: int) -> tuple[str, int]:
    """The braced group or single token that follows, and where it ends."""
    first = _FIRST_TOKEN.match(latex, at)
    assert first
    if first[1] != "{":
        return first[1], first.end()
    depth = 0
    for mark in _BRACE.finditer(latex, first.start(1)):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0:
            return latex[first.end() : mark.start()], mark.end()
    return "{", first.end()


def _name(text: str) -> tuple[str, str]:
    return ("letter" if len(text) == 1 else "word"), text


def _letters(run: str, start: int, first_stands_alone: bool) -> Iterator[Token]:
    """Split a run of letters into names: `nVar` is n·Var, and `xy` is x·y."""
    if first_stands_alone or len(run) == 1:
        yield Token("letter", run[0], start, start + 1)
        if run[1:]:
            yield from _letters(run[1:], start + 1, False)
    elif (known := _WORD_AT_END.search(run)) and known.start() <= 2:
        yield from (Token("letter", run[k], start + k, start + k + 1) for k in range(known.start()))
        yield Token("word", known[0], start + known.start(), start + len(run))
    elif _is_word(run):
        yield Token("word", run, start, start + len(run))
    else:
        yield from (
            Token("letter", letter, start + k, start + k + 1) for k, letter in enumerate(run)
        )


def _is_a_product(run: re.Match[str], before: list[Token]) -> bool:
    """Letters beside a transpose or an inverse, as in XAX′ and Muu′, are no word."""
    if len(run[0]) < 3 or not (run[0].isupper() or len(run[0]) == 3) or _WORD_AT_END.search(run[0]):
        return False
    follows_one = bool(before) and before[-1].text in ("'", "⊤")
    return follows_one or bool(_TRANSPOSE_OR_INVERSE.match(run.string, run.end()))


def _is_word(run: str) -> bool:
    acronym = len(run) > 2 and run.isupper() and list(run) != sorted(run)
    return acronym or run in spellings.WHOLE_WORDS or bool(_LOOKS_LIKE_A_WORD.fullmatch(run))
