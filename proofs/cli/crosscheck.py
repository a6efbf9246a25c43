"""`proofs crosscheck`."""

import argparse
import sys

from proofs.cli.options import UsageError, add_data, column_names, reading
lazy from proofs import api
lazy from proofs.documents.table import read_columns
lazy from proofs.report.crosscheck import format_crosscheck, format_crosscheck_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 every check passes, 1 a check fails, 2 unusable data."
    add_data(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: argparse.Namespace) -> int:
    names = column_names(options)

    with reading(options.data):
        columns = read_columns(options.data, names) if options.data else []
    try:
        outcome = api.crosscheck(*columns)
    except ValueError as error:
        raise UsageError(f"{options.data}: {error}") from None
    sys.stdout.write(
        (format_crosscheck_json if options.format == "json" else format_crosscheck)(outcome)
    )
    return int(not outcome.passed)
