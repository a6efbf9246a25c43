"""The product's side: a note goes through the real reader and judge. Verdicts come back."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple
from unittest.mock import patch

import sympy

import derivations
from bench.soundness.trees import Tree
from proofs.claims.calculus import CONVERGENCE
from proofs.claims.claim import Claim
from proofs.claims.terms import outermost_limit
from proofs.context.note import read_note
from proofs.documents.formats import read_document
from proofs.documents.source import Source
from proofs.judge.claims import INTERNAL_ERROR
from proofs.judge.verdicts import Judge

# What a fast run leaves out. Each only adds to a finding whose verdict is already settled.
ADVICE = {
    "proofs.judge.refutation.Failure._fix": lambda *_: None,
    "proofs.judge.refutation.shrunk": lambda _, trial, *__: trial,
    "proofs.judge.verdicts.find_luck": lambda *_: None,
}
_HEADS = {"Add": "+", "Mul": "*", "Dot": "@", "Pow": "^", "Abs": "abs", "Product": "Prod"}
_HEADS |= {"gamma": "Gamma", "factorial": "fact", "binomial": "binom", "beta": "Beta"}
_HEADS |= {"Transpose": "T", "Inverse": "inv", "Det": "det", "Trace": "tr", "Identity": "I"}
_HEADS |= {"Number": "num", "Integral": "Int", "Derivative": "D", "Limit": "Lim"}
_SIGNS = {"≠": "!=", "≥": ">=", "≤": "<="}


class Answer(NamedTuple):
    verdict: str  # or "stopped": the kernel proved it, and the second opinion disagreed
    message: str
    conditions: list[Tree]


@contextmanager
def without_advice() -> Iterator[None]:
    with ExitStack() as stack:
        for name, nothing in ADVICE.items():
            stack.enter_context(patch(name, nothing))
        yield


def answers(lead: str, formulas: list[str]) -> list[Answer]:
    """A formula that the reader takes as an assumption is left out, so that it is no fact."""
    text = lead + "".join(f"\n\nWe have\n$${formula}$$" for formula in formulas)
    note = read_note(read_document(Source("note.md", text)), derivations.settings(), None)
    first = lead.count("\n") + 4
    own = {(s.link.span.line - first) // 3: s for s in note.steps if s.link.span.line >= first}
    if (given := next((k for k, step in own.items() if step.link.given), None)) is not None:
        rest = answers(lead, formulas[:given] + formulas[given + 1 :])
        return [*rest[:given], Answer("given", own[given].link.given, []), *rest[given:]]
    judge, found = Judge(note.steps), {}
    for place, step in own.items():
        finding = judge.finding(step)
        conditions = judge.proofs[step][1].conditions if step in judge.proofs else ()
        verdict = "stopped" if INTERNAL_ERROR in finding.message else str(finding.verdict)
        trees = [_condition(claim) for claim in conditions if claim != CONVERGENCE]
        found[place] = Answer(verdict, finding.message, trees)
    return [found.get(k, Answer("open", "no step was found", [])) for k in range(len(formulas))]


def _condition(claim: Claim) -> Tree:
    return _SIGNS.get(claim.relation, str(claim.relation)), _tree(claim.lhs), _tree(claim.rhs)


def _tree(term: Any) -> Tree:
    """A side condition, copied into the oracle's trees as it stands."""
    kind = _HEADS.get(type(term).__name__, type(term).__name__)
    if term.is_Rational:
        return int(term) if term.is_Integer else ("/", term.p, term.q)
    if term.is_Symbol and not term.is_Indexed:
        return _name(term.name)
    if term in (sympy.pi, sympy.oo, -sympy.oo):
        return ("neg", "oo") if term == -sympy.oo else str(term)
    if term.is_Indexed:
        return "_", _name(term.base.name), *map(_tree, term.indices)
    if kind in ("Sum", "Prod", "Int", "Throughout", "AtEvery"):
        return kind, *map(_tree, outermost_limit(term))
    if kind in ("D", "Lim"):
        return kind, _tree(term.args[0]), *map(_tree, term.args[1][: 1 + (kind == "Lim")])
    if kind == "Array":
        return _tree(term.args[0])
    if kind == "Blocks":
        return "block", *(_tree(cell) for row in term.args for cell in row)
    first, *rest = [_tree(part) for part in term.args] or [0]
    while kind in ("+", "*", "@") and rest[1:]:
        first = kind, first, rest.pop(0)
    return kind, first, *rest


def _name(latex: str) -> str:
    accent = next((word for word in ("bar", "hat") if f"\\{word}" in latex), "")
    for part in ("mathbf", "boldsymbol", accent, *"\\{}"):
        latex = latex.replace(part, "")
    return latex.replace("varepsilon", "eps") + accent
