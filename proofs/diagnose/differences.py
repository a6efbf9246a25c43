"""The one small edit, perhaps repeated, that would make a row a copy of another."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.diagnose.edits import Edit, edit, other_side

LARGEST_CHANGE = 7  # tokens, taken out and put in
_SPACING = r"\\(?:left|right|[bB]igg?[lr]?|cdot|quad)(?![A-Za-z])|\\[,;!\\]|[&\s]"
_TOKEN = re.compile(rf"{_SPACING}|(\\[A-Za-z]+|\\?.)")


def differences(row: Row, step: Step) -> Iterator[Edit]:
    mine, theirs = (
        [m for m in _TOKEN.finditer(r.text) if m[1]] for r in (row, other_side(row, step))
    )
    matcher = SequenceMatcher(None, [m[1] for m in mine], [m[1] for m in theirs], autojunk=False)
    changes = [change[1:] for change in matcher.get_opcodes() if change[0] != "equal"]
    kinds = {(_text(mine[i:j]), _text(theirs[k:m])) for i, j, k, m in changes}
    if len(kinds) != 1:
        return
    ((old, new),), (i, j, k, m) = kinds, changes[0]
    if j - i + m - k > LARGEST_CHANGE:
        return
    advice = f"write {new} for {old}" if old and new else f"put in {new}" if new else f"drop {old}"
    text = row.text
    for i, j, _, _ in reversed(changes):
        start = mine[i].start() if i < len(mine) else len(row.text)
        end = mine[j - 1].end() if j > i else start
        text = text[:start] + (f" {new} " if new[:1] == "\\" or not old else new) + text[end:]
    yield edit(row, row.side.start, row.side.end, text, advice)


def _text(tokens: list[re.Match[str]]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()] if tokens else ""
