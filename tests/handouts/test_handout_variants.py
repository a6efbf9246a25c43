"""Worksheets, planted errors, the formula sheet and the worked example."""

import re
import tomllib

import numpy as np
import pytest
from handout_tools import (
    CHAPTERS,
    NOTE,
    ROOT,
    compiled,
    needs_extra,
    needs_readers,
    rendered,
    run,
    text_of,
    write,
)

import derivations
from proofs import api
from render.words import Words

X, Y = np.array([1, 2, 3, 4, 5, 7.0]), np.array([2.1, 2.9, 4.4, 4.6, 6.3, 7.4])
T_CRITICAL = 2.7764451  # two-sided, at 5%, with 4 degrees of freedom
DISPLAY = re.compile(r"\\begin\{(?:align|equation)\*\}.*?\\end\{\w+\*\}", re.DOTALL)


def body_of(path):
    return path.read_text().split(r"\begin{document}")[1]


def data_file(folder, x=X, y=Y):
    rows = "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))
    return write(folder, f"x,y\n{rows}", "d.csv")


@needs_extra
def test_a_blank_hides_its_row_and_the_key_gives_it(tmp_path):
    note = "$$\\begin{aligned} 3 \\cdot 4 &= 700 \\\\ &\\quad - 688 \\end{aligned} \\tag{5}$$"
    sheet = body_of(rendered(tmp_path, note, "tex", "--variant", "worksheet"))
    (display,) = DISPLAY.findall(sheet)
    assert re.search(r"\\blank\{\[1\]\}\{\w+\} \\tag\{5\}", display)
    assert "700" not in sheet and "688" not in sheet
    assert re.search(r"Blank 1.*\(5\).*700.*- 688", body_of(tmp_path / "out-key.tex"), re.DOTALL)


@needs_extra
@pytest.mark.parametrize("variant", ["worksheet", "find-the-error"])
def test_a_web_exercise_does_not_carry_its_answers(tmp_path, variant):
    page = rendered(tmp_path, NOTE, "html", "--variant", variant).read_text()
    assert "<aside" not in page
    assert "Counterexample" not in page


@needs_readers
@pytest.mark.parametrize("variant", ["worksheet", "find-the-error"])
def test_a_seed_fixes_the_sheet(tmp_path, variant):
    def sheet(name, seed):
        output = tmp_path / f"{name}.tex"
        assert run(CHAPTERS[0], "-o", output, "--variant", variant, "--seed", seed) == 0
        return body_of(output).replace(f"seed {seed}", "")

    assert sheet("first", 7) == sheet("again", 7) != sheet("other", 8)
    compiled(tmp_path / "first.tex")
    compiled(tmp_path / "first-key.tex")


@needs_extra
@pytest.mark.parametrize("seed", range(4))
def test_each_printed_exercise_has_exactly_one_wrong_row(tmp_path, seed):
    sheet = rendered(tmp_path, NOTE, "tex", "--variant", "find-the-error", "--seed", seed)
    exercises = DISPLAY.findall(body_of(sheet))
    assert len(exercises) == body_of(tmp_path / "out-key.tex").count("Counterexample") == 2
    for exercise in exercises:
        again = write(tmp_path, NOTE.split("Deviations")[0] + exercise, "again.md")
        first, *others = (finding for finding in api.verify(again).findings if finding.is_error)
        assert all(other.place.lhs == first.place.rhs for other in others)


@needs_readers
def test_the_formula_sheet_has_every_named_result(tmp_path):
    assert run("--variant", "formulas", "-o", tmp_path / "out.pdf") == 0
    results = derivations.results("simple-regression")
    assert f"{len(results)}inall" in text_of(tmp_path / "out.pdf")


@needs_readers
@pytest.mark.parametrize("setting", derivations.PACKAGES)
def test_each_setting_has_a_formula_sheet(tmp_path, setting):
    output = tmp_path / "out.tex"
    assert run("--variant", "formulas", "--setting", setting, "-o", output) == 0
    assert len(DISPLAY.findall(body_of(output))) == len(derivations.results(setting))
    assert r"\texttt" not in body_of(output)  # how an unknown command is printed
    compiled(output)


@needs_extra
def test_a_sheet_of_matrix_formulas_names_their_long_parts(tmp_path):
    output = tmp_path / "out.tex"
    assert run("--variant", "formulas", "--setting", "multiple-regression", "-o", output) == 0
    for part in ("H = X(X'X)^{-1}X'", "M = I_n - H", r"\hat{u} \proved{=} Mu", "Here $T_1 = "):
        assert part in body_of(output)


@needs_extra
def test_an_appendix_follows_the_setting_of_its_note(tmp_path, capsys):
    matrices, likelihood = (ROOT.glob(f"notes/{number}-*.en.md") for number in ("03", "04"))
    chapter, output = next(matrices), tmp_path / "out.tex"
    assert run(chapter, "--variant", "formulas", "-o", output) == 0
    assert "The hat matrix is idempotent" in body_of(output)
    assert run(chapter, "--variant", "example", "-o", output) == 2
    assert "does not apply to multiple-regression" in capsys.readouterr().err
    assert run(next(likelihood), "--variant", "example", "-o", output) == 0
    assert "has no such model" in capsys.readouterr().err
    rendered(tmp_path, NOTE, "tex", "--variant", "example")
    assert not capsys.readouterr().err


@needs_readers
@pytest.mark.parametrize("chapter", CHAPTERS[-2:], ids=lambda path: path.name)
@pytest.mark.parametrize("variant", ["worksheet", "find-the-error"])
def test_exercises_on_matrices_and_likelihoods_compile(tmp_path, chapter, variant):
    assert run(chapter, "--variant", variant, "-o", tmp_path / "out.tex") == 0
    for name in ("out.tex", "out-key.tex"):
        assert r"\texttt" not in body_of(tmp_path / name)
        compiled(tmp_path / name)


@needs_extra
def test_a_slip_brings_in_no_letter_that_the_sheet_does_not_explain(tmp_path):
    note = (
        "Define $c_1 = a + b$ and $c_2 = a - b$, for real numbers $a$ and $b$.\n\n"
        "$$(a + b)^2 = c_1 c_1 = c_1^2$$\n"
    )
    for seed in range(8):
        sheet = rendered(tmp_path, note, "tex", "--variant", "find-the-error", "--seed", seed)
        assert "c_2" not in body_of(sheet)


@needs_extra
def test_a_counterexample_in_matrices_is_set_as_matrices(tmp_path):
    note = r"Let $A$ and $B$ be $n \times n$ matrices. Then $$(AB)' = A'B'$$"
    review = body_of(rendered(tmp_path, note, "tex", "--draft"))
    assert r"A = \left[ \begin{array}" in review
    assert re.search(r"for entry \$\(\d, \d\)\$, the left side is", review)
    assert "compared" not in review


@needs_extra
def test_a_result_that_is_not_proved_is_never_printed(tmp_path, monkeypatch, capsys):
    setting = derivations.setting("simple-regression")
    false = setting.result("false", "Wrong", setting.n + 1, setting.n)
    monkeypatch.setattr(derivations, "results", lambda name: {"false": false})
    assert run("--variant", "formulas", "-o", tmp_path / "out.html") == 2
    assert "false is not proved" in capsys.readouterr().err


@needs_extra
def test_the_example_agrees_with_matrix_algebra(tmp_path):
    output = tmp_path / "out.tex"
    assert run("--variant", "example", "--data", data_file(tmp_path), "-o", output) == 0
    design = np.column_stack([np.ones(6), X])
    estimates, (squares,), *_ = np.linalg.lstsq(design, Y)
    covariance = squares / 4 * np.linalg.inv(design.T @ design)

    def row(start):
        line = next(text for text in body_of(output).splitlines() if text.strip().startswith(start))
        return [float(number) for number in re.findall(r"-?\d+\.\d+", line)]

    def interval(centre, variance):
        return [centre + sign * T_CRITICAL * variance**0.5 for sign in (-1, 1)]

    estimate, error, t, p, *bounds = row("{Intercept}")
    assert [estimate, error] == pytest.approx([estimates[0], covariance[0, 0] ** 0.5], rel=1e-4)
    assert t == pytest.approx(estimate / error, rel=1e-3)
    assert p == pytest.approx(1 - t * (t * t + 6) / (t * t + 4) ** 1.5, rel=0.05)
    assert bounds == pytest.approx(interval(estimates[0], covariance[0, 0]), rel=1e-4)
    assert row("{Slope}")[-2:] == pytest.approx(interval(estimates[1], covariance[1, 1]), rel=1e-4)
    fitted, spread = design[-1] @ estimates, design[-1] @ covariance @ design[-1]
    expected = [7, fitted, *interval(fitted, spread), *interval(fitted, spread + squares / 4)]
    assert row("{$7.0") == pytest.approx(expected, rel=1e-4)
    assert body_of(output).count("circle[") == 6
    assert body_of(output).count("-- cycle") == 2


@needs_readers
def test_a_long_table_of_timestamps_still_compiles(tmp_path):
    x = 1.7e9 + np.arange(5000.0)
    data = data_file(tmp_path, x, np.random.default_rng(0).normal(size=5000) * 1e-6)
    output = tmp_path / "out.tex"
    assert run("--variant", "example", "--data", data, "--paper", "a5", "-o", output) == 0
    assert "1250ofthe5000points" in text_of(output)


@needs_extra
@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2], [1, 2], "at least 3"),
        ([1, 1, 1], [1, 2, 4], "constant"),
        ([1, 2, 3], [2, 4, 6], "on a line"),
        ([1, 2, 3], [2, "n/a", 6], "d.csv:3"),
    ],
)
def test_unusable_data_is_named(tmp_path, capsys, x, y, cause):
    data = data_file(tmp_path, x, y)
    assert run("--variant", "example", "--data", data, "-o", tmp_path / "out.html") == 2
    assert cause in capsys.readouterr().err


@needs_extra
def test_an_example_follows_its_note(tmp_path):
    text = text_of(rendered(tmp_path, NOTE, "html", "--variant", "example"))
    assert text.index("By(7)") < text.index("Aworkedexample") < text.index("Std.error")


def test_both_languages_have_every_label_with_the_same_slots():
    def slots(language):
        table = tomllib.loads((ROOT / f"render/words/{language}.toml").read_text("utf-8"))
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in table["labels"].items()}

    assert slots("en") == slots("zh")


def test_the_verifiers_sentences_are_translated_or_left_whole():
    translated = Words("zh").translated
    assert translated("since E(uᵢ) = 0 and the uᵢ are uncorrelated") == (
        "因为 E(uᵢ) = 0 以及 各 uᵢ 互不相关"
    )
    assert translated("this and that are new") == "this and that are new"
