"""What a formula holds for the eye alone: slide overlays, kerns and wrappers."""

import re

from proofs.documents.document import Problem
from proofs.documents.expansion import UNEXPANDED, Expander
from proofs.documents.macros import BRACKETS, GROUP, Macro, Parameter
from proofs.documents.source import Excerpt

_SLIDES = r"<[-+.,|:@()\w\s]*>"
_NOTHING = re.compile(
    rf"""\\(?:pause|xspace|protect|displaybreak|mathstrut|strut)(?![A-Za-z])(?:\[\d\])?(?:\{{\}})?
    |\\(?:mkern|mskip|kern)\s*-?[\d.]+\s*[a-z]{{2}}
    |\\onslide\s*{_SLIDES}(?!\s*\{{)
    |(?P<coloured>\\(?:color|textcolor)){_SLIDES}""",
    re.VERBOSE,
)
_OVERLAY = Parameter("optional", "<", ">")
_WRAPPERS = {
    **{
        f"\\{name}": Macro("#2", (_OVERLAY, GROUP))
        for name in (
            "uncover",
            "visible",
            "onslide",
            "action",
            "ensuremath",
            "lefteqn",
            "shoveleft",
        )
    },
    **{f"\\{name}": Macro("{#2}", (_OVERLAY, GROUP)) for name in ("alert", "structure")},
    r"\mathcolor": Macro("{#3}", (BRACKETS, GROUP, GROUP)),
    r"\shown": Macro("#1", (GROUP,)),
    r"\hidden": Macro("", (GROUP,)),
    r"\firstshown": Macro("#1", (GROUP, GROUP)),
    r"\secondshown": Macro("#2", (GROUP, GROUP)),
}
_WRAPPED = re.compile("|".join(map(re.escape, _WRAPPERS)))
_ALTERNATIVE = re.compile(r"\\(only|alt)\s*<([-\d,\s]+|[+.]-)>")
_CHOICES = {"only": (r"\hidden", r"\shown"), "alt": (r"\secondshown", r"\firstshown")}
_FAILED_CALL = re.compile(rf"{re.escape(UNEXPANDED)}\{{(\\[^{{}}]*)")


def undecorated(latex: Excerpt, expander: Expander) -> Excerpt:
    problems = expander.problems
    if failed := _FAILED_CALL.search(latex.text):
        message = f"the macro {failed[1]} cannot be expanded here"
        problems.append(Problem.at(latex.span(*failed.span()), message))
    latex = _on_last_slide(latex, problems)
    latex = latex.rewritten(_NOTHING, lambda match: match["coloured"] or " ")
    is_wrapped = _WRAPPED.search(latex.text)
    return Expander(expander.tally, _WRAPPERS).expanded(latex) if is_wrapped else latex


def _on_last_slide(latex: Excerpt, problems: list[Problem]) -> Excerpt:
    """Parts that replace each other are never on one slide, so they must not be read together."""
    found = _ALTERNATIVE.findall(latex.text)
    last = max((int(n) for _, slides in found for n in re.findall(r"\d{1,6}", slides)), default=1)
    if any(command == "alt" or not _covers(slides, last) for command, slides in found):
        message = f"this formula changes between overlays: it is checked as on slide {last}"
        problems.append(Problem.at(latex.span(), message))
    return latex.rewritten(_ALTERNATIVE, lambda match: _CHOICES[match[1]][_covers(match[2], last)])


def _covers(slides: str, last: int) -> bool:
    ends = [stretch.rpartition("-")[2].strip() for stretch in slides.split(",") if stretch.strip()]
    return any(end in ("", str(last)) for end in ends)
