"""Term → form, for a term whose value is a matrix; and the numbers that are made from one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sympy import Derivative, Sum

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Is
from proofs.claims.matrices import (
    Array,
    Blocks,
    Column,
    Det,
    Dot,
    Element,
    Filled,
    Gradient,
    Identity,
    Inverse,
    Number,
    Shape,
    SquareRoot,
    Trace,
    Transpose,
    UnitVector,
    blocks_of,
    is_matrix,
    shape_of,
)
from proofs.claims.terms import (
    ONE,
    ZERO,
    Cov,
    E,
    Term,
    Var,
    factors_of,
    multiply,
    outermost_limit,
    power,
    substitute,
    variable_of,
    whole,
)
from proofs.kernel import atoms, sums
from proofs.kernel.derivatives import expand_derivative
from proofs.kernel.ledger import Undecided
from proofs.kernel.matrices import entries, forms, inverses, letters, moments
from proofs.kernel.matrices.forms import MISFIT, Form
from proofs.kernel.matrices.gradients import expand_gradient
from proofs.kernel.matrices.letters import NAMED, TRACE, Tag
from proofs.kernel.ratio import UNIT, Ratio
from proofs.kernel.shadowing import unshadowed

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser

LONGEST_WRITTEN_SIDE = 12


class Matrices:
    def __init__(self, numbers: Normaliser) -> None:
        self._numbers = numbers
        self._ledger = numbers.ledger

    def of(self, term: Term) -> Form:
        """A number counts as a 1×1 matrix."""
        if not is_matrix(term):
            return forms.scalar(self._numbers.of(term))
        if any(len(blocks_of(side)) > LONGEST_WRITTEN_SIDE for side in shape_of(term)):
            raise Undecided(
                f"a matrix of more than {LONGEST_WRITTEN_SIDE} written rows is past the limit"
            )
        form = self._ledger.remember(("matrix", term), lambda: self._compute(term))
        if form.shape != shape_of(term):
            raise Undecided(MISFIT)
        return form

    def _compute(self, term: Term) -> Form:
        first, shape = term.args[0], shape_of(term)
        if term.is_Add:
            return forms.summed(map(self.of, term.args), shape)
        if term.is_Mul:
            factor, matrix = _number_and_matrix(term)
            return self.of(matrix).scaled(self._numbers.of(factor))
        match term:
            case Array():
                return self._named(first, shape)
            case Dot():
                return forms.multiplied(map(self.of, term.args))
            case Transpose():
                return self.of(first).transposed
            case Inverse():
                self._ledger.conditions.add(Claim(Det(first), Relation.UNEQUAL, ZERO))
                return inverses.inverse(self.of(first))
            case SquareRoot():
                return self._root(self.of(first))
            case Identity():
                return forms.identity(first)
            case Filled():
                return (_ones(shape.rows) @ _ones(shape.columns).transposed).scaled(
                    self._numbers.of(first)
                )
            case UnitVector():
                return self.unit(*term.args)
            case Blocks():
                return self._blocks(term, shape)
            case Column():
                body, index, _, size = outermost_limit(unshadowed(term, self._ledger))
                return self._sum(multiply(body, UnitVector(index, size)), index, ONE, size)
            case Sum():
                return self._sum(*outermost_limit(unshadowed(term, self._ledger)))
            case E():
                return moments.mean(self.of(first), self._numbers.moments)
            case Var() | Cov():
                left, right = (self._centred(part) for part in (first, term.args[-1]))
                return moments.mean(left @ right.transposed, self._numbers.moments)
            case Gradient():
                return self.of(expand_gradient(term))
            case Derivative():
                self.of(first)  # for its side conditions
                change = expand_derivative(term, self._ledger)
                return Form(shape, {}) if change == ZERO else self.of(change)
        raise Undecided(f"no rule covers {term.func.__name__} of a matrix")

    def _named(self, name: Term, shape: Shape) -> Form:
        variable = variable_of(name)
        if variable is None:  # a formula that was put in place of a parameter
            return self.of(name)
        if definition := self._ledger.definition(variable):
            return self.of(definition.at(name))
        size = self._ledger.sample_size() if name.is_Indexed and len(name.args) == 2 else None
        if size is not None and ONE in shape and not self._numbers.index(name.args[1]).offset:
            # The vectors of a family are the columns of one matrix, so that sums become products.
            table = _letter(
                atoms.entry(variable), Tag(Shape(max(shape, key=lambda side: side != ONE), size))
            )
            vector = table @ self.unit(name.args[1], size)
            return vector if shape.columns == ONE else vector.transposed
        says = self._ledger.says
        is_symmetric = shape.is_square and (
            says(Is.DEFINITE, variable) or says(Is.SYMMETRIC, variable)
        )
        return _letter(self._numbers.of(name), Tag(shape, is_symmetric))

    def unit(self, index: Term, length: Term) -> Form:
        if length == ONE:
            return forms.scalar(UNIT)
        return forms.single(letters.unit(self._numbers.index(index), length))

    def _root(self, form: Form) -> Form:
        word = next(iter(form.terms), ())
        is_plain = form.terms == {word: UNIT} and len(word) == 1 and word[0].kind == NAMED
        if not is_plain or word[0].label.halves % 2:
            raise Undecided("only the root of a single matrix is decided")
        if not self._ledger.says(Is.DEFINITE, min(word[0].arguments[0].atoms).label):
            raise Undecided("a root needs a matrix that is known to be positive definite")
        return forms.power_of(word[0], word[0].label.halves // 2)

    def _blocks(self, term: Term, shape: Shape) -> Form:
        downs = forms.units(shape.rows) if term.args[1:] else [forms.identity(shape.rows)]
        acrosses = (
            forms.units(shape.columns) if term.args[0][1:] else [forms.identity(shape.columns)]
        )
        if any(len(row) != len(acrosses) for row in term.args):
            raise Undecided(MISFIT)
        placed = (
            down @ self.of(cell) @ across.transposed
            for down, row in zip(downs, term.args, strict=True)
            for across, cell in zip(acrosses, row, strict=True)
        )
        return forms.summed(placed, shape)

    def _sum(self, body: Term, index: Term, low: Term, high: Term) -> Form:
        if self._ledger.definition(index):
            raise Undecided(f"{index.name} is both a summed index and a defined name")
        if low == ONE and high.is_Integer and 0 < high.p <= LONGEST_WRITTEN_SIDE:
            terms = (substitute(body, {index: whole(k + 1)}) for k in range(high.p))
            return forms.summed(map(self.of, terms), shape_of(body))
        if low != ONE or not self._ledger.says(Is.SIZE, high):
            raise Undecided("a sum of matrices is decided only from 1 to a size")
        return entries.total(self.of(body), atoms.identity(index), high)

    def _centred(self, term: Term) -> Form:
        form = self.of(term)
        return form - moments.mean(form, self._numbers.moments)


def _letter(variable: Ratio, tag: Tag) -> Form:
    """A side of numeric length is written out at once."""
    rows, columns = map(forms.identity, tag.upright)
    return rows @ forms.single(letters.letter(NAMED, tag, (), (variable,))) @ columns


def _ones(length: Term) -> Form:
    shape = Shape(length, ONE)
    if not blocks_of(length):
        return entries.grid(UNIT, entries.fresh_axes(), shape)
    return forms.summed((unit @ _ones(unit.shape.columns) for unit in forms.units(length)), shape)


def _number_and_matrix(product: Term) -> tuple[Term, Term]:
    factors = factors_of(product)
    matrices = list(filter(is_matrix, factors))
    if len(matrices) > 1:
        raise Undecided("matrices stand in a product that does not keep their order")
    return multiply(*(factor for factor in factors if not is_matrix(factor))), matrices[0]


def _determinant(term: Term, numbers: Normaliser) -> Ratio:
    (matrix,) = term.args
    if matrix.is_Mul:
        factor, rest = _number_and_matrix(matrix)
        return numbers.of(multiply(power(factor, shape_of(rest).rows), Det(rest)))
    return inverses.determinant(Matrices(numbers).of(matrix))


def _element(term: Term, numbers: Normaliser) -> Ratio:
    matrices, (matrix, *places) = Matrices(numbers), term.args
    row, column = map(matrices.unit, places, shape_of(matrix))
    return (row.transposed @ matrices.of(matrix) @ column).number


RULES: dict[type, Callable[[Term, Normaliser], Ratio]] = {
    Number: lambda term, numbers: Matrices(numbers).of(*term.args).number,
    Trace: lambda term, numbers: forms.trace(Matrices(numbers).of(*term.args)),
    Det: _determinant,
    Element: _element,
}
sums.CONTRACTIONS[TRACE] = entries.contracted
