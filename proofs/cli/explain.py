"""`proofs explain`."""

import argparse
import re

from proofs.cli.options import UsageError, add_setting
lazy from proofs import api
lazy from proofs.cli import terminal
lazy from proofs.report.explanation import format_explanation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "place", metavar="PATH:LINE[:COLUMN]", help="a place, as a finding gives it"
    )
    add_setting(parser)


def run(options: argparse.Namespace) -> int:
    place = re.fullmatch(r"(.+?):(\d{1,9})(?::(\d{1,9}))?:?", options.place)
    if place is None:
        raise UsageError(
            f"“{options.place}” has no line number: write PATH:LINE, as in notes.md:12"
        )

    try:
        found = api.explain(place[1], int(place[2]), options.setting)
    except ValueError as error:
        raise UsageError(str(error)) from None
    if place[3]:
        found = [min(found, key=lambda one: abs(one.finding.place.sign.column - int(place[3])))]
    print("\n\n".join(format_explanation(one, terminal.style()) for one in found))
    return int(any(one.finding.is_error for one in found))
