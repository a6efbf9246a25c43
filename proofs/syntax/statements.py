"""One row → its statements. Commas, gaps, words and arrows part them, but not always."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from proofs.syntax.expressions import LONGEST_SIDE
from proofs.syntax.layout import depths, has_relation, unclosed
from proofs.syntax.tokens import Token

_JOINING = "and|or|where|with|so|hence|thus|then|for|if|when"  # what follows is a statement
_REMARKING = (
    r"since|because|as|by|otherwise|s\.t\.|subject|such|i\.e\.|under|given|using|from|which"
)
_CONNECTIVE = re.compile(
    rf"\s*(?:(?P<joins>{_JOINING})|{_REMARKING}|therefore|but|iff)(?!\w)", re.I
)
_CITATION = re.compile(r"(\([\d.]+[a-z]?\),?)+|\(.*¶.*\),?")  # ¶ stands for words or a relation
_SPACING = ("align", "gap")
_BREAKS = (*_SPACING, "comma", "stop", "implies", "because")
OPERATORS = ("sign", "times", "slash", "relation")


@dataclass
class Draft:
    """The tokens of one chain, while rows may still be added to it."""

    tokens: list[Token] = field(default_factory=list)
    lead: str = ""  # the words before it, inside the formula
    implied: bool = False  # it follows ⇒
    aside: bool = False  # a remark beside a row, and not a link of the derivation
    indented: bool = False
    adrift: set[int] = field(default_factory=set)  # where parts meet with no operator between

    @property
    def has_relation(self) -> bool:
        return has_relation(self.tokens)

    @property
    def is_unfinished(self) -> bool:
        return bool(self.tokens) and (
            unclosed(self.tokens) > 0 or self.tokens[-1].kind in OPERATORS
        )

    @property
    def can_go_on(self) -> bool:
        """A remark, or a range such as `for i = 1, …, n`, does not take the next row as its own."""
        return not self.aside and not self.lead.strip().startswith("for")


def statements_in(row: list[Token], before: list[Token]) -> Iterator[Draft]:
    """`before` holds the earlier tokens whose brackets may still be open."""
    draft = Draft(indented=row[0].kind == "align")
    environments = 0  # inside one, & parts the cells of a matrix
    for position, (depth, token) in enumerate(list(depths(before + row))[len(before) :]):
        is_words = depth == 0 and _is_words(token, draft.tokens)
        is_break = is_words or (depth == 0 and (token.kind in _BREAKS or token.text == "→"))
        if is_break and not draft.tokens and token.text != "→":
            draft.lead += f"{token.text} " if is_words else ""
            draft.implied |= token.kind == "implies"
            draft.aside |= token.text.lstrip().startswith("(")
        elif is_break and (
            following := _after(token, is_words, draft, row[position + 1 :][:LONGEST_SIDE])
        ):
            if draft.tokens:
                yield draft
            draft = following
        elif token.kind not in _SPACING or (token.kind == "align" and environments):
            environments += (token.kind == "begin") - (token.kind == "end")
            draft.tokens.append(token)
    if draft.tokens:
        yield draft


def _is_words(token: Token, so_far: list[Token]) -> bool:
    """Whether a token is prose. Text where a term should stand is a name."""
    if token.kind not in ("word", "text") or (so_far and so_far[-1].kind in ("script", *OPERATORS)):
        return False
    if token.kind == "word":
        return bool(_CONNECTIVE.fullmatch(token.text))
    return bool(so_far or _CONNECTIVE.match(token.text) or token.text.strip()[-1:] in ":：")


def _after(token: Token, is_words: bool, draft: Draft, rest: list[Token]) -> Draft | None:
    """The next statement, if this token ends the present one."""
    ahead = [later for later in rest if later.kind not in _SPACING]
    if is_words:
        word = _CONNECTIVE.match(token.text)
        is_remark = draft.has_relation and not (word and word["joins"])
        return Draft(lead=f"{token.text} ", aside=draft.aside or is_remark)
    if token.text == "→":
        return _after_arrow(draft, ahead)
    if token.kind in ("implies", "because"):
        return Draft(implied=token.kind == "implies", aside=draft.aside or token.kind == "because")
    if not ahead or token.kind == "stop":
        return Draft(aside=draft.aside)
    if draft.is_unfinished or not draft.has_relation:
        return None
    if token.kind == "comma":
        return None if _lists_values(draft.tokens, ahead) else Draft(aside=draft.aside)
    return None if ahead[0].kind in OPERATORS else _after_space(token, draft, rest[0], ahead)


def _after_arrow(draft: Draft, ahead: list[Token]) -> Draft | None:
    """An arrow cites an equation, or leads from one to the next, or else states a limit."""
    if _is_citation(draft.tokens):
        draft.tokens.clear()
    elif not (draft.has_relation and has_relation(_up_to_words(ahead))):
        return None
    return Draft(implied=True, aside=draft.aside)


def _after_space(token: Token, draft: Draft, following: Token, ahead: list[Token]) -> Draft | None:
    is_words = ahead[0].kind in ("text", "word")
    is_joined = is_words and bool(_CONNECTIVE.match(ahead[0].text))
    starts_anew = has_relation(_up_to_words(ahead)) or is_joined or ahead[0].kind in _BREAKS
    if token.kind == "gap" and not (starts_anew or is_words or _is_citation(ahead)):
        draft.adrift.add(ahead[0].start)
        return None
    is_side_column = token.kind == "align" == following.kind
    is_bracketed = is_words and ahead[0].text.lstrip().startswith("(")
    return Draft(aside=draft.aside or is_side_column or is_bracketed or not starts_anew)


def _up_to_words(tokens: list[Token]) -> list[Token]:
    for position, (depth, token) in enumerate(depths(tokens)):
        if depth == 0 and position and token.kind in ("implies", "because", "text"):
            return tokens[:position]
    return tokens


def _is_citation(tokens: list[Token]) -> bool:
    """Numbers in brackets, such as (6)(7), or a bracketed remark."""
    marks = ("¶" if t.kind in ("text", "relation") else t.text for t in tokens if t.kind != "stop")
    return bool(_CITATION.fullmatch("".join(marks)))


def _lists_values(so_far: list[Token], ahead: list[Token]) -> bool:
    """Whether a comma goes on with `i = 1, 2, …, n` and starts no new statement."""
    commas = (
        k for k, (depth, token) in enumerate(depths(ahead)) if depth == 0 and token.kind == "comma"
    )
    if has_relation(ahead[: next(commas, len(ahead))]):
        return False
    last, following = so_far[-1].kind, ahead[0].kind
    return "dots" in (last, following) or last == following == "number"
