"""The names that an equation might define, judged by its shape alone."""

from typing import NamedTuple

from proofs.claims.calls import is_square
from proofs.claims.terms import Term
from proofs.context.calls import is_function, is_minus_one, is_overloaded, sides_of
from proofs.context.lexicon import Lexicon
from proofs.context.links import Link
from proofs.context.names import SQUARED, Name, written
from proofs.context.operators import OPERATOR_WORDS
from proofs.context.phrases import Cue
from proofs.context.rows import Row
from proofs.context.survey import MOMENT_WORDS, names_in, without_power
from proofs.syntax.tree import Node

SPREADS = "σsSR"  # letters whose square may be defined in their place


class Head(NamedTuple):
    """k, kᵢ, Q(a, b), f(xᵢ) or s²."""

    name: Name
    indices: tuple[str, ...] = ()
    arguments: tuple[Node, ...] = ()
    squared: bool = False
    is_shared: bool = False  # its letter names other things too: p(x) beside p(y), g⁻¹ beside g

    @property
    def whole_name(self) -> Name:
        return self.name.squared if self.squared else self.name


class Candidate(NamedTuple):
    head: Head
    own: Row
    body: Row

    @property
    def arguments(self) -> tuple[Term, ...]:
        """Empty unless each is a plain letter, an entry or a square."""
        terms = tuple(self.own.part(argument).term for argument in self.head.arguments)
        is_plain = (t is not None and (t.is_Atom or t.is_Indexed or is_square(t)) for t in terms)
        return terms if all(is_plain) else ()


def head_of(tree: Node | None, lexicon: Lexicon) -> Head | None:
    if tree is None:
        return None
    first, *rest = tree.bare.factors
    if first.kind == "accent" and first.children[0].bare.kind == "sup":  # \widehat{\sigma^2}
        base, exponent = first.children[0].bare.children
        first = first._replace(kind="sup", children=(first._replace(children=(base,)), exponent))
    if shared := _shared_head(first, rest, lexicon):
        return shared
    squared = first.kind == "sup" and first.children[1].bare.text == SQUARED
    found = written(first.children[0] if squared else first)
    if found is None:
        return None
    name, indices = lexicon.split(found)
    letters = () if name.is_mean else tuple(index.text for index in indices)
    if not lexicon.survey.indices.issuperset(letters):
        return None
    if squared:
        is_spread = name.letter in SPREADS and not (letters or rest or name.mark)
        return Head(name, squared=True) if is_spread else None
    if not rest:
        return Head(name, letters)
    is_call = (
        len(rest) == 1
        and rest[0].is_bracket
        and all(map(_is_a_parameter, rest[0].children[0].items))
    )
    is_taken = name.letter in OPERATOR_WORDS or name.stem in lexicon.scalars | lexicon.data
    return (
        Head(name, (), rest[0].children[0].items) if is_call and not (letters or is_taken) else None
    )


def _is_a_parameter(node: Node) -> bool:
    base, exponent = without_power(node.bare)
    return written(base) is not None and (exponent is None or exponent.bare.text == SQUARED)


def _shared_head(first: Node, rest: list[Node], lexicon: Lexicon) -> Head | None:
    base, exponent = without_power(first)
    found = written(base)
    if found is None or len(rest) != 1 or not rest[0].is_bracket:
        return None
    name, content = lexicon.split(found)[0], rest[0].children[0]
    items = tuple(item for side in sides_of(content) for item in side)
    if name.letter in OPERATOR_WORDS or not all(map(_is_a_parameter, items)):
        return None
    is_shared = is_minus_one(exponent) if exponent else is_overloaded(name, content)
    is_call = is_shared and is_function(name, rest[0], lexicon)
    return Head(name, (), items, is_shared=True) if is_call else None


def candidates(link: Link) -> list[Candidate]:
    lexicon, chain = link.binding.lexicon, link.statement.chain
    if link.sign.text not in ("=", ":=", "=:") or chain.aside or chain.is_hypothesis:
        return []
    if link.statement.is_disowned or link.has_two_signs:
        return []
    found = []
    left, right = head_of(link.left.tree, lexicon), head_of(link.right.tree, lexicon)
    # In `A = f(r) = πr²` the first sign defines A, and the second f.
    before = link.previous
    is_second = before is not None and not before.previous and before.defines is not before.right
    if left and (before is None or (left.arguments and is_second)):
        found.append(Candidate(left, link.left, link.right))
    if right and _may_define_on_the_right(right, link):
        found.append(Candidate(right, link.right, link.left))
    if link.statement.premise and not is_announced(link):  # one case gives no name a new meaning
        found = [one for one in found if not _is_known(one.head, link)]
    return [one for one in found if one.head.is_shared or one.head.name not in _names(one.body)]


def _is_known(head: Head, link: Link) -> bool:
    name, binding = head.whole_name, link.binding
    in_setting = not binding.variables.isdisjoint((name.symbol, name.family))
    return in_setting or name in binding.lexicon.conventions


def _may_define_on_the_right(head: Head, link: Link) -> bool:
    name, lexicon = head.name, link.binding.lexicon
    if link.sign.text == "=:":
        return True
    if head.is_shared:
        return False
    if head.arguments:
        named = {lexicon.split(found)[0] for a in head.arguments for found in names_in(a)}
        has_its_argument = not named.isdisjoint(_names(link.left))  # unlike Y = g(X)
        return (
            has_its_argument
            and link.previous is None
            and (link.introduces(name) or name in lexicon.functions)
        )
    # What a moment equals is a parameter, even if a slip has put a hat on it.
    is_parameter = name.is_greek and (_is_a_moment(link.first.left) or not name.accents)
    return link.introduces(name) and not (is_parameter or head.whole_name in lexicon.conventions)


def _names(row: Row) -> list[Name]:
    return [row.lexicon.split(found)[0] for found in names_in(row.tree)] if row.tree else []


def _is_a_moment(row: Row) -> bool:
    return any(name.letter in MOMENT_WORDS for name in _names(row)[:1])


def is_announced(link: Link) -> bool:
    """Whether the note says in so many words that this is a definition."""
    return link.sign.text != "=" or "def" in link.sign.note or link.statement.cue is Cue.DEFINITION


def reserve_names(links: list[Link]) -> None:
    """Tell the lexicon, before anything is translated, which names the note defines for itself."""
    seen: set[Name] = set()
    for link in links:
        lexicon = link.binding.lexicon
        if link.sign.text == "~" or (link.stands_alone and _equates_a_moment(link)):
            lexicon.parameters.update(link.names)
        for candidate in candidates(link):
            name = candidate.head.name
            is_customary = not lexicon.conventions.keys().isdisjoint((name, name.squared))
            # A customary name that is already in use keeps its meaning, and this is a claim.
            is_claim = is_customary and not (link.introduces(name) or is_announced(link))
            if not (
                name in seen or name in lexicon.scalars or is_claim or candidate.head.is_shared
            ):
                seen.add(name)
                _reserve(candidate, link)


def _equates_a_moment(link: Link) -> bool:
    rows = link.left, link.right
    is_moment = [_is_a_moment(row) for row in rows]
    return any(is_moment) and len(_names(rows[is_moment[0]])) == 1


def _reserve(candidate: Candidate, link: Link) -> None:
    lexicon, head = link.binding.lexicon, candidate.head
    is_variance = head.name == Name("σ") and (
        not link.introduces(head.name) or _equates_a_moment(link)
    )
    lexicon.reserve(head.name, as_square=head.squared and not is_variance)
    # They are read once: after this, the name is a function, also among its own arguments.
    if head.name not in lexicon.survey.sizes and (arguments := candidate.arguments):
        lexicon.functions[head.name] = arguments
        letters = (a for a, term in zip(head.arguments, arguments, strict=True) if term.is_Symbol)
        lexicon.survey.variables.update(name for a in letters for name in lexicon.survey.named(a))
