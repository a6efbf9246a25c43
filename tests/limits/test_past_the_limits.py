"""Input past a limit is refused with the reason, and the rest is still checked."""

import json
import random
import re
from pathlib import Path

import pytest

import proofs
from proofs.claims.work import FOR_A_VERDICT, FOR_ADVICE
from proofs.context.foundations import LONGEST_CHAIN
from proofs.documents import limits
from proofs.documents.source import LARGEST_FILE
from proofs.documents.table import LARGEST_TABLE
from proofs.kernel.budget import FULL
from proofs.report.as_text import Style, format_text
from proofs.syntax.chains import MOST_PARTS
from proofs.syntax.expressions import DEEPEST, LONGEST_SIDE

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"

OF_A_STEP = [FOR_A_VERDICT, FOR_ADVICE, FULL, LONGEST_SIDE, MOST_PARTS, LONGEST_CHAIN]


@pytest.fixture
def report_on(tmp_path, monkeypatch):
    """The report on a file, and on a sound note after it."""
    monkeypatch.chdir(tmp_path)

    def check(name, content):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        Path("z.md").write_text("$1 + 1 = 2$")
        report = proofs.verify(".")
        last = report.findings[-1]
        assert (last.place.sign.source.path, last.verdict) == ("z.md", "proved")
        assert "internal error" not in format_text(report, Style())
        return report

    return check


def notebook(lines):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": lines}]})


def test_the_page_gives_every_limit():
    stated = re.findall(r"\| ([\d,]+) \|", PAGE.read_text("utf-8"))
    own = [getattr(value, "most", value) for name, value in vars(limits).items() if name.isupper()]
    figures = [
        LARGEST_FILE,
        LARGEST_TABLE,
        DEEPEST,
        *OF_A_STEP,
        *(v for v in own if isinstance(v, int)),
    ]
    assert not {f"{figure:,}" for figure in figures} - set(stated)


REFUSED = {
    "size.md": (lambda: "a" * (LARGEST_FILE + 1), "limit of 20 MB"),
    "line.md": (lambda: "word " * 1_000_001, "5,000,000 characters"),
    "lines.tex": (lambda: "a\r" * 100_000, "100,000 lines"),
    "lines.ipynb": (lambda: notebook(["a"] * 50_001), "50,000 lines"),
    "strings.ipynb": (lambda: notebook([""] * 1_000_000), "JSON strings"),
    "marks.md": (lambda: "$a$ " * 500_001, "backslashes"),
    "arguments.tex": (lambda: r"\frac1{" * 5000 + "}" * 5000, "backslashes"),
    "formulas.tex": (lambda: "$a$ " * 30_001, "30,000 formulas"),
    "math.tex": (lambda: f"${'a' * 19_000}$ " * 110, "characters in formulas"),
    "signs.md": (lambda: f"$a{'=a' * 900}$ " * 60, "equals signs"),
    "preambles.md": (lambda: r"\input{a} " * 1001, "1,000 files"),
    "directives.md": (lambda: "".join("`" * k + "{note}\n" for k in range(40, 3, -1)), "20 deep"),
    "yaml.md": (lambda: f"---\nproofs: {'[' * 600}\n---\n", "nested past the limit"),
    "escape.md": (lambda: '---\nproofs: "\\UFFFFFFFF"\n---\n', "not YAML"),
    "matter.md": (lambda: f"---\nproofs: {'a' * 200_000}\n---\n", "200,000 characters"),
    "json.ipynb": (lambda: "[" * 100_000, "not a Jupyter notebook"),
    "binary.md": (lambda: random.Random(0).randbytes(50_000), "NUL character"),
    "cycle.qmd": (lambda: "{{< include cycle.qmd >}}", "includes itself"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_is_refused(report_on, name):
    content, reason = REFUSED[name]
    report = report_on(name, content())
    (problem,) = report.problems
    assert (problem.path, report.exit_status()) == (name, 2)
    assert reason in problem.message


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
def test_an_overlong_formula_costs_only_itself(report_on, name):
    report = report_on(name, f"$$1 = 1$$\n$$2 {'+ 0' * 7000}$$\n$$= 2$$\n\nSo $3 = 4$.")
    assert [f.verdict for f in report.findings] == ["proved", "open", "refuted", "proved"]
    assert (report.problems[0].line, "20,000 char" in report.problems[0].message) == (2, True)


@pytest.mark.parametrize("pair", ["()", "{}", ("(", "")])
def test_five_thousand_brackets_cost_only_their_step(report_on, pair):
    report = report_on("a.md", f"${pair[0] * 5000}1{pair[1] * 5000} = 1$, and $3 = 4$.")
    assert [finding.verdict for finding in report.findings] == ["open", "refuted", "proved"]
    assert "limit" in report.findings[0].message


def test_an_embedded_picture_is_not_text(report_on, monkeypatch):
    monkeypatch.setattr(limits, "TEXT", limits.TEXT._replace(most=100))
    report = report_on("a.md", f"![](data:image/png;base64,{'AbC+' * 1000}) $3 = 4$")
    assert (report.findings[0].verdict, report.problems) == ("refuted", ())


def test_aliases_in_yaml_are_not_multiplied_out(report_on):
    aliases = "".join(f"k{k}: &a{k + 1} [*a{k}, *a{k}]\n" for k in range(60))
    report = report_on("a.md", f"---\nmacros: &a0 [x]\n{aliases}? *a60 : b\n---\n$3 = 4$")
    assert report.findings[0].verdict == "refuted"


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("proofs.toml", "declare = " + "[" * 5000, "nested past the limit"),
        ("proofs.toml", "declare = " + "1" * 5000, "not valid TOML"),
        ("proofs.toml", "#" * 200_001, "200,000 characters"),
        ("pyproject.toml", "tool = 1 # tool.proofs", "must be a table"),
    ],
    ids=["deep", "digits", "long", "shape"],
)
def test_a_bad_configuration_is_named(tmp_path, name, text, reason):
    (tmp_path / name).write_text(text)
    (tmp_path / "a.md").write_text("$1 = 1$")
    (problem,) = proofs.verify(tmp_path).problems
    assert problem.path.endswith(name) and reason in problem.message


@pytest.mark.parametrize("name", ["../secret.md", "link.md", "folder/secret.md", "loop.md"])
def test_an_include_stays_in_the_project(tmp_path, monkeypatch, name):
    (tmp_path / "secret.md").write_text("$3 = 4$")
    (tmp_path / "course" / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "course")
    Path("link.md").symlink_to("../secret.md")
    Path("folder").symlink_to("..")
    Path("loop.md").symlink_to("loop.md")
    Path("a.qmd").write_text(f"{{{{< include {name} >}}}}\n\n$1 = 1$")
    report = proofs.verify("a.qmd")
    assert [finding.verdict for finding in report.findings] == ["proved"]
    assert "is not included" in report.problems[0].message


def test_little_of_a_huge_line_is_shown(report_on):
    report = report_on("a.md", "word " * 5000 + "$3 = 4$" + " word" * 5000)
    _, line, under, *_ = format_text(report, Style()).splitlines()
    assert line.endswith("…word $3 = 4$ word…")
    assert under.index("^") == line.index("=")
