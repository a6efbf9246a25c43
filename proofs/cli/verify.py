"""`proofs verify`."""

import argparse
import os
import sys

from proofs import api
from proofs.claims.setting import Setting
from proofs.cli import UsageError, terminal
from proofs.judge.findings import Report
from proofs.report.as_json import format_json
from proofs.report.as_text import format_text


def chosen_setting(options: argparse.Namespace) -> Setting | None:
    try:
        return api.resolve(options.setting)
    except ValueError as error:
        raise UsageError(str(error)) from None


def run(options: argparse.Namespace) -> int:
    paths = options.paths or ["notes" if os.path.isdir("notes") else "."]
    with terminal.progress_line() as progress:
        report = api.verify(*paths, setting=chosen_setting(options), progress=progress)
    if not options.paths:
        report = Report.joined([api.check(*api.built_in_results()), report])
    as_json = options.format == "json"
    sys.stdout.write(format_json(report) if as_json else format_text(report, terminal.style(), options.verbose))
    return report.exit_status(options.strict)
