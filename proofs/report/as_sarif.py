"""Findings as SARIF 2.1.0, for code scanning and for editors."""

import json
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from proofs.documents.source import Span
from proofs.judge.findings import Fix, Report
from proofs.report.as_github import path_in_checkout
from proofs.report.as_text import notice_text
from proofs.report.notices import REGRESSED, UNREAD, Notice, extent_of, notices
from proofs.version import __version__

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_RULES = {
    "refuted": "A step is wrong",
    "loose": "A step needs something that the note leaves out",
    "tested": "A step agrees numerically, and has no proof",
    "open": "A step was not decided",
    "lucky": "A step is true, and its manipulation is invalid",
    REGRESSED: "A step has lost the proof that it had in the baseline",
    UNREAD: "A file or a formula was not read",
}


def format_sarif(report: Report) -> str:
    found = list(notices(report))
    rules = [
        {"id": code, "shortDescription": {"text": _RULES.get(code, f"A warning of kind {code}")}}
        for code in sorted({notice.headline.code for notice in found})
    ]
    run = {
        "tool": {"driver": {"name": "proofs", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": report.exit_status() != 2}],
        "columnKind": "unicodeCodePoints",
        "results": list(map(_result, found)),
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _result(notice: Notice) -> dict[str, Any]:
    finding = notice.finding
    region = _region(extent_of(finding.place)) if finding else {"startLine": notice.line}
    location = {"artifactLocation": _artifact(notice.path), "region": region}
    result = {
        "ruleId": notice.headline.code,
        "level": notice.headline.level,
        "message": {"text": _as_message(notice_text(notice))},
        "locations": [{"physicalLocation": location}],
    }
    if finding and finding.fix and _can_be_applied(finding.fix):
        result["fixes"] = [_fix(finding.fix)]
    return result


def _as_message(text: str) -> str:
    """In SARIF `{0}` is a placeholder and `[a](b)` is a link. LaTeX is full of both."""
    return re.sub(r"[{}]", r"\g<0>\g<0>", text).replace("](", "] (")


def _artifact(path: str) -> dict[str, str]:
    name = path_in_checkout(path)
    return {"uri": Path(name).as_uri() if os.path.isabs(name) else quote(os.fsencode(name))}


def _region(span: Span) -> dict[str, int]:
    line, column = span.source.locate(span.end)
    return {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": line,
        "endColumn": column,
    }


def _can_be_applied(fix: Fix) -> bool:
    is_literal = all(span.literal for span, _ in fix.changes)
    return is_literal and len({span.source for span, _ in fix.changes}) == 1


def _fix(fix: Fix) -> dict[str, Any]:
    replacements = [
        {"deletedRegion": _region(span), "insertedContent": {"text": span.replacement(text)}}
        for span, text in fix.changes
    ]
    artifact = _artifact(fix.changes[0][0].source.path)
    return {
        "description": {"text": _as_message(fix.advice)},
        "artifactChanges": [{"artifactLocation": artifact, "replacements": replacements}],
    }
