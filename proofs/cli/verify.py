"""`proofs verify`."""

import argparse
import os
import sys

from proofs.cli.options import add_setting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 nothing refuted, 1 a step refuted, 2 unusable input or no step."
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files or folders (default: the built-in results, and ./notes or else .)",
    )
    add_setting(parser)
    parser.add_argument(
        "--strict",
        action="store_true",
        help="also fail on anything tested, loose, open or warned of",
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="show proved and given steps too"
    )


def run(options: argparse.Namespace) -> int:
    from proofs import api
    from proofs.cli import terminal
    from proofs.judge.findings import Report
    from proofs.report.as_json import format_json
    from proofs.report.as_text import format_text

    paths = options.paths or ["notes" if os.path.isdir("notes") else "."]
    with terminal.progress_line() as progress:
        report = api.verify(*paths, setting=options.setting, progress=progress)
    if not options.paths:
        report = Report.joined([api.check(*api.built_in_results()), report])
    as_json = options.format == "json"
    sys.stdout.write(
        format_json(report) if as_json else format_text(report, terminal.style(), options.verbose)
    )
    return report.exit_status(options.strict)
