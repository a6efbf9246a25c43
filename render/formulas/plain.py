"""Math in plain Unicode, such as Σ(xᵢ − x̄)², from the verifier or from an author's prose."""

import re
import unicodedata

from render.formulas import symbols

LOWERED, RAISED = "₀-₎ₐ-ₜᵢ-ᵥⱼ", "⁰ⁱ⁴-ⁿ¹²³"
MARKS = "".join(dict.fromkeys(symbols.ACCENTS.values()))
_ACCENT_NAMES = {mark: name for name, mark in reversed(symbols.ACCENTS.items())}
_ACCENTED = re.compile(rf"(\\[A-Za-z]+ |\w)([{MARKS}]+)")
_SCRIPT = re.compile(f"(?P<lowered>[{LOWERED}]+)|[{RAISED}]+")
_SPELLED_SCRIPT = re.compile(
    rf"([_^])(?:\(([^()]*)\)|([^\W_{RAISED}][\w{MARKS}]*?)(?![^\W{RAISED}]|[{MARKS}]))"
)
_NUMBERED_ENTRY = re.compile(r"_([0-9]+(?:,[0-9]+)*)")
_LIMITS = re.compile(r"([Σ∏∫])\[([^\]]+?)\.\.(.+?)\]")
_SUM = re.compile(r"Σ(?![\s′⁻),;]|\Z)")  # with nothing to sum, it is a covariance matrix
MATRIX = re.compile(r"\[([^\[\]]*[,;] [^\[\]]*)\]")


def letters_as_latex(text: str) -> str:
    """Accents, small digits and Greek letters become commands. All else stays."""

    def accented(match: re.Match[str]) -> str:
        latex = match[1].strip()
        for mark in match[2]:
            latex = rf"\{_ACCENT_NAMES[mark]}{{{latex}}}"
        return latex

    def script(match: re.Match[str]) -> str:
        small = unicodedata.normalize("NFKC", match[0]).replace("−", "-")
        return f"{'_' if match['lowered'] else '^'}{{{small}}}"

    def spelled(character: str) -> str:
        if character.isascii() or character not in symbols.LATEX:
            return unicodedata.normalize("NFD", character)
        return symbols.LATEX[character] + " " * symbols.LATEX[character][-1].isalpha()

    return _ACCENTED.sub(accented, "".join(map(spelled, _SCRIPT.sub(script, text)))).strip()


def plain_as_latex(text: str) -> str:
    """A whole formula of the verifier's. It quotes the author's own LaTeX as it is."""
    if "\\" in text or "{" in text:
        return text
    text = _NUMBERED_ENTRY.sub(r"_{\1}", text).replace("~", "∼")
    name, _, value = text.rpartition(" = ")
    if name and (matrix := MATRIX.fullmatch(value)):
        rows = (" & ".join(map(plain_as_latex, row.split(", "))) for row in matrix[1].split("; "))
        return rf"{plain_as_latex(name)} = \begin{{bmatrix}} {r' \\ '.join(rows)} \end{{bmatrix}}"
    if text.isascii():
        return text
    text = _SPELLED_SCRIPT.sub(lambda m: f"{m[1]}{{{m[2] or m[3]}}}", text)
    return letters_as_latex(_SUM.sub("∑", _LIMITS.sub(r"\1_{\2}^{\3}", text)))
