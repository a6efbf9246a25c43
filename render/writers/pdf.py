"""PDF through Typst, with fonts from packages only, so that every machine gives the same pages."""

import re
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Final

import typst
from markupsafe import Markup

from render.formulas.typst import math_as_typst, quoted, text_as_typst
from render.model import CannotRender, Handout
from render.writers.templating import ANGLED, fill, pictures_in

# Typst prints an empty box for a missing glyph, and says nothing. PDF/A makes it an error.
STANDARD: Final = "a-2b"
_MISSING_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')


def write(handout: Handout, output: Path, template: Path | None) -> dict[Path, bytes]:
    source = fill(
        "handout.typ",
        handout,
        template,
        text_as_typst,
        math_as_typst,
        ANGLED,
        string=lambda text: Markup(quoted(text)),
    )
    # Typst can read any file under its root, so the root holds nothing but the handout.
    with tempfile.TemporaryDirectory() as folder:
        for name, data in {**pictures_in(handout), "handout.typ": source.encode()}.items():
            Path(folder, name).write_bytes(data)
        try:
            pdf = typst.compile(
                str(Path(folder, "handout.typ")),
                root=folder,
                font_paths=[str(files("pylopdf_fonts_zh_cn"))],
                ignore_system_fonts=True,
                pdf_standards=STANDARD,
            )
        except typst.TypstError as error:
            raise CannotRender(_reason(error)) from None
    return {output: pdf}


def _reason(error: typst.TypstError) -> str:
    missing = dict.fromkeys(_MISSING_GLYPH.findall(error.diagnostic))
    if not missing:
        return f"Typst could not set the handout: {error.message}"
    shown = ", ".join(f"“{text}”" for text in missing)
    return f"no font of the PDF has {shown}: replace it, or render to HTML"
