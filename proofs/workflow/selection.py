"""Paths → the notes to check, in an order that does not depend on that of the paths."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from proofs.documents.formats import files_included_by
from proofs.documents.project import root_of
from proofs.documents.walk import notes_under


class NoteFile(NamedTuple):
    path: str
    root: Path  # of its project


def files_under(paths: Iterable[str]) -> list[NoteFile]:
    """By folder, then by name. A note that is reached in two ways gets the wider project."""
    found = [NoteFile(file, root_of(file, path)) for path in paths for file in notes_under(path)]
    files: dict[str, NoteFile] = {}
    for file in sorted(found, key=lambda file: (len(file.root.parts), _place(file))):
        files.setdefault(os.path.realpath(file.path), file)
    return sorted(files.values(), key=_place)


def _place(file: NoteFile) -> tuple[tuple[str, ...], str, str]:
    path = Path(file.path)
    return path.parent.parts, path.name, file.path


def main_files(
    files: Sequence[NoteFile],
    included_by: Callable[[str, Path], frozenset[str]] = files_included_by,
) -> list[NoteFile]:
    """Less those that another includes: they are checked there, in their context."""
    parts = {file: included_by(*file) for file in files} if len(files) > 1 else {}
    covered: set[str] = set()
    dropped = set()
    # The widest first, so that one file of a cycle stays.
    for file in sorted(parts, key=lambda file: (-len(parts[file]), file)):
        if os.path.realpath(file.path) in covered:
            dropped.add(file)
        else:
            covered |= parts[file]
    return [file for file in files if file not in dropped]
