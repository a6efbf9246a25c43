"""`proofs render`."""

import argparse
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from proofs.cli.options import UsageError, add_data, add_setting, column_names, reading

if TYPE_CHECKING:
    from render.checking import CheckedNote
    from render.model import Front, Handout
    from render.variants.example import Data
    from render.variants.section import Section

FORMATS = (".tex", ".pdf", ".html")
WITH_A_KEY = ("worksheet", "find-the-error")
FROM_RESULTS = ("formulas", "example")  # these need no note
FRONT = ("title", "course", "author", "paper", "language")
EXTRA = ("jinja2", "typst", "pylopdf_fonts_zh_cn", "fontTools", "ziamath")
SETTING = "simple-regression"
SEED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 written, 1 a step is refuted and nothing written, 2 unusable input."
    )
    parser.add_argument("path", nargs="?", metavar="PATH", help="a note in Markdown or plain text")
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT", help="a .tex, .pdf or .html file"
    )
    add_setting(parser)
    parser.add_argument(
        "--variant",
        choices=("handout", *WITH_A_KEY, *FROM_RESULTS),
        default="handout",
        help="an exercise sheet also writes its key, to OUT-key; formulas and example need no PATH",
    )
    parser.add_argument(
        "--draft", action="store_true", help="a review copy, with each finding beside its step"
    )
    parser.add_argument("--seed", type=int, default=SEED, help="for exercises and samples")
    parser.add_argument("--count", type=int, help="how many blanks or exercises")
    add_data(parser.add_argument_group("the worked example"))
    look = parser.add_argument_group("the look (defaults come from the note's front matter)")
    for name in ("title", "course", "author"):
        look.add_argument(f"--{name}", metavar="TEXT")
    look.add_argument("--paper", metavar="SIZE", help="a4 (the default), letter, b5 or a5")
    look.add_argument("--language", choices=("en", "zh"), help="of the labels")
    look.add_argument("--template", type=Path, metavar="FILE", help="a Jinja template of your own")


def run(options: argparse.Namespace) -> int:
    _check(options)

    from proofs.cli import terminal
    from proofs.judge.findings import Report
    from proofs.report.as_text import format_text, printable
    from render.model import CannotRender

    try:
        with reading(options.path):
            checked = _checked(options) if options.path else None
        if checked and checked.errors and not options.draft:
            report = Report(tuple(step.finding for step in checked.steps))
            sys.stdout.write(format_text(report, terminal.style()))
            print("proofs: nothing was written; --draft gives a review copy", file=sys.stderr)
            return 1
        with reading(options.path):
            sheets = _sheets(checked, options)
        _write(sheets, options)
        if unsettled := sum(not step.is_settled for step in checked.steps) if checked else 0:
            _warn(f"steps that are not simply proved or given: {unsettled}; `verify` lists them")
    except CannotRender as error:
        raise UsageError(printable(str(error))) from None
    return 0


def _check(options: argparse.Namespace) -> None:
    variant = options.variant
    if options.output.suffix.lower() not in FORMATS:
        raise UsageError(f"the name of the output must end in one of {', '.join(FORMATS)}")
    if not options.path and variant not in FROM_RESULTS:
        raise UsageError("name the note to render")
    if options.draft and (variant in WITH_A_KEY or not options.path):
        raise UsageError("--draft is for a note's own handout, and not for a sheet made from it")
    if options.count and variant not in WITH_A_KEY:
        raise UsageError(f"--count goes with --variant {' or '.join(WITH_A_KEY)}")
    if options.data and variant != "example":
        raise UsageError("--data goes with --variant example")
    column_names(options)
    if options.seed < 0 or (options.count is not None and options.count < 1):
        raise UsageError("--seed must be at least 0, and --count at least 1")
    if not all(map(find_spec, EXTRA)):
        raise UsageError(
            "rendering needs the extra `handout`. In a clone of the project, run:\n"
            "  python -m pip install '.[handout]'"
        )


def _checked(options: argparse.Namespace) -> "CheckedNote":
    from proofs import api
    from render.checking import CheckedNote
    from render.prose import check_format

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


def _sheets(checked: "CheckedNote | None", options: argparse.Namespace) -> "tuple[Handout, ...]":
    """The handout, and its key if it has one."""
    from render.front import front_of
    from render.variants.full import full_handout

    document = checked.note.document if checked else None
    front = front_of(document, {name: getattr(options, name) for name in FRONT})
    if checked is None:
        return (_section(front, options).alone(front),)
    if options.variant == "worksheet":
        from render.variants.worksheet import worksheet

        return worksheet(checked, front, options.seed, options.count)
    if options.variant == "find-the-error":
        from proofs import api
        from render.variants.errors import find_the_error

        reread = partial(api.load_note, setting=api.resolve(options.setting))
        return find_the_error(checked, front, options.seed, options.count, reread)
    explained = options.output.suffix.lower() == ".html"
    handout = full_handout(checked, front, options.draft, explained)
    return (_section(front, options).after(handout) if options.variant != "handout" else handout,)


def _section(front: "Front", options: argparse.Namespace) -> "Section":
    import derivations
    from render.variants.example import worked_example
    from render.variants.formula_sheet import formula_sheet
    from render.words import Words

    name, words = (options.setting or SETTING).lower(), Words(front.language)
    if options.variant == "formulas":
        return formula_sheet(derivations.results(name), words)
    if name != SETTING:
        raise UsageError(f"the worked example is about {SETTING}")
    return worked_example(derivations.results(name), _data(options), words)


def _data(options: argparse.Namespace) -> "Data":
    from proofs.documents.table import read_columns
    from proofs.numeric.crosscheck import seeded_sample
    from render.variants.example import Data

    if not options.data:
        return Data(*seeded_sample(options.seed), seed=options.seed)
    names = column_names(options)
    with reading(options.data):
        x, y = read_columns(options.data, names)
    return Data(x, y, names, Path(options.data).name)


def _write(sheets: "tuple[Handout, ...]", options: argparse.Namespace) -> None:
    from proofs.workflow.signals import signals_held
    from render.saving import save
    from render.writers import files_for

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
    from proofs.report.as_text import printable

    print(f"proofs: warning: {printable(message)}", file=sys.stderr)
