"""One run of `proofs render`. A variant is imported only if it is asked for."""

import argparse
import sys
from functools import partial
from pathlib import Path

import derivations
from proofs import api
from proofs.cli import terminal
from proofs.cli.options import UsageError, column_names, reading
from proofs.documents.table import read_columns
from proofs.judge.findings import Report
from proofs.report.as_text import format_text, printable
from proofs.workflow.signals import signals_held
from render.checking import CheckedNote
from render.front import front_of
from render.model import CannotRender, Front, Handout
from render.prose import check_format
from render.saving import save
from render.variants.full import full_handout
from render.words import Words
from render.writers import files_for
lazy from proofs.numeric.crosscheck import seeded_sample
lazy from render.variants.errors import find_the_error
lazy from render.variants.example import Data, worked_example
lazy from render.variants.formula_sheet import formula_sheet
lazy from render.variants.section import Section
lazy from render.variants.worksheet import worksheet

FRONT = ("title", "course", "author", "paper", "language")
SETTING = "simple-regression"


def render(options: argparse.Namespace) -> int:
    try:
        checked = _checked(options) if options.path else None
        if checked and checked.errors and not options.draft:
            report = Report(tuple(step.finding for step in checked.steps))
            sys.stdout.write(format_text(report, terminal.style()))
            print("proofs: nothing was written; --draft gives a review copy", file=sys.stderr)
            return 1
        _write(_sheets(checked, options), options)
        if unsettled := sum(not step.is_settled for step in checked.steps) if checked else 0:
            _warn(f"steps that are not simply proved or given: {unsettled}; `verify` lists them")
    except CannotRender as error:
        raise UsageError(printable(str(error))) from None
    return 0


def _checked(options: argparse.Namespace) -> CheckedNote:
    if Path(options.path).is_dir():
        raise UsageError(f"{options.path} is a folder: render one note at a time")
    check_format(options.path)
    note = api.load_note(options.path, api.resolve(options.setting))
    for problem in note.problems:
        if problem.fatal:
            raise UsageError(str(problem))
        _warn(str(problem))
    if not note.steps:
        raise UsageError(f"{options.path} has no step to verify")
    return CheckedNote(note)


def _sheets(checked: CheckedNote | None, options: argparse.Namespace) -> tuple[Handout, ...]:
    """The handout, and its key if it has one."""
    document = checked.note.document if checked else None
    front = front_of(document, {name: getattr(options, name) for name in FRONT})
    if checked is None:
        return (_section(None, front, options).alone(front),)
    if options.variant == "worksheet":
        return worksheet(checked, front, options.seed, options.count)
    if options.variant == "find-the-error":
        reread = partial(api.load_note, setting=api.resolve(options.setting))
        return find_the_error(checked, front, options.seed, options.count, reread)
    explained = options.output.suffix.lower() == ".html"
    handout = full_handout(checked, front, options.draft, explained)
    if options.variant == "handout":
        return (handout,)
    return (_section(checked, front, options).after(handout),)


def _section(checked: CheckedNote | None, front: Front, options: argparse.Namespace) -> Section:
    chosen = options.setting or (checked.setting if checked else None)
    name, words = (chosen or SETTING).lower(), Words(front.language)
    if checked and not (chosen or checked.has_model):
        _warn(f"the appendix is about {SETTING}, but {options.path} has no such model")
    if options.variant == "formulas":
        return formula_sheet(derivations.results(name), words)
    if name != SETTING:
        raise UsageError(f"the worked example is about {SETTING}, and does not apply to {name}")
    return worked_example(derivations.results(name), _data(options), words)


def _data(options: argparse.Namespace) -> Data:
    if not options.data:
        return Data(*seeded_sample(options.seed), seed=options.seed)
    names = column_names(options)
    with reading(options.data):
        x, y = read_columns(options.data, names)
    return Data(x, y, names, Path(options.data).name)


def _write(sheets: tuple[Handout, ...], options: argparse.Namespace) -> None:
    outputs = (options.output, options.output.with_stem(f"{options.output.stem}-key"))
    files: dict[Path, bytes] = {}
    for sheet, output in zip(sheets, outputs, strict=False):
        files |= files_for(sheet, output, options.template)
        for warning in sheet.warnings:
            _warn(warning)
    with signals_held():
        save(files, map(Path, filter(None, (options.path, options.data, options.template))))
    for path in files:
        print(f"wrote {path}")


def _warn(message: str) -> None:
    print(f"proofs: warning: {printable(message)}", file=sys.stderr)
