"""In which letters a proportionality is meant: those that its chain starts as a function of."""

from proofs.claims.claim import Relation
from proofs.claims.facts import Varying
from proofs.claims.terms import Variable
from proofs.context.links import Link
from proofs.context.names import Name, written
from proofs.context.scope import Scope
from proofs.context.survey import without_power
from proofs.syntax.tree import Node


def note_what_varies(link: Link, scope: Scope) -> None:
    if link.relation is not Relation.PROPORTIONAL or (tree := link.first.left.tree) is None:
        return
    if options := _options(tree, link):
        fact = Varying(tuple(_variables(names, link) for names in options))
        scope.add(fact, range(link.at, link.at + 1))


def _options(tree: Node, link: Link) -> list[list[Name]]:
    """p(θ | y) varies in θ. p(y | θ) may vary in y, as a density, or in θ, as a likelihood."""
    survey, (*head, group) = link.binding.lexicon.survey, tree.bare.factors
    is_call = head and group.is_bracket and written(head[-1]) and group.children[0].kind != "sum"
    if not is_call:  # then it is clear only if there is one parameter
        greek = {name for name in link.names if name.is_greek and name.letter not in "πΓ"}
        return [list(greek)] if len(greek) == 1 else []
    content = group.children[0]
    sides = content.children if content.kind == "given" else (content,)
    first, *given = (
        [name for item in side.items for name in survey.named(without_power(item)[0])]
        for side in sides
    )
    parameters = [n for names in (first, *given) for n in names if n.is_greek or n.letter == "p"]
    if len(first) < len(sides[0].items):
        return []
    if first[0] in parameters:
        return [first if given else [name for name in first if name in parameters]]
    return [first if given else first[:1], *([parameters] if parameters else [])]


def _variables(names: list[Name], link: Link) -> tuple[Variable, ...]:
    families = link.binding.lexicon.survey.families
    letters = [variable for name in names for variable in (name.symbol, name.squared.symbol)]
    return (*letters, *(name.family for name in names if name in families))
