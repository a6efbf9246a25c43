"""A term as it was written → the term with its shapes, in which only numbers commute."""

from collections.abc import Mapping

import sympy
from sympy import Derivative, Dummy, Sum, Tuple

from proofs.claims.claim import Claim, Relation
from proofs.claims.matrices import (
    NUMBER,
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
    OfMatrices,
    Partition,
    Shape,
    SquareRoot,
    Trace,
    Transpose,
    UnitVector,
    is_matrix,
    shape_of,
)
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    HALF,
    ONE,
    ZERO,
    Cov,
    E,
    Normal,
    Term,
    Var,
    Variable,
    add,
    contains,
    derivative,
    factors_of,
    multiply,
    parts,
    power,
    rebuild,
    substitute,
    variable_of,
    variables_in,
)
from proofs.context.matrices.cast import Cast
from proofs.context.matrices.raw import ANY, Covariance, Length, Norm, Raised
from proofs.context.matrices.sides import Sides
from proofs.syntax.tree import Unread

MISFIT = "the shapes do not fit: "
HIGHEST_POWER = 12


class Misfit(Unread):
    def __init__(self, words: str, lengths: tuple[Term, ...] = (ONE,)) -> None:
        super().__init__(MISFIT + words)
        self.may_be_a_custom = ONE in lengths  # a row for a column, or a number for a vector


class Typist:
    """Each fit that it needs goes into `sides`. It raises Misfit where there is none."""

    def __init__(self, shapes: Mapping[Variable, Shape], sides: Sides) -> None:
        self._shapes, self._sides = shapes, sides
        self.covariances: list[Term] = []
        self._own_lengths: list[Term] = []  # of each I, which takes its size from its place

    def shape(self, term: Term) -> Shape:
        return self._sides.of(shape_of(term))

    def typed(self, term: Term) -> Term:
        if self._shapes.keys().isdisjoint(variables_in(term)) and not contains(term, OfMatrices):
            return term
        made = self._typed(term)
        if not is_matrix(made) or self.shape(made) != NUMBER:
            return made
        return made.args[0] if isinstance(made, Array) else Number(made)

    def _typed(self, term: Term) -> Term:
        if (variable := variable_of(term)) is not None:
            name = self._with_typed_arguments(term)
            return Array(name, *self._shapes[variable]) if variable in self._shapes else name
        if term.is_Add:
            return self._sum(list(map(self.typed, term.args)))
        if term.is_Mul:
            return self._product([self.typed(factor) for factor in term.args])
        if term.is_Pow or isinstance(term, Raised):
            return self._power(self.typed(term.args[0]), self._number(term.args[1]), term.is_Pow)
        match term:
            case Identity() | Filled() | UnitVector():
                return term.func(*map(self._length, term.args))
            case Blocks():
                return self._blocks([list(map(self.typed, row)) for row in term.args])
            case Tuple():
                return term
            case Derivative():
                return self._derivative(self.typed(term.args[0]), term.args[1][0])
            case Normal():
                return self._normal(*map(self.typed, term.args))
            case Var() | Cov():
                return term.func(*map(self._column, term.args))
        if isinstance(term, (Sum, E)) or getattr(term, "keeps_shape", False):
            return rebuild(term, [self.typed(term.args[0]), *term.args[1:]])
        if isinstance(term, OfMatrices | sympy.Abs) and not isinstance(term, Column):
            return self._applied(term, self.typed(term.args[0]))
        return rebuild(term, list(map(self._number, parts(term))))

    def _length(self, written: Term) -> Term:
        if written != ANY:
            return self._sides.find(written)
        self._own_lengths.append(Dummy())
        return self._own_lengths[-1]

    def _with_typed_arguments(self, call: Term) -> Term:
        """A letter stays as it is, since a definition's parameters are matched by their letters."""
        if call.is_Indexed or not call.args:
            return call
        return rebuild(
            call, [a if a.is_Symbol or a.is_Indexed else self.typed(a) for a in call.args]
        )

    def _applied(self, term: Term, inner: Term) -> Term:
        shape = self.shape(inner)
        if isinstance(term, Length):
            return _as_number(shape[int(term.args[1])])
        if not is_matrix(inner):
            if isinstance(term, Element | Transpose) and not contains(inner, OfMatrices):
                raise Unread(
                    "a transpose, a prime or an index stands on what is not known to be a matrix"
                )
            return sympy.Abs(inner, evaluate=False) if isinstance(term, Norm | sympy.Abs) else inner
        match term:
            case Transpose():
                return inner.args[0] if isinstance(inner, Transpose) else Transpose(inner)
            case Element():
                if term.args[2] == ONE:
                    self._fit(shape.columns, ONE, "{} needs two indices", inner)
                return Element(inner, *term.args[1:])
            case Norm() | sympy.Abs() if ONE in shape or isinstance(term, Norm):
                square = Dot(Transpose(inner), inner)
                return power(Number(square) if shape.columns == ONE else Trace(square), HALF)
        self._square(inner)
        if isinstance(term, Covariance):
            self.covariances.append(inner)
            return inner
        return Trace(inner) if isinstance(term, Trace) else Det(inner)

    def _shown(self, term: Term) -> str:
        shape, text = self.shape(term), as_text(term)
        if shape == NUMBER:
            return f"the number {text}"
        return f"{text} ({'×'.join(as_text(_as_number(side)) for side in shape)})"

    def _fit(self, first: Term, second: Term, otherwise: str, *named: Term) -> None:
        if not self._sides.join(first, second):
            lengths = self._sides.find(first), self._sides.find(second)
            raise Misfit(otherwise.format(*map(self._shown, named)), lengths)

    def _square(self, term: Term) -> None:
        rows, columns = self.shape(term)
        self._fit(rows, columns, "{} is not square", term)

    def _number(self, raw: Term) -> Term:
        term = self.typed(raw)
        if is_matrix(term) and not self._sides.join_shapes(self.shape(term), NUMBER):
            raise Misfit(f"{self._shown(term)} stands where a number should")
        return term

    def _column(self, raw: Term) -> Term:
        term = self.typed(raw)
        self._fit(self.shape(term).columns, ONE, "{} is not a column", term)
        return term

    def alike(self, terms: list[Term], joined: str) -> list[Term]:
        """Terms of one shape. A plain 0 takes that of the others."""
        first, *others = [term for term in terms if term != ZERO] or [ZERO]
        for other in others:
            for pair in zip(self.shape(first), self.shape(other), strict=True):
                self._fit(*pair, f"{{}} {joined} {{}}", first, other)
        zero = Filled(ZERO, *shape_of(first)) if is_matrix(first) else ZERO
        return [zero if term == ZERO else term for term in terms]

    def _sum(self, terms: list[Term]) -> Term:
        return add(*self.alike(terms, "is added to"))

    def _product(self, typed: list[Term]) -> Term:
        """A stretch such as x′y in the middle of a product is a number, wherever it stands."""
        if ZERO in typed and any(map(is_matrix, typed)):
            return ZERO  # of whatever shape its place asks for
        numbers: list[Term] = []
        runs: list[list[Term]] = []
        for factor in (
            f for part in typed for f in (factors_of(part) if is_matrix(part) else [part])
        ):
            if not is_matrix(factor):
                numbers.append(factor)
                continue
            rows = self.shape(factor).rows
            columns = self.shape(runs[-1][-1]).columns if runs else None
            if columns is None or (rows == ONE and not self._sides.join(columns, rows)):
                runs.append([])
            else:
                self._fit(columns, rows, "{} is multiplied by {}", _dot(runs[-1]), factor)
            runs[-1] += factor.args if isinstance(factor, Dot) else [factor]
            starts = (k for k, first in enumerate(runs[-1]) if self.shape(first).rows == ONE)
            if self.shape(factor).columns == ONE and (start := next(starts, None)) is not None:
                numbers.append(Number(_dot(runs[-1][start:])))
                runs[-1:] = filter(None, [runs[-1][:start]])
        if len(runs) > 1:
            first, second = (self._shown(_dot(run)) for run in runs[:2])
            raise Misfit(f"{first} is multiplied by {second}")
        return multiply(*numbers, *map(_dot, runs))

    def _power(self, base: Term, exponent: Term, may_divide: bool) -> Term:
        if not is_matrix(base):
            return power(base, exponent)
        value = _as_fraction(exponent)
        is_plain = value.q <= 2 and 0 < abs(value) <= HIGHEST_POWER
        is_form = isinstance(base, Dot) and isinstance(base.args[0], Transpose)
        if not is_plain or (may_divide and value < 0) or (value.q == 2 and is_form):
            if not self._sides.join_shapes(self.shape(base), NUMBER):
                raise Unread(f"this power of {self._shown(base)}, or a division by it, is not read")
            return power(Number(base), exponent)
        self._square(base)
        step = SquareRoot(base) if value.q == 2 else base
        return _dot([Inverse(step) if value < 0 else step] * abs(value.p))

    def _blocks(self, rows: list[list[Term]]) -> Term:
        cells = [cell for row in rows for cell in row]
        if any(map(is_matrix, cells)):
            rows = [
                [self._typed(Filled(ZERO, ANY, ANY)) if cell == ZERO else cell for cell in row]
                for row in rows
            ]
        for side, lines in enumerate((rows, zip(*rows, strict=True))):
            for first, *others in lines:
                for other in others:
                    lengths = self.shape(first)[side], self.shape(other)[side]
                    self._fit(*lengths, "{} stands in line with {}", first, other)
        return Blocks(*(Tuple(*row) for row in rows))

    def _derivative(self, body: Term, by: Term) -> Term:
        if not is_matrix(array := self.typed(by)):
            return derivative(body, by)
        if is_matrix(body):
            body = Transpose(body) if self.shape(body).rows == ONE else body
            if not all(self._sides.join(self.shape(part).columns, ONE) for part in (body, array)):
                raise Unread("a derivative of a matrix by a matrix is not read")
        return Gradient(body, array)

    def _normal(self, mean: Term, covariance: Term) -> Term:
        if is_matrix(covariance):
            self._square(covariance)
            self.covariances.append(covariance)
            mean = self.alike([Filled(ONE, shape_of(covariance).rows, ONE), mean], "has the mean")[
                1
            ]
        elif is_matrix(mean):
            raise Unread("a vector has a law whose variance is a number")
        return Normal(mean, covariance)

    def fitted(self, claim: Claim) -> Claim:
        """A claim between two typed sides, each with the shape that the other gives it."""
        lhs, rhs = claim.lhs, claim.rhs
        if isinstance(rhs, Normal):
            means = [side.args[0] if isinstance(side, Normal) else side for side in (lhs, rhs)]
            self.alike(means, "has the mean")
        elif claim.relation not in (Relation.FOLLOWS, Relation.INDEPENDENT):
            left, right = self.shape(lhs), self.shape(rhs)
            if isinstance(lhs, Gradient) and left != right == left.flipped:
                lhs = Transpose(lhs)  # some write a gradient as a row
            lhs, rhs = self.alike([lhs, rhs], "is set against")
        return Claim(lhs, claim.relation, rhs)

    def resolved(self, term: Term) -> Term:
        """With each length that is now known, and ANY for the rest."""
        found = {length: self._sides.find(length) for length in (*self._own_lengths, ANY)}
        return substitute(term, {old: ANY if new in found else new for old, new in found.items()})


def _dot(factors: list[Term]) -> Term:
    return Dot(*factors) if factors[1:] else factors[0]


def _as_number(length: Term) -> Term:
    return add(*map(_as_number, length.args)) if isinstance(length, Partition) else length


def _as_fraction(exponent: Term) -> Term:
    """The value of an exponent such as −1 or −1/2. Zero for any other."""
    value = ONE
    for factor in factors_of(exponent):
        is_divisor = factor.is_Pow and factor.exp == -1 and factor.base.is_Integer and factor.base
        if not (is_divisor or factor.is_Rational):
            return ZERO
        value = value / factor.base if is_divisor else value * factor
    return value


def typed_row(term: Term, cast: Cast) -> Term:
    """A lone letter stays as it is, for the sake of whatever looks for a name in a row."""
    if term.is_Symbol or term.is_Indexed or not (cast.is_typed or contains(term, Norm)):
        return term
    if cast.is_active and not cast.is_typed:
        return term
    typist = Typist(cast.shapes, Sides(dict(cast.lengths)))
    return typist.resolved(typist.typed(term))


def typed_name(term: Term, cast: Cast) -> Term:
    shapes = cast.shapes
    is_lone = (term.is_Symbol or term.is_Indexed) and variable_of(term) in shapes
    return Array(term, *shapes[variable_of(term)]) if is_lone else term


def typed_claim(claim: Claim, cast: Cast) -> Claim:
    """Of two rows that `typed_row` made. Raises Unread if they do not fit."""
    if not cast.is_typed:
        return claim
    claim = Claim(typed_name(claim.lhs, cast), claim.relation, typed_name(claim.rhs, cast))
    if not claim.holds_a(OfMatrices):
        return claim
    typist = Typist(cast.shapes, Sides(dict(cast.lengths)))
    claim = typist.fitted(claim)
    claim = Claim(typist.resolved(claim.lhs), claim.relation, typist.resolved(claim.rhs))
    if ANY in claim.variables:
        raise Unread("the size of an identity or a zero matrix is not given")
    return claim
