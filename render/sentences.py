"""The verifier's sentences are plain text. Here they are translated, and their formulas are set."""

import re
from collections.abc import Iterator

from render.formulas.plain import MATRIX, plain_as_latex
from render.model import Code, Item, Items, Text
from render.words import Words, math

_CHINESE = "\u3000-\u9fff\uff00-\uffef"
_QUOTED = r"<!--.*?-->|“[^”]*”"
_CHUNK = re.compile(rf"{_QUOTED}|{MATRIX.pattern}|[aA] =|[^\s{_CHINESE}]+|\s+|[{_CHINESE}]+")
_WORD = re.compile(r"(?:[A-Za-z][a-z'’–-]+(?:–[A-Z][a-z]+)?|a|A)[,.:;]?|[\s" + _CHINESE + "]+|“.*”")


def sentence(english: str, words: Words) -> Items:
    return tuple(_set(words.translated(english)))


def _set(text: str) -> Iterator[Item]:
    formula = ""
    for chunk in [*(match[0] for match in _CHUNK.finditer(text)), "\n"]:
        is_declaration = chunk.startswith("<!--")
        goes_on = chunk == " " and formula and formula[-1] not in ";:"
        if goes_on or not (is_declaration or _WORD.fullmatch(chunk)):
            formula += chunk
            continue
        body = formula.rstrip(" ,.:;")
        yield from [math(plain_as_latex(body))] if body else []
        rest, formula = formula[len(body) :], ""
        yield from [Text(rest)] if rest else []
        yield from [] if chunk == "\n" else [Code(chunk) if is_declaration else Text(chunk)]
