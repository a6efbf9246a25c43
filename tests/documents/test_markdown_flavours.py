"""The Markdown family and notebooks: flavours, macros, includes, encodings."""

import json
from pathlib import Path

import pytest

import proofs
from proofs.documents.document import Formula, Prose
from proofs.documents.formats import read_document
from proofs.documents.source import Source, Unreadable
from proofs.report.as_json import format_json


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def formulas_in(files):
    """Of the last file."""
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8", newline="")
    document = read_document(Source.read(name))
    assert document.problems == ()
    return [block for block in document.blocks if isinstance(block, Formula)]


def texts_in(files):
    return ["".join(formula.latex.text.split()) for formula in formulas_in(files)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$`a`$ and\n```math\nb\n```\n> ```math\n> c\n> ```", "a b c"),
        (
            "{math}`a`\n```{math}\n:label: one\n\nb\n```\n:::{math}\nc\n:::\n```{math} d\n```",
            "a b c d",
        ),
        ("````{prf:theorem} Title\n:label: t\n$a$\n```python\n$x$\n```\n````", "a"),
        ("```{code-cell} python\n$x$\n```\n:::{code-block}\n$y$\n:::\n:::{note}\n$a$\n:::", "a"),
        ("{% highlight r %}\nd$x + d$y\n{% endhighlight %} <code>$x$</code> {% raw %}$a$", "a"),
        ('<script type="math/tex">a</script><script>$("x") + $("y")</script>', "a"),
        (r"\\(\\alpha\_1\\) \\[\\beta\\]", r"\alpha_1 \beta"),
        ("```{r}\nd$x = d$y\n```\n```{=latex}\n\\[a\\]\n```", "a"),
        ("From $5 to $10, and `$x$`: $a$", "a"),
    ],
)
def test_flavours(text, expected):
    assert texts_in({"note.md": text}) == expected.split()


def test_double_dollars_within_a_line_are_inline_in_jekyll_alone():
    text = "Take $$a$$.\n\n$$b$$\n"
    jekyll = formulas_in({"post.md": "---\nlayout: post\n---\n" + text})
    assert [formula.display for formula in jekyll] == [False, True]
    assert [formula.display for formula in formulas_in({"note.md": text})] == [True, True]


@pytest.mark.parametrize("code", ["`r 3`", "`r fit$k`", "`{python} 3`", "{{< var k >}}"])
def test_inline_code_is_never_a_value(code):
    Path("note.qmd").write_text(f"So $1 + 1 = {code}$ and ${code} = 2$, but $2 = 1 + 1$.")
    verdicts = [finding.verdict for finding in proofs.verify("note.qmd").findings]
    assert verdicts == ["open", "open", "proved"]


SCRIPT = r"""<script>MathJax = {tex: {macros: { // ours
  R: "\\mathbb{R}", 'v': ['\\vec{#1}', 1], }}};</script>"""
DEFINITION = r"\newcommand{\v}[1]{\vec{#1}}"


@pytest.mark.parametrize(
    ("start", "others"),
    [
        (f"$${DEFINITION}$$", {}),
        (f"${DEFINITION}$ <!-- \\def\\v{{no}} -->", {}),
        (DEFINITION, {}),
        (SCRIPT, {}),
        (f"---\nheader-includes:\n  - {DEFINITION}\n---", {}),
        ("---\nmath:\n  '\\v': '\\vec{#1}'\n---", {}),
        ("{{< include _m.qmd >}}", {"a/_m.qmd": f"::: {{.hidden}}\n$${DEFINITION}$$\n:::"}),
        ("{{< include /_m.qmd >}}", {"_m.qmd": DEFINITION}),
        ("```{r, child='m.Rmd'}\n```", {"a/m.Rmd": DEFINITION}),
        ("```{include} m.md\n```", {"a/m.md": DEFINITION}),
        ("{% include m.md %} {% include theme.html %}", {"_includes/m.md": DEFINITION}),
        (r"\input{m}", {"a/m.tex": DEFINITION}),
        ("", {"_quarto.yml": "format:\n  html:\n    include-in-header: m.html", "m.html": SCRIPT}),
        ("", {"_output.yml": "pdf:\n  includes:\n    in_header: [m.tex]", "m.tex": DEFINITION}),
        ("", {"_bookdown.yml": "", "index.Rmd": DEFINITION}),
        ("", {"_config.yml": "sphinx:\n  tex:\n    macros:\n      v: ['\\vec{#1}', 1]"}),
        ("", {"_config.yml": "", "_includes/head.html": SCRIPT}),
        ("", {"conf.py": r'mathjax3_config = {"tex": {"macros": {"v": [r"\vec{#1}", 1]}}}'}),
    ],
)
def test_macros_wherever_they_are_defined(start, others):
    assert texts_in({**others, "a/note.qmd": start + "\n\n$\\v{x}$"}) == [r"\vec{x}"]


def test_a_macro_may_open_an_environment():
    text = "\\def\\be{\\begin{equation}}\n\\def\\ee{\\end{equation}}\n\n\\be a \\ee"
    assert texts_in({"note.Rmd": text}) == [r"\begin{equation}a\end{equation}"]


def test_prose_is_plain_words():
    Path("note.qmd").write_text("::: {#thm-a}\nErrors are **jointly** [normal](x.html).\n:::\n")
    blocks = read_document(Source.read("note.qmd")).blocks
    words = "".join(block.text for block in blocks if isinstance(block, Prose))
    assert words.split() == ["Theorem.", "Errors", "are", "jointly", "normal."]


@pytest.mark.parametrize("indent", [1, None])
@pytest.mark.parametrize("as_lines", [True, False])
def test_a_notebook_is_reported_at_its_physical_place(indent, as_lines):
    lines = ['"均值" 😀\n', "$$\\h + \\frac{1}{2}\n", "= 2$$"]
    cells = [
        {"cell_type": "markdown", "source": ["$\\def\\h{\\frac12}$"]},
        {"cell_type": "code", "source": ["'$1 = 2$'"], "outputs": [{"text": ["$1 = 3$"]}]},
        {"cell_type": "markdown", "source": []},
        {"cell_type": "markdown", "source": lines if as_lines else "".join(lines)},
    ]
    text = json.dumps({"cells": cells, "nbformat": 4}, indent=indent)
    Path("n.ipynb").write_text(text)
    (step,) = json.loads(format_json(proofs.verify("n.ipynb")))["steps"]
    assert text.splitlines()[step["line"] - 1][step["column"] - 1 :].startswith("= 2$$")
    assert (step["verdict"], step["cell"], step["lhs"]) == ("refuted", 4, r"\h + \frac{1}{2}")


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"cells": 3}', '{"cells": [{"cell_type": "markdown", "source": [7]}]}']
)
def test_a_broken_notebook_is_refused(text):
    Path("n.ipynb").write_text(text)
    with pytest.raises(Unreadable, match=r"JSON|not a Jupyter notebook"):
        read_document(Source.read("n.ipynb"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.md", "a.tex"])
def test_encodings_and_line_ends(encoding, line_end, name):
    text = "样本均值的性质如下。\n\n于是得到 $1 + 1 = 3$。\n".replace("\n", line_end)
    Path(name).write_bytes(text.encode(encoding))
    (finding,) = proofs.verify(name).findings
    assert (finding.place.sign.line, finding.place.sign.column) == (3, 13)
