"""How formulas are read: spellings, rows, positions, and refusals."""

import random

import pytest

from proofs.claims.printing import as_text
from proofs.context.note import read_note
from proofs.documents.formats import read_document
from proofs.documents.source import Source
from proofs.syntax.chains import parse_formula


def steps(text):
    return read_note(read_document(Source("note.md", text)), {}).steps


def read(latex):
    step = steps(f"$$0 + {latex} = 0$$")[0]
    return step.unread or as_text(step.readings[0].claim.lhs)


def sides(latex):
    return [
        [latex[side.start : side.end] if side else None for side in chain.sides]
        for chain in parse_formula(latex)
        if chain.signs and not chain.aside
    ]


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    {
        "β̂₁": [
            r"\hat\beta_1",
            r"\hat{\beta}_1",
            r"\hat{\beta_1}",
            r"\widehat{\beta}_{1}",
            r"\hat β_1",
        ],
        "Σxᵢ": [r"\sum x_i", r"\sum_i x_i", r"\sum\limits_{i=1}^{n} x_i", r"\sum_1^n{x_i}"],
        "x̄xᵢ": [r"\bar xx_i", r"\overline{x}\,x_i", r"\bar x_i x_i", r"\bar x_n \cdot x_{i}"],
        "E(X)": ["E(X)", "E[X]", r"E\{X\}", r"\mathbb{E}\left[X\right]", "EX", r"\langle X\rangle"],
        "Var(X)": ["Var(X)", "var(X)", "D(X)", r"{\rm Var}(X)", r"\mathbb{V}[X]", r"\sigma^2_X"],
        "X̄·Var(X)": [r"\bar XVar(X)", r"\bar{X}\operatorname{Var}(X)"],
        "1/2": [r"\frac12", r"\dfrac{1}{2}", "1/2"],
        "xᵢ²": ["x_i^2", "x^2_i", "{x_i}^2", r"\color{red}{x_i^2}", r"\underbrace{x_i^2}_{=a}"],
        "Σxᵢ² − nx̄²": [r"\sum x_i^2 - n\bar x^2"],
        "Σ(1 − hᵢᵢ)": [r"\sum 1 - h_{ii}"],
        "(Σxᵢ)Σyᵢ": [r"\sum x_i \sum y_i"],
        "p(1 − p)": ["p(1-p)"],
        "2|a|": ["2|a|", r"2\left\lvert a \right\rvert"],
        "x′y + x̄ + ȳ": [r"x^T y + \bar x + \bar y", r"x'y + \bar x + \bar y"],
    }.items(),
)
def test_spellings_of_one_thing(meaning, spellings):
    assert [read(spelling) for spelling in spellings] == [meaning] * len(spellings)


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        ("(a + b", "not closed"),
        ("a + b)", "closes nothing"),
        (r"2\sqrt(7)", "only the bracket"),
        (r"a \oplus b", r"\oplus is not known"),
        ("a + ", "ends where a term"),
        ("{a + b}c", "print no brackets"),
        (r"x_1 + x_3 + \cdots + x_n", "ellipsis"),
        ("(AB)'", "transpose"),
        (r"\int_0^1 x", "has no dx"),
        ("E(X | Y)", "conditioning"),
        ("(" * 80 + "a" + ")" * 80, "past the limit"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(latex, reason):
    assert reason in read(latex)


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("a = b = c", [["a", "b", "c"]]),
        (
            r"\begin{align} a &= b \\ &= c \tag{3} \\ d &= e \end{align}",
            [["a", "b", "c"], ["d", "e"]],
        ),
        (r"a &= b \gets (6)(7) \\ &= c && \text{since } d = e", [["a", "b", "c"]]),
        (r"a &= b & \text{(by hand)} \\ &= c", [["a", "b", "c"]]),
        (r"a &= b \\ &\quad + c \\ &= d", [["a", r"b \\ &\quad + c", "d"]]),
        (r"a = b, \quad c = d.", [["a", "b"], ["c", "d"]]),
        (r"a = b \quad\text{and}\quad c = d", [["a", "b"], ["c", "d"]]),
        (r"{\left\{\begin{matrix} a = b \\ c = d \end{matrix}\right.}", [["a", "b"], ["c", "d"]]),
        (r"\begin{array}{rcl} a &=& b \\ &=& c \end{array}", [["a", "b", "c"]]),
        (r"(13) \to a = b \Rightarrow c = d", [["a", "b"], ["c", "d"]]),
        (r"a \overset{(2)}{=} b", [["a", "b"]]),
        ("= a", [[None, "a"]]),
    ],
)
def test_rows_become_chains(latex, expected):
    assert sides(latex) == expected


def test_a_chain_resumes_after_prose():
    *_, last = steps("$$a(b + 1) = ab + a$$\nand with $c$ aside,\n$$= a + ba$$")
    assert (last.link.left.text, last.link.right.text) == ("ab + a", "a + ba")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_places_count_characters_in_the_physical_file(line_end):
    (step,) = steps(line_end.join(["# 标题", "", "于是得到 $a + b = b + a$。"]))
    assert (step.link.span.line, step.link.span.column) == (3, 13)
    assert (step.link.left.span.text, step.link.right.span.text) == ("a + b", "b + a")


def test_no_jumble_of_tokens_breaks_the_reader(findings):
    pieces = r"a x_i \bar \hat \sum \frac { } ( ) ^ _ 2 + - / = < \sim , & \\ | E Var \text{if} \to ' ".split()
    rng = random.Random(0)
    formulas = [" ".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(1500)]
    found = [finding for formula in formulas for finding in findings(f"$${formula}$$")]
    assert len(found) > 300
    assert all(finding.message for finding in found)
