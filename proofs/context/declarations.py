"""What an author tells the verifier in so many words: `fixed $c_i$`, `assume $E(u_i) = 0$`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from proofs.claims.claim import Claim
from proofs.claims.facts import Definition, Fact
from proofs.claims.setting import Setting
from proofs.claims.terms import Variable, subscripts_in, variable_of
from proofs.context.assumptions import facts_in, subjects_of
from proofs.context.binding import Binding
from proofs.context.conditioning import unconditional
from proofs.context.conditions import facts_posed
from proofs.context.links import links_in
from proofs.context.prose import properties
from proofs.context.rows import Row
from proofs.context.scope import Scope
from proofs.context.statements import Statement, outline
from proofs.context.translation import Mode
from proofs.documents.document import Declaration, Document
from proofs.documents.markdown import scan
from proofs.documents.source import Source
from proofs.syntax.chains import Side

ABOUT_LETTERS = (
    "fixed",
    "random",
    "real",
    "positive",
    "independent",
    "iid",
    "uncorrelated",
    "normal",
    "jointly normal",
)
KEYWORDS = ("setting", "define", "assume", "waive", *ABOUT_LETTERS)
_FORM = re.compile(rf"({'|'.join(KEYWORDS)})\b[\s:=]*(.*)", re.IGNORECASE | re.DOTALL)


class BadDeclaration(Exception):
    pass


@dataclass(frozen=True)
class Parsed:
    keyword: str
    rest: str
    statements: list[Statement]


def parse(declaration: Declaration) -> Parsed:
    match = _FORM.fullmatch(declaration.text)
    if match is None:
        raise BadDeclaration(f"a declaration starts with one of: {', '.join(KEYWORDS)}")
    keyword, rest = match[1].lower(), match[2].strip()
    if not rest:
        raise BadDeclaration(
            "`waive` needs a reason" if keyword == "waive" else f"nothing follows `{keyword}`"
        )
    if keyword in ("setting", "waive"):
        return Parsed(keyword, rest, [])
    document: Document = scan(
        Source("", rest if "$" in rest else f"${rest}$").excerpt(), markdown=False
    )
    return Parsed(keyword, rest, outline(document).statements)


def setting_named(name: str, known: Mapping[str, Setting]) -> Setting:
    if name.lower() not in known:
        raise BadDeclaration(f"there is no setting “{name}”; the settings are: {', '.join(known)}")
    return known[name.lower()]


def declared_facts(
    parsed: Parsed, binding: Binding, scope: Scope
) -> tuple[list[Fact], list[Variable]]:
    """The facts that a declaration states, and the variables whose meaning it settles."""
    if parsed.keyword in ABOUT_LETTERS:
        subjects = [
            variable for statement in parsed.statements for variable in _letters(statement, binding)
        ]
        return properties(parsed.keyword, subjects), subjects
    own = Binding(range(len(parsed.statements)), binding.lexicon, binding.model)
    facts: list[Fact] = []
    for link in links_in(parsed.statements, own):
        if link.claim is None:
            raise BadDeclaration(
                link.left.error or link.right.error or f"{link.sign.text} cannot be declared"
            )
        lhs, rhs = (unconditional(side, link, scope) for side in (link.claim.lhs, link.claim.rhs))
        if lhs is None or rhs is None:
            raise BadDeclaration("conditioning on a random quantity cannot be declared")
        claim = Claim(lhs, link.claim.relation, rhs)
        if parsed.keyword == "assume":
            moments = [
                f
                for f in facts_in(claim)
                if not any(scope.ever(("definition", v)) for v in subjects_of(f))
            ]
            found = moments or facts_posed(claim, scope, binding.stretch.start)
        else:
            is_sound = variable_of(lhs) is not None and subscripts_in(rhs) - {
                binding.lexicon.size
            } <= subscripts_in(lhs)
            found = [Definition(lhs, rhs)] if is_sound and claim.relation == "=" else []
        if not found:
            raise BadDeclaration(
                "`define` needs a name, then =, then its value"
                if parsed.keyword == "define"
                else "this cannot be used as an assumption"
            )
        facts += found
    if not facts:
        raise BadDeclaration(f"`{parsed.keyword}` needs an equation")
    return facts, [variable for fact in facts for variable in subjects_of(fact)]


def _letters(statement: Statement, binding: Binding) -> list[Variable]:
    side = statement.chain.sides[0]
    if side is None or side.tree is None or statement.chain.signs:
        raise BadDeclaration("a list of letters should follow")
    listed = binding.lexicon.listed(side.tree)
    rows = (
        Row(statement.formula.latex, Side(0, 0, item), binding.lexicon, Mode.MODEL)
        for item in side.tree.items
    )
    terms = [listed] if listed is not None else [row.term for row in rows]
    if any(term is None or variable_of(term) is None for term in terms):
        raise BadDeclaration("a list of letters should follow")
    return [variable_of(term) for term in terms]
