"""Rows → chains: sides joined by relation signs. Each sign is one step."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched

from proofs.syntax.expressions import parse_expression
from proofs.syntax.layout import depths, has_relation, rows_of, unclosed
from proofs.syntax.statements import Draft, statements_in
from proofs.syntax.tokens import Token, tokenise
from proofs.syntax.tree import Node, Unread

MOST_PARTS = 600  # relation signs, rows, commas, gaps and words in one formula
_PARTING = frozenset("relation row comma gap stop text word implies because begin".split())
_FOR_ALL = re.compile(r"\s*for (?:all|each|every)\s*")
_SIZING = re.compile(r"\\(?:left|[bB]igg?l?)\s*$")


@dataclass(frozen=True)
class Side:
    start: int
    end: int
    tree: Node | None
    error: str = ""  # why there is no tree


@dataclass(frozen=True)
class Chain:
    sides: tuple[Side | None, ...]  # the first is None if the chain resumes an earlier formula
    signs: tuple[Token, ...]
    lead: str  # the words before it, inside the formula
    label: str  # what stands before a colon, such as H_0
    implied: bool  # it follows ⇒
    aside: bool  # a remark beside a row, and not a link of the derivation
    can_go_on: bool  # a later formula may resume it

    @property
    def is_hypothesis(self) -> bool:
        return self.label.startswith("H")


def parse_formula(latex: str) -> list[Chain]:
    """The chains of a formula. An expression on its own is a chain with no signs."""
    tokens = tokenise(latex)
    if sum(token.kind in _PARTING for token in tokens) > MOST_PARTS:
        return [_refused(tokens)]
    drafts: list[Draft] = []
    main: Draft | None = None
    for row in rows_of(tokens):
        pieces = list(statements_in(row, main.tokens if main and main.is_unfinished else []))
        if main and pieces and _continues(main, pieces[0], row):
            main.tokens += pieces.pop(0).tokens
        drafts += pieces
        main = next((piece for piece in reversed(pieces) if piece.can_go_on), main)
    return [_chain(draft, latex) for draft in drafts]


def _refused(tokens: list[Token]) -> Chain:
    """Its first sign stands for all its steps."""
    why = f"a formula of more than {MOST_PARTS} signs, rows and words is past the limit"
    signs = [token for token in tokens if token.kind == "relation"][:1]
    ends = [tokens[0].start, *(at for sign in signs for at in sign[2:4]), tokens[-1].end]
    sides = tuple(Side(start, end, None, why) for start, end in batched(ends, 2, strict=True))
    return Chain(sides, tuple(signs), "", "", implied=False, aside=False, can_go_on=True)


def parse_side(latex: str) -> Node:
    return parse_expression(tokenise(latex))


def with_sizing(latex: str, start: int) -> int:
    r"""Where a term starts, counting a `\left` or `\big` before its bracket."""
    sizing = _SIZING.search(latex, max(0, start - 12), start)
    return sizing.start() if sizing else start


def _continues(main: Draft, piece: Draft, row: list[Token]) -> bool:
    first = piece.tokens[0]
    if piece.aside:
        return False
    if first.kind in ("relation", "times", "slash"):
        return True
    if piece.implied or piece.lead:
        return False
    if main.is_unfinished:  # unless its bracket stays open, and so was not waiting for this row
        return not piece.has_relation or unclosed(main.tokens + piece.tokens) <= 0
    is_indented = row[0].kind in ("align", "gap")
    if first.kind == "sign":
        return not piece.has_relation or first.text == "+" or (is_indented and not main.indented)
    if is_indented and main.has_relation and not piece.has_relation:
        main.adrift.add(first.start)
        return True
    return False


def _chain(draft: Draft, latex: str) -> Chain:
    tokens, label = draft.tokens, ""
    colons = [
        k for k, (depth, token) in enumerate(depths(tokens)) if depth == 0 and token.kind == "colon"
    ]
    if colons and not has_relation(tokens[: colons[0]]):
        label, tokens = "".join(t.text for t in tokens[: colons[0]]), tokens[colons[0] + 1 :]
    groups: list[list[Token]] = [[]]
    signs = []
    for depth, token in _with_unclosed_ignored(tokens):
        if token.kind == "relation" and depth == 0:
            signs.append(token)
            groups.append([])
        else:
            groups[-1].append(token)
    places = [draft.tokens[0].start, *(sign.end for sign in signs)]
    sides: list[Side | None] = [
        _side(*pair, draft.adrift, latex) for pair in zip(groups, places, strict=True)
    ]
    if signs and not groups[0]:
        sides[0] = None
    # "for all j = 1, …, b" must not come between a list of equations and the words that lead it.
    is_range = any(token.kind == "dots" for token in tokens) and _FOR_ALL.fullmatch(draft.lead)
    return Chain(
        tuple(sides),
        tuple(signs),
        "" if is_range else draft.lead,
        label,
        draft.implied,
        draft.aside,
        draft.can_go_on,
    )


def _with_unclosed_ignored(tokens: list[Token]) -> Iterator[tuple[int, Token]]:
    """Depths as if the brackets that never close were not there, so that no step is hidden."""
    still_open: list[Token] = []
    for token in tokens:
        if token.kind == "open":
            still_open.append(token)
        elif token.kind == "close" and still_open:
            still_open.pop()
    ignored = set(still_open)
    masked = [token._replace(kind="unknown") if token in ignored else token for token in tokens]
    return ((depth, token) for (depth, _), token in zip(depths(masked), tokens, strict=True))


def _side(tokens: list[Token], place: int, adrift: set[int], latex: str) -> Side:
    if not tokens:
        return Side(place, place, None, "nothing stands on one side of the sign")
    start, end = with_sizing(latex, tokens[0].start), tokens[-1].end
    if any(token.start in adrift for token in tokens):
        return Side(start, end, None, "two parts stand apart with no operator between them")
    try:
        return Side(start, end, parse_expression(tokens))
    except Unread as error:
        return Side(start, end, None, str(error))
