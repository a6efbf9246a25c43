"""The examples in the README and in every page of docs/ do what the pages say.

The fenced blocks of a page are taken in order, in a folder with notes/ and docs/ if it names them.
A block with `title="NAME"` is saved under that name. `CHECKS` says what is asked of each language.
"""

import json
import re
import shlex
import shutil
import subprocess
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

import proofs
from proofs import cli
from proofs.cli.render import EXTRA
from proofs.documents.config import config_in
from proofs.workflow.baseline import Baseline

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMAND = re.compile(rf"(?:python3? -m )?proofs ((?:{'|'.join(cli.COMMANDS)})\b.*)")
PLACEHOLDER = re.compile(r"\b[A-Z]{3,}\b|\[|…")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    for name in ("notes", "docs"):
        if f"{name}/" in page.read_text("utf-8"):
            shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def arguments_of(line):
    return shlex.split(COMMAND.fullmatch(line.strip())[1], comments=True)


def check_console(text, capsys):
    """The output is all of the standard output. A line of `…` stands for any lines."""
    _, *parts = re.split(r"^\$ (.*)\n", text, flags=re.MULTILINE)
    assert parts
    for line, shown in zip(parts[::2], parts[1::2], strict=True):
        capsys.readouterr()
        cli.main(arguments_of(line))
        output = capsys.readouterr().out
        pieces = re.split(r"(?m)^ *…\n", shown)
        if not re.fullmatch("(?:.*\n)*".join(map(re.escape, pieces)), output):
            assert output == shown


def check_shell(text, _):
    """Its syntax. Its `proofs` commands are run with all the others, and .ci/run installs."""
    subprocess.run(["sh", "-n"], input=text, text=True, check=True)


def check_python(text, _):
    names = {}
    exec(text, names)
    for name, test in names.items():
        if name.startswith("test_"):
            test()


def check_note(suffix):
    def check(text, _):
        Path(f"example{suffix}").write_text(text, "utf-8")
        report = proofs.verify(f"example{suffix}")
        assert not [problem for problem in report.problems if problem.fatal]
        assert not [f for f in report.findings if "internal error" in f.message]

    return check


def check_toml(text, _):
    Path("configured").mkdir(exist_ok=True)
    name = "pyproject.toml" if "tool" in tomllib.loads(text) else "proofs.toml"
    Path("configured", name).write_text(text, "utf-8")
    assert config_in(Path("configured")).table
    Path("configured", name).unlink()


def check_json(text, _):
    if "notes" in json.loads(text):
        Path("example.json").write_text(text, "utf-8")
        assert Baseline.read("example.json").notes


def check_yaml(text, _):
    """It gives the action only inputs that the action has."""
    inputs = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))["inputs"]
    document = yaml.safe_load(text)
    jobs = document.get("jobs", {}) if isinstance(document, dict) else {}
    for step in (step for job in jobs.values() for step in job["steps"]):
        if "/proofs@" in step.get("uses", ""):
            assert set(step.get("with", {})) <= set(inputs)


CHECKS = {
    "console": check_console,
    "sh": check_shell,
    "python": check_python,
    "markdown": check_note(".md"),
    "latex": check_note(".tex"),
    "toml": check_toml,
    "json": check_json,
    "yaml": check_yaml,
}


@each_page
def test_the_fenced_blocks(page, folder, capsys):
    for block in (token for token in tokens_of(page) if token.type == "fence"):
        language, _, attributes = block.info.partition(" ")
        if title := re.fullmatch(r'title="(.+)"', attributes):
            Path(title[1]).write_text(block.content, "utf-8")
        if language != "text":  # for what is no example, such as a diagram
            CHECKS[language](block.content, capsys)


def commands_in(page):
    """Those in code spans and in blocks, less the transcripts."""
    for token in tokens_of(page):
        spans = [child.content for child in token.children or () if child.type == "code_inline"]
        lines = token.content.splitlines() if token.type in ("fence", "code_block") else spans
        yield from (line for line in lines if COMMAND.fullmatch(line.strip()))


def supply_inputs(options):
    """Make up the notes and the data that a command names as the reader's own."""
    for path in map(Path, getattr(options, "paths", ())):
        note = path if path.suffix else path / "note.md"
        if not (note.exists() or any(path.glob("*.md"))):
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text("$1 + 1 = 2$")
    if getattr(options, "data", None):
        header = f"{options.x or 'x'},{options.y or 'y'}"
        Path(options.data).write_text(f"{header}\n1,2\n2,5\n3,5\n4,9\n")


@each_page
def test_the_commands(page, folder, capsys):
    """A synopsis names only options that exist. Any other command is run."""
    for line in commands_in(page):
        arguments = arguments_of(line)
        if PLACEHOLDER.search(line) or "--watch" in arguments or len(arguments) == 1:
            with pytest.raises(SystemExit):
                cli.main([arguments[0], "--help"])
            known = capsys.readouterr().out
            assert set(re.findall(r"--[\w-]+", line)) <= set(re.findall(r"--[\w-]+", known)), line
        elif arguments[0] != "render" or all(map(find_spec, EXTRA)):
            supply_inputs(cli.parser().parse_args(arguments))
            assert cli.main(arguments) in (0, 1), line


def test_the_declarations_and_the_configuration(tmp_path):
    blocks = [t for t in tokens_of(ROOT / "docs" / "declarations.md") if t.type == "fence"]
    for name, language in (("proofs.toml", "toml"), ("a.md", "markdown")):
        (tmp_path / name).write_text(next(b.content for b in blocks if b.info == language))
    report = proofs.verify(tmp_path / "a.md")
    assert [finding.verdict for finding in report.findings] == ["proved", "refuted"]
    assert report.exit_status(strict=True) == 0


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / name
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
