"""The passage between sums over entries and products of matrices.

An entry is a product with unit vectors: yᵢ = eᵢ′y. Summing over i then uses Σ eᵢeᵢ′ = I, so that
Σ yᵢ² comes back as y′y. A matrix that has only a formula for its entries is a letter of its own,
and two of those multiply out to a sum: x′y = Σ xᵢyᵢ.
"""

from collections.abc import Iterator
from itertools import count

from proofs.claims.matrices import NUMBER, Shape
from proofs.claims.terms import ONE, Variable
from proofs.kernel import atoms, sums
from proofs.kernel.atoms import SAME
from proofs.kernel.ledger import Undecided
from proofs.kernel.matrices import forms, letters
from proofs.kernel.matrices.forms import Form
from proofs.kernel.matrices.letters import GRID, TRACE, UNIT_VECTOR, Tag, Word, backwards
from proofs.kernel.ratio import UNIT, Atom, Index, Ratio

Axes = tuple[str, str]  # the names of a row and a column


def fresh_axes(*taken: frozenset[str]) -> Axes:
    busy = frozenset().union(*taken)
    names = (name for k in count() if (name := f"^{k}") not in busy)
    return next(names), next(names)


def grid(body: Ratio, axes: Axes, shape: Shape) -> Form:
    """The matrix with these entries."""
    pieces = body.split(lambda atom: not atom.indices.isdisjoint(axes))
    return forms.summed((_grid_of(term, axes, shape).scaled(c) for term, c in pieces), shape)


def _grid_of(term: Ratio, axes: Axes, shape: Shape) -> Form:
    row, column = axes
    if shape.rows == ONE:
        return (
            forms.scalar(term)
            if shape == NUMBER
            else _grid_of(term, axes[::-1], shape.flipped).transposed
        )
    if shape.is_square and term == atoms.same(Index(row), Index(column)):
        return forms.identity(shape.rows)
    if shape.columns != ONE and not term.indices >= set(axes):
        down, across = (term, UNIT) if row in term.indices else (UNIT, term)
        return _grid_of(down, axes, Shape(shape.rows, ONE)) @ _grid_of(
            across, axes, Shape(ONE, shape.columns)
        )
    for atom in sorted(term.atoms) if shape.columns == ONE else ():
        if atom.kind == SAME and Index(row) in atom.subscripts:
            (other,) = set(atom.subscripts) - {Index(row)}
            if not other.offset:
                unit = forms.single(letters.unit(other, shape.rows))
                return unit.scaled(sums.rename(term, {row: other}))
    return forms.single(_grid_letter(term, axes, shape))


def _grid_letter(term: Ratio, axes: Axes, shape: Shape) -> Atom:
    # The names carry the depth of nesting, so an inner grid captures none of an outer one's.
    depth = max((atom.height for atom in term.atoms), default=0)
    bound = f"@{depth}.0", f"@{depth}.1"
    own, mirrored = (
        sums.rename(term, dict(zip(order, map(Index, bound), strict=True))).cancelled()
        for order in (axes, axes[::-1])
    )
    if shape.columns != ONE and (mirrored.key, str(shape.flipped)) < (own.key, str(shape)):
        return letters.letter(GRID, Tag(shape.flipped, flipped=True, bound=bound), (), (mirrored,))
    symmetric = shape.is_square and own == mirrored
    return letters.letter(GRID, Tag(shape, symmetric, bound=bound), (), (own,))


def entry_of(atom: Atom, row: Index, column: Index) -> Ratio:
    """Of a grid or a unit vector."""
    places = (column, row) if atom.label.flipped else (row, column)
    if atom.kind == UNIT_VECTOR:
        return atoms.same(places[0], *atom.subscripts)
    return sums.rename(atom.arguments[0], dict(zip(atom.label.bound, places, strict=True)))


def _is_listed(atom: Atom) -> bool:
    is_vector = atom.kind == UNIT_VECTOR and atom.label.upright.columns == ONE
    return atom.kind == GRID or is_vector


def _outer_shape(word: Word) -> Shape:
    return Shape(letters.shape(word[0]).rows, letters.shape(word[-1]).columns)


def _in_range(body: Ratio, places: list[Index], size: Variable) -> Ratio:
    """These indices pick entries of a side of this size, so they lie between 1 and it."""
    sure = frozenset().union(*(atoms.inside(place, size).atoms for place in places))
    return body.replaced(lambda atom: UNIT if atom in sure else None)


def _multiplied_out(first: Atom, second: Atom) -> Form | None:
    if GRID not in (first.kind, second.kind) or not (_is_listed(first) and _is_listed(second)):
        return None
    size, axes = letters.shape(second).rows, fresh_axes(first.indices, second.indices)
    row, column = map(Index, axes)
    if first.kind == UNIT_VECTOR:
        body = entry_of(second, first.subscripts[0], column)
    elif second.kind == UNIT_VECTOR:
        body = entry_of(first, row, second.subscripts[0])
    elif size.is_Symbol:
        inner = Index(fresh_axes(first.indices, second.indices, frozenset(axes))[0])
        products = entry_of(first, row, inner) * entry_of(second, inner, column)
        body = _in_range(sums.total(products, inner.name, size), [row, column], size)
    else:
        return None
    return grid(body, axes, _outer_shape((first, second)))


forms.JOINS.append(_multiplied_out)


def total(form: Form, name: str, size: Variable) -> Form:
    """The sum of a matrix as the named index runs from 1 to the size."""
    pieces = []
    for word, coefficient in form.terms.items():
        for term, weight in coefficient.split(lambda atom: name in atom.indices):
            if (piece := _total_of(term, word, form.shape, name, size)) is None:
                raise Undecided("a sum of indexed matrices is not decided")
            pieces.append(piece.scaled(weight))
    return forms.summed(pieces, form.shape)


def _total_of(term: Ratio, word: Word, shape: Shape, name: str, size: Variable) -> Form | None:
    held = [k for k, atom in enumerate(word) if name in atom.indices]
    if not held:
        return forms.spelled(word, shape).scaled(sums.total(term, name, size))
    start, end, unit = held[0], held[-1] + 1, letters.unit(Index(name), size)
    stretch = word[start:end]
    if stretch in ((unit,), backwards((unit,))):
        for atom, chain in _chains_from(term, unit):
            middle = (unit, *chain) if stretch == (unit,) else (*backwards(chain), *stretch)
            longer = word[:start] + middle + word[end:]
            return _total_of(term.without(atom), longer, shape, name, size)
    own = _outer_shape(stretch)
    sides = [Shape(own.rows, ONE), Shape(ONE, own.columns)] if stretch[1:] else [own]
    if list(map(letters.shape, stretch)) != sides or not all(map(_is_listed, stretch)):
        return None
    if any(a.kind == UNIT_VECTOR and unit not in (a, *backwards((a,))) for a in stretch):
        return None
    axes = fresh_axes(term.indices, *(atom.indices for atom in stretch))
    places = list(map(Index, axes))
    for atom in stretch:
        term *= entry_of(atom, *places)
    picked = [place for place, length in zip(places, own, strict=True) if length == size]
    body = _in_range(sums.total(term, name, size), picked, size)
    return forms.spliced(word, shape, start, end, grid(body, axes, own))


def _chains_from(term: Ratio, unit: Atom) -> Iterator[tuple[Atom, Word]]:
    """The factors eᵢ′w of a term, in which w is free of i."""
    (monomial,), name = term.top, unit.subscripts[0].name
    for atom in (atom for atom in monomial if atom.kind == TRACE):
        word = letters.word_of(atom)
        for chain in (word, backwards(word)):
            if backwards(chain[:1]) == (unit,) and all(name not in a.indices for a in chain[1:]):
                yield atom, chain


def contracted(term: Ratio, name: str, size: Variable) -> Ratio | None:
    """The sum of a term that holds entries of matrices, as a product of those matrices."""
    (monomial,) = term.top
    for atom in (atom for atom in monomial if atom.kind == TRACE and name in atom.indices):
        word = letters.word_of(atom)
        if any(end.kind == UNIT_VECTOR and name in end.indices for end in (word[0], word[-1])):
            *_, (turned, shape) = forms.turns(word)  # so that its two ends meet
            if (form := _total_of(term.without(atom), turned, shape, name, size)) is not None:
                return forms.trace(form)
    return None
