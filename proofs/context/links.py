"""Each relation sign of a note, with the rows on its two sides."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from proofs.claims.claim import Claim, Relation
from proofs.context.binding import Binding
from proofs.context.rows import Row
from proofs.context.statements import Statement
from proofs.context.survey import MOMENT_WORDS, names_in
from proofs.context.translation import Mode
from proofs.documents.source import Span
from proofs.syntax.chains import Side
from proofs.syntax.tokens import Token
from proofs.syntax.tree import Node

FARTHEST_RESUMPTION = 40  # lines between the two parts of a chain
_RELATIONS = {relation.value: relation for relation in Relation} | dict.fromkeys(
    (":=", "=:"), Relation.EQUAL
)


@dataclass(eq=False)
class Link:
    statement: Statement
    binding: Binding
    sign: Token
    left: Row
    right: Row
    previous: "Link | None"  # the link that ends in this one's left row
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
    def claim(self) -> Claim | None:
        """Under the usual reading."""
        if self.relation is None or self.left.term is None or self.right.term is None:
            return None
        return Claim(self.left.term, self.relation, self.right.term)


def links_in(statements: list[Statement], binding: Binding) -> Iterator[Link]:
    displayed: Link | None = None  # where a formula that opens with a sign takes up
    last: Link | None = None
    for statement in statements[binding.stretch.start : binding.stretch.stop]:
        chain, latex = statement.chain, statement.formula.latex
        first = chain.sides[0]
        previous = None
        if first is None:
            before = statements[statement.number - 1] if statement.number else None
            adjacent = (
                before
                and before.sentence is statement.sentence
                and not statement.before[before.place + 1 :].strip()
            )
            previous = (
                (last if last and last.statement is before else None) if adjacent else displayed
            )
            if (
                previous
                and statement.formula.span.line - previous.right.span.line > FARTHEST_RESUMPTION
            ):
                previous = None
        mode = previous.right.mode if previous else _mode(statement, binding)
        start = chain.signs[0].start if chain.signs else 0
        left = Row(
            latex,
            _without_goal(first)
            if first
            else Side(start, start, None, "nothing stands before the sign"),
            binding.lexicon,
            mode,
        )
        if previous:
            left = previous.right
        elif first is None and before and adjacent and before.chain.sides[-1]:
            left = Row(before.formula.latex, before.chain.sides[-1], binding.lexicon, mode)
        for sign, side in zip(chain.signs, chain.sides[1:], strict=True):
            assert side
            is_law = sign.text == "~" or (sign.text == "=" and left.mode is Mode.LAW)
            right = Row(latex, side, binding.lexicon, Mode.LAW if is_law else mode)
            previous = last = Link(statement, binding, sign, left, right, previous)
            yield previous
            left = right
        if (
            statement.formula.display
            and not chain.aside
            and not chain.lead.strip().startswith("for")
        ):
            displayed = previous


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
    model = binding.model
    mentions = [mention for tree in statement.trees for mention in names_in(tree)]
    if model is None or not any(name.letter in MOMENT_WORDS for name, _ in mentions):
        return Mode.MODEL
    own = binding.lexicon.scalars | {model.error}
    split = [binding.lexicon.split(mention) for mention in mentions]
    nodes: list[Node] = [node for tree in statement.trees for node in tree.walk()]
    peculiar = any(
        indices
        or name.accents
        or name in own
        or name in binding.lexicon.conventions
        and name.letter not in "abr"
        for name, indices in split
    )
    return Mode.MODEL if peculiar or any(node.kind == "big" for node in nodes) else Mode.GENERAL
