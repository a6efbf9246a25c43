"""The notes under a path, less those that git ignores or the configuration excludes."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

lazy from pathspec import GitIgnoreSpec

from proofs.documents.config import BadConfig, config_in
from proofs.documents.formats import READERS
from proofs.documents.project import root_of
from proofs.documents.source import Source, Unreadable

SKIPPED_FOLDERS = frozenset(
    ("node_modules", "site-packages", "__pycache__", "renv", "_site", "_book", "_build", "_freeze")
)


class _Rules(NamedTuple):
    folder: Path
    patterns: GitIgnoreSpec

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """Whether the path is left out. None if no pattern speaks of it."""
        name = path.relative_to(self.folder).as_posix() + "/" * is_folder
        return self.patterns.check_file(name).include


def notes_under(path: str) -> Iterator[str]:
    """A file stands for itself. What is named is checked, whatever the rules say of it."""
    if not os.path.isdir(path):
        yield path
        return
    top = Path(os.path.realpath(path))
    root = root_of(str(top / "note"), path)
    above = [folder for folder in reversed(top.parents) if folder.is_relative_to(root)]
    rules = [r for folder in above for r in _rules_in(folder) if not r.verdict(top, True)]
    pending = [(os.path.normpath(path), top, rules)]
    while pending:
        shown, real, rules = pending.pop()
        rules = rules + _rules_in(real)
        try:
            with os.scandir(shown) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            yield shown  # its reader says why it cannot be opened
            continue
        folders = []
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            if _is_candidate(entry, is_folder) and not _left_out(
                real / entry.name, is_folder, rules
            ):
                if is_folder:
                    folders.append((os.path.normpath(entry.path), real / entry.name, rules))
                else:
                    yield os.path.normpath(entry.path)
        pending += reversed(folders)


def _is_candidate(entry: os.DirEntry[str], is_folder: bool) -> bool:
    if entry.name.startswith("."):
        return False
    if is_folder:
        return entry.name not in SKIPPED_FOLDERS
    return os.path.splitext(entry.name)[1].lower() in READERS and os.path.isfile(entry)


def _left_out(path: Path, is_folder: bool, rules: list[_Rules]) -> bool:
    """As in git, the nearest file with a pattern for the path decides."""
    verdicts = (nearer.verdict(path, is_folder) for nearer in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _rules_in(folder: Path) -> list[_Rules]:
    lines = []
    for name in (".git/info/exclude", ".gitignore"):
        with suppress(Unreadable):
            lines += Source.read(str(folder / name)).text.splitlines()
    with suppress(BadConfig):  # reported with each note that it governs
        lines += config.excluded if (config := config_in(folder)) else []
    if not lines:
        return []

    return [_Rules(folder, GitIgnoreSpec.from_lines(filter(_is_pattern, lines)))]


def _is_pattern(line: str) -> bool:
    """Git passes over a malformed line, where the library would reject the whole file."""

    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True
