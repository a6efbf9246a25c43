"""What a note says of its matrices: "X is an n×k matrix", "a symmetric matrix A", "c ∈ ℝᵖ"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from proofs.claims.terms import Variable
from proofs.context import phrases
from proofs.context.lexicon import Lexicon
from proofs.context.names import spelled, written
from proofs.context.statements import Sentence, Statement
from proofs.syntax.tree import Node

# In a sentence, ¤ stands for a formula of names, ▭ for one such as n×k, and § for any other.
_NOUN = r"matri(?:x|ces|zen)|ve[ck]tor(?:s|en)?|design|矩阵|向量|方阵"
_SIZE = r"▭|§(?=[\s-]*(?:dimensional|vector|维))"
_NO_ADJECTIVE = r"(?:of|for|the|with|and|or|that|by|in|to|as|is|be|are|an?|not)\b"
_ADJECTIVE = (
    rf"{_SIZE}|(?!{_NO_ADJECTIVE})[a-z]+(?![a-z])|的|维|反?对称|正定|幂等|随机|可逆|对角|三角|置换"
)
_ADJECTIVES = rf"(?:(?:{_ADJECTIVE})[\s,-]*){{0,6}}?"
_BEFORE_ITS_NAME = re.compile(rf"(?<![a-z]){_ADJECTIVES}(?:{_NOUN})\s*\Z", re.IGNORECASE)
_AFTER_ITS_NAME = re.compile(
    rf"""[\s,]*(?:(?:is|are|be|denotes?|being|ist|sei)\b|是|为|(?=an?\b|fixed))\s*
    (?:(?:also|an?|the|any|some|two|both|our|eine?)\s+|一个)*
    (?P<words>{_ADJECTIVES}(?:{_NOUN}|▭(?![\s-]*[a-z ]{{0,30}}{_ADJECTIVES}(?:{_NOUN})))
        |(?:(?:symmetric|idempotent|positive[\s-]definite|orthogonal|and)[\s,]*)+)
    (?P<more>(?:[\s,]+(?:and|thus|which|that|is|also|symmetric|idempotent
        |positive[\s-]definite))*)""",
    re.IGNORECASE | re.VERBOSE,
)
_OF_THE_DESIGN = re.compile(r"▭\s+(?:design|regressor)(?:\s+matrix)?(?!\s*(?:matrix\s*)?¤)")
_PLAIN_WORDS = re.compile(
    rf"""(?:[\s,▭§-]|{_NOUN}|fixed|known|non-?random|random|constant|real|square|invertible|and|is
    |non-?singular|symmetric|idempotent|orthogonal|positive|definite|dimensional|column|row|also
    |arbitrary|[的维]|对称|正定|幂等|随机|可逆)*""",
    re.IGNORECASE | re.VERBOSE,
)
_SAYS_MORE = re.compile(
    r"\s*(?:¤\s*)?(?:\(|(?:of|with|whose|that|which|containing|holding|for)\b(?![a-z\s]*(?:rank|columns)))"
)
_PLURAL = re.compile(r"(?:ces|zen|ors|oren|矩阵|向量|方阵)\s*\Z")
_A_PART = re.compile(r"\b(?:element|entry|row|column)s? of(?: the)?\s*\Z")
ABOUT_MATRICES = ("shape", "symmetric", "positive definite", "idempotent", "orthogonal")
QUALITIES = {
    word: re.compile(pattern, re.IGNORECASE)
    for word, pattern in {
        "vector": r"ve[ck]tor|向量",
        "square": r"square|invertible|non-?singular|方阵",
        "symmetric": r"(?<!skew-)(?<!anti-)\bsymmetric|(?<![-\w])(?<!block\s)diagonal|(?<!反)对称",
        "definite": r"positive[\s-]definite|(?<!半)正定"
        r"|(?<!cross-)\b(?:covariance|precision|correlation)\s+matri|协方差矩阵",
        "idempotent": r"idempotent|projection\s+matri|幂等",
        "orthogonal": r"orthogonal\s+matri|正交矩阵",
        "diagonal": r"diagonal|对角",
        "special": r"triangular|permutation|skew|anti-?sym|nilpotent|rotation|circulant|involut"
        r"|三角|置换|反对称",
        "random": r"(?<!non-)\b(?:random|stochastic)|(?<!非)随机",
    }.items()
}


@dataclass
class Description:
    names: list[Node]  # none, if it is about the design of the note's model
    statement: Statement
    sides: list[Node] = field(default_factory=list)
    qualities: set[str] = field(default_factory=set)
    is_complete: bool = False  # any matrix of this size and with these qualities will do

    @property
    def is_square(self) -> bool:
        has_equal_sides = len(self.sides) == 2 and spelled(self.sides[0]) == spelled(self.sides[1])
        return has_equal_sides or not self.qualities <= {"vector", "random"}


def descriptions(sentences: list[Sentence], statements: list[Statement]) -> Iterator[Description]:
    """In the order of the note."""
    for sentence in (sentence for sentence in sentences if sentence.own):
        own = statements[sentence.own.start : sentence.own.stop]
        yield from filter(None, map(_membership, own))
        yield from _in_words(sentence, own)


def declared_description(keyword: str, statement: Statement) -> Description | None:
    """None if the formula does not suit the keyword."""
    if keyword == "shape":
        return _membership(statement)
    names = [] if statement.chain.signs else _names(statement)
    return Description(names, statement, [], {keyword.split()[-1]}) if names else None


def _membership(statement: Statement) -> Description | None:
    signs, trees = statement.chain.signs, statement.trees
    space = trees[-1] if signs and signs[-1].text == "∈" and len(trees) > len(signs) else None
    if not space or space.kind != "sup" or space.children[0].bare.text != "R":
        return None
    sides, names = _sides(space.children[1].bare), list(trees[0].items)
    is_any = re.search(
        r"(?:\b(?:let|any|all|every|each)|[设意])\s*\Z", statement.before, re.IGNORECASE
    )
    qualities = {"vector"} if len(sides) == 1 else set()
    return (
        Description(names, statement, sides, qualities, bool(is_any))
        if all(map(written, names))
        else None
    )


def _sides(tree: Node) -> list[Node]:
    is_pair = [factor.kind == "times" for factor in tree.factors] == [False, True, False]
    has_an_index = any(
        node.kind == "sub" and node.children[1].bare.kind != "number" for node in tree.walk()
    )
    return list(tree.factors[::2]) if is_pair and not has_an_index else [tree]


def _names(statement: Statement) -> list[Node]:
    """The names that a formula lists, or else the one that it sets something equal to."""
    lone = [tree for tree in statement.trees if all(map(written, tree.items))]
    return list(lone[0].items) if lone else []


def _in_words(sentence: Sentence, own: list[Statement]) -> Iterator[Description]:
    marks, at = list(sentence.text), {statement.place: statement for statement in own}
    for statement in own:
        is_size = not statement.chain.signs and any(_sides(t)[1:] for t in statement.trees)
        is_count = re.match(
            r"[\s-]*(?:dimensional|维)|-vector", sentence.text[statement.place + 1 :][:20]
        )
        marks[statement.place] = (
            "▭" if is_size else "¤" if _names(statement) and not is_count else "§"
        )
    text = "".join(marks)

    def described(names: list[Node], statement: Statement, start: int, end: int) -> Description:
        size = re.compile(_SIZE).search(text, start, end)
        is_read = size and size.start() in at and at[size.start()].trees
        sides = _sides(at[size.start()].trees[0]) if size and is_read else []
        qualities = {word for word, words in QUALITIES.items() if words.search(text, start, end)}
        is_plain = _PLAIN_WORDS.fullmatch(text, start, end) and not _SAYS_MORE.match(text, end)
        is_any = is_plain and not text[:start].rstrip().lower().endswith("the")
        return Description(
            names,
            statement,
            sides,
            qualities | ({"vector"} if len(sides) == 1 else set()),
            bool(is_any),
        )

    listed: list[Node] = []
    before = None
    for statement in (s for s in own if text[s.place] == "¤"):
        place = statement.place
        is_joined = re.search(
            r"¤\s*(?:[,、]|,?\s*and|[和与])\s*\Z", text[max(0, place - 9) : place]
        )
        listed = [*(listed if is_joined and not statement.chain.signs else []), *_names(statement)]
        if not (is_joined and before and _PLURAL.search(before[0])):  # “matrices A and B”
            before = _BEFORE_ITS_NAME.search(text, max(0, place - 90), place)
        is_a_part = before and _A_PART.search(text, max(0, before.start() - 30), before.start())
        if before and not is_a_part and all(map(written, statement.trees[0].items)):
            yield described(_names(statement), statement, *before.span())
        after = _AFTER_ITS_NAME.match(text, place + 1)
        if after and not phrases.DENIED.search(re.sub(r"non-?\w+", "", after[0])):
            yield described(listed, statement, after.start("words"), after.end())
    for words in _OF_THE_DESIGN.finditer(text):
        yield described([], own[0], *words.span())


def variables_of(description: Description, lexicon: Lexicon) -> Iterator[Variable]:
    for found in filter(None, map(written, description.names)):
        name, indices = lexicon.split(found)
        if len(name.letter) == 1 and name.letter != "I":
            yield name.family if indices else name.symbol
