"""Names for the parts of a statement about matrices, which is unreadable if it is written out."""

from collections import Counter
from collections.abc import Sequence

from sympy import Symbol

from proofs.claims.claim import Claim, Relation
from proofs.claims.matrices import Array, is_matrix, shape_of
from proofs.claims.setting import Setting
from proofs.claims.terms import Term, parts, rebuild, subterms
from render.formulas.width import width
from render.statements import nodes_of

WIDEST_STATEMENT, NARROWEST_PART = 40, 8  # em

type Names = Sequence[Claim]  # each says that a name equals a term, which may use those before it


def customary_names(setting: Setting) -> Names:
    """Those that a setting has for matrices, such as H."""
    names: list[Claim] = []
    for convention in setting.conventions:
        if is_matrix(meaning := convention.meanings[0]):
            names.append(_with(_naming(convention.names[0], meaning), names))
    return names


def shortened(statement: Claim, names: Names) -> tuple[Claim, Names]:
    """It uses the names. If it is still too wide, the matrices that it repeats get their own."""
    statement, own = _with(statement, names), list[Claim]()
    while width(nodes_of(statement)) > WIDEST_STATEMENT and (part := _repeated(statement)):
        own.append(_naming(f"T_{{{len(own) + 1}}}", part))
        statement = _with(statement, own[-1:])
    return statement, own


def _repeated(statement: Claim) -> Term | None:
    """The widest, if it is worth a name."""
    counts = Counter(part for side in (statement.lhs, statement.rhs) for part in subterms(side))
    widths = {p: width(nodes_of(p)) for p, count in counts.items() if count > 1 and is_matrix(p)}
    wide = [part for part in widths if widths[part] > NARROWEST_PART]
    return max(wide, key=widths.__getitem__, default=None)


def _naming(name: str, term: Term) -> Claim:
    return Claim(Array(Symbol(name), *shape_of(term)), Relation.EQUAL, term)


def _with(claim: Claim, names: Names) -> Claim:
    for name in names:
        claim = Claim(_put(name, claim.lhs), claim.relation, _put(name, claim.rhs))
    return claim


def _put(name: Claim, term: Term) -> Term:
    if term == name.rhs:
        return name.lhs
    inside = [_put(name, part) for part in parts(term)]
    return term if inside == list(parts(term)) else rebuild(term, inside)
