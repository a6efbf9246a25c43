"""LaTeX: what is found, how macros expand, and where each piece stands in the file."""

import time
from pathlib import Path

import pytest

import proofs
from proofs.documents.document import Declaration, Formula, Heading, Prose
from proofs.documents.formats import read_document
from proofs.documents.source import Source, Unreadable


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")


def read(text, name="note.tex", others=()):
    for path, content in {**dict(others), name: text}.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(content, encoding="utf-8", newline="")
    return read_document(Source.read(name))


def formulas(document):
    return ["".join(b.latex.text.split()) for b in document.blocks if isinstance(b, Formula)]


def messages(document):
    return " ".join(problem.message for problem in document.problems)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$a$ \(b\) \[c\] $$d$$ \begin{math}e\end{math} \ensuremath{f}", list("abcdef")),
        (r"$a$$b$ costs \$3, or 5\% $c$", list("abc")),
        (r"\begin {align*}a\end {align*}", [r"\begin{align*}a\end{align*}"]),
        (r"$a \text{ if $b$}$", [r"a\text{if$b$}"]),
        ("% $x$\n$a % + b\n+ c$ \\\\% $y$", ["a+c"]),
        (r"one\\[2pt] $a$", ["a"]),
        (r"\verb|$x$| \url{a%b} \lstinline!$! $a$", ["a"]),
        ("\\begin{lstlisting}\nd$x = d$y\n\\end{lstlisting}$a$", ["a"]),
        (r"\begin{tikzpicture}\node at ($(a)+(b)$) {};\end{tikzpicture}$a$", ["a"]),
        (r"\iffalse $x \iff y$ \ifx\a\b\fi $y$ \else $a$ \fi $b$", ["a", "b"]),
        (r"\documentclass{article}\title{$x$}\begin{document}$a$\end{document}$y$", ["a"]),
    ],
)
def test_math_is_found_and_code_is_not(text, expected):
    document = read(text)
    assert (formulas(document), document.problems) == (expected, ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\newcommand{\S}[2][n]{\sum_{#2}^{#1}} $\S{i} \S[m]j$", r"\sum_{i}^{n}\sum_{j}^{m}"),
        (r"\newcommand*\x{a}\renewcommand{\x}{b}\providecommand{\x}{c} $\x$", "b"),
        (r"\global\long\def\v#1{V[#1]} $\v{\v x}$", "V[V[x]]"),
        (r"\def\E[#1|#2]{E(#1;#2)} $\E[a{|}b|c]$", "E(a{|}b;c)"),
        (r"\DeclareMathOperator*{\am}{arg\,max} $\am$", r"\operatorname{argmax}"),
        (r"\DeclarePairedDelimiter\abs{|}{|} $\abs*{x}+\abs[\big]{y}$", "|x|+|y|"),
        (r"\NewDocumentCommand\E{o m}{E\IfValueT{#1}{_#1}(#2)} $\E{x}\E[n]{y}$", "E(x)E_n(y)"),
        (
            r"\NewDocumentCommand\f{s O{2} r()}{\IfBooleanTF#1{-}{+}#3^#2} $\f*(x)\f[3](y)$",
            "-x^2+y^3",
        ),
        (r"\let\old\hat \renewcommand\hat[1]{\old{#1}_n} $\hat b$", r"\hat{b}_n"),
        (r"\def\a{1}\let\b=\a\def\a{2} $\a+\b$", "2+1"),
        (r"\def\l{\left(}\def\r{\right)} $\l a \r$", r"\left(a\right)"),
        (
            r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be a \ee",
            r"\begin{equation}a\end{equation}",
        ),
        (r"\newenvironment{m}{\[}{\]} \begin{m}a\end{m}", "a"),
        (
            r"\def\d{n-1} $\frac1\d \frac\d{2} \frac{\d}\d \d$",
            r"\frac1{n-1}\frac{n-1}{2}\frac{n-1}{n-1}n-1",
        ),
        (r"\def\p{xy} $\bar\p + \p$", r"\bar{xy}+xy"),
        (r"\def\f#1{(#1)}\def\g{\f} $\g{a}$", "(a)"),
        (r"\def\make#1{\def\f##1{#1+##1}}\make{a} $\f{b}$", "a+b"),
        (r"\def\x{a} {\def\x{b}} \begin{frame}\def\x{c}\end{frame} $\x$", "a"),
        (r"\def\x{a} {\gdef\x{b}} $\x$", "b"),
        (r"\newcommand\b{\ensuremath{\beta}} $\b^2$", r"\beta^2"),
        (r"\def\bar#1{\mkern 1mu\overline{\mkern-1mu#1}} $\bar x$", r"\overline{x}"),
        (r"$a \pause{} \uncover<2->{= b} \onslide<3-> = \alert<3>{c} \only<4->{= d}$", "a=b={c}=d"),
    ],
)
def test_macros_expand(text, expected):
    document = read(text)
    assert (formulas(document), document.problems) == ([expected], ())


def test_an_argument_does_not_run_into_a_command():
    (formula,) = (b for b in read(r"\def\f#1{\alpha#1}$\f{x}$").blocks if isinstance(b, Formula))
    assert formula.latex.text == r"\alpha x"


def test_overlays_that_replace_each_other_are_not_read_together():
    document = read(r"$2+2 = \only<1>{5}\only<2>{4}$ $\alt<2>{a}{b}$")
    assert formulas(document) == ["2+2=4", "a"]
    assert "as on slide 2" in messages(document)


@pytest.mark.parametrize(
    "definition",
    [r"\ifx\a\b \def\n{1} \else \def\n{2} \fi", r"\def\n#1#{1}", r"\def\m{1}\edef\n{\m}\def\m{2}"],
)
def test_a_macro_of_unclear_meaning_leaves_its_step_open(definition):
    read(definition + r" $\n + 1 = 2$")
    report = proofs.verify("note.tex")
    assert [finding.verdict for finding in report.findings] == ["open"]
    assert r"the macro \n cannot be expanded" in messages(report)


def test_prose_is_plain_words():
    document = read(
        "\\newtheorem{thm}{Theorem}\\section{Main \\emph{part}}\\begin{thm}[Gauss]\\label{t}\n"
        "Errors~are \\textbf{jointly}\n  normal\\cite[p.~3]{k}.\\end{thm}"
    )
    words = "".join(block.text for block in document.blocks if isinstance(block, Prose))
    assert " ".join(words.split()) == "Main part Theorem. Gauss. Errors are jointly normal."
    assert Heading(2) in document.blocks


def test_a_declaration_stands_before_the_formula_that_holds_it():
    document = read("$a$\n\\[ b\n% proofs: waive on purpose\n= c \\]")
    _, declaration, _ = (b for b in document.blocks if isinstance(b, Formula | Declaration))
    assert (declaration.text, declaration.span.line) == ("waive on purpose", 3)


def test_each_step_has_its_own_place_even_within_a_macro():
    read("\\def\\c#1{#1 = 2 = 1+1 = 3}\\def\\w#1{#1}\n$\\c{2}$ $\\w{1 = 1}$")
    findings = proofs.verify("note.tex").findings
    places = [(f.place.sign.line, f.place.sign.column) for f in findings]
    assert places == [(2, 2), (2, 3), (2, 4), (2, 15)]
    assert findings[2].verdict == "refuted"


def test_includes_and_local_packages():
    document = read(
        r"\documentclass{article}\usepackage{amsmath,mine}\input{pre}"
        r"\begin{document}\include{parts/one}\input parts/two $\c$\end{document}",
        others={
            "mine.sty": r"\newcommand\a{1}\endinput\def\a{9}",
            "pre.tex": r"\def\b{2}",
            "parts/one.tex": r"$\a$ \def\c{3}",
            "parts/two.tex": r"$\b$",
        },
    )
    assert formulas(document) == ["1", "2", "3"]
    paths = [block.span.source.path for block in document.blocks if isinstance(block, Formula)]
    assert paths == [str(Path("parts/one.tex")), str(Path("parts/two.tex")), "note.tex"]


@pytest.mark.parametrize(
    ("body", "chapter"),
    [
        (r"\input{parts/one}\def\a{2}", r"$\a$"),
        ("", "% !TeX root = ../main.tex\n$\\a$"),
        (r"\subfile{parts/one}", r"\documentclass[../main]{subfiles}\begin{document}$\a$"),
    ],
)
def test_a_chapter_alone_gets_its_parents_macros(body, chapter):
    others = {
        "main.tex": rf"\documentclass{{book}}\def\a{{1}}\begin{{document}}{body}",
        "another.tex": r"\documentclass{book}\def\a{7}\begin{document}\input{other}",
    }
    assert formulas(read(chapter, "parts/one.tex", others)) == ["1"]


@pytest.mark.parametrize("name", ["../outside", "link"])
def test_an_include_may_not_leave_the_project(name):
    Path("../outside.tex").write_text("$x$")
    Path("link.tex").symlink_to("../outside.tex")
    document = read(rf"\input{{{name}}} $a$")
    assert formulas(document) == ["a"]
    assert "outside the project" in messages(document)


def test_a_cycle_and_a_missing_file_are_named_and_the_rest_is_read():
    document = read(r"\input{b}\input{gone} $a$", others={"b.tex": r"\input{note} $b$"})
    assert formulas(document) == ["b", "a"]
    assert "“note” is not included: it includes itself" in messages(document)
    assert "“gone” is not included: there is no such file" in messages(document)


@pytest.mark.parametrize("loop", [r"\def\a{\a}", r"\def\a{\a\a}", r"\def\a{x\b}\def\b{\a}"])
def test_a_recursive_macro_costs_only_its_formula(loop):
    document = read(loop + r" $\a$ $1 = 1$")
    assert "expands without end" in messages(document)
    assert formulas(document)[-1] == "1=1"


def doubling(count):
    names = ["\\" + "m" * k for k in range(1, count)]
    steps = (rf"\def{name}m{{{name}{name}}}" for name in names)
    return r"\def\m{x}" + "".join(steps) + f"${names[-1]}$"


@pytest.mark.parametrize(
    "text", [doubling(40), r"\def\a#1{\a{#1#1}} $\a{x}$"], ids=["calls", "size"]
)
def test_runaway_expansion_is_refused_quickly(text):
    started = time.process_time()
    with pytest.raises(Unreadable, match="macro expansion passes the limit"):
        read(text)
    assert time.process_time() - started < 5


def test_runaway_includes_are_refused():
    others = {f"f{k}.tex": rf"\input{{f{k + 1}}}" * 2 for k in range(25)}
    with pytest.raises(Unreadable, match="includes pass the limit"):
        read(r"\input{f0}", others=others)


def test_a_stray_dollar_spoils_only_its_paragraph():
    document = read("It costs $5.\n\nSo $a$.")
    assert formulas(document) == ["a"]
    assert "never closed" in messages(document)


@pytest.mark.parametrize("opening", ["$ {", r"\def\a{", r"\begin{frame}[", r"\input{"])
def test_thousands_of_unclosed_brackets_are_refused(opening):
    with pytest.raises(Unreadable, match="too many brackets"):
        read(opening * 20_000)


def test_text_hidden_to_the_end_is_not_dropped_in_silence():
    assert "the rest of the file is not read" in messages(read(r"\def\hide{\iffalse}\hide $a$"))
