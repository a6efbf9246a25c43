"""Handout → files. A format is one module here, one template, and one line in WRITERS."""

from importlib import import_module
from pathlib import Path

from render.model import Handout

WRITERS = {".tex": "latex", ".pdf": "pdf", ".html": "html"}


def files_for(handout: Handout, output: Path, template: Path | None = None) -> dict[Path, bytes]:
    """The content of the output, and of any pictures that have to lie beside it."""
    writer = import_module(f"{__name__}.{WRITERS[output.suffix.lower()]}")
    files: dict[Path, bytes] = writer.write(handout, output, template)
    return files
