"""`proofs render`."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from proofs.cli.options import UsageError, add_data, add_setting, column_names, reading
lazy from proofs.cli.rendering import render

FORMATS = (".tex", ".pdf", ".html")
WITH_A_KEY = ("worksheet", "find-the-error")
FROM_RESULTS = ("formulas", "example")  # these need no note
EXTRA = ("jinja2", "typst", "pylopdf_fonts_zh_cn", "fontTools", "ziamath")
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

    with reading(options.path):
        return render(options)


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
