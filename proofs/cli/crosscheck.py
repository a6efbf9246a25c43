"""`proofs crosscheck`."""

import argparse
import sys

from proofs.cli.options import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 every check passes, 1 a check fails, 2 unusable data."
    parser.add_argument("--data", metavar="FILE", help="a CSV file (default: a seeded sample)")
    parser.add_argument("--x", metavar="COLUMN", help="the regressor (default: x)")
    parser.add_argument("--y", metavar="COLUMN", help="the outcome (default: y)")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: argparse.Namespace) -> int:
    if (options.x or options.y) and not options.data:
        raise UsageError("--x and --y name columns of a file: give it with --data")

    from proofs import api
    from proofs.documents.source import Unreadable
    from proofs.documents.table import read_columns
    from proofs.report.crosscheck import format_crosscheck, format_crosscheck_json

    try:
        columns = (
            read_columns(options.data, (options.x or "x", options.y or "y")) if options.data else ()
        )
        outcome = api.crosscheck(*columns)
    except Unreadable as error:
        problem = api.problem_from(error, options.data)
        raise UsageError(f"{problem.path}:{problem.line}: {problem.message}") from None
    except ValueError as error:
        raise UsageError(f"{options.data}: {error}") from None
    sys.stdout.write(
        (format_crosscheck_json if options.format == "json" else format_crosscheck)(outcome)
    )
    return int(not outcome.passed)
