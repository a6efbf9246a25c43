"""`render` as an instructor uses it."""

import os
import re
import subprocess
import sys
import zipfile

import pytest
from handout_tools import (
    CHAPTERS,
    FORMATS,
    NOTE,
    ROOT,
    WRONG_NOTE,
    compiled,
    needs,
    needs_extra,
    needs_readers,
    rendered,
    run,
    squeezed,
    text_of,
    write,
)

from proofs.cli import render as command


@needs_readers
@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_has_numbers_premises_and_a_summary(tmp_path, kind):
    text = text_of(rendered(tmp_path, NOTE, kind, "--course", "Econ 301", "--author", "Tutor"))
    for expected in ("Centred sums", "Econ 301", "Tutor", "By (7), and", "(8a)", "6 in all"):
        assert squeezed(expected) in text
    assert "areuncorrelated" in text
    assert "proofs:" not in text


@needs_extra
def test_each_sign_carries_its_own_verdict(tmp_path):
    note = NOTE + (
        "\nAlso $\\sqrt{2} = 1.414$, and $x_i \\xrightarrow{p} y_i$, "
        "and $E(u_i^2) = Var(u_i) - E(u_i)^2$.\n"
    )
    latex = rendered(tmp_path, note, "tex").read_text()
    assert r"y_i \given{=} \alpha" in latex
    assert r"&\proved{=} \sum x_i^2 - n\bar{x}^2. \tag{7}\label{eq-7}" in latex
    assert r"\sqrt{2} \tested{=} 1.414" in latex
    assert r"x_i \unchecked{\overset{p}{\longrightarrow}} y_i" in latex
    assert r"E(u_i^2) \doubtful{=}" in latex
    assert r"By \eqref{eq-7}, and not by (99)" in latex
    assert "are jointly normal" not in latex  # the variance of the slope does not need it


@needs_extra
def test_algebra_is_not_said_to_need_the_model(tmp_path):
    note = NOTE.split("Deviations")[0] + r"$$\sum (y_i - \bar y) = 0, \quad R^2 \le 1$$"
    summary = rendered(tmp_path, note, "tex").read_text().split("What was verified")[1]
    assert "u_i" not in summary


def premises(folder, note):
    """Those that the summary lists."""
    summary = rendered(folder, note, "tex").read_text().split("The proofs rest on")[1]
    return re.findall(r"\([AC]\d+\)~(.*)\\par", summary)


IN_MATRICES = "<!-- proofs: setting multiple-regression -->\nThe model is $y = X\\beta + u$.\n\n"


@needs_extra
@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (
            IN_MATRICES + r"$$E(\hat\beta) = \beta$$",
            [r"$y = X\beta + u$", "$E(u) = 0$", r"$\det(X'X) \ne 0$"],
        ),
        (IN_MATRICES + r"$$X'(y - X\hat\beta) = 0$$", [r"$\det(X'X) \ne 0$"]),
        (
            r"Let $S$ be a positive definite $n \times n$ matrix. $$(S^{-1})' = S^{-1}$$",
            ["$S$ is positive definite"],
        ),
        (r"Let $P$ be an idempotent $n \times n$ matrix. $$PPP = P$$", ["$PP = P$"]),
        (
            r"Let $x_i \sim \operatorname{Poisson}(\lambda)$. $$E(x_i^2) = \lambda + \lambda^2$$",
            [r"$x_i \sim \operatorname{Poiss}(\lambda)$"],
        ),
        (r"For $\theta > 0$, $$\int_0^\infty e^{-\theta t} dt = 1/\theta$$", [r"$\theta > 0$"]),
    ],
    ids=["model", "algebra", "definite", "idempotent", "law", "ensured"],
)
def test_the_premises_of_matrices_and_laws(tmp_path, note, expected):
    assert premises(tmp_path, note) == expected


@needs_extra
def test_a_local_hypothesis_is_listed_as_an_assumption(tmp_path):
    note = NOTE + "\nIf $\\beta = 0$, then\n$$E(\\hat\\beta) = 0.$$\n"
    assert r")~$\beta = 0$" in rendered(tmp_path, note, "tex").read_text()


@needs_extra
def test_labels_get_free_numbers_and_references_find_them(tmp_path):
    note = (
        "See \\eqref{two} and @eq-three.\n\n$$1 + 0 = 1 \\tag{1}$$\n\n"
        "$$1 + 1 = 2 \\label{two}$$\n\n$$1 + 2 = 3 \\gets (1)$$ {#eq-three}\n"
    )
    latex = rendered(tmp_path, note, "tex").read_text()
    assert r"See \eqref{eq-2} and \eqref{eq-3}." in latex
    assert r"\gets \eqref{eq-1} \tag{3}" in latex


@needs_extra
def test_a_number_used_twice_means_the_nearer_equation(tmp_path):
    note = "$$1 + 1 = 2 \\tag{1}$$\n\nFirst (1).\n\n$$1 + 2 = 3 \\tag{1}$$\n\nSecond (1).\n"
    latex = rendered(tmp_path, note, "tex").read_text()
    assert r"First \eqref{eq-1}." in latex
    assert r"Second \eqref{eq-1--1}." in latex


@needs_extra
def test_macros_are_expanded_and_their_definitions_hidden(tmp_path):
    note = "$\\newcommand{\\two}{2}$\n\nSo $1 + 1 = \\two$.\n"
    body = rendered(tmp_path, note, "tex").read_text().split(r"\begin{document}")[1]
    assert r"1 + 1 \proved{=} 2" in body
    assert "newcommand" not in body


@needs_extra
@pytest.mark.parametrize("variant", ["handout", "worksheet", "find-the-error", "example"])
def test_a_refuted_step_leaves_the_old_output_alone(tmp_path, capsys, variant):
    output = write(tmp_path, "old", "out.html")
    assert run(write(tmp_path, WRONG_NOTE), "-o", output, "--variant", variant) == 1
    assert output.read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["note.md", "out.html"]
    assert "refuted" in capsys.readouterr().out


@needs_readers
@pytest.mark.parametrize("kind", FORMATS)
def test_a_draft_puts_the_error_beside_its_step(tmp_path, kind):
    text = text_of(rendered(tmp_path, WRONG_NOTE, kind, "--draft"))
    places = [text.index(part) for part in ("Reviewcopy", "Counterexample", "Likely", "By(7)")]
    assert places == sorted(places)


@needs_extra
def test_a_waived_error_is_printed_as_wrong_with_its_reason(tmp_path):
    note = "$1 + 1 = 2$\n\n<!-- proofs: waive a common mistake -->\n$$2 + 2 = 5$$\n"
    latex = rendered(tmp_path, note, "tex").read_text()
    assert r"2 + 2 \refuted{=} 5" in latex
    assert "a common mistake" in latex


@needs_readers
@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.name)
def test_each_chapter_compiles_and_is_labelled_in_its_language(tmp_path, chapter):
    is_chinese = chapter.name.endswith(".zh.md")
    for kind in ("tex", "pdf"):
        assert run(chapter, "-o", tmp_path / f"out.{kind}") == 0
    engine = "xelatex" if is_chinese else "pdflatex"
    assert (tmp_path / "out.tex").read_text().startswith(f"% !TEX program = {engine}")
    compiled(tmp_path / "out.tex")
    text = text_of(tmp_path / "out.pdf")
    assert ("验证小结" in text, "Assumes" in text) == (is_chinese, not is_chinese)


@needs_readers
@pytest.mark.parametrize("kind", ["tex", "pdf"])
def test_awkward_material_fits_the_smallest_paper(tmp_path, kind):
    from pypdf import PdfReader

    total = " + ".join(f"x_{{{k}}}" for k in range(1, 25))
    note = (
        f"---\npaper: a5\n---\n$${total} = {total} \\tag{{1}}$$\n\n"
        f"Inline $\\frac{{{total}}}{{2}}$ and {'long' * 40} and `{'code' * 40}`.\n\n"
        f"| {'wide words ' * 12} | b |\n|---|--:|\n| [1] | $\\frac12$ |\n\n"
        + "".join(f"{'  ' * depth}- level $a^{depth}$\n" for depth in range(7))
        + f"\n> quoted\n\n```\n  {'x ' * 90}\n\\end{{listing}}\n```\n\n---\n\n"
        r"$$\begin{pmatrix} [a] & b \\ *c \end{pmatrix} + \underbrace{a+b}_{c} \boxed{\sqrt[3]{x}}"
        r"\overset{iid}{\sim} \binom{n}{k} \mathbf{X}' \mathbb{R} \cancel{y} \lim_n \int_0^1 \foo$$"
    )
    output = rendered(tmp_path, note, kind)
    page = PdfReader(compiled(output) if kind == "tex" else output).pages[0]
    assert round(page.mediabox.width / 72 * 25.4) == 148


@needs_extra
def test_a_missing_glyph_is_an_error(tmp_path, capsys):
    assert run(write(tmp_path, NOTE + "\nA goat: 🐐.\n"), "-o", tmp_path / "out.pdf") == 2
    assert "🐐" in capsys.readouterr().err
    assert not (tmp_path / "out.pdf").exists()


@needs_extra
def test_options_win_over_front_matter(tmp_path):
    matter = "---\ntitle: Own title\nauthor: [One, {name: Two}]\ncourse: Own\nlang: zh-CN\n---\n"
    text = text_of(rendered(tmp_path, matter + NOTE, "html", "--course", "Chosen"))
    assert "ChosenOwntitleOne,Two" in text
    assert "验证小结" in text


@needs_readers
@pytest.mark.parametrize(
    ("kind", "template"),
    [
        ("html", '{% extends "handout.html" %}{% block title %}{{ super() }}Room 4{% endblock %}'),
        ("tex", '<% extends "handout.tex" %><% block title %><< super() >>Room 4<% endblock %>'),
        ("pdf", '<% extends "handout.typ" %><% block title %><< super() >>Room 4<% endblock %>'),
    ],
)
def test_a_template_extends_the_built_in_one(tmp_path, kind, template):
    own = write(tmp_path, template, "own.j2")
    text = text_of(rendered(tmp_path, NOTE, kind, "--template", own))
    assert text.index("Centredsums") < text.index("Room4") < text.index("Themodelis")


@needs_extra
@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (NOTE, ["-o", "out.docx"], "must end in"),
        (NOTE, ["--paper", "napkin"], "not a paper size"),
        (NOTE, ["--template", "absent.j2"], "absent.j2"),
        (NOTE, ["--template", "broken.j2"], "broken.j2:1"),
        (NOTE, ["--variant", "worksheet", "--draft"], "--draft"),
        (NOTE, ["--data", "a.csv"], "--variant example"),
        (NOTE, ["-o", "link.html"], "is an input"),
        ("Only words.", [], "no step"),
        ("$1 + 1 = 2$", ["--variant", "worksheet"], "no proved step"),
        ("$1 + 1 = 2$", ["--variant", "find-the-error"], "no displayed chain"),
        ("<!-- proofs: nonsense -->\n$1 + 1 = 2$", [], "bad declaration"),
        ("| a |\n|---|\n| b | $1 + 1 = 2$ |\n\n", [], "prints nothing"),
        ("$1 + 1 = 2$\n\n{{< include part.md >}}\n", [], "includes other notes"),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "",
)
def test_unusable_input_is_named(tmp_path, monkeypatch, capsys, text, options, cause):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "{% block %}", "broken.j2")
    write(tmp_path, "$2 + 2 = 4$", "part.md")
    (tmp_path / "link.html").symlink_to(write(tmp_path, text))
    assert run("note.md", "-o", "out.html", *options) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out.html").exists()
    assert (tmp_path / "note.md").read_text() == text


@needs_extra
def test_a_latex_note_is_refused_and_never_overwritten(tmp_path, capsys):
    note = write(tmp_path, "$1 + 1 = 2$", "note.tex")
    assert run(note, "-o", note) == 2
    assert "only Markdown and plain text" in capsys.readouterr().err
    assert note.read_text() == "$1 + 1 = 2$"


@needs_extra
def test_plain_text_has_no_markup(tmp_path):
    note = write(tmp_path, "# *So* $1 + 1 = 2$.\n", "note.txt")
    assert run(note, "-o", tmp_path / "out.html") == 0
    assert "#*So*" in text_of(tmp_path / "out.html")


def test_without_the_extra_it_gives_the_install_command(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert run(write(tmp_path, NOTE), "-o", tmp_path / "out.pdf") == 2
    assert "pip install '.[handout]'" in capsys.readouterr().err


def test_verify_imports_nothing_of_the_renderer(tmp_path):
    script = (
        "import sys; from proofs.cli import main; main(['verify', sys.argv[1]]); "
        "sys.exit(bool({'render', 'jinja2', 'typst'} & set(sys.modules)))"
    )
    note = write(tmp_path, NOTE)
    done = subprocess.run([sys.executable, "-c", script, note], capture_output=True)
    assert done.returncode == 0, done.stderr


@needs("hatchling")
def test_the_wheel_holds_all_that_rendering_needs(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "unpacked")
    script = (
        "import render, sys; from proofs.cli import main; assert 'unpacked' in render.__file__; "
        "sys.exit(max(main(['render', '../note.md', '-o', f'../out.{kind}', '--language', 'zh']) "
        "for kind in ('tex', 'pdf', 'html')))"
    )
    write(tmp_path, NOTE)
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path / "unpacked", check=True)
    assert len(list(tmp_path.glob("out.*"))) == 3
