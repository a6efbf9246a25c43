"""Likely fixes → new text for the files."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from proofs.documents.source import Source
from proofs.judge.findings import Finding, Fix


class Change(NamedTuple):
    start: int
    end: int
    text: str  # as it is to stand in the file

    def collides_with(self, other: Change) -> bool:
        """Two that only touch collide too: they are rival repairs of one spot."""
        return self != other and self.start <= other.end and other.start <= self.end


@dataclass
class Revision:
    source: Source
    changes: set[Change] = field(default_factory=set)
    fixes: int = 0

    @property
    def text(self) -> str:
        pieces, done = [], 0
        for change in sorted(self.changes):
            pieces += [self.source.text[done : change.start], change.text]
            done = change.end
        return "".join([*pieces, self.source.text[done:]])


@dataclass(frozen=True)
class Plan:
    revisions: list[Revision]
    skipped: list[tuple[Finding, str]]  # each with the reason


def plan_fixes(findings: Iterable[Finding], only_certain: bool) -> Plan:
    """A fix is taken whole or not at all."""
    revisions: dict[str, Revision] = {}
    skipped = []
    fixable = [(f, f.fix) for f in findings if f.fix and f.fix.changes and not f.waived]
    for finding, fix in sorted(fixable, key=lambda pair: not pair[1].certain):
        source = fix.changes[0][0].source
        revision = revisions.setdefault(os.path.realpath(source.path), Revision(source))
        changes = {Change(span.start, span.end, span.replacement(new)) for span, new in fix.changes}
        if changes <= revision.changes:
            continue  # both steps of a wrong row carry its fix
        if reason := _obstacle(fix, changes, revision, only_certain):
            skipped.append((finding, reason))
        else:
            revision.changes |= changes
            revision.fixes += 1
    return Plan([revision for revision in revisions.values() if revision.changes], skipped)


def _obstacle(fix: Fix, changes: set[Change], revision: Revision, only_certain: bool) -> str:
    if not all(span.literal for span, _ in fix.changes):
        return "the text to change comes from a macro, or is not in one piece in the file"
    if any(span.source.text != revision.source.text for span, _ in fix.changes):
        return "the fix reaches into another file"
    if only_certain and not fix.certain:
        return "another repair may be the right one"
    if any(new.collides_with(old) for new in changes for old in revision.changes - changes):
        return "it overlaps another fix"
    if any(first.end > second.start for first, second in pairwise(sorted(changes))):
        return "its own edits overlap"
    return ""
