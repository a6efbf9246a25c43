"""Claims, facts and the grounds of a proof, as formulas and words."""

from dataclasses import replace
from functools import lru_cache

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Definition, Fact, Moment
from proofs.claims.matrices import MatrixEquation, VectorMoment
from proofs.claims.printing import as_latex
from proofs.claims.terms import Term
from proofs.claims.wording import as_claim, describe
from render.checking import Grounds
from render.formulas.lines import Line
from render.formulas.parse import parse_math
from render.formulas.tree import Node, Nodes
from render.model import Items, Math
from render.sentences import sentence
from render.words import Words


@lru_cache(maxsize=1024)  # a premise is set again for each step that uses it
def nodes_of(subject: Term | Claim) -> Nodes:
    """A transpose is a prime, as it is in the verifier's messages."""
    latex = as_latex(subject).replace(r"\sum_{i=1}^{n}", r"\sum").replace(r"^{\top}", "'")
    return parse_math(latex).children


def line_of(claim: Claim, mark: str = "") -> Line:
    left = nodes_of(claim.lhs)
    sign, *right = nodes_of(claim)[len(left) :]
    return Line(left, (marked(sign, mark) if mark else sign, *right))


def marked(sign: Node, mark: str, target: str = "") -> Node:
    return replace(sign, kind="step", text=mark, children=(sign,), target=target)


def fact_in_words(fact: Fact, words: Words) -> Items:
    match fact:
        case Definition(head=head, body=body, text=""):
            return (Math(nodes_of(Claim(head, Relation.EQUAL, body))),)
        case Moment():
            return (Math(nodes_of(as_claim(fact))),)
        case VectorMoment():
            return (Math(nodes_of(Claim(fact.moment, Relation.EQUAL, fact.value))),)
        case Constraint(claim=claim) | MatrixEquation(claim=claim):
            return (Math(nodes_of(claim)),)
    return sentence(describe(fact), words)


def grounds_in_words(grounds: Grounds, words: Words, with_definitions: bool = False) -> Items:
    facts = words.joined(fact_in_words(fact, words) for fact in grounds.assumptions)
    names = words.joined(fact_in_words(fact, words) for fact in grounds.definitions)
    conditions = words.joined((Math(nodes_of(claim)),) for claim in grounds.conditions)
    return grounds_sentences(names if with_definitions else (), facts, conditions, words)


def grounds_sentences(definitions: Items, facts: Items, conditions: Items, words: Words) -> Items:
    parts = {"definitions": definitions, "assumes": facts, "provided": conditions}
    return words.joined((words.say(key, text=part) for key, part in parts.items() if part), "space")
