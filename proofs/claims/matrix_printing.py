"""How matrices print. Each layout is a pair: plain text, and LaTeX."""

from collections.abc import Callable

from proofs.claims import matrices
from proofs.claims.terms import ONE, Term

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly a printed term holds together

# {0} is a part as it stands, and {1} is the same part as tight as an atom. Then come the others.
_LAYOUTS: dict[type, tuple[str, str, int]] = {
    matrices.Transpose: ("{1}′", r"{1}^{{\top}}", POWER),
    matrices.Inverse: ("{1}⁻¹", "{1}^{{-1}}", POWER),
    matrices.SquareRoot: ("{1}^½", "{1}^{{1/2}}", POWER),
    matrices.Identity: ("I", "I_{{{0}}}", ATOM),
    matrices.UnitVector: ("e[{0}]", "e_{{{0}}}", ATOM),
    matrices.Column: ("[{0}]", "[{0}]", ATOM),
    matrices.Gradient: ("∂{1}/∂{2}", r"\frac{{\partial {1}}}{{\partial {2}}}", PRODUCT),
    matrices.Trace: ("tr({0})", r"\operatorname{{tr}}({0})", ATOM),
    matrices.Det: ("det({0})", r"\det({0})", ATOM),
    matrices.Element: ("{1}[{2},{3}]", "[{0}]_{{{2}{3}}}", ATOM),
}


def printed(
    term: Term,
    is_latex: bool,
    plain: Callable[[Term], tuple[str, int]],
    tight: Callable[[Term, int], str],
) -> tuple[str, int]:
    """The text of an `OfMatrices` term, and how tightly it holds together."""
    first = term.args[0]
    match term:
        case matrices.Array() | matrices.Number() | matrices.Filled():
            return plain(first)
        case matrices.Dot():
            return (" " * is_latex).join(tight(part, POWER) for part in term.args), PRODUCT
        case matrices.Blocks():
            cells = [[plain(cell)[0] for cell in row] for row in term.args]
            if not is_latex:
                return f"[{'; '.join(map(', '.join, cells))}]", ATOM
            body = r" \\ ".join(map(" & ".join, cells))
            return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}", ATOM
        case matrices.Element() if matrices.shape_of(first).columns == ONE:
            return ("[{}]_{{{}}}" if is_latex else "{}[{}]").format(
                tight(first, ATOM), plain(term.args[1])[0]
            ), ATOM
    *layouts, level = _LAYOUTS.get(type(term), ("{0}", "{0}", SUM))
    others = [] if isinstance(term, matrices.Column) else [plain(part)[0] for part in term.args[1:]]
    return str(layouts[is_latex]).format(plain(first)[0], tight(first, ATOM), *others), level
