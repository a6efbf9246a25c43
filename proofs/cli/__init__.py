"""The command line. Each command imports its work only when it runs."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from proofs import __version__

UNUSABLE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class UsageError(Exception):
    """Input that cannot be used. The message names the cause."""


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="proofs",
        description="Prove each step of statistics notes for every sample size, or show a counterexample.",
    )
    top.add_argument("--version", action="version", version=f"proofs {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    setting = argparse.ArgumentParser(add_help=False)
    setting.add_argument("--setting", metavar="NAME", help="the model that the notes use, such as simple-regression")

    verify = commands.add_parser(
        "verify",
        parents=[setting],
        help="check every step of some notes",
        epilog="Exit status: 0 nothing refuted, 1 a step refuted, 2 unusable input or no step found.",
    )
    verify.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: the built-in results, and ./notes or else .)")
    verify.add_argument("--strict", action="store_true", help="also fail on anything tested, loose, open or warned of")
    verify.add_argument("--format", choices=("text", "json"), default="text")
    verify.add_argument("-v", "--verbose", action="store_true", help="show proved and given steps too")

    crosscheck = commands.add_parser("crosscheck", help="test the closed forms against NumPy and a simulation")
    crosscheck.add_argument("--data", metavar="FILE", help="a CSV file to fit (default: a seeded sample)")
    crosscheck.add_argument("--x", metavar="COLUMN", help="the regressor (default: x)")
    crosscheck.add_argument("--y", metavar="COLUMN", help="the outcome (default: y)")
    crosscheck.add_argument("--format", choices=("text", "json"), default="text")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    # SymPy's import makes many objects that live for ever: collecting among them is wasted time.
    gc.disable()
    try:
        command = import_module(f"proofs.cli.{options.command}")
    finally:
        gc.freeze()
        gc.enable()
    try:
        status: int = command.run(options)
    except UsageError as error:
        print(f"proofs: error: {error}", file=sys.stderr)
        return UNUSABLE
    return status


def run() -> NoReturn:
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        status = main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = PIPE_CLOSED
    gc.freeze()
    sys.exit(status)
