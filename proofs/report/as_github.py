"""Findings as GitHub Actions workflow commands, which appear as annotations on a pull request."""

import os
from pathlib import Path

from proofs.judge.findings import Report
from proofs.report.as_text import Style, notice_text, printable, summary
from proofs.report.notices import Notice, notices

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def format_github(report: Report) -> str:
    """Errors come first, because GitHub shows only so many annotations."""
    ordered = sorted(notices(report), key=lambda one: list(_COMMANDS).index(one.headline.level))
    return "\n".join([*map(_annotation, ordered), summary(report, Style())]) + "\n"


def path_in_checkout(path: str) -> str:
    """GitHub takes paths from the repository's root, wherever the command ran."""
    root = os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or ".")
    real = Path(os.path.realpath(path))
    return (real.relative_to(root) if real.is_relative_to(root) else real).as_posix()


def _annotation(notice: Notice) -> str:
    properties = {"file": printable(path_in_checkout(notice.path)), "line": str(notice.line)}
    if notice.finding:
        properties["col"] = str(notice.finding.place.sign.column)
    properties["title"] = f"proofs: {notice.headline.code}"
    listed = ",".join(f"{key}={value.translate(_IN_PROPERTY)}" for key, value in properties.items())
    message = notice_text(notice).translate(_IN_MESSAGE)
    return f"::{_COMMANDS[notice.headline.level]} {listed}::{message}"
