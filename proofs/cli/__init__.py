"""The command line. A command imports SymPy only when it runs, so `--help` is instant."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from proofs.cli.options import UNUSABLE, UsageError
from proofs.cli.process import run_to_exit
from proofs.version import __version__

# Each is a module here, with `add_arguments` and `run`.
COMMANDS = {
    "verify": "check every step of some notes",
    "explain": "show why a step holds, or why it fails",
    "crosscheck": "test the closed forms against NumPy and a simulation",
    "render": "typeset a verified note as LaTeX, PDF or HTML",
}


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="proofs",
        description="Prove each step of statistics notes for every n, or show a counterexample.",
    )
    top.add_argument("--version", action="version", version=f"proofs {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        module = import_module(f"proofs.cli.{name}")
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    try:
        status: int = options.run(options)
    except UsageError as error:
        print(f"proofs: error: {error}", file=sys.stderr)
        return UNUSABLE
    return status


def run() -> NoReturn:
    run_to_exit(main)
