"""Seeded inputs for the readers, and what must hold of any reading.

    python tests/limits/fuzzing.py [--seed N] [--cases N] [TARGET...]

runs more cases than the tests do. bench/growth.py times the readers on the same vocabulary.
"""

import argparse
import json
import math
import random
import re
import tempfile
import traceback
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path

from proofs.documents.document import Declaration, Formula
from proofs.documents.formats import read_document
from proofs.documents.source import Source, Unreadable
from proofs.documents.table import read_columns
from proofs.syntax.chains import parse_formula

ROOT = Path(__file__).parents[2]
SPACE = [" ", "\t", "\n", "\r", "\r\n", "\n\n", "    ", "\f", "\u2028", "\u00a0", "\x1c", "\x85"]
MATH = r"""
    a x_i n 1 0.5 = < + - ^ _ ' ! | , . : / & ( ) [ ] { } \\ \ % # #1 ~ 中 α 😀 ² ٣ \{ \} \, \| \!
    \frac \sqrt \sum \hat \bar \left( \right) \left. \text{ \mathrm{ \overset \sim \le \not \perp
    \quad \Rightarrow \begin{align} \end{align} \begin{cases} \end{cases} \begin{array} \tag{ Var(
    \operatorname{ \underbrace{ \int \partial \hspace \xrightarrow \color \only<1> \alt<2> \only<
    \onslide< \uncover \alert{ \mkern \pause
""".split()
MACROS = r"""
    \def \def\m{ \def\m#1{ \def\m#1.{ \m \m{ \newcommand \newcommand\m[1]{ \newcommand{\m}[2][
    \let \let\m \edef \gdef \global \newenvironment{e} \begin{e} \end{e} \NewDocumentCommand\m{
    O{ d<> s t r \IfValueTF \IfBooleanT \DeclareMathOperator \DeclarePairedDelimiter \newtheorem
    \newif \ifx \else \fi \begingroup \endgroup ## #2 $ $$ \[ \] \( \) \input{ \input{part}
""".split()
LATEX = r"""
    \documentclass{article} \documentclass[ \begin{document} \end{document} \usepackage \include
    \import \iffalse \endinput \section \section{ \section[ \item \item< \par \verb \verb| \url{
    \url[ \begin \begin{ \end \begin{verbatim} \begin{frame} \begin{tabular} \begin{equation} \label
    \end{equation} \ensuremath{ \cite[ \setlength \ref %proofs: %!TEX root= > * @ .. "
""".split()
MARKDOWN = [
    *r"""
    ` `` ``` ~~~ ```{math} ```{note} ```{include} ```{r ```math ::: :::{math} :::{note} {math}`
    <!-- --> proofs: <pre> </pre> <code <script> </script> <a <span {{< >}} {{ }} {% %} {# {. * ** >
    --- ... ![ ]( \\( \\) \\[ \\] \\{ \_ &lt; :label: child= "part.md" " macros: macros:{ m:"a" /*
    // &a *a ? !! include-in-header: @ ..
    """.split(),
    *("- ", "1. ", "# ", "`r ", "{% include ", "{{< include ", "{% highlight %}", "{{ page."),
]
CSV = [
    *SPACE,
    *"x y , ; | \" ' # ``` 1 23 1.5 1,5 1,000 - − + e E5 e999 . nan inf _ ٣ ² total % 中".split(),
]
VOCABULARY = {
    "formula": [*SPACE, *MATH],
    "markdown": [*SPACE, *MATH, *MACROS, *MARKDOWN],
    "latex": [*SPACE, *MATH, *MACROS, *LATEX],
    "macros": [" ", "{", "}", "}", "}", "[", "]", "a", "=", "#1", r"\frac", *MACROS],
    "notebook": [*SPACE, *MATH, *MACROS, *MARKDOWN, "\0", "\ud800"],
    "csv": CSV,
}

# A grammar: each capital in angle brackets stands for one of its alternatives.
GRAMMAR = {
    "T": r"a;x_i;2;\m;\m{<T>};<T>+<T>;(<T>);{<T>};\frac{<T>}{<T>};<T>^{<T>};\sum_i <T>;E[<T>|<T>]",
    "F": r"<T>=<T>;<T> \le <T> = <T>;\begin{aligned}<T>&=<T>\\&=<T>\end{aligned};<F>,\quad <F>",
    "D": r"\def\m{<T>};\newcommand\m[1]{#1<T>};\newcommand{\m}[2][<T>]{#2=#1};\let\m\bar;\def\m#1.{#1}",
    "M": "$<F>$;\n$$\n<F>\n$$\n;<D>;<M> so <M>;\n> <M>\n;\n- <M>\n;\n```{note}\n<M>\n```\n;`<M>`"
    ";<!-- proofs: real $<T>$ -->;\n```math\n<F>\n```\n;{{< include part.md >}};<M>\n\n<M>"
    ";---\nproofs: [real $a$]\nmath: {m: '<T>'}\n---\n<M>;\n:::{math}\n<F>\n:::\n",
    "L": "$<F>$;\\[<F>\\];<D>;<L> so <L>;{<L>};\\section{<L>};% <L>\n;\\iffalse <L>\\else <L>\\fi "
    ";\\begin{frame}{<L>}<L>\\end{frame};\\input{part};<L>\n\n<L>;\\begin{align}<F>\\end{align}",
    "C": "x,y\n<R>;title\n\nx,z,y\n<R>",
    "R": '1,2\n;<R><R>;<R><R><R>;-0.5,3e2,4\n;"1,5",7\r\n',
}
STARTS = {
    "formula": "<F>",
    "markdown": "<M><M>",
    "latex": "<L><L>",
    "macros": "<D><D><L><L>",
    "notebook": "<M><M>",
    "csv": "<C>",
}


def derived(text, chance, depth=0):
    def expand(symbol):
        options = GRAMMAR[symbol[1]].split(";")
        return derived(options[0] if depth > 5 else chance.choice(options), chance, depth + 1)

    return re.sub(r"<([A-Z])>", expand, text)


def mutated(text, words, chance):
    for _ in range(chance.choice((0, 1, 2, 4, 12))):
        start = chance.randint(0, len(text))
        end = start + chance.choice((0, 0, 1, 2, 9))
        new = chance.choice(("", text[start:end] * 2, *chance.choices(words, k=4)))
        text = text[:start] + new + text[end:]
    return text


def case(target, seed):
    """A derivation of the grammar, a piece of a chapter or a run of words; then mutated."""
    chance, words = random.Random(f"{target} {seed}"), VOCABULARY[target]
    kind = chance.random()
    if kind < 0.6:
        text = derived(STARTS[target], chance)
    elif kind < 0.7 and target != "csv":
        chapter = chance.choice(sorted((ROOT / "notes").glob("*.md"))).read_text("utf-8")
        text = chapter[chance.randrange(len(chapter)) :][:400]
    else:
        text = "".join(chance.choices(words, k=chance.randint(1, 25)))
    text = mutated(text, words, chance)
    if target == "notebook":
        text = as_notebook(text)
        return mutated(text, list('"\\[]{},:0u'), chance) if chance.random() < 0.2 else text
    return text


def as_notebook(text):
    cells = [{"cell_type": "markdown", "source": text.splitlines(keepends=True)}]
    return json.dumps({"cells": cells, "nbformat": 4}, indent=1)


def check_formula(latex):
    for chain in parse_formula(latex):
        assert len(chain.sides) == len(chain.signs) + 1, "a sign lacks a side"
        for part in (*chain.signs, *filter(None, chain.sides)):
            assert 0 <= part.start <= part.end <= len(latex), "a part lies outside its formula"
        for side in (side for side in chain.sides if side and side.tree):
            for node in side.tree.walk():
                assert 0 <= node.start <= node.end <= len(latex), "a node lies outside its formula"


def check_note(name, text):
    try:
        document = read_document(Source(name, text))
    except Unreadable as refusal:
        assert str(refusal) and refusal.line >= 1
        return
    lines = len(document.source.line_starts)
    assert all(1 <= p.line <= lines for p in document.problems if p.path == name), "no such line"
    for block in document.blocks:
        if isinstance(block, Formula | Declaration):
            span = block.span
            assert 0 <= span.start <= span.end <= len(span.source.text), "a span leaves its file"
        if isinstance(block, Formula):
            check_places(block)


def check_places(formula):
    """Whatever is said to stand in the file as it was read does stand there."""
    latex = formula.latex
    assert len(latex.starts) == len(latex.ends) == len(latex.text), "a character has no place"
    for mark in re.finditer(r"[=+x]", latex.text):
        span = latex.span(*mark.span())
        assert formula.span.start <= span.start <= formula.span.end, "a sign leaves its formula"
        if span.literal and span.end - span.start == 1:
            assert span.text == mark[0], "a sign is misplaced"
            assert span.source.line(span.line)[span.column - 1] == mark[0], "a column is wrong"


def check_table(text):
    Path("data.csv").write_text(text, "utf-8", newline="")
    with suppress(Unreadable):
        x, y = read_columns("data.csv", ("x", "y"))
        assert len(x) == len(y) and all(map(math.isfinite, [*x, *y]))


CHECKS = {
    "formula": check_formula,
    "markdown": partial(check_note, "note.qmd"),
    "latex": partial(check_note, "note.tex"),
    "macros": partial(check_note, "note.tex"),
    "notebook": partial(check_note, "note.ipynb"),
    "csv": check_table,
}


def furnish(folder):
    """The files that the inputs include."""
    Path(folder, "part.md").write_text("$b = b$")
    Path(folder, "part.tex").write_text(r"\def\m{b} $\m = b$")


def fault_in(target, text):
    try:
        CHECKS[target](text)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        said = str(error) if isinstance(error, AssertionError) else type(error).__name__
        return f"{said} at {Path(frame.filename).name}:{frame.lineno}"
    return None


def shrunk(target, text):
    fault = fault_in(target, text)
    for size in (64, 16, 8, 4, 3, 2, 1, 1):
        for start in reversed(range(len(text))):
            if fault_in(target, shorter := text[:start] + text[start + size :]) == fault:
                text = shorter
    return text


def faults(target, seeds):
    """Each kind of fault, with a short input that shows it. Files go in the current folder."""
    furnish(".")
    found = {}
    for seed in seeds:
        text = case(target, seed)
        if (fault := fault_in(target, text)) and fault not in found:
            found[fault] = shrunk(target, text)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(CHECKS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=20_000, help="for each target")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for target in options.targets:
            found = faults(target, range(options.seed, options.seed + options.cases))
            print(f"{target}: {options.cases:,} cases, {len(found)} kinds of fault", flush=True)
            for fault, text in found.items():
                print(f"  {fault}: {text!r}")


if __name__ == "__main__":
    main()
