"""Column widths for a table on paper."""

from typing import NamedTuple

from render.formulas.latex import LONGEST_WORD
from render.formulas.width import text_width, width
from render.model import Code, Items, Math, Table, Text, contents

PADDING = 1.3  # em, in each column
SMALL_TYPE = 1.4  # TeX's small sizes are drawn wider, so type has to shrink faster than the table
TEXT_SCALE = 0.9  # running text is narrower than the same letters in a formula


class Layout(NamedTuple):
    shares: tuple[float, ...] = ()  # of the line; none if every cell fits on one line
    scale: float = 1  # of the type


def layout_of(table: Table, room: float) -> Layout:
    """Wrap the cells if they need it, and make the type smaller if that is not enough."""
    columns = [list(map(_widths, column)) for column in zip(table.head, *table.rows, strict=True)]
    least = [max(cell[0] for cell in column) + PADDING for column in columns]
    most = [max(cell[1] for cell in column) + PADDING for column in columns]
    if sum(most) <= room:
        return Layout()
    spare = max(0, room - sum(least))
    stretch = spare / (sum(most) - sum(least)) if spare else 0
    sizes = [low + stretch * (high - low) for low, high in zip(least, most, strict=True)]
    shares = tuple(round(0.99 * size / sum(sizes), 3) for size in sizes)
    return Layout(shares, round((room / sum(sizes)) ** SMALL_TYPE, 2))


def _widths(cell: Items) -> tuple[float, float]:
    """Of the widest thing in a cell that cannot break, and of the whole cell."""
    parts = list(contents(cell))
    formulas = [width(part.nodes) for part in parts if isinstance(part, Math)]
    text = "".join(part.text for part in parts if isinstance(part, Text | Code))
    words = [text_width(w[:LONGEST_WORD] if w.isascii() else w[:8]) for w in text.split()]
    return max([2, *formulas, *words]), max(
        2, sum(formulas) + TEXT_SCALE * text_width(text), *words
    )
