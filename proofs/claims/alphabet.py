"""Names are stored as LaTeX. This is how they look in a terminal."""

import re
import unicodedata

GREEK = dict(
    zip(
        (
            "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda "
            "mu nu xi pi rho varrho sigma tau upsilon phi varphi chi psi omega ell "
            "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
        ).split(),
        "αβγδϵεζηθϑικλμνξπρϱστυϕφχψωℓΓΔΘΛΞΠΣΦΨΩ",
        strict=True,
    )
)
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "check": "\u030c", "dot": "\u0307"}
_LOWERED = dict(zip("0123456789+-−ijklmnt•", "₀₁₂₃₄₅₆₇₈₉₊₋₋ᵢⱼₖₗₘₙₜ•", strict=True))
_RAISED = dict(zip("0123456789-−*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻*", strict=True))
_COMMAND = re.compile(r"\\([A-Za-z]+) ?(?:\{([^{}]*)\})?|([_^])(?:\{([^{}\\]*)\}|([^{\\]))")


def lowered(text: str) -> str:
    return _scripted(text, _LOWERED, "_")


def raised(text: str) -> str:
    return _scripted(text, _RAISED, "^")


def _scripted(text: str, small: dict[str, str], mark: str) -> str:
    tight = text.replace(" ", "")
    if set(tight) <= set(small):
        return "".join(small[character] for character in tight)
    return f"{mark}{tight}" if re.fullmatch(r"[\w\u0300-\u030f]+", tight) else f"{mark}({tight})"


def plain_name(latex: str) -> str:
    r"""`\hat{\beta}_{1}` as β̂₁."""

    def replace(match: re.Match[str]) -> str:
        command, covered, mark = match[1], match[2], match[3]
        if mark:
            script = match[4] if match[4] is not None else match[5]
            return (
                (lowered if mark == "_" else raised)(script).replace("_", "\0").replace("^", "\1")
            )
        if command in GREEK:
            return GREEK[command] + (covered or "")
        return match[0] if covered is None else covered + _ACCENTS.get(command, "")

    while (simpler := _COMMAND.sub(replace, latex)) != latex:
        latex = simpler
    return unicodedata.normalize("NFC", latex.replace("\0", "_").replace("\1", "^"))
