"""What the handout tests share. A missing tool skips a test, except in CI, where it fails it."""

import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from importlib.util import find_spec
from pathlib import Path

import pytest

from proofs.cli import main
from proofs.cli.render import EXTRA

ROOT = Path(__file__).resolve().parents[2]
FORMATS = ("tex", "pdf", "html")
CHAPTERS = sorted(ROOT.glob("notes/*.md"))

NOTE = r"""# Centred sums

<!-- proofs: setting simple-regression -->

The model is $y_i = \alpha + \beta x_i + u_i$. Deviations cancel:

$$\begin{aligned}
\sum (x_i - \bar x)^2 &= \sum (x_i^2 - 2\bar x x_i + \bar x^2) \\
&= \sum x_i^2 - 2\bar x\sum x_i + n\bar x^2 \\
&= \sum x_i^2 - n\bar x^2.
\end{aligned} \tag{7}$$

## The slope

By (7), and not by (99), we get

$$\operatorname{Var}(\hat\beta) = \frac{\sigma^2}{\sum (x_i - \bar x)^2}
= \frac{\sigma^2}{\sum x_i^2 - n\bar x^2}. \tag{8a}$$
"""
WRONG_NOTE = NOTE.replace(r"&= \sum x_i^2 - n\bar x^2.", r"&= \sum x_i^2 + n\bar x^2.")
_COMPLAINT = re.compile(r"(?m)^(?:!|Overfull|Missing char|.*(?:undefined ref|multiply.def)).*")


def needs(*modules: str, programs: tuple[str, ...] = ()) -> pytest.MarkDecorator:
    missing = [name for name in (*EXTRA, *modules) if not find_spec(name)]
    missing += [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(
        bool(missing) and not os.environ.get("PROOFS_SKIP_NO_TEST"),
        reason=f"needs {', '.join(missing)}",
    )


needs_extra = needs()
needs_readers = needs("pypdf", programs=("pdflatex", "xelatex"))


def write(folder: Path, text: str, name: str = "note.md") -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, "utf-8")
    return folder / name


def run(*arguments: object) -> int:
    return main(["render", *map(str, arguments)])


def rendered(folder: Path, text: str, kind: str, *options: object) -> Path:
    output = folder / f"out.{kind}"
    assert run(write(folder, text), "-o", output, *options) == 0
    return output


def text_of(path: Path) -> str:
    """What a reader sees, with no white space, since each format breaks lines in its own places."""
    if path.suffix == ".html":
        page = _Page()
        page.feed(path.read_text("utf-8"))
        return squeezed("".join(page.texts))
    from pypdf import PdfReader

    pages = PdfReader(compiled(path) if path.suffix == ".tex" else path).pages
    return squeezed("".join(page.extract_text() for page in pages))


def squeezed(text: str) -> str:
    return "".join(text.replace("ﬁ", "fi").split())


def compiled(source: Path) -> Path:
    """Runs the engine that the first line names, and requires a clean log."""
    engine = source.read_text("utf-8").splitlines()[0].removeprefix("% !TEX program = ")
    assert engine in ("pdflatex", "xelatex")
    job = f"{source.stem}-by-tex"
    command = [engine, "-no-shell-escape", "-interaction=nonstopmode", f"-jobname={job}"]
    for _ in range(2):  # the second run resolves the references
        done = subprocess.run([*command, source.name], cwd=source.parent, capture_output=True)
    complaints = _COMPLAINT.findall(source.with_name(f"{job}.log").read_text("utf-8", "replace"))
    assert done.returncode == 0 and not complaints, complaints
    return source.with_name(f"{job}.pdf")


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []

    def handle_data(self, data: str) -> None:
        if self.lasttag not in ("style", "title"):
            self.texts.append(data)
