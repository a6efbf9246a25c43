"""`proofs.toml`, or `[tool.proofs]` in `pyproject.toml`: declarations for untouched notes."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
lazy import tomllib

from proofs.documents.document import Block, Declaration, Document, Formula
from proofs.documents.limits import LONGEST_SETTINGS
from proofs.documents.source import Source, Span, Unreadable

CONFIG_NAMES = ("proofs.toml", "pyproject.toml")
_SHAPES: dict[str, tuple[type, str]] = {
    "setting": (str, "a name"),
    "declare": (list, "a list of strings"),
    "exclude": (list, "a list of patterns, as in .gitignore"),
    "notes": (list, "written as [[notes]] tables"),
    "path": (str, "a pattern"),
    "waive": (list, "a list of { line, reason } tables"),
}


class BadConfig(Unreadable):
    def __init__(self, path: str, message: str, line: int = 1) -> None:
        super().__init__(message, line, path)


@dataclass(frozen=True)
class Config:
    source: Source
    table: dict[str, Any]

    @property
    def excluded(self) -> list[str]:
        return list(self.table.get("exclude", []))

    def declarations_for(self, note: Path) -> list[Declaration]:
        """The general ones first, so that those for this note win."""
        return self._declared([self.table, *self._tables_for(note)], note)

    def with_parts_declared(
        self, document: Document, keep: Callable[[Declaration], bool]
    ) -> Document:
        """What is declared for an included file holds from its first formula."""
        seen = {document.source.path}
        blocks: list[Block] = []
        for block in document.blocks:
            if isinstance(block, Formula) and block.span.source.path not in seen:
                seen.add(block.span.source.path)
                part = Path(block.span.source.path)
                blocks += [d for d in self._declared(self._tables_for(part), part) if keep(d)]
            blocks.append(block)
        return replace(document, blocks=tuple(blocks))

    def _tables_for(self, note: Path) -> list[dict[str, Any]]:
        folder = Path(self.source.path).resolve().parent
        relative = Path(os.path.relpath(note.resolve(), folder)).as_posix()
        tables = self.table.get("notes", [])
        return [t for t in tables if fnmatchcase(relative, t["path"].removeprefix("./"))]

    def _declared(self, tables: list[dict[str, Any]], note: Path) -> list[Declaration]:
        found = []
        for table in tables:
            if "setting" in table:
                found.append(
                    Declaration(f"setting {table['setting']}", self._span(table["setting"]))
                )
            found += [
                Declaration(text.strip(), self._span(text)) for text in table.get("declare", [])
            ]
            found += [
                Declaration(f"waive {w['reason']}", self._span(w["reason"]), w["line"], note)
                for w in table.get("waive", [])
            ]
        return found

    def _span(self, text: str) -> Span:
        start = max(0, self.source.text.find(text))
        return Span(self.source, start, start)


def config_for(note: Path) -> Config | None:
    """The nearest configuration above a note, within its repository."""
    return _first_of(config_places(note))


def config_in(folder: Path) -> Config | None:
    return _first_of(folder / name for name in CONFIG_NAMES)


def config_places(note: Path) -> Iterator[Path]:
    for folder in Path(os.path.realpath(note)).parents:
        yield from (folder / name for name in CONFIG_NAMES)
        if os.path.exists(folder / ".git"):
            break


def _first_of(paths: Iterable[Path]) -> Config | None:
    return next(filter(None, map(_read, filter(os.path.isfile, paths))), None)


def _read(path: Path) -> Config | None:
    shown = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    try:
        source = Source.read(shown)
        if path.name == "pyproject.toml" and "tool.proofs" not in source.text:
            return None
        if len(source.text) > LONGEST_SETTINGS:
            raise Unreadable(f"is longer than the limit of {LONGEST_SETTINGS:,} characters")
        table = tomllib.loads(source.text)
    except Unreadable as error:
        raise BadConfig(shown, str(error)) from None
    except RecursionError:
        raise BadConfig(shown, "is nested past the limit") from None
    except ValueError as error:
        line = re.search(r"line (\d+)", str(error))
        advice = " (put LaTeX in 'single quotes')" if "Unescaped" in str(error) else ""
        raise BadConfig(
            shown, f"is not valid TOML: {error}{advice}", int(line[1]) if line else 1
        ) from None
    for key in ("tool", "proofs") if path.name == "pyproject.toml" else ():
        table = table.get(key, {})
        if not isinstance(table, dict):
            raise BadConfig(shown, f"`{key}` must be a table")
    _check(table, ("setting", "declare", "exclude", "notes"), source)
    for section in table.get("notes", []):
        _check(section, ("path", "setting", "declare", "waive"), source)
    return Config(source, table)


def _check(table: object, keys: tuple[str, ...], source: Source) -> None:
    def bad(key: str, message: str) -> BadConfig:
        return BadConfig(source.path, message, source.locate(max(0, source.text.find(key)))[0])

    if not isinstance(table, dict) or ("path" in keys and "path" not in table):
        raise bad("notes", "each [[notes]] table needs a `path`")
    for key, value in table.items():
        if key not in keys:
            raise bad(key, f"`{key}` is not a key here; the keys are: {', '.join(keys)}")
        kind, shape = _SHAPES[key]
        if not isinstance(value, kind) or (
            isinstance(value, list) and not all(_is_item(key, item) for item in value)
        ):
            raise bad(key, f"`{key}` must be {shape}")


def _is_item(key: str, item: object) -> bool:
    if key == "waive":
        return isinstance(item, dict) and {k: type(v) for k, v in item.items()} == {
            "line": int,
            "reason": str,
        }
    return key not in ("declare", "exclude") or isinstance(item, str)
