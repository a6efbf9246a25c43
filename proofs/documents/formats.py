"""Which reader takes which file."""

from collections.abc import Callable
from pathlib import Path

from proofs.documents.document import Document
from proofs.documents.latex import read_latex
from proofs.documents.markdown import read_markdown, read_plain_text
from proofs.documents.project import Project
from proofs.documents.source import Source, Unreadable

READERS: dict[str, Callable[[Source], Document]] = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".qmd": read_markdown,
    ".rmd": read_markdown,
    ".tex": lambda source: read_latex(Project(source)),
    ".txt": read_plain_text,
}


def read_document(source: Source) -> Document:
    suffix = Path(source.path).suffix.lower()
    if suffix not in READERS and suffix:
        raise Unreadable(f"is not a kind of note that can be read ({', '.join(READERS)})")
    return READERS.get(suffix, read_plain_text)(source)
