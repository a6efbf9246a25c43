"""Labels in the note's language. A language is one TOML file here, and one name in LANGUAGES."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.resources import files

from render.formulas.parse import parse_math
from render.model import Item, Items, Math, Text

LANGUAGES = ("en", "zh")
_SLOT = re.compile(r"\$(?P<math>[^$]+)\$|\{(?P<name>\w+)\}|[^${]+")
_ENGLISH = re.compile(r"(?<![^ ])[A-Za-z][a-z]+(?![^ ,.:;])")
_NOT_PROSE = re.compile("<!--.*?-->|“.*?”")


class Words:
    def __init__(self, language: str) -> None:
        table = tomllib.loads(files(__name__).joinpath(f"{language}.toml").read_text("utf-8"))
        self._labels: dict[str, str] = table["labels"]
        self._known: dict[str, str | None] = {}
        self._sentences = [
            (re.compile(re.escape(english).replace(r"\{\}", "(.+?)")), translation)
            for english, translation in table.get("verifier", {}).items()
        ]

    def __getitem__(self, key: str) -> str:
        return self._labels[key]

    def say(self, key: str, **parts: str | Items) -> Items:
        """A label, with its formulas set and its slots filled. A part is never read as markup."""
        said: list[Item] = []
        for piece in _SLOT.finditer(self[key]):
            if piece["math"]:
                said.append(math(piece["math"]))
            else:
                part = parts[piece["name"]] if piece["name"] else piece[0]
                said += [Text(part)] if isinstance(part, str) else part
        return tuple(said)

    def with_seed(self, key: str, seed: int) -> str:
        return self["with_seed"].format(name=self[key], seed=seed)

    def joined(self, parts: Iterable[Items], separator: str = "semicolon") -> Items:
        return tuple(item for part in parts for item in (Text(self[separator]), *part))[1:]

    def translated(self, english: str) -> str:
        """A sentence of the verifier's. Unless all of it has a translation, it stays in English."""
        return self._translation(english) or english

    def _translation(self, english: str) -> str | None:
        if english not in self._known:
            self._known[english] = next(self._translations(english), None)
        return self._known[english]

    def _translations(self, english: str) -> Iterator[str]:
        for pattern, translation in self._sentences:
            if match := pattern.fullmatch(english):
                parts = list(map(self._translation, match.groups()))
                if None not in parts:
                    yield translation.format(*parts)
        if not _ENGLISH.search(_NOT_PROSE.sub("", english)):
            yield english


@lru_cache(maxsize=1024)
def math(latex: str) -> Math:
    return Math(parse_math(latex).children)
