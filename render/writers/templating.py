"""Fills a template. Every value is escaped for the format, unless a filter has made it markup."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from render.formulas import lines, symbols
from render.formulas.polish import is_tall
from render.formulas.tree import Node
from render.formulas.width import text_width, width
from render.model import CannotRender, Handout, Items, Math, Picture, Table, Text
from render.paper import PAPERS
from render.words import Words

# TeX and Typst are full of braces, % and #, so their templates use other delimiters.
ANGLED = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}
CELL_PADDING = 1.3  # em


def fill(
    name: str,
    handout: Handout,
    own: Path | None,
    escape: Callable[[str], str],
    math: Callable[[Iterable[Node]], str],
    delimiters: dict[str, Any] | None = None,
    **extra: Any,
) -> str:
    """`own` is the instructor's template, which may extend the built-in one of this name."""

    def escaped(value: object) -> Markup:
        return value if isinstance(value, Markup) else Markup(escape(str(value)))

    folders = [jinja2.FileSystemLoader(own.parent)] if own else []
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader("render"), *folders]),
        autoescape=True,
        finalize=escaped,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **(delimiters or {}),
    )
    environment.filters |= {
        "math": lambda nodes: Markup(math(nodes)),
        "fitted": lines.fitted,
        "width": width,
        "is_tall": lambda nodes: any(map(is_tall, nodes)),
        "pieces": lines.pieces,
        "column_shares": column_shares,
    }
    environment.globals |= {
        "handout": handout,
        "front": handout.front,
        "paper": PAPERS[handout.front.paper],
        "words": Words(handout.front.language),
        "marks": symbols.MARKS,
        "colours": symbols.COLOURS,
        **extra,
    }
    if own is None:
        return environment.get_template(name).render().lstrip()
    try:
        return environment.from_string(own.read_text("utf-8")).render().lstrip()
    except jinja2.TemplateSyntaxError as error:
        raise CannotRender(f"{error.filename or own}:{error.lineno}: {error.message}") from None
    except jinja2.TemplateNotFound as error:
        raise CannotRender(f"{own}: there is no template {error.name}") from None
    except (jinja2.TemplateError, OSError, UnicodeError) as error:
        raise CannotRender(f"{own}: {error}") from None


def column_shares(table: Table, room: float) -> list[float]:
    """Each column's share of the line, or nothing if the table fits without wrapping."""
    columns = zip(table.head, *table.rows, strict=True)
    widths = [max(map(_cell_width, column)) + CELL_PADDING for column in columns]
    if sum(widths) <= room:
        return []
    # A narrow column gives up less than a wide one.
    weights = [size**0.6 for size in widths]
    return [round(0.99 * weight / sum(weights), 3) for weight in weights]


def _cell_width(cell: Items) -> float:
    parts = list(contents(cell))
    formulas = sum(width(part.nodes) for part in parts if isinstance(part, Math))
    return formulas + sum(0.9 * text_width(p.text) for p in parts if isinstance(p, Text))


def contents(value: object) -> Iterator[object]:
    """A part of a handout, and all that is inside it."""
    yield value
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    for part in value if isinstance(value, tuple) else ():
        yield from contents(part)


def pictures_in(handout: Handout) -> dict[str, bytes]:
    return {part.name: part.data for part in contents(handout) if isinstance(part, Picture)}
