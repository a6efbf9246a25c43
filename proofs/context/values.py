"""The values that a letter is said to take: x ∈ {0, 1}, p ∈ (0, 1), "between 0 and 1"."""

import re

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Fact, Is, Property, assuming
from proofs.claims.terms import Term, variable_of, whole

_SPACING = re.compile(r"\\(?:left|right|[,;!]|mathbb|mathrm)|\s|[.,]\s*\Z")
_INTERVAL = re.compile(r"([(\[])(-?\d{1,9}|-\\infty),\+?(-?\d{1,9}|\\infty)([)\]])")
_SETS = {
    Is.BINARY: re.compile(r"(?:\\\{|\\lbrace)0,1(?:\\\}|\\rbrace)"),
    Is.POSITIVE: re.compile(r"\{?R\}?(?:\^\{?\+\}?|_\{>0\}|_\{\+\+\})"),
    Is.WHOLE: re.compile(r"\{?N\}?(?:_\{?0\}?)?|(?:\\\{|\\lbrace)[01],(?:\d,)*\\[lc]?dots.*"),
}
_IN_WORDS = {
    r"\{0,1\}": re.compile(
        r"\s*(?:is|are)\s+(?:either\s+)?(?:0 or 1|(?:an? )?binary|"
        r"an? (?:dummy|indicator)(?! matrix))\b(?![.,]\d)"
    ),
    "(0,1)": re.compile(r",?\s*(?:(?:is|lies)\s+)?strictly between 0 and 1\b(?![.,]\d)"),
}
# A growth rate may be negative, so "rate" alone is not enough.
_BY_ROLE = {
    r"(0,\infty)": re.compile(
        r"\b(?:(?:with|and) (?:rate|shape|scale)|(?:rate|shape|scale) parameter"
        r"|precision|standard deviation)\s+\Z"
    ),
    "(0,1)": re.compile(r"\b(?:success probability|probability of success)\s+\Z"),
}


def facts_of_range(subject: Term, latex: str) -> list[Fact]:
    """Empty if the set is not one of the usual ones."""
    text = _SPACING.sub("", latex)
    if kind := next((kind for kind, form in _SETS.items() if form.fullmatch(text)), None):
        kinds = (kind, Is.WHOLE) if kind is Is.BINARY else (kind,)
        return [Property(each, (variable_of(subject),)) for each in kinds]
    if not (interval := _INTERVAL.fullmatch(text)):
        return []
    opening, low, high, closing = interval.groups()
    claims = []
    if "infty" not in low:
        claims.append(Claim(whole(int(low)), _order(opening == "("), subject))
    if "infty" not in high:
        claims.append(Claim(subject, _order(closing == ")"), whole(int(high))))
    return list(map(assuming, claims))


def _order(is_strict: bool) -> Relation:
    return Relation.LESS if is_strict else Relation.AT_MOST


def range_in_words(text: str, place: int) -> str:
    """The set, as LaTeX, that the words round a letter put it in."""
    after = (latex for latex, words in _IN_WORDS.items() if words.match(text, place + 1))
    start = max(0, place - 40)
    before = (latex for latex, words in _BY_ROLE.items() if words.search(text, start, place))
    return next(after, "") or next(before, "")
