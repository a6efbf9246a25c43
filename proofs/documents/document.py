"""What every file format is read into."""

from dataclasses import dataclass
from pathlib import Path

from proofs.documents.source import Excerpt, Source, Span, Unreadable


@dataclass(frozen=True)
class Prose:
    text: str


@dataclass(frozen=True)
class Heading:
    """The start of a section. The heading's own words follow as prose."""

    level: int


@dataclass(frozen=True, eq=False)
class Formula:
    latex: Excerpt
    display: bool
    span: Span  # with its delimiters


@dataclass(frozen=True)
class Declaration:
    """What the author tells the verifier, such as `fixed $c_i$`."""

    text: str
    span: Span
    line: int | None = None  # of the note, for a waiver that stands in another file
    note: Path | None = None  # the file of that line, which may be an included one

    def points_at(self, span: Span) -> bool:
        return span.line == self.line and self.note in (None, Path(span.source.path))


@dataclass(frozen=True)
class Problem:
    """Something that could not be read."""

    path: str
    line: int
    message: str
    fatal: bool = False  # the input is unusable, and not merely beyond the reader
    regressed: bool = False  # it has cost proofs that the baseline records

    @staticmethod
    def at(span: Span, message: str, fatal: bool = False) -> Problem:
        return Problem(span.source.path, span.line, message, fatal)

    @staticmethod
    def of(error: Unreadable, path: str, fatal: bool = True) -> Problem:
        """`path` is the file that was asked for."""
        subject = "this file " * str(error).startswith(("is ", "cannot "))
        return Problem(error.path or path, error.line, f"{subject}{error}", fatal)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


type Block = Prose | Heading | Formula | Declaration


@dataclass(frozen=True)
class Document:
    source: Source
    blocks: tuple[Block, ...]
    problems: tuple[Problem, ...] = ()
    included: frozenset[str] = frozenset()  # real paths of the files that are part of this one
    consulted: frozenset[str] = frozenset()  # real paths of all that was read or looked for
