"""Rows → chains: sides joined by relation signs. Each sign is one step."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from proofs.syntax.expressions import parse_expression
from proofs.syntax.layout import depths, rows_of
from proofs.syntax.tokens import Token, tokenise
from proofs.syntax.tree import Node, Unread

_CONNECTIVE = re.compile(
    r"\s*(and|or|where|with|for|if|when|since|because|so|hence|thus|then|as|by|otherwise|s\.t\."
    r"|subject|such|i\.e\.|under|given|using|from|which|therefore|but|iff)\b",
    re.IGNORECASE,
)
_LEADING = ("gap", "align", "comma", "stop", "implies", "because", "colon")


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


@dataclass
class _Draft:
    tokens: list[Token] = field(default_factory=list)
    lead: str = ""
    implied: bool = False
    aside: bool = False
    indented: bool = False
    broken: set[int] = field(default_factory=set)  # tokens that start a row of unclear purpose

    @property
    def has_relation(self) -> bool:
        return _has_relation(self.tokens)


def parse_formula(latex: str) -> list[Chain]:
    """The chains of a formula. An expression on its own is a chain with no signs."""
    drafts: list[_Draft] = []
    main: _Draft | None = None
    for row in rows_of(tokenise(latex)):
        pieces = list(_statements(row, main.tokens if main and _is_unfinished(main.tokens) else []))
        if main and pieces and not pieces[0].aside and _continues(main, pieces[0], row):
            main.tokens += pieces.pop(0).tokens
        drafts += pieces
        main = next((piece for piece in reversed(pieces) if _can_go_on(piece)), main)
    return [_chain(draft, latex) for draft in drafts]


def parse_side(latex: str) -> Node:
    return parse_expression(tokenise(latex))


def _can_go_on(piece: _Draft) -> bool:
    """A range such as `i = 1, …, n` beside a row does not take the next row for its own."""
    return not piece.aside and not (
        piece.lead and _CONNECTIVE.match(piece.lead) and "for" in piece.lead
    )


def _has_relation(tokens: list[Token]) -> bool:
    return any(token.kind == "relation" and depth == 0 for depth, token in depths(tokens))


def _is_unfinished(tokens: list[Token]) -> bool:
    unclosed = sum((t.kind == "open") - (t.kind == "close") for t in tokens)
    return bool(tokens) and (
        unclosed > 0 or tokens[-1].kind in ("sign", "times", "slash", "relation")
    )


def _continues(main: _Draft, piece: _Draft, row: list[Token]) -> bool:
    first = piece.tokens[0]
    if first.kind in ("relation", "times", "slash"):
        return True
    if piece.implied or piece.lead:
        return False
    if _is_unfinished(main.tokens):
        return main.tokens[-1].kind != "open" and not (
            piece.has_relation and _hangs_open(main, piece)
        )
    indented = row[0].kind in ("align", "gap")
    if first.kind == "sign":
        return not piece.has_relation or first.text == "+" or (indented and not main.indented)
    if indented and not piece.has_relation and main.has_relation:
        main.broken.add(first.start)
        return True
    return False


def _hangs_open(main: _Draft, piece: _Draft) -> bool:
    """Whether a bracket of the earlier row stays open, so that it cannot be waiting for this one."""
    both = main.tokens + piece.tokens
    return sum((t.kind == "open") - (t.kind == "close") for t in both) > 0


def _statements(row: list[Token], before: list[Token]) -> Iterator[_Draft]:
    """Split a row at commas, gaps, words and arrows, where these part statements."""
    nested = list(depths(before + row))[len(before) :]
    draft = _Draft(indented=row[0].kind == "align")
    for position, (depth, token) in enumerate(nested):
        if depth > 0:
            if token.kind not in ("align", "gap"):
                draft.tokens.append(token)
            continue
        is_words = _is_words(token, draft.tokens)
        if not draft.tokens and (is_words or token.kind in _LEADING):
            draft.lead += f"{token.text} " if is_words else ""
            draft.implied |= token.kind == "implies"
            draft.aside |= token.text.lstrip().startswith("(")
        elif is_words or token.kind in (*_LEADING, "relation"):
            following = _after_break(token, is_words, draft, row[position + 1 :])
            if following is not None:
                yield from [draft] if draft.tokens else []
                draft = following
            elif token.kind not in ("align", "gap"):
                draft.tokens.append(token)
        else:
            draft.tokens.append(token)
    if draft.tokens:
        yield draft


def _is_words(token: Token, so_far: list[Token]) -> bool:
    if token.kind == "word":
        return bool(_CONNECTIVE.fullmatch(token.text)) and not (
            so_far and so_far[-1].kind == "script"
        )
    is_operand = bool(so_far) and so_far[-1].kind in (
        "script",
        "sign",
        "times",
        "slash",
        "relation",
    )
    return (
        token.kind == "text"
        and not is_operand
        and bool(so_far or _CONNECTIVE.match(token.text) or token.text.strip()[-1:] in ":：")
    )


def _after_break(token: Token, is_words: bool, draft: _Draft, rest: list[Token]) -> _Draft | None:
    """The next statement, if this token ends the present one."""
    ahead = [t for t in rest if t.kind not in ("align", "gap")]
    if token.kind == "relation":
        if token.text == "→" and _is_citation(draft.tokens):
            draft.tokens.clear()
            return _Draft(implied=True, aside=draft.aside)
        joins_equations = (
            token.text == "→" and draft.has_relation and _has_relation(_segment(ahead))
        )
        return _Draft(implied=True, aside=draft.aside) if joins_equations else None
    if token.kind in ("implies", "because"):
        return _Draft(implied=token.kind == "implies", aside=draft.aside or token.kind == "because")
    if token.kind == "colon":
        return None
    if is_words:
        remark = not re.match(
            r"\s*(and|or|where|with|so|hence|thus|then|for|if|when)\b", token.text
        )
        return _Draft(lead=f"{token.text} ", aside=draft.aside or (remark and draft.has_relation))
    if not ahead or token.kind == "stop":
        return _Draft(aside=draft.aside)
    if (
        _is_unfinished(draft.tokens)
        or ahead[0].kind in ("relation", "sign", "times", "slash")
        and token.kind != "comma"
    ):
        return None
    if token.kind == "comma":
        in_list = not draft.has_relation or _lists_values(draft.tokens, ahead)
        return None if in_list else _Draft(aside=draft.aside)
    if not draft.has_relation:
        return None
    double = token.kind == "align" and rest[0].kind == "align"
    own_statement = _has_relation(_segment(ahead))
    if (
        token.kind == "gap"
        and not own_statement
        and not _is_citation(ahead)
        and not _has_relation(ahead[1:])
        and ahead[0].kind not in ("text", "word", "because", "implies", "comma", "stop")
    ):
        draft.broken.add(ahead[0].start)
        return None
    return _Draft(
        aside=draft.aside
        or double
        or not (own_statement or ahead[0].kind in ("text", "word", "implies", "comma"))
    )


def _segment(tokens: list[Token]) -> list[Token]:
    """The tokens up to the next arrow or words."""
    for position, (depth, token) in enumerate(depths(tokens)):
        if depth == 0 and position and token.kind in ("implies", "because", "text"):
            return tokens[:position]
    return tokens


def _is_citation(tokens: list[Token]) -> bool:
    """Numbers in brackets, such as (6)(7), or a bracketed remark."""
    text = "".join(
        "w" if t.kind in ("text", "relation") else t.text for t in tokens if t.kind != "stop"
    )
    return bool(re.fullmatch(r"(\([\d.]+[a-z]?\),?)+|\(.*w.*\),?", text))


def _lists_values(so_far: list[Token], ahead: list[Token]) -> bool:
    """Whether a comma goes on with `i = 1, 2, …, n` and starts no new statement."""
    item = next(
        (ahead[:k] for k, (d, t) in enumerate(depths(ahead)) if d == 0 and t.kind == "comma"), ahead
    )
    return (
        not _has_relation(item)
        and so_far[-1].kind in ("number", "dots")
        and (so_far[-1].kind == "dots" or item[:1] != [] and item[0].kind in ("number", "dots"))
    )


def _chain(draft: _Draft, latex: str) -> Chain:
    tokens, label = draft.tokens, ""
    marks = list(depths(tokens))
    colon = next((k for k, (d, t) in enumerate(marks) if d == 0 and t.kind == "colon"), None)
    if colon is not None and not _has_relation(tokens[:colon]):
        label, tokens = "".join(token.text for token in tokens[:colon]), tokens[colon + 1 :]
    unclosed = sum((t.kind == "open") - (t.kind == "close") for t in tokens) > 0
    groups: list[list[Token]] = [[]]
    signs = []
    for depth, token in _with_unclosed_ignored(tokens) if unclosed else depths(tokens):
        if token.kind == "relation" and depth == 0:
            signs.append(token)
            groups.append([])
        else:
            groups[-1].append(token)
    places = [tokens[0].start if tokens else 0, *(sign.end for sign in signs)]
    sides: list[Side | None] = [
        _side(group, place, draft.broken, latex)
        for group, place in zip(groups, places, strict=True)
    ]
    if signs and not groups[0]:
        sides[0] = None
    return Chain(tuple(sides), tuple(signs), draft.lead, label, draft.implied, draft.aside)


def _with_unclosed_ignored(tokens: list[Token]) -> Iterator[tuple[int, Token]]:
    """Depths as if the brackets that never close were not there, so that no step is hidden."""
    unclosed: list[Token] = []
    for token in tokens:
        if token.kind == "open":
            unclosed.append(token)
        elif token.kind == "close" and unclosed:
            unclosed.pop()
    masked = [t._replace(kind="unknown") if t in unclosed else t for t in tokens]
    return ((depth, token) for (depth, _), token in zip(depths(masked), tokens, strict=True))


_SIZED_BEFORE = re.compile(r"\\(?:left|[bB]igg?l?)\s*$")


def _side(tokens: list[Token], place: int, broken: set[int], latex: str) -> Side:
    if not tokens:
        return Side(place, place, None, "nothing stands on one side of the sign")
    start, end = tokens[0].start, tokens[-1].end
    if sized := _SIZED_BEFORE.search(latex, max(0, start - 12), start):
        start = sized.start()
    if any(token.start in broken for token in tokens):
        return Side(start, end, None, "two parts stand apart with no operator between them")
    try:
        return Side(start, end, parse_expression(tokens))
    except Unread as error:
        return Side(start, end, None, str(error))
