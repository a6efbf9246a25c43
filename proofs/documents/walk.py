"""The notes under a path."""

import os
from collections.abc import Iterator
from pathlib import Path

from proofs.documents.formats import READERS

SKIPPED_FOLDERS = (
    "node_modules",
    "site-packages",
    "__pycache__",
    "_site",
    "_book",
    "_build",
    "renv",
)


def notes_under(path: str) -> Iterator[str]:
    """A file stands for itself. In a folder, hidden and generated folders are passed over."""
    if not os.path.isdir(path):
        yield path
        return
    for folder, inner, files in os.walk(path):
        inner[:] = sorted(d for d in inner if not d.startswith(".") and d not in SKIPPED_FOLDERS)
        for name in sorted(files):
            if Path(name).suffix.lower() in READERS and not name.startswith("."):
                yield os.path.normpath(os.path.join(folder, name))
