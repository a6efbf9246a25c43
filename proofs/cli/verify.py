"""`proofs verify`."""

import argparse

from proofs.cli.options import UsageError, add_setting
lazy from proofs.cli.verifying import Run

FORMATS = ("text", "json", "github", "sarif")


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
    parser.add_argument("--format", choices=FORMATS, default="text")
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="show proved and given steps too"
    )
    parser.add_argument(
        "-j", "--jobs", type=_count, metavar="N", help="worker processes (default: one per core)"
    )
    parser.add_argument(
        "--baseline", metavar="FILE", help="fail only on what is worse than this file records"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--diff", action="store_true", help="show the likely fixes as a patch")
    mode.add_argument("--fix", action="store_true", help="apply the fixes that are unambiguous")
    mode.add_argument("--watch", action="store_true", help="check again whenever a note is saved")
    mode.add_argument("--write-baseline", metavar="FILE", help="record today's findings and proofs")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number from 1 up")
    return int(text)


def run(options: argparse.Namespace) -> int:
    if (options.diff or options.write_baseline) and options.format != "text":
        raise UsageError("--diff and --write-baseline print no report, so they take no --format")
    if options.baseline and options.write_baseline:
        raise UsageError("give either --baseline or --write-baseline")

    return Run(options).status()
