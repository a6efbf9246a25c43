"""Writes files so that a reader sees the old content or the new, and never a part."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from render.model import CannotRender


def save(files: Mapping[Path, bytes], inputs: Iterable[Path]) -> None:
    """No file is replaced until all have been written, and no input is ever replaced."""
    sources = [path for path in inputs if path.exists()]
    for path in files:
        if path.is_dir():
            raise CannotRender(f"{path} is a folder")
        if path.exists() and any(map(path.samefile, sources)):
            raise CannotRender(f"{path} is an input: choose another name for the output")
    with ExitStack() as cleanup:
        staged = {}
        try:
            for path, data in files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                folder = tempfile.TemporaryDirectory(prefix=".proofs-", dir=path.parent)
                staged[path] = Path(cleanup.enter_context(folder), path.name)
                staged[path].write_bytes(data)
            for path, new in staged.items():
                os.replace(new, path)
        except OSError as error:
            raise CannotRender(f"{path} cannot be written: {error.strerror}") from None
