"""One run of `proofs verify`, in each of its modes."""

import argparse
import gc
import os
import sys
import time
from dataclasses import replace

from proofs import api
from proofs.cli import terminal
from proofs.cli.options import UsageError
from proofs.documents.document import Problem
from proofs.documents.source import Unreadable
from proofs.judge.findings import Report
from proofs.report.as_text import Style, format_text, printable, summary
from proofs.workflow.batch import available_cores
from proofs.workflow.selection import files_under
lazy from proofs.report.as_diff import format_diff
lazy from proofs.report.as_github import format_github
lazy from proofs.report.as_json import format_json
lazy from proofs.report.as_sarif import format_sarif
lazy from proofs.workflow.baseline import Baseline, has_regressed
lazy from proofs.workflow.fixing import Plan, plan_fixes
lazy from proofs.workflow.saving import Unwritable, rewrite
lazy from proofs.workflow.watch import Watcher


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        gc.freeze()  # the modules stay to the end, so no collection need look at them
        self._options = options
        self._paths: list[str] = options.paths or ["notes" if os.path.isdir("notes") else "."]
        self._jobs: int = options.jobs or available_cores()
        self._baseline = _read_baseline(options.baseline) if options.baseline else None

    def status(self) -> int:
        options = self._options
        if options.watch:
            return self._watch()
        report = self._verify()
        if options.write_baseline:
            return self._write_baseline(report, options.write_baseline)
        if options.fix:
            report = self._fix(report)
        report = self._against_baseline(report)
        if options.diff:
            self._diff(report)
            return self._status_of(report)
        if not options.paths:
            report = Report.joined([api.check(*api.built_in_results()), report])
        sys.stdout.write(self._formatted(report))
        return self._status_of(report)

    def _verify(self) -> Report:
        with terminal.progress_line() as progress:
            return api.verify(
                *self._paths, setting=self._options.setting, progress=progress, jobs=self._jobs
            )

    def _against_baseline(self, report: Report) -> Report:
        return self._baseline.applied(report) if self._baseline else report

    def _status_of(self, report: Report) -> int:
        status = report.exit_status(self._options.strict)
        if self._baseline is None:
            return status

        return max(status, int(has_regressed(report)))

    def _formatted(self, report: Report) -> str:
        match self._options.format:
            case "json":
                return format_json(report)
            case "github":
                return format_github(report)
            case "sarif":
                return format_sarif(report)
        return format_text(report, terminal.style(), self._options.verbose)

    def _diff(self, report: Report) -> None:
        """Standard output holds the patch alone."""

        plan = plan_fixes(report.findings, only_certain=False)
        for revision in plan.revisions:
            diff = format_diff(
                revision.source, revision.text, terminal.style(), sys.stdout.isatty()
            )
            sys.stdout.buffer.write(diff.encode(errors="surrogateescape"))  # whatever the locale
        sys.stdout.flush()
        _tell_skipped(plan, "not shown")
        _tell_fatal(report)
        shown = sum(revision.fixes for revision in plan.revisions)
        certain = sum(r.fixes for r in plan_fixes(report.findings, only_certain=True).revisions)
        _tell(f"{_fixes(shown)} shown; --fix would apply {certain}.")
        _tell(summary(report, Style()))

    def _fix(self, report: Report) -> Report:
        """The report on the files as they are afterwards."""

        plan = plan_fixes(self._against_baseline(report).findings, only_certain=True)
        failures = []
        for revision in plan.revisions:
            path = revision.source.path
            try:
                rewrite(revision.source, revision.text)
            except Unwritable as error:
                failures.append(Problem(path, 1, f"this file was not fixed: {error}", fatal=True))
            else:
                _tell(f"{path}: applied {_fixes(revision.fixes)}")
        _tell_skipped(plan, "not fixed")
        if len(failures) < len(plan.revisions):
            report = self._verify()
        return replace(report, problems=(*report.problems, *failures))

    def _write_baseline(self, report: Report, path: str) -> int:
        old = _read_baseline(path) if os.path.exists(path) else Baseline(path, {})
        _tell_fatal(report)
        print(summary(report, terminal.style()))
        if report.exit_status() == 2:
            raise UsageError("no baseline was written, because the check is not complete")
        try:
            old.updated(report, [file.path for file in files_under(self._paths)]).write()
        except Unwritable as error:
            raise UsageError(f"{path} cannot be written: {error}") from None
        print(f"Recorded in {printable(path)}. Check against it with --baseline.")
        return 0

    def _watch(self) -> int:
        with terminal.progress_line() as progress:
            check = api.checker(self._options.setting, after_edits=True)
            watcher = Watcher(self._paths, check, self._jobs, progress)
            for report in watcher.reports():
                terminal.clear()
                sys.stdout.write(self._formatted(self._against_baseline(report)))
                sys.stdout.flush()
                _tell(f"[{time.strftime('%X')}] Watching for changes. Ctrl-C ends it.")
                gc.collect()  # now, while nobody waits for it
        return 0


def _read_baseline(path: str) -> Baseline:
    try:
        return Baseline.read(path)
    except Unreadable as error:
        advice = "" if os.path.exists(path) else "; make it with --write-baseline"
        raise UsageError(f"the baseline {path} {error}{advice}") from None


def _fixes(count: int) -> str:
    return f"{count} fix{'es' * (count != 1)}"


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def _tell_skipped(plan: Plan, outcome: str) -> None:
    for finding, reason in plan.skipped:
        sign = finding.place.sign
        if not finding.follows_on:
            _tell(f"{sign.source.path}:{sign.line}:{sign.column}: {outcome}: {reason}")


def _tell_fatal(report: Report) -> None:
    for problem in report.problems:
        if problem.fatal:
            _tell(f"{problem.path}:{problem.line}: error: {problem.message}")
