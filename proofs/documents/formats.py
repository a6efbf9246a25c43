"""Which reader takes which file."""

import re
from collections.abc import Callable
from pathlib import Path

from proofs.documents import latex, markdown, markdown_includes
from proofs.documents.document import Document
from proofs.documents.notebook import read_notebook
from proofs.documents.project import Project
from proofs.documents.source import Source, Unreadable

READERS: dict[str, Callable[[Project], Document]] = {
    ".md": markdown.read_markdown,
    ".markdown": markdown.read_markdown,
    ".qmd": markdown.read_markdown,
    ".rmd": markdown.read_markdown,
    ".tex": latex.read_latex,
    ".ipynb": read_notebook,
    ".txt": markdown.read_plain_text,
}
_INCLUDING = re.compile(f"{latex.INCLUDING}|{markdown_includes.INCLUDING}")


def read_document(source: Source, root: Path | None = None) -> Document:
    """`root` is the folder that includes may not leave. By default it is found from the path."""
    suffix = Path(source.path).suffix.lower()
    if suffix not in READERS and suffix:
        raise Unreadable(f"is not a kind of note that can be read ({', '.join(READERS)})")
    return READERS.get(suffix, markdown.read_plain_text)(Project(source, root))


def files_included_by(path: str, root: Path) -> frozenset[str]:
    """Their real paths. A note that cannot be read includes nothing: its own check says why."""
    try:
        source = Source.read(path)
        may_include = _INCLUDING.search(source.text)
        return read_document(source, root).included if may_include else frozenset()
    except Exception:
        return frozenset()
