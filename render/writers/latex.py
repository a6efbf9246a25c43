"""LaTeX for a person to keep editing: pdfLaTeX where that will do, and else XeLaTeX."""

import re
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from render.formulas.latex import math_as_latex, text_as_latex
from render.formulas.symbols import LATEX
from render.model import Handout, Item, contents
from render.writers.templating import ANGLED, fill, pictures_in

# What pdfLaTeX's T1 fonts lack. The gaps in Latin Extended-A are such letters as Ħ and ŧ.
_BEYOND_PDFLATEX = re.compile(
    r"[^\x00-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e–—‘’“”•…€™]"
)


def write(handout: Handout, output: Path, template: Path | None) -> dict[Path, bytes]:
    def source(xelatex: bool) -> str:
        return fill(
            "handout.tex",
            handout,
            template,
            text_as_latex,
            math_as_latex,
            ANGLED,
            xelatex=xelatex,
            kinds={part.kind for part in contents(handout) if isinstance(part, Item)},
            address=_address,
            symbol=lambda character: Markup(LATEX[character]),
        )

    text = source(xelatex=False)
    if _BEYOND_PDFLATEX.search(text):
        text = source(xelatex=True)
    pictures = {output.with_name(name): data for name, data in pictures_in(handout).items()}
    return {**pictures, output: re.sub(r"\n{3,}", "\n\n", text).encode()}


def _address(address: str) -> Markup:
    """For \\href, also inside another command's argument."""
    return Markup(
        re.sub("[%#&]", r"\\\g<0>", quote(address, safe="%#&/:?=@+,;").replace("~", "%7E"))
    )
