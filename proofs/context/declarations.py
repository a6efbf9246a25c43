"""What an author tells the verifier in so many words: `fixed $c_i$`, `assume $E(u_i) = 0$`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Fact
from proofs.claims.matrices import Array
from proofs.claims.setting import Setting
from proofs.claims.terms import Variable, subscripts_in, variable_of
from proofs.context.binding import Binding
from proofs.context.conditioning import NOT_DECIDED, unconditional
from proofs.context.conditions import facts_posed
from proofs.context.heads import head_of
from proofs.context.links import Link, links_in
from proofs.context.matrices.assumptions import moments_in, note_vector_letters
from proofs.context.matrices.customs import qualities
from proofs.context.matrices.prose import ABOUT_MATRICES, declared_description, variables_of
from proofs.context.moments import facts_in, note_letters, subjects_of
from proofs.context.names import Name, written
from proofs.context.prose import properties
from proofs.context.rows import Row
from proofs.context.scope import EVERYWHERE, Scope, onwards
from proofs.context.statements import Statement, outline
from proofs.context.translation import Mode
from proofs.documents.document import Declaration, Problem
from proofs.documents.markdown import scan
from proofs.documents.source import Source

ABOUT_LETTERS = (
    *("fixed", "random", "real", "positive"),
    *("independent", "iid", "uncorrelated", "normal", "jointly normal"),
)
KEYWORDS = ("setting", "define", "assume", "waive", *ABOUT_MATRICES, *ABOUT_LETTERS)
_FORM = re.compile(rf"({'|'.join(KEYWORDS)})\b[\s:=]*(.*)", re.IGNORECASE | re.DOTALL)


class BadDeclaration(Exception):
    def problem(self, declaration: Declaration) -> Problem:
        return Problem.at(declaration.span, f"bad declaration: {self}", fatal=True)


@dataclass(frozen=True)
class Declared:
    source: Declaration
    at: int  # the statement that it stands before
    keyword: str
    rest: str
    statements: list[Statement]  # its formulas


def parse(declaration: Declaration, at: int) -> Declared:
    match = _FORM.fullmatch(declaration.text)
    if match is None:
        raise BadDeclaration(f"it must start with one of: {', '.join(KEYWORDS)}")
    keyword, rest = match[1].lower(), match[2].strip()
    if not rest:
        raise BadDeclaration(
            "`waive` needs a reason" if keyword == "waive" else f"nothing follows `{keyword}`"
        )
    if keyword in ("setting", "waive"):
        return Declared(declaration, at, keyword, rest, [])
    text = rest if "$" in rest else f"${rest}$"
    statements = outline(scan(Source("", text).excerpt(), markdown=False)).statements
    if not statements:
        raise BadDeclaration(f"no formula follows `{keyword}`")
    return Declared(declaration, at, keyword, rest, statements)


def setting_named(name: str, known: Mapping[str, Setting]) -> Setting:
    if name.lower() not in known:
        raise BadDeclaration(f"there is no setting “{name}”; the settings are: {', '.join(known)}")
    return known[name.lower()]


def declared_letters(declared: list[Declared], keywords: tuple[str, ...]) -> Iterator[Name]:
    """Those such as b and b₁. They are needed before any formula is read."""
    trees = (
        t for one in declared if one.keyword in keywords for s in one.statements for t in s.trees
    )
    for name, subscript in filter(None, (written(item) for t in trees for item in t.items)):
        if name.is_bare_letter and (subscript is None or subscript.kind == "number"):
            yield name._replace(label=subscript.text if subscript else "")


def declare(declared: Declared, binding: Binding, scope: Scope) -> None:
    """Put a declaration in force, from where it stands."""
    if declared.keyword in ABOUT_LETTERS:
        subjects = [v for statement in declared.statements for v in _letters(statement, binding)]
        scope.settled.update(subjects)
        {"random": scope.random, "real": scope.real}.get(declared.keyword, set()).update(subjects)
        facts = properties(declared.keyword, subjects)
    elif declared.keyword in ABOUT_MATRICES:
        facts = _of_matrices(declared, binding, scope)
    elif declared.keyword == "define":
        facts = _definitions(declared, binding, scope)
    else:
        facts = [
            f
            for claim in _claims(declared, binding, scope)
            for f in _assumed(claim, declared.at, scope)
        ]
    for fact in facts:
        scope.add(fact, onwards(declared.at), EVERYWHERE)
        note_letters(fact, scope)
        note_vector_letters(fact, scope)


def _of_matrices(declared: Declared, binding: Binding, scope: Scope) -> list[Fact]:
    shapes, facts = binding.lexicon.matrices.shapes, []
    for statement in declared.statements:
        said = declared_description(declared.keyword, statement)
        variables = list(variables_of(said, binding.lexicon)) if said else []
        if said is None or not variables or not shapes.keys() >= set(variables):
            example = r"$X \in \mathbb{R}^{n \times k}$" if declared.keyword == "shape" else "$A$"
            raise BadDeclaration(f"a formula such as {example} should follow")
        if said.qualities - {"vector"} and not all(shapes[v].is_square for v in variables):
            raise BadDeclaration("only a square matrix can be so")
        scope.settled.update(variables)
        facts += [f for v in variables for f in qualities(v, shapes[v], said.qualities)]
    return facts


def links_of(declared: Declared, binding: Binding) -> list[Link]:
    own = Binding(range(len(declared.statements)), binding.lexicon, binding.model)
    return list(links_in(declared.statements, own))


def _letters(statement: Statement, binding: Binding) -> list[Variable]:
    side = statement.chain.sides[0]
    if side is not None and side.tree is not None and not statement.chain.signs:
        whole = Row(statement.formula.latex, side, binding.lexicon, Mode.MODEL)
        listed = binding.lexicon.listed(side.tree)
        terms = [whole.part(item).term for item in side.tree.items] if listed is None else [listed]
        if all(term is not None and variable_of(term) is not None for term in terms):
            return list(map(variable_of, terms))
    raise BadDeclaration("a list of letters should follow")


def _claims(declared: Declared, binding: Binding, scope: Scope) -> Iterator[Claim]:
    if not all(statement.chain.signs for statement in declared.statements):
        raise BadDeclaration(f"`{declared.keyword}` needs an equation")
    for link in links_of(declared, binding):
        if link.claim is None:
            raise BadDeclaration(
                link.left.error or link.right.error or f"{link.sign.text} cannot be declared"
            )
        lhs, rhs = (unconditional(side, link, scope) for side in (link.claim.lhs, link.claim.rhs))
        if lhs is None or rhs is None:
            raise BadDeclaration(NOT_DECIDED)
        yield Claim(lhs, link.claim.relation, rhs)


def _assumed(claim: Claim, at: int, scope: Scope) -> list[Fact]:
    moments = [f for f in facts_in(claim) if not any(map(scope.is_defined, subjects_of(f)))]
    moments += moments_in(claim) if claim.relation is Relation.FOLLOWS else []
    if found := moments or facts_posed(claim, scope, at):
        scope.settled.update(claim.variables)
        return found
    raise BadDeclaration("this cannot be used as an assumption")


def _definitions(declared: Declared, binding: Binding, scope: Scope) -> list[Fact]:
    lexicon = binding.lexicon
    for statement in declared.statements:
        if head := head_of(next(iter(statement.trees), None), lexicon):
            lexicon.reserve(head.name, as_square=head.squared)
    found: list[Fact] = []
    for claim in _claims(declared, binding, scope):
        name = claim.lhs.args[0] if isinstance(claim.lhs, Array) else claim.lhs
        variable = variable_of(name)
        has_loose_index = not subscripts_in(claim.rhs) <= subscripts_in(claim.lhs) | {lexicon.size}
        if variable is None or claim.relation is not Relation.EQUAL or has_loose_index:
            raise BadDeclaration("`define` needs a name, then =, then its value")
        scope.parameters.add(variable)  # so that any formula for it in the note is a claim
        found.append(Definition(name, claim.rhs))
    return found
