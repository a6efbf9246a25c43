"""Which equations define a name, and where each definition holds."""

from typing import NamedTuple

from proofs.claims.facts import Definition, moment_slot
from proofs.claims.printing import as_text
from proofs.claims.terms import Term, Variable, entry, subscripts_in, variables_in
from proofs.context.conditioning import unconditional
from proofs.context.lexicon import Lexicon
from proofs.context.links import Link
from proofs.context.names import SQUARED, Name, written
from proofs.context.phrases import Cue
from proofs.context.rows import Row
from proofs.context.scope import Scope, onwards
from proofs.context.survey import MOMENT_WORDS, names_in
from proofs.syntax.tree import Node


class Head(NamedTuple):
    """What an equation might define: k, kᵢ, Q(a, b), f(xᵢ) or s²."""

    name: Name
    indices: tuple[str, ...] = ()
    arguments: tuple[Node, ...] = ()
    squared: bool = False


def head_of(tree: Node | None, lexicon: Lexicon) -> Head | None:
    if tree is None:
        return None
    first, *rest = tree.bare.factors
    if first.kind == "accent" and first.children[0].bare.kind == "sup":  # \widehat{\sigma^2}
        base, exponent = first.children[0].bare.children
        first = first._replace(kind="sup", children=(first._replace(children=(base,)), exponent))
    squared = first.kind == "sup" and first.children[1].bare.text == SQUARED
    found = written(first.children[0] if squared else first)
    if found is None or len(rest) > 1:
        return None
    name, indices = lexicon.split(found)
    letters = tuple(index.text for index in indices)
    if name.is_mean:
        letters = ()
    elif len(set(letters)) < len(letters) or not set(letters) <= lexicon.survey.indices:
        return None
    if not rest:
        is_spread = name.letter in "σsSR" and not letters and not name.mark
        return Head(name, letters, squared=squared) if is_spread or not squared else None
    items = rest[0].children[0].items if rest[0].kind == "group" and rest[0].text != "|" else ()
    is_operator = name.letter in (
        *MOMENT_WORDS,
        "P",
        "Pr",
        "se",
        "SE",
        "sd",
        "SD",
        "log",
        "ln",
        "exp",
    )
    is_call = items and all(map(written, items)) and not (squared or letters or is_operator)
    return (
        Head(name, arguments=items)
        if is_call and name.stem not in lexicon.scalars | lexicon.data
        else None
    )


def _candidates(link: Link) -> list[tuple[Head, Row, Row]]:
    """The heads that a link might define, each with its own row and its body's."""
    lexicon, statement = link.binding.lexicon, link.statement
    if (
        link.sign.text not in ("=", ":=", "=:")
        or statement.chain.aside
        or statement.chain.label.startswith("H")
    ):
        return []
    found = []
    head = head_of(link.left.tree, lexicon)
    if head and (
        link.previous is None or (head.arguments and link.previous.defines is link.previous.left)
    ):
        found.append((head, link.left, link.right))
    if head := head_of(link.right.tree, lexicon):
        is_new = lexicon.survey.first_seen.get(head.name) == link.at and not (
            head.name.is_greek and not head.name.accents
        )
        if (
            link.sign.text == "=:"
            or (
                head.arguments
                and (is_new or head.name in lexicon.functions)
                and link.previous is None
            )
            or (is_new and head.name not in lexicon.conventions)
        ):
            found.append((head, link.right, link.left))
    return [
        (head, own, body)
        for head, own, body in found
        if body.tree is None or not _mentions(body.tree, head, lexicon)
    ]


def _mentions(tree: Node, head: Head, lexicon: Lexicon) -> bool:
    return any(lexicon.split(mention)[0] == head.name for mention in names_in(tree))


def _is_announced(link: Link) -> bool:
    return link.sign.text != "=" or "def" in link.sign.note or link.statement.cue is Cue.DEFINITION


def reserve_names(links: list[Link]) -> None:
    """Tell the lexicon, before anything is translated, which names the note defines for itself."""
    seen: set[Name] = set()
    for link in links:
        lexicon = link.binding.lexicon
        for head, own, body in _candidates(link)[:2]:
            name, is_new = head.name, lexicon.survey.first_seen.get(head.name) == link.at
            square = name._replace(mark=SQUARED)
            is_customary = name in lexicon.conventions or square in lexicon.conventions
            if name in seen or name.stem in lexicon.scalars and not name.accents:
                continue
            if is_customary and not (is_new or _is_announced(link)):
                continue
            seen.add(name)
            lexicon.conventions.pop(name, None)
            lexicon.conventions.pop(square, None)
            is_variance = name == Name("σ") and (not is_new or _has_moment(body))
            if head.squared and not is_variance:
                lexicon.squares.add(name)
            if head.arguments and (arguments := _arguments(head, own)):
                lexicon.functions[name] = arguments


def _arguments(head: Head, row: Row) -> tuple[Term, ...]:
    terms = tuple(row.part(argument).term for argument in head.arguments)
    return (
        terms
        if all(term is not None and (term.is_Atom or term.is_Indexed) for term in terms)
        else ()
    )


def _has_moment(row: Row) -> bool:
    return row.tree is not None and any(
        name.letter in MOMENT_WORDS for name, _ in names_in(row.tree)
    )


class Definer:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.parameters: set[Variable] = (
            set()
        )  # of a law or a moment: never redefined as statistics
        self.declared: set[Variable] = set()  # any formula for these is a claim
        self._made: dict[Variable, Link] = {}

    def take(self, link: Link) -> bool:
        """If the link is a definition, record it."""
        return any(self._take(link, *candidate) for candidate in _candidates(link))

    def _take(self, link: Link, head: Head, own: Row, other: Row) -> bool:
        lexicon, scope, at = link.binding.lexicon, self._scope, link.at
        name = head.name._replace(mark=SQUARED) if head.squared else head.name
        variable = name.function if head.arguments else name.family if head.indices else name.symbol
        is_new = lexicon.survey.first_seen.get(head.name) == at
        if (
            name in lexicon.conventions
            or head.squared != (head.name in lexicon.squares)
            or not link.binding.variables.isdisjoint((name.symbol, name.family))
            or variable in self.parameters | self.declared
            or name in lexicon.survey.sizes | lexicon.survey.variables
            or (
                name.letter in lexicon.survey.indices
                and name == Name(name.letter)
                and not head.indices
                and not is_new
            )
            or any(name.symbol in parameters for parameters in lexicon.functions.values())
            or scope.ever(moment_slot([variable]))
            or (link.statement.cue is Cue.CONDITION and not is_new)
            or (name.is_mean and not self._is_another_mean(name, other))
        ):
            return False
        if other.term is None or own.term is None:
            if other.tree is not None or own.term is None:
                scope.doubt(
                    [variable],
                    onwards(at),
                    f"the definition of {as_text(name.symbol)} was not read",
                )
            return False
        definition = self._definition(head, name, unconditional(other.term, link, scope), link)
        if definition is None:
            return False
        earlier = scope.find(("definition", definition.variable), at)
        if isinstance(earlier, Definition) and definition.variable in self._made:
            if earlier.fits(definition.head) and earlier.at(definition.head) == definition.body:
                link.given = "restates a definition"
                return True
            if not self._redefines(link, earlier, definition):
                return False
        if self._is_circular(definition, at):
            return False
        link.defines = own
        self._record(definition, link, other)
        return True

    def _is_another_mean(self, name: Name, body: Row) -> bool:
        """A bar is the plain mean, unless its first formula brings in more, such as weights."""
        if body.term is None or name.symbol in self._made:
            return False
        found = variables_in(body.term)
        return name.unbarred.family in found and bool(
            found - {name.unbarred.family, body.lexicon.length(name.unbarred), body.lexicon.size}
        )

    def _definition(
        self, head: Head, name: Name, body: Term | None, link: Link
    ) -> Definition | None:
        lexicon = link.binding.lexicon
        if body is None:
            return None
        free = subscripts_in(body) - {size.symbol for size in lexicon.survey.sizes}
        if head.arguments:
            arguments = _arguments(head, link.left)
            named = frozenset().union(*map(subscripts_in, arguments))
            is_plain = arguments and free <= named
            return Definition(name.function(*arguments), body) if is_plain else None
        indices = [Name(letter).symbol for letter in head.indices]
        if not indices and free == {lexicon.index}:  # a name for unindexed data is data too
            lexicon.data.add(name.stem)
            indices = [lexicon.index]
        if not free <= set(indices):
            return None
        return Definition(entry(name.family, *indices) if indices else name.symbol, body)

    def _redefines(self, link: Link, earlier: Definition, new: Definition) -> bool:
        """Whether a second formula for a name replaces the first, or is a claim about it."""
        same_section = self._made[new.variable].at in link.statement.sentence.section
        is_function = not (new.head.is_Symbol or new.head.is_Indexed)
        if _is_announced(link) or (
            is_function
            and not (same_section and earlier.fits(new.head) and self._alike(earlier, new))
        ):
            return True
        if not same_section and link.statement.cue is not Cue.CONSEQUENCE:
            link.doubt = f"a new section may be giving {as_text(new.head)} a new meaning"
            self._scope.add(new, range(0), range(link.at + 1, link.statement.sentence.section.stop))
        return False

    def _alike(self, earlier: Definition, new: Definition) -> bool:
        """Whether the new formula brings in no letter but names made for convenience."""
        return all(v in self._made or v.name.startswith(r"\bar") for v in new.needs - earlier.needs)

    def _is_circular(self, definition: Definition, at: int) -> bool:
        pending, seen = list(definition.needs), set()
        while pending:
            if (variable := pending.pop()) not in seen:
                seen.add(variable)
                found = self._scope.find(("definition", variable), at)
                pending += found.needs if isinstance(found, Definition) else ()
        return definition.variable in seen

    def _record(self, definition: Definition, link: Link, body: Row) -> None:
        sentence, scope = link.statement.sentence, self._scope
        is_first = definition.variable not in self._made
        self._made[definition.variable] = link
        link.given = f"defines {as_text(definition.head)}"
        if not variables_in(definition.body) and definition.head.is_Symbol:  # a value in an example
            scope.add(definition, range(sentence.first, sentence.section.stop), onwards(link.at))
            return
        scope.add(definition, onwards(link.at))
        if is_first:  # it may follow its use
            reach = (
                range(0, link.at)
                if _is_announced(link)
                else range(sentence.paragraph.start, link.at)
            )
            scope.add(definition, reach, range(0, link.at), Scope.HOISTED)
        if len(body.meanings) > 1 or body.meanings[0].guessed:
            scope.unsettled.add(definition.variable)
