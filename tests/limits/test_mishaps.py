"""Whatever befalls the process, there is no traceback, stray process or half-written file."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc and /dev/full")

PROOFS = [sys.executable, "-m", "proofs"]
WRONG = r"$\sum (x_i - \bar x)^2 = \sum x_i^2 - \bar x^2$"
RIGHT = r"$\sum (x_i - \bar x)^2 = \sum x_i^2 - n\bar x^2$"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.md").write_text(WRONG)


def after(code, *arguments):
    """The command, in a process that has first run some code."""
    script = f"import os, signal\nfrom proofs.cli import run\n{code}\nrun()"
    return subprocess.run([sys.executable, "-c", script, *arguments], **PIPES, check=False)


def busy_run():
    """A run with two workers at long notes, and their process ids."""
    for name in ("b.md", "c.md"):
        Path(name).write_text("".join(f"$(a+{k})^2 = a^2$\n\n" for k in range(9000)))
    run = subprocess.Popen([*PROOFS, "verify", "b.md", "c.md", "-j", "2"], **PIPES)
    children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
    while len(workers := children.read_text().split()) < 2:
        assert run.poll() is None
        time.sleep(0.01)
    return run, list(map(int, workers))


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129), ("SIGKILL", -9)])
def test_no_worker_outlives_its_parent(name, status):
    if signal.getsignal(getattr(signal, name)) is signal.SIG_IGN:
        pytest.skip("the signal is ignored here, as under nohup")
    run, _ = busy_run()
    run.send_signal(getattr(signal, name))
    # The pipes close only when the workers have gone too.
    assert (run.communicate(timeout=10), run.returncode) == (("", ""), status)


def test_workers_that_are_killed_are_reported():
    run, workers = busy_run()
    for worker in workers:
        os.kill(worker, signal.SIGKILL)
    output, errors = run.communicate(timeout=30)
    assert (output.count("its worker died"), errors, run.returncode) == (2, "", 2)


@pytest.mark.parametrize("call", ["fsync", "replace", "mkdir"])
def test_a_signal_in_the_middle_of_a_fix_leaves_whole_files(call):
    Path("b.md").write_text(WRONG)
    code = f"""
def interrupted(path, *rest, real=os.{call}):
    done = real(path, *rest)
    if isinstance(path, int) or ".proofs-" in str(path):
        os.kill(os.getpid(), signal.SIGTERM)
    return done
os.{call} = interrupted"""
    done = after(code, "verify", "--fix", ".")
    assert (done.returncode, done.stderr) == (143, "")
    assert {p.name: p.read_text() for p in Path().iterdir()} == {"a.md": RIGHT, "b.md": WRONG}


@pytest.mark.parametrize(
    "arguments", [["--fix"], ["--write-baseline", "baseline.json"]], ids=["fix", "baseline"]
)
def test_a_full_disk_leaves_the_old_file(arguments):
    code = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))"
    done = after(f"import sys; sys.dont_write_bytecode = True; {code}", "verify", ".", *arguments)
    assert (done.returncode, "File too large" in done.stdout + done.stderr) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.md": WRONG}


@pytest.mark.parametrize(
    "arguments", [["--fix"], ["--write-baseline", "baseline.json"]], ids=["fix", "baseline"]
)
def test_a_read_only_folder_is_named(arguments):
    # Root may write anywhere, so the refusal is staged.
    code = """
def refused(*_, **__):
    raise PermissionError(13, "Permission denied")
os.mkdir = refused"""
    done = after(code, "verify", ".", *arguments)
    assert (done.returncode, "Permission denied" in done.stdout + done.stderr) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.md": WRONG}


@pytest.mark.parametrize("mode", [[], ["--watch"], ["--diff"]], ids=str)
def test_a_closed_pipe_ends_it_in_silence(mode):
    with subprocess.Popen([*PROOFS, "verify", ".", *mode], **PIPES) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait(timeout=30)) == ("", 141)


@pytest.mark.parametrize(
    ("redirection", "status", "said"),
    [(">/dev/full", 2, "proofs: error: No space left on device\n"), (">&- 2>&-", 1, "")],
)
def test_output_that_goes_nowhere(redirection, status, said):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *PROOFS, "verify", "."]
    done = subprocess.run(command, **PIPES, check=False)
    assert (done.returncode, done.stderr) == (status, said)


@pytest.mark.parametrize(
    ("error", "said"), [("MemoryError", "not enough memory"), ("KeyError", "internal error")]
)
def test_a_fault_in_any_command_is_one_line(error, said):
    code = f"from proofs import api\ndef fail(*_): raise {error}\napi.explain = fail"
    done = after(code, "explain", "a.md:1")
    assert (done.returncode, done.stderr.count("\n"), said in done.stderr) == (2, 1, True)
