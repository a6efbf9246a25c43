"""The JSON report, format version 1."""

import json
from typing import Any

from proofs.judge.findings import Finding, Report
from proofs.report.notices import extent_of


def format_json(report: Report) -> str:
    problems = [{"path": p.path, "line": p.line, "message": p.message} for p in report.problems]
    document = {"version": 1, "steps": list(map(_step, report.findings)), "problems": problems}
    return json.dumps(document, indent=1) + "\n"


def _step(finding: Finding) -> dict[str, Any]:
    place, witness = finding.place, finding.counterexample
    extent = extent_of(place)
    values: dict[str, Any] | None = None
    if witness:
        values = dict(witness.values) | {"lhs": witness.lhs, "rhs": witness.rhs}
        values |= {"simulated": witness.simulated} if witness.simulated else {}
    return {
        "path": place.sign.source.path,
        "line": place.sign.line,
        "column": place.sign.column,
        **({"cell": place.sign.cell} if place.sign.cell else {}),
        "start_line": extent.line,
        "end_line": extent.last_line,
        "lhs": place.lhs.written,
        "relation": place.relation,
        "rhs": place.rhs.written,
        "verdict": finding.verdict,
        "message": f"{finding.message}; {finding.hint}" if finding.hint else finding.message,
        "uses": finding.uses,
        "conditions": finding.conditions,
        "warnings": [{"code": w.code, "message": w.message} for w in finding.warnings],
        "counterexample": values,
        "fix": finding.fix.step if finding.fix else None,
        "waived": finding.waived or None,
    }
