"""Fills a template. Every value is escaped for the format, unless a filter has made it markup."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from render.formulas import lines, symbols
from render.formulas.polish import is_tall
from render.formulas.tree import Node
from render.formulas.width import width
from render.model import CannotRender, Handout, Picture, contents
from render.paper import PAPERS
from render.words import Words
from render.writers.tables import layout_of

# TeX and Typst are full of braces, % and #, so their templates use other delimiters.
ANGLED = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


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
        "statements": lines.statements,
        "pieces": lines.pieces,
        "layout": layout_of,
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


def pictures_in(handout: Handout) -> dict[str, bytes]:
    return {part.name: part.data for part in contents(handout) if isinstance(part, Picture)}
