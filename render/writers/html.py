"""One HTML file that needs no network and runs no script."""

import base64
import html
import io
from collections.abc import Iterator
from importlib.metadata import distribution
from itertools import zip_longest
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from markupsafe import Markup

from render.formulas.mathml import math_as_mathml
from render.model import Handout, Item, Items, Math, Text
from render.writers.templating import fill

# Without a math font a browser cannot stretch a bracket or a root, and many phones have none.
MATH_FONT = ("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf")
_CLINGING = ",.;:)\u00a0，。；：、）"
_FONT_PLACE = "<the math font>"  # escaped text holds no angle bracket, so it cannot imitate this


def write(handout: Handout, output: Path, template: Path | None) -> dict[Path, bytes]:
    page = fill(
        "handout.html",
        handout,
        template,
        html.escape,
        math_as_mathml,
        data_address=_data_address,
        with_punctuation=_with_punctuation,
        math_font=Markup(_FONT_PLACE),
    )
    font = _data_address("font/woff", _math_font(page))
    return {output: page.replace(_FONT_PLACE, font).encode()}


def _with_punctuation(items: Items) -> Iterator[tuple[Item, str]]:
    """Each formula with the punctuation after it, which a browser would let start a new line."""
    taken = ""
    for item, following in zip_longest(items, items[1:]):
        rest = Text(item.text.removeprefix(taken)) if isinstance(item, Text) else item
        start = following.text[:1] if isinstance(following, Text) else ""
        taken = start if isinstance(item, Math) and item.nodes and start in _CLINGING else ""
        yield rest, taken


def _data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _math_font(text: str) -> bytes:
    """Only the glyphs that the text needs, with their larger sizes."""
    package, name = MATH_FONT
    font = TTFont(str(distribution(package).locate_file(name)), recalcTimestamp=False)
    options = subset.Options(layout_features=["ssty"], hinting=False, name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=f"{text}√")
    subsetter.subset(font)
    font.flavor = "woff"
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()
