"""The JSON report, format version 1."""

import json
from typing import Any

from proofs.judge.findings import Finding, Report


def format_json(report: Report) -> str:
    problems = [{"path": p.path, "line": p.line, "message": p.message} for p in report.problems]
    document = {"version": 1, "steps": list(map(_step, report.findings)), "problems": problems}
    return json.dumps(document, indent=1) + "\n"


def _step(finding: Finding) -> dict[str, Any]:
    place, witness = finding.place, finding.counterexample
    sides = [
        side for side in (place.lhs, place.sign, place.rhs) if side.source is place.sign.source
    ]
    values: dict[str, Any] | None = None
    if witness:
        values = dict(witness.values) | {"lhs": witness.lhs, "rhs": witness.rhs}
        values |= {"simulated": witness.simulated} if witness.simulated else {}
    return {
        "path": place.sign.source.path,
        "line": place.sign.line,
        "column": place.sign.column,
        "start_line": min(side.line for side in sides),
        "end_line": max(side.last_line for side in sides),
        "lhs": place.lhs.text,
        "relation": place.relation,
        "rhs": place.rhs.text,
        "verdict": finding.verdict,
        "message": f"{finding.message}; {finding.hint}" if finding.hint else finding.message,
        "uses": finding.uses,
        "conditions": finding.conditions,
        "warnings": [{"code": w.code, "message": w.message} for w in finding.warnings],
        "counterexample": values,
        "fix": finding.fix.step if finding.fix else None,
        "waived": finding.waived or None,
    }
