"""The files that one note may draw on. Nothing outside its project is opened."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from proofs.documents.document import Block, Document, Problem
from proofs.documents.source import Source, Span, Unreadable

MOST_INCLUDES = 1000  # in one note
DEEPEST_INCLUDE = 30
LONGEST_INCLUDES = 20_000_000  # characters, in one note


def root_of(note: str, walked: str | None = None) -> Path:
    """The note's repository. Failing that, the widest folder that the user has pointed at."""
    folders = Path(os.path.realpath(note)).parents
    if repository := next((f for f in folders if os.path.exists(f / ".git")), None):
        return repository
    named = {
        Path.cwd(),
        Path(os.path.realpath(walked or ".")),
        folders[0] if folders else Path("/"),
    }
    chosen = [f for f in folders if f in named or os.path.isfile(f / "proofs.toml")]
    return chosen[-1]


class Project:
    """Opens files for one note, and keeps a record of them and of what went wrong."""

    def __init__(self, note: Source, root: Path | None = None) -> None:
        self.note = note
        self.root = root or root_of(note.path or ".")
        self.problems: list[Problem] = []
        self.consulted: set[str] = set()
        self._included: list[str] = []
        self._characters = 0
        self._open = [os.path.realpath(note.path)]

    def document(self, blocks: Iterable[Block], problems: Iterable[Problem] = ()) -> Document:
        return Document(
            self.note,
            tuple(blocks),
            tuple(dict.fromkeys([*self.problems, *problems])),
            frozenset(self._included),
            frozenset(self.consulted),
        )

    def folders(self) -> list[str]:
        """The note's folder and those above it in the project, spelled as the note's path is."""
        here, found = os.path.dirname(self.note.path) or ".", []
        for _ in Path(self._open[0]).parents:
            if self.holds(here):
                found.append(here)
            here = os.path.normpath(os.path.join(here, os.pardir))
        return list(dict.fromkeys(found))

    def holds(self, path: str) -> bool:
        real = Path(os.path.realpath(path))
        return real.is_relative_to(self.root) and ".git" not in real.relative_to(self.root).parts

    def find(self, paths: Iterable[str]) -> str | None:
        """The first of these that is a file of the project."""
        for path in filter(self.holds, map(os.path.normpath, paths)):
            self.consulted.add(os.path.realpath(path))
            if os.path.isfile(path):
                return path
        return None

    def files_in(self, folder: str, pattern: str) -> list[str]:
        paths = (os.path.normpath(path) for path in Path(folder).glob(pattern))
        return sorted(path for path in paths if os.path.isfile(path) and self.holds(path))

    def consult(self, *paths: str) -> Source | None:
        """A file that may or may not be there, such as a site's configuration."""
        path = self.find(paths)
        try:
            return Source.read(path) if path else None
        except Unreadable as error:
            self.problems.append(Problem(path or "", error.line, f"this file {error}"))
            return None

    @contextmanager
    def including(self, name: str, paths: list[str], at: Span) -> Iterator[Source | None]:
        """The included file, while it is being read. None, with a problem noted, if refused."""
        source = self._admitted(name, paths, at)
        if source is None:
            yield None
            return
        self._open.append(os.path.realpath(source.path))
        self._included.append(self._open[-1])
        self._characters += len(source.text)
        try:
            yield source
        finally:
            self._open.pop()

    def _admitted(self, name: str, paths: list[str], at: Span) -> Source | None:
        if len(self._included) >= MOST_INCLUDES or self._characters > LONGEST_INCLUDES:
            limits = f"{MOST_INCLUDES:,} files or {LONGEST_INCLUDES:,} characters"
            raise Unreadable(f"includes pass the limit of {limits}", at.line, at.source.path)
        path, fatal = self.find(paths), False
        if path is None and not self.holds(paths[0]):
            reason = "it is outside the project (to widen that, put a proofs.toml above both files)"
        elif path is None:
            reason = "there is no such file"
        elif os.path.realpath(path) in self._open:
            reason, fatal = "it includes itself", True
        elif len(self._open) > DEEPEST_INCLUDE:
            reason, fatal = f"includes are nested more than {DEEPEST_INCLUDE} deep", True
        else:
            return self.consult(path)
        self.problems.append(Problem.at(at, f"“{name}” is not included: {reason}", fatal))
        return None
