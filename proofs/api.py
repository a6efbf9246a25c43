"""The public functions. This is where the built-in settings meet the rest."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import derivations
from proofs.claims.setting import Result, Setting
from proofs.context.declarations import BadDeclaration, setting_named
from proofs.context.note import Note, read_note
from proofs.documents.config import config_for, config_places
from proofs.documents.document import Declaration, Problem
from proofs.documents.formats import read_document
from proofs.documents.source import Source, Unreadable
from proofs.judge.claims import Bench
from proofs.judge.findings import Report
from proofs.judge.notes import judge_note
from proofs.judge.results import judge_result
from proofs.report.as_text import Style, format_text
from proofs.workflow.batch import Check, Checked, Progress, check_files, report_on
from proofs.workflow.selection import NoteFile, files_under, main_files
lazy from proofs.judge.explanations import Explanation, explain_note
lazy from proofs.numeric.crosscheck import Crosscheck, run_crosscheck


def verify(
    *paths: str | os.PathLike[str],
    setting: str | Setting | None = None,
    progress: Progress | None = None,
    jobs: int = 1,
) -> Report:
    """Check the notes in these files and folders, in at most `jobs` processes.

    A note that cannot be read does not stop the rest.
    """
    check_file = checker(setting)
    files = main_files(files_under(os.fspath(path) for path in paths))
    return report_on(check_files(files, check_file, jobs, progress).values())


def checker(setting: str | Setting | None, after_edits: bool = False) -> Check:
    """`after_edits`: if it checks one note twice in a row, it proves only the new claims."""
    resolve(setting)  # so that a wrong name fails at once, and not in each note
    return partial(_check_file, setting, {} if after_edits else None)


def _check_file(
    setting: str | Setting | None,
    latest: dict[NoteFile, Bench] | None,
    file: NoteFile,
    on_step: Callable[[], None],
) -> Checked:
    bench = Bench(latest.get(file) if latest else None)
    if latest is not None:
        latest.clear()
        latest[file] = bench
    configs = frozenset(map(str, config_places(Path(file.path))))
    try:
        note = load_note(file.path, resolve(setting), file.root)
    except Unreadable as error:
        problem = Problem.of(error, file.path)
        return Checked(Report(problems=(problem,)), configs | {os.path.realpath(problem.path)})
    return Checked(judge_note(note, on_step, bench), configs | note.document.consulted)


def check(*results: Result) -> Report:
    """Check chains that were written in SymPy."""
    bench = Bench()
    return Report.joined(judge_result(result, bench) for result in results)


def assert_proved(*results: Result) -> None:
    """For pytest: fail, with the findings, unless every step is proved."""
    __tracebackhide__ = True
    report = check(*results)
    if report.exit_status(strict=True):
        raise AssertionError("\n" + format_text(report, Style()))


def built_in_results() -> list[Result]:
    return [r for name in derivations.PACKAGES for r in derivations.results(name).values()]


def explain(
    path: str | os.PathLike[str], line: int | None = None, setting: str | Setting | None = None
) -> list[Explanation]:
    """Explain the steps whose sign stands on a line, or else all the steps of the note."""

    try:
        note = load_note(os.fspath(path), resolve(setting))
    except Unreadable as error:
        raise ValueError(str(Problem.of(error, os.fspath(path)))) from None
    return explain_note(note, line)


def crosscheck(x: Sequence[float] | None = None, y: Sequence[float] | None = None) -> Crosscheck:
    """Test the closed forms of simple regression on these data, or else on a seeded sample."""

    return run_crosscheck(derivations.results("simple-regression"), x, y)


def resolve(setting: str | Setting | None) -> Setting | None:
    try:
        return (
            setting_named(setting, derivations.settings()) if isinstance(setting, str) else setting
        )
    except BadDeclaration as error:
        raise ValueError(str(error)) from None


def load_note(file: str | Source, setting: Setting | None, root: Path | None = None) -> Note:
    """Raises Unreadable. `root` is the folder that includes may not leave."""
    source = Source.read(file) if isinstance(file, str) else file
    document, path = read_document(source, root), source.path
    declarations: list[Declaration] = []

    def is_kept(declaration: Declaration) -> bool:
        return not (setting and declaration.text.startswith("setting "))

    if config := config_for(Path(path)):
        declarations += filter(is_kept, config.declarations_for(Path(path)))
        document = config.with_parts_declared(document, is_kept)
    return read_note(document, derivations.settings(), setting, declarations)
