"""Each relation sign of a note, with the rows on its two sides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from proofs.claims.claim import Claim, Relation
from proofs.context.binding import Binding
from proofs.context.matrices.typing import typed_claim
from proofs.context.names import Name
from proofs.context.rows import Row
from proofs.context.statements import Statement
from proofs.context.survey import MOMENT_WORDS, names_in
from proofs.context.translation import Mode
from proofs.documents.source import Span
from proofs.syntax.chains import Side
from proofs.syntax.tokens import Token
from proofs.syntax.tree import Unread

FARTHEST_RESUMPTION = 40  # lines between the two parts of a chain
_REFERENCE = re.compile(r"ref|\d")
_RELATIONS = {relation.value: relation for relation in Relation}
_RELATIONS |= dict.fromkeys((":=", "=:"), Relation.EQUAL)


@dataclass(eq=False)
class Link:
    """The fields with defaults are filled in as the note is read."""

    statement: Statement
    binding: Binding
    sign: Token
    left: Row
    right: Row
    previous: Link | None  # the link that ends in this one's left row
    given: str = ""  # why it needs no proof
    defines: Row | None = None  # the row that it gives a meaning
    excuse: str = ""  # why it is given, should it turn out not to be provable
    doubt: str = ""  # why a counterexample alone would not show it wrong
    warnings: list[tuple[str, str]] = field(default_factory=list)

    @property
    def at(self) -> int:
        return self.statement.number

    @property
    def span(self) -> Span:
        return self.statement.formula.latex.span(self.sign.start, self.sign.end)

    @property
    def relation(self) -> Relation | None:
        return _RELATIONS.get(self.sign.text)

    @property
    def stands_alone(self) -> bool:
        return self.previous is None and len(self.statement.chain.signs) == 1

    @property
    def has_two_signs(self) -> bool:
        return self.left.has_two_signs or self.right.has_two_signs

    @property
    def cites(self) -> bool:
        """Whether a reference to another equation, or to a hypothesis, stands on its sign."""
        return bool(_REFERENCE.search(self.sign.note))

    @property
    def first(self) -> Link:
        """The first link of its chain."""
        link = self
        while link.previous:
            link = link.previous
        return link

    @cached_property
    def claim(self) -> Claim | None:
        """Under the usual reading. With ± there are two, and so none. Ask once shapes are known."""
        if self.has_two_signs:
            return None
        if self.relation is None or self.left.term is None or self.right.term is None:
            return None
        try:
            claim = Claim(self.left.term, self.relation, self.right.term)
            return typed_claim(claim, self.right.lexicon.matrices)
        except Unread:
            return None

    @cached_property
    def names(self) -> list[Name]:
        """All that its rows mention, whether or not they can be translated."""
        trees = (row.tree for row in (self.left, self.right) if row.tree)
        return [self.binding.lexicon.split(found)[0] for tree in trees for found in names_in(tree)]

    def introduces(self, name: Name) -> bool:
        return self.binding.lexicon.survey.first_seen.get(name) == self.at


def links_in(statements: list[Statement], binding: Binding) -> Iterator[Link]:
    displayed: Link | None = None  # the end of the last displayed chain
    last: Link | None = None
    for statement in statements[binding.stretch.start : binding.stretch.stop]:
        chain = statement.chain
        previous = None
        if chain.sides[0] is not None:
            left = _row(statement, _without_goal(chain.sides[0]), binding)
        elif before := _directly_before(statement, statements):
            previous = last if last and last.statement is before else None
            left = previous.right if previous else _row(before, before.chain.sides[-1], binding)
        elif displayed and _lines_between(displayed, statement) <= FARTHEST_RESUMPTION:
            previous, left = displayed, displayed.right
        else:
            left = _row(statement, None, binding)
        mode = Mode.MODEL if left.mode is Mode.LAW else left.mode
        for sign, side in zip(chain.signs, chain.sides[1:], strict=True):
            assert side
            is_law = sign.text == "~" or (sign.text == "=" and left.mode is Mode.LAW)
            right = Row(
                statement.formula.latex, side, binding.lexicon, Mode.LAW if is_law else mode
            )
            previous = last = Link(statement, binding, sign, left, right, previous)
            yield last
            left = right
        if statement.formula.display and chain.can_go_on:
            displayed = previous


def _row(statement: Statement, side: Side | None, binding: Binding) -> Row:
    if side is None:
        start = statement.chain.signs[0].start
        side = Side(start, start, None, "nothing stands before the sign")
    return Row(statement.formula.latex, side, binding.lexicon, _mode(statement, binding))


def _directly_before(statement: Statement, statements: list[Statement]) -> Statement | None:
    """The formula that this one follows with no words between."""
    if statement.number == statement.sentence.own.start:
        return None
    before = statements[statement.number - 1]
    return None if statement.before[before.place + 1 :].strip() else before


def _lines_between(link: Link, statement: Statement) -> float:
    earlier, later = link.right.span, statement.formula.span
    return later.line - earlier.line if earlier.source is later.source else float("inf")


def _without_goal(side: Side) -> Side:
    """`Min Q = …` names the objective Q."""
    factors = side.tree.factors if side.tree else ()
    if (
        len(factors) == 2
        and factors[0].text.lower() in ("min", "max")
        and factors[1].kind == "letter"
    ):
        return replace(side, tree=factors[1])
    return side


def _mode(statement: Statement, binding: Binding) -> Mode:
    """A rule about moments that names nothing peculiar to the model is about any variables."""
    lexicon = binding.lexicon
    mentions = [lexicon.split(found) for tree in statement.trees for found in names_in(tree)]
    if binding.model is None or not any(name.letter in MOMENT_WORDS for name, _ in mentions):
        return Mode.MODEL
    customary = {name for name in lexicon.conventions if not name.is_bare_letter}
    peculiar = {*lexicon.scalars, *customary, binding.model.error}
    if any(indices or name.accents or name in peculiar for name, indices in mentions):
        return Mode.MODEL
    has_sum = any(node.kind == "big" for tree in statement.trees for node in tree.walk())
    return Mode.MODEL if has_sum else Mode.GENERAL
