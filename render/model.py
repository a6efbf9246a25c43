"""The handout, as all three templates see it. A template picks its macro by an item's `kind`."""

from collections.abc import Iterator
from dataclasses import dataclass

from render.formulas.lines import Line
from render.formulas.tree import Nodes
from render.plot import Plot


class CannotRender(Exception):
    """No handout can be made from this input. The message names the cause."""


class Item:
    @property
    def kind(self) -> str:
        return type(self).__name__.lower()


type Items = tuple[Item, ...]

# Within a line of text.


@dataclass(frozen=True)
class Text(Item):
    text: str


@dataclass(frozen=True)
class Code(Item):
    text: str


@dataclass(frozen=True)
class Math(Item):
    nodes: Nodes


@dataclass(frozen=True)
class Emphasis(Item):
    content: Items


@dataclass(frozen=True)
class Strong(Item):
    content: Items


@dataclass(frozen=True)
class Link(Item):
    content: Items
    address: str


@dataclass(frozen=True)
class Reference(Item):
    number: str
    anchor: str


# Blocks.


@dataclass(frozen=True)
class Heading(Item):
    level: int  # from 1
    content: Items


@dataclass(frozen=True)
class Paragraph(Item):
    content: Items
    runs_on: bool = False  # into the block that follows, so no page may end between them
    ragged: bool = False  # it is mostly formulas, and would be full of gaps if it were justified


@dataclass(frozen=True)
class Display(Item):
    lines: tuple[Line, ...]
    grounds: Items = ()  # the assumptions and side conditions of its proofs, in words


@dataclass(frozen=True)
class Remark(Item):
    """What the verifier has to say about a step."""

    mark: str
    title: Items
    blocks: Items
    anchor: str = ""


@dataclass(frozen=True)
class Bullets(Item):
    entries: tuple[Items, ...]
    start: int | None = None  # of a numbered list


@dataclass(frozen=True)
class Glossary(Item):
    """Short entries that bear their own labels, in two columns."""

    entries: tuple[Items, ...]


@dataclass(frozen=True)
class Quote(Item):
    blocks: Items


@dataclass(frozen=True)
class Listing(Item):
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Table(Item):
    columns: str  # an l, c or r for each
    head: tuple[Items, ...]
    rows: tuple[tuple[Items, ...], ...]


@dataclass(frozen=True)
class Rule(Item):
    pass


@dataclass(frozen=True)
class Picture(Item):
    name: str  # made from its content, so safe in any format
    data: bytes
    media_type: str
    description: str


@dataclass(frozen=True)
class Figure(Item):
    plot: Plot
    caption: Items


@dataclass(frozen=True)
class Front:
    """What the instructor chooses about the whole handout."""

    title: str = ""
    course: str = ""
    author: str = ""
    paper: str = "a4"
    language: str = "en"


@dataclass(frozen=True)
class Handout:
    front: Front
    subtitle: str  # what kind of sheet this is
    legend: Items  # what the marks mean
    blocks: Items
    summary: Items = ()
    explanations: tuple[Remark, ...] = ()  # each opens from the step whose `target` is its anchor
    appendix: Items = ()
    warnings: tuple[str, ...] = ()  # for the instructor; they are not printed


def contents(value: object) -> Iterator[object]:
    """A part of a handout, and all that is inside it. It does not look into formulas."""
    yield value
    if isinstance(value, Item | Handout) and not isinstance(value, Math):
        value = tuple(vars(value).values())
    for part in value if isinstance(value, tuple) else ():
        yield from contents(part)
