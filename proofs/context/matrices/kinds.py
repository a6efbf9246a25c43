"""Which letters stand for vectors and matrices, judged by the company that they keep."""

from collections.abc import Iterable
from enum import Enum
from itertools import pairwise

import sympy
from sympy import Derivative, Sum

from proofs.claims.matrices import (
    Blocks,
    Column,
    Det,
    Element,
    Filled,
    Identity,
    Trace,
    Transpose,
    UnitVector,
)
from proofs.claims.terms import (
    Cov,
    E,
    Normal,
    Term,
    Var,
    Variable,
    factors_of,
    is_family,
    subterms,
    variable_of,
)
from proofs.context.matrices.raw import Covariance, Norm, Raised
from proofs.context.names import Name, parse_name

NUMBER_LETTERS = "σλτπρn"  # unless the note transposes them


class Kind(Enum):
    """Whether it has several rows, and whether several columns."""

    NUMBER = False, False
    COLUMN = True, False
    ROW = False, True
    MATRIX = True, True


def name_of(variable: Variable) -> Name:
    return parse_name(variable.name)


def is_capital(variable: Variable) -> bool:
    name = name_of(variable)
    return len(name.letter) == 1 and name.letter.isupper() and name.mark != "2"


class Kinds:
    def __init__(
        self, stated: dict[Variable, Kind], numbers: set[Variable], rows: list[Term]
    ) -> None:
        self.of = dict(stated)
        self.certain = set(stated)  # those that are surely no numbers
        self._nodes = list(dict.fromkeys(part for row in rows for part in subterms(row)))
        self._numbers = numbers | {v for node in self._nodes for v in _used_as_numbers(node)}
        named = [v for node in self._nodes if (v := variable_of(node)) is not None]
        bold = [variable for variable in named if "bold" in name_of(variable).accents]
        self._sets_matrices_in_bold = any(map(is_capital, bold))
        for variable in bold:
            self._add(variable, is_certain=True)

    def spread(self, equations: Iterable[tuple[Term, Term]]) -> None:
        """From the letters that are known to those beside them, until no more are found."""
        groups = [*equations, *(node.args for node in self._nodes if node.is_Add)]
        count = -1
        while count < len(self.of):
            count = len(self.of)
            for node in self._nodes:
                self._visit(node)
            for group in groups:
                kinds = [kind for part in group if (kind := self.kind(part)) is not Kind.NUMBER]
                for part in group if kinds else ():
                    self._require(part, kinds[0])

    def kind(self, term: Term) -> Kind:
        if (variable := variable_of(term)) is not None:
            return self.of.get(variable, Kind.NUMBER)
        if term.is_Add or term.is_Mul:
            kinds = [kind for part in term.args if (kind := self.kind(part)) is not Kind.NUMBER]
            return Kind.NUMBER if not kinds else kinds[0] if term.is_Add else _of_product(kinds)
        match term:
            case Transpose():
                return Kind(self.kind(term.args[0]).value[::-1])
            case Identity():
                return Kind.MATRIX
            case Filled():
                return Kind((term.args[1] != 1, term.args[2] != 1))
            case Column() | UnitVector():
                return Kind.COLUMN
            case Blocks():
                tall, wide = self.kind(term.args[0][0]).value
                return Kind((tall or len(term.args) > 1, wide or len(term.args[0]) > 1))
            case Var() | Cov():
                return Kind((self.kind(term.args[0]).value[0], self.kind(term.args[-1]).value[0]))
            case Derivative():
                of, by = self.kind(term.args[0]), self.kind(term.args[1][0])
                return by if of is Kind.NUMBER else of if by is Kind.NUMBER else Kind.MATRIX
            case Normal():
                return Kind.NUMBER if self.kind(term.args[1]) is Kind.NUMBER else Kind.COLUMN
        return self.kind(term.args[0]) if _keeps_kind(term) else Kind.NUMBER

    def _visit(self, node: Term) -> None:
        if isinstance(node, Transpose | Norm | Element):
            self._require(node.args[0], is_certain=True)
        elif isinstance(node, Trace | Det | Covariance):
            self._require(node.args[0], Kind.MATRIX)
        elif isinstance(node, Normal):
            mean, covariance = node.args
            is_vector = (
                self.kind(mean) is not Kind.NUMBER or self.kind(covariance) is not Kind.NUMBER
            )
            if is_vector or any(map(self._is_capital_letter, factors_of(covariance))):
                self._require(mean, Kind.COLUMN)
                self._require(covariance, Kind.MATRIX)
        elif isinstance(node, Raised | sympy.Abs):
            for factor in filter(self._is_capital_letter, factors_of(node.args[0])):
                self._require(factor)
        elif node.is_Mul:
            self._visit_product(factors_of(node))

    def _is_capital_letter(self, term: Term) -> bool:
        return bool(term.is_Symbol) and is_capital(term) and self._may_be_array(term)

    def _visit_product(self, factors: list[Term]) -> None:
        """Capitals side by side are matrices, and what follows a matrix is a vector."""
        bases = (f.base if f.is_Pow and f.exp.is_positive else f for f in factors)
        wide = [f for f in bases if self.kind(f) is not Kind.NUMBER or self._is_capital_letter(f)]
        for factor in filter(self._is_capital_letter, wide if wide[1:] else ()):
            self._require(factor)
        rest = [f for f in factors if self.kind(f) is not Kind.NUMBER or self._is_candidate(f)]
        for count, (left, right) in enumerate(pairwise(rest), 2):
            is_between = count < len(rest) and right.is_Indexed and is_capital(right.base)
            if self.kind(left).value[1]:
                self._require(right, Kind.MATRIX if is_between else None)

    def _is_candidate(self, term: Term) -> bool:
        if term.is_Add or term.is_Mul:
            return (all if term.is_Add else any)(map(self._is_candidate, term.args))
        if _keeps_kind(term) and not term.is_Pow:
            return self._is_candidate(term.args[0])
        return bool(term.is_Symbol or term.is_Indexed) and self._may_be_array(variable_of(term))

    def _may_be_array(self, variable: Variable) -> bool:
        name = name_of(variable)
        is_plain_type = self._sets_matrices_in_bold and (
            is_family(variable) or not is_capital(variable)
        )
        is_number = name.letter in NUMBER_LETTERS or len(name.letter) > 1 or name.mark == "2"
        return not (variable in self._numbers or is_number or is_plain_type)

    def _require(self, term: Term, kind: Kind | None = None, is_certain: bool = False) -> None:
        """The term is no number, so one of its letters is none."""
        if (variable := variable_of(term)) is not None:
            is_call = bool(term.args) and not term.is_Indexed
            if is_certain or (
                self._may_be_array(variable) and (not is_call or is_capital(variable))
            ):
                self._add(variable, is_certain, kind)
        elif term.is_Add:
            for part in term.args:
                self._require(part, kind)
        elif term.is_Mul and all(self.kind(f) is Kind.NUMBER for f in term.args):
            candidates = list(filter(self._is_candidate, factors_of(term)))
            capitals = list(filter(self._is_capital_letter, candidates))
            for factor in capitals or candidates[-1:]:
                self._require(factor, None if capitals else kind)
        elif _keeps_kind(term) and not term.is_Pow:
            self._require(term.args[0], kind, is_certain)
        elif isinstance(term, Var | Cov):
            for part in term.args:
                self._require(part, Kind.COLUMN)

    def _add(self, variable: Variable, is_certain: bool, kind: Kind | None = None) -> None:
        is_matrix = is_capital(variable) and not is_family(variable)
        usual = Kind.MATRIX if is_matrix else Kind.COLUMN
        self.of.setdefault(variable, usual if is_matrix or kind is None else kind)
        self.certain.update([variable] if is_certain else [])


def _keeps_kind(term: Term) -> bool:
    is_power = term.is_Pow and term.exp.is_positive
    return bool(
        is_power
        or isinstance(term, Sum | E | Raised | Covariance)
        or getattr(term, "keeps_shape", False)
    )


def _of_product(kinds: Iterable[Kind]) -> Kind:
    """A row that meets a column makes a number, which then drops out."""
    stack: list[Kind] = []
    for kind in kinds:
        if stack and stack[-1].value[1] and kind.value[0]:
            kind = Kind((stack.pop().value[0], kind.value[1]))
        stack += [kind] * (kind is not Kind.NUMBER)
    return Kind((stack[0].value[0], stack[-1].value[1])) if stack else Kind.NUMBER


def _used_as_numbers(node: Term) -> list[Variable]:
    """Letters under a logarithm, in an exponent or below a line, and small ones with a power."""
    if isinstance(node, sympy.log | sympy.exp):
        places = [node.args[0]]
    elif node.is_Pow:
        is_small = (base := variable_of(node.base)) is not None and not is_capital(base)
        places = [node.exp, *([node.base] if is_small or node.exp.is_negative else [])]
    else:
        return []
    return [v for place in places if (v := variable_of(place)) is not None]
