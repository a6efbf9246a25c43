"""Formulas are redrawn from a tree, so they must come out saying what went in."""

import pytest
from handout_tools import CHAPTERS

from proofs import api
from proofs.documents.document import Formula
from proofs.syntax.tokens import tokenise
from render.formulas.latex import math_as_latex, text_as_latex
from render.formulas.lines import fitted, lines_of
from render.formulas.mathml import math_as_mathml
from render.formulas.parse import parse_math
from render.formulas.plain import plain_as_latex
from render.formulas.typst import math_as_typst
from render.formulas.width import width

BROKEN = [
    *("{" * 3000, "}}a", r"\frac", r"\left", r"\right)", r"\end{x}", "^", r"\sqrt["),
    *(r"\begin{array}", r"\hat" * 2000, r"\begin{cases} a \end{matrix}", "a" + "_1" * 900),
    "(" * 900 + r"\frac12" + ")" * 900,
]


def redrawn(latex):
    return math_as_latex(parse_math(latex).children)


def meaning(latex):
    """The verifier's tokens, without what only arranges or groups them."""
    layout = ("begin", "end", "align", "row", "gap")
    return [
        (t.kind, t.text) for t in tokenise(latex) if t.kind not in layout and t.text not in "{}"
    ]


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.name)
@pytest.mark.parametrize("room", [20, 42])
def test_the_verifier_reads_a_printed_formula_as_it_read_the_source(chapter, room):
    blocks = api.load_note(str(chapter), None).document.blocks
    formulas = [block.latex.text for block in blocks if isinstance(block, Formula)]
    assert formulas
    for latex in formulas:
        lines = fitted(lines_of(parse_math(latex)), room)
        printed = meaning(" ".join(math_as_latex(line.left + line.right) for line in lines))
        typed = meaning(latex)
        # A subscript is printed before a superscript, in whichever order they were typed.
        is_reordered = r"\chi^2_" in latex
        assert sorted(printed) == sorted(typed) if is_reordered else printed == typed


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (r"n \to \infin", r"n \to \infty"),
        (r"\frac12x", r"\frac{1}{2}x"),
        (r"x^23", r"x^2 3"),
        (r"Var(x)", r"\operatorname{Var}(x)"),
        (r"\hat{\beta_0}", r"\hat{\beta}_0"),
        (r"\bar{x^2}", r"\overline{x^2}"),
        (r"(\frac{a}{b})^2", r"\left( \frac{a}{b} \right)^2"),
        (r"\left( a", "(a"),
        (r"a \phantom{+ b}", "a"),
        ("a % remark\n+ b", "a + b"),
        ("α ≤ −β", r"\alpha \le -\beta"),
        (r"f'^2", r"f^{\prime 2}"),
        (r"X_1^\prime X''", "X_1'X''"),
        (r"\frac12 \bigg|_0^1", r"\left. \frac{1}{2} \right|_0^1"),
        (r"|\frac12|^2", r"|\frac{1}{2}|^2"),
        (r"\mathrm{d}x", r"\mathrm{d}x"),
        (r"\mathbb{1} \mathbb{R}", r"\mathbf{1}\mathbb{R}"),
        (r"x_1_2", "{x_1}_2"),
        (r"\text{50\% & #1}", r"\text{50\% \& \#1}"),
    ],
)
def test_spellings_become_plain_latex(typed, printed):
    assert redrawn(typed) == printed


@pytest.mark.parametrize(
    "latex",
    [r"\input{secret}", r"\text{\input{secret}}", r"^^5cinput{secret}", r"\operatorname{\input}"],
)
def test_no_unknown_command_reaches_tex(latex):
    assert r"\input" not in redrawn(latex)
    assert "^^" not in redrawn(latex)


@pytest.mark.parametrize("latex", BROKEN, ids=lambda latex: latex[:12])
def test_a_broken_formula_still_gives_output_in_every_format(latex):
    lines = fitted(lines_of(parse_math(f"y {latex}")), 40)
    for writer in (math_as_latex, math_as_typst, math_as_mathml):
        assert any([writer(line.left + line.right) for line in lines])  # noqa: C419


def test_a_long_chain_breaks_at_its_signs_and_keeps_its_number_last():
    side = " + ".join(["x_i y_i"] * 5)
    lines = fitted(lines_of(parse_math(rf"a = {side} = {side} = {side} \tag{{3}}")), 32)
    assert [line.right[0].text for line in lines] == ["=", "=", "="]
    assert [line.number for line in lines] == ["", "", "3"]


def test_a_long_sum_breaks_at_its_terms():
    lines = fitted(lines_of(parse_math("a = " + " + ".join(["x_i y_i"] * 40))), 30)
    assert len(lines) > 3
    assert all(width(line.left + line.right) <= 30 for line in lines)


def test_each_row_keeps_its_own_number():
    latex = r"\begin{align} a &= b \tag{1} \\ &= c \\ &= d \tag{2'} \end{align}"
    assert [line.number for line in lines_of(parse_math(latex))] == ["1", "", "2'"]


@pytest.mark.parametrize(
    ("plain", "latex"),
    [
        ("Σ(xᵢ − x̄)²", r"\sum (x_i - \bar{x})^2"),
        ("β̂₁ = ȳ", r"\hat{\beta}_1 = \bar{y}"),
        ("S_β̂₁²", r"S_{\hat{\beta}_1}^2"),
        ("xᵢ ~ N(0, 1)", r"x_i \sim N(0, 1)"),
        ("Σ⁻¹", r"\Sigma^{-1}"),
        ("∏[i=1..n]xᵢ", r"\prod_{i = 1}^n x_i"),
        ("Σ = [1, -2; 0, 3]", redrawn(r"\Sigma = \begin{bmatrix} 1 & -2 \\ 0 & 3 \end{bmatrix}")),
        ("μ_i = (0, 1)", r"\mu_i = (0, 1)"),
    ],
)
def test_the_verifiers_plain_formulas_are_set_as_math(plain, latex):
    assert redrawn(plain_as_latex(plain)) == latex


def test_a_minus_that_opens_a_cell_is_a_sign_only_in_a_matrix():
    assert "1 & -2" in redrawn(r"\begin{pmatrix} 1 & - 2 \end{pmatrix}")
    assert "1 & - 2" in redrawn(r"\begin{aligned} 1 & -2 \end{aligned}")


def test_a_prime_is_not_raised_twice_on_a_web_page():
    assert "msup" not in math_as_mathml(parse_math("X'").children)
    assert "msup" in math_as_mathml(parse_math("X^T").children)


def test_symbols_in_prose_become_math_and_accented_words_do_not():
    assert text_as_latex("β̂₁ coût x²") == r"\(\hat{\beta}_{1}\) coût x\(^{2}\)"
