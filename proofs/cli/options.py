"""Options that several commands share."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

lazy from derivations import PACKAGES
lazy from proofs.documents.document import Problem
lazy from proofs.documents.source import Unreadable

UNUSABLE = 2  # the exit status


class UsageError(Exception):
    """Input that cannot be used. The message names the cause."""


def add_data(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--data", metavar="FILE", help="a CSV file (default: a seeded sample)")
    parser.add_argument("--x", metavar="COLUMN", help="the regressor (default: x)")
    parser.add_argument("--y", metavar="COLUMN", help="the outcome (default: y)")


def column_names(options: argparse.Namespace) -> tuple[str, str]:
    if (options.x or options.y) and not options.data:
        raise UsageError("--x and --y name columns of a file: give it with --data")
    return options.x or "x", options.y or "y"


@contextmanager
def reading(path: str) -> Iterator[None]:
    """For a file that the command cannot do without."""

    try:
        yield
    except Unreadable as error:
        raise UsageError(str(Problem.of(error, path))) from None


def add_setting(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--setting",
        metavar="NAME",
        type=_setting_name,
        help="the model that the notes use, such as simple-regression",
    )


def _setting_name(name: str) -> str:
    if name.lower() not in PACKAGES:
        known = ", ".join(PACKAGES)
        raise argparse.ArgumentTypeError(f"there is no setting “{name}”; the settings are: {known}")
    return name
