"""What to tell an author to write: an edit to a formula, or a declaration."""

from collections.abc import Iterable, Sequence

from sympy import Symbol

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Definition, Fact, Is, Moment, Property
from proofs.claims.matrices import MatrixEquation, VectorMoment
from proofs.claims.printing import as_latex
from proofs.claims.terms import Variable, at_index, is_family
from proofs.claims.wording import as_claim
from proofs.context.steps import Step
from proofs.diagnose.edits import Repair
from proofs.judge.findings import Fix

_KEYWORDS = {
    Is.FIXED: "fixed",
    Is.POSITIVE: "positive",
    Is.INDEPENDENT: "independent",
    Is.APART: "independent",
    Is.IDENTICAL: "iid",
    Is.UNCORRELATED: "uncorrelated",
    Is.NORMAL: "normal",
    Is.JOINTLY_NORMAL: "jointly normal",
    Is.SYMMETRIC: "symmetric",
    Is.DEFINITE: "positive definite",
}


def fix_from(repairs: Sequence[Repair], step: Step, is_only: bool) -> Fix:
    """The first repair is to the step's own row. Any others are to later rows of its chain."""
    link, (own, *later) = step.link, repairs
    sign = link.statement.formula.latex.text[link.sign.start : link.sign.end].rstrip("}")
    left, right = (link.left.text, own.text) if own.is_right else (own.text, link.right.text)
    again = (
        f", here and in the next {f'{len(later)} rows' if later[1:] else 'row'}" if later else ""
    )
    changes = tuple(change for repair in repairs for change in repair.changes)
    return Fix(own.advice + again, f"{left} {sign} {right}", changes, is_only and own.is_typo)


def declaration_for(facts: Iterable[Fact], step: Step) -> str:
    declarations = [_comment(text, step) for text in map(_declaration, facts) if text]
    return f"say so in the note, or declare {' and '.join(declarations)}" if declarations else ""


def declaration_settling(variables: list[Variable], step: Step) -> str:
    variables = [v for v in variables if is_family(v) or isinstance(v, Symbol)]
    if not variables:
        return ""
    definition = _comment(f"define {_letters(variables[:1]).removesuffix('$')} = …$", step)
    any_value = _comment(f"real {_letters(variables)}", step)
    return f"declare {definition}, or {any_value} if any value will do"


def _comment(declaration: str, step: Step) -> str:
    is_latex = step.link.span.source.path.lower().endswith(".tex")
    return f"% proofs: {declaration}" if is_latex else f"<!-- proofs: {declaration} -->"


def _letters(variables: Iterable[Variable]) -> str:
    return ", ".join(f"${as_latex(at_index(variable, Symbol('i')))}$" for variable in variables)


def _declaration(fact: Fact) -> str:
    match fact:
        case Moment():
            return f"assume ${as_latex(as_claim(fact))}$"
        case VectorMoment():
            return f"assume ${as_latex(Claim(fact.moment, Relation.EQUAL, fact.value))}$"
        case Constraint(claim=claim) | MatrixEquation(claim=claim):
            return f"assume ${as_latex(claim)}$"
        case Definition(head=head, body=body):
            return f"define ${as_latex(Claim(head, Relation.EQUAL, body))}$"
        case Property(kind=kind, subjects=subjects) if kind in _KEYWORDS:
            return f"{_KEYWORDS[kind]} {_letters(subjects)}"
    return ""
