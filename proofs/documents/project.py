"""The files that one note may draw on. Nothing outside its project is opened."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from proofs.documents import limits
from proofs.documents.document import Block, Document, Problem
from proofs.documents.source import Source, Span, Unreadable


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
        self.tally = limits.Tally()
        self._included: set[str] = set()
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
        try:
            real = Path(os.path.realpath(path))
        except ValueError:  # no file has such a name
            return False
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
            self.problems.append(Problem.of(error, path or "", fatal=False))
            return None

    @contextmanager
    def including(self, name: str, paths: list[str], at: Span) -> Iterator[Source | None]:
        """The included file, while it is being read. None, with a problem noted, if refused."""
        source = self._admitted(name, paths, at)
        if source is None:
            yield None
            return
        self._open.append(os.path.realpath(source.path))
        self._included.add(self._open[-1])
        self.tally.add(limits.INCLUDED, len(source.text), at)
        try:
            yield source
        finally:
            self._open.pop()

    def _admitted(self, name: str, paths: list[str], at: Span) -> Source | None:
        self.tally.add(limits.INCLUDES, 1, at)
        path, fatal = self.find(paths), False
        if path is None and not self.holds(paths[0]):
            reason = "it is outside the project (to widen that, put a proofs.toml above both files)"
        elif path is None:
            reason = "there is no such file"
        elif os.path.realpath(path) in self._open:
            reason, fatal = "it includes itself", True
        elif len(self._open) > limits.DEEPEST_INCLUDE:
            reason, fatal = f"includes are nested more than {limits.DEEPEST_INCLUDE} deep", True
        else:
            return self.consult(path)
        self.problems.append(Problem.at(at, f"“{name}” is not included: {reason}", fatal))
        return None
