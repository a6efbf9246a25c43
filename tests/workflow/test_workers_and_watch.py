"""Worker processes, and checking again on each save."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import proofs
from proofs import api
from proofs.report.as_json import format_json
from proofs.workflow import batch
from proofs.workflow.selection import files_under
from proofs.workflow.watch import Watcher


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batch, "WORTH_WORKERS", 0)
    for k in range(4):
        Path(f"{k}.md").write_text(f"For real $a$, $(a+{k})^2 = a^2 + 2a + 1$.")


def test_the_report_does_not_depend_on_the_workers():
    alone = proofs.verify(".")
    assert len(alone.findings) == 4
    assert format_json(proofs.verify(".", jobs=3)) == format_json(alone)


def failing_check(file, on_step):
    if file.path == "1.md":
        os.kill(os.getpid(), signal.SIGKILL)
    if file.path == "2.md":
        raise ZeroDivisionError
    return api.checker(None)(file, on_step)


def test_a_dead_worker_or_a_fault_costs_only_its_file():
    report = batch.report_on(batch.check_files(files_under(["."]), failing_check, 2).values())
    assert [finding.place.sign.source.path for finding in report.findings] == ["0.md", "3.md"]
    died, faulted = report.problems
    assert "worker died" in died.message
    assert "internal error (ZeroDivisionError" in faulted.message
    assert (report.exit_status(), multiprocessing.active_children()) == (2, [])


def started(*options):
    command = [sys.executable, "-m", "proofs", "verify", ".", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job ignores Ctrl-C, and so would its child. A handler is not inherited.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(command, **pipes, text=True, start_new_session=True)
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")
def test_ctrl_c_leaves_no_traceback_and_no_process():
    for k in range(2):
        Path(f"{k}.md").write_text("".join(f"$(a+{n})^2 = a^2$\n\n" for n in range(9000)))
    with started("--jobs", "2") as run:
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        while len(children.read_text().split()) < 2 and run.poll() is None:
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGINT)
        assert (run.communicate(timeout=30), run.returncode) == (("", ""), 130)
    with pytest.raises(ProcessLookupError):
        os.killpg(run.pid, 0)


def test_only_what_depends_on_a_change_is_checked_again():
    Path("main.tex").write_text(r"\documentclass{article}\input{pre}\begin{document}$1 + 1 = \k$")
    Path("pre.tex").write_text(r"\def\k{2}")
    checked = []

    def check(file, on_step):
        checked.append(file.path)
        return api.checker(None)(file, on_step)

    reports = Watcher(["."], check).reports()
    assert next(reports).findings[-1].verdict == "proved"

    def after_saving(name, text):
        checked.clear()
        Path(name).write_text(text)
        return next(reports), checked

    report, again = after_saving("pre.tex", r"\def\k{30}")
    assert (report.findings[-1].verdict, again) == ("refuted", ["main.tex"])
    assert after_saving("1.md", "$1 = 1$")[1] == ["1.md"]
    assert after_saving("new.md", "$1 = 1$")[1] == ["new.md"]
    assert len(after_saving("proofs.toml", "declare = ['real $a$']")[1]) == 6
    Path("new.md").unlink()
    report = next(reports)
    assert (len(report.findings), report.problems) == (5, ())


def test_watch_prints_a_report_on_each_save():
    with started("--watch") as run:
        try:
            assert "Watching" in run.stderr.readline()
            Path("0.md").write_text("$1 = 1$, $2 = 2$")
            assert "Watching" in run.stderr.readline()
        finally:
            run.send_signal(signal.SIGINT)
        output, errors = run.communicate(timeout=30)
    assert (output.splitlines()[-1][:7], errors) == ("5 steps", "")


def test_a_check_after_an_edit_is_as_good_as_a_first_one():
    rest = "\n\nThen $E(\\bar u) = 0$ and $Var(\\bar u) = \\sigma^2/n$."
    check, (note,) = api.checker(None, after_edits=True), files_under(["0.md"])
    seen = []
    for law in (r"0, \sigma^2", r"1, \sigma^2", r"0, 2\sigma^2", r"0, \sigma^2"):
        Path("0.md").write_text(rf"Let the $u_i \sim N({law})$ be independent." + rest)
        report = check(note, lambda: None).report
        assert format_json(report) == format_json(proofs.verify("0.md"))
        seen.append([finding.verdict for finding in report.findings[-2:]])
    assert seen[1:3] == [["refuted", "proved"], ["proved", "refuted"]]
