"""Inverses and determinants. Square factors come apart; a matrix of numbers is worked out."""

from collections.abc import Iterator

from proofs.claims.matrices import Shape
from proofs.kernel import atoms
from proofs.kernel.ledger import Undecided
from proofs.kernel.matrices import forms, letters
from proofs.kernel.matrices.forms import MISFIT, Form
from proofs.kernel.matrices.letters import DET, INVERSE, NAMED, WORD, Tag, Word
from proofs.kernel.ratio import UNIT, Ratio, add_all, multiply_all

LARGEST_WRITTEN_OUT = 5  # rows of a matrix of numbers

type Entries = list[list[Ratio]]


def inverse(form: Form) -> Form:
    """Valid where the matrix is invertible."""
    if not form.terms:
        raise Undecided("a matrix that is always zero has no inverse")
    if entries := _entries(form):
        return _from_cofactors(entries, form.shape)
    if len(form.terms) > 1:
        return _inverse_of_whole(form)
    ((word, coefficient),) = form.terms.items()
    factors = [_inverse_of_factor(factor, form.shape) for factor in square_factors(word)]
    return forms.multiplied([forms.identity(form.shape.rows), *reversed(factors)]).scaled(
        coefficient.reciprocal()
    )


def _entries(form: Form) -> Entries:
    """Empty unless the matrix has a numeric size."""
    size = form.shape.rows
    if not form.shape.is_square:
        raise Undecided(MISFIT)
    if size.is_Integer and size.p > LARGEST_WRITTEN_OUT:
        raise Undecided(f"to invert more than {LARGEST_WRITTEN_OUT} written rows is past the limit")
    units = forms.units(size) if size.is_Integer else []
    return [[(row.transposed @ form @ unit).number for unit in units] for row in units]


def _expanded(entries: Entries) -> Ratio:
    if not entries:
        return UNIT
    return add_all(value * _cofactor(entries, 0, k) for k, value in enumerate(entries[0]) if value)


def _cofactor(entries: Entries, row: int, column: int) -> Ratio:
    minor = [line[:column] + line[column + 1 :] for k, line in enumerate(entries) if k != row]
    return _expanded(minor) * Ratio.number((-1) ** (row + column))


def _from_cofactors(entries: Entries, shape: Shape) -> Form:
    share, units = _expanded(entries).cancelled().reciprocal(), forms.units(shape.rows)
    return forms.summed(
        (
            (first @ second.transposed).scaled(_cofactor(entries, column, row) * share)
            for row, first in enumerate(units)
            for column, second in enumerate(units)
        ),
        shape,
    )


def square_factors(word: Word) -> Iterator[Word]:
    start = 0
    for end, atom in enumerate(word, 1):
        if letters.shape(atom).columns == letters.shape(word[0]).rows:
            yield word[start:end]
            start = end


def _inverse_of_factor(word: Word, shape: Shape) -> Form:
    if len(word) == 1 and word[0].kind == NAMED:
        return forms.power_of(word[0], -word[0].label.halves)
    if len(word) == 1 and word[0].kind == INVERSE:
        return forms.inverted(word[0])
    return _inverse_of_whole(Form(shape, {word: UNIT}))


def _inverse_of_whole(form: Form) -> Form:
    """One letter serves a matrix, its multiples and its transpose."""
    own, mirrored = _without_content(form), _without_content(form.transposed)
    flipped = mirrored[0].key < own[0].key
    packed, content = mirrored if flipped else own
    tag = Tag(form.shape, symmetric=own == mirrored, flipped=flipped)
    return forms.single(letters.letter(INVERSE, tag, (), (packed,))).scaled(content.reciprocal())


def _without_content(form: Form) -> tuple[Ratio, Ratio]:
    """The packed matrix without the numbers that all its words share, and those numbers."""
    packed = form.packed.cancelled()
    number, factors = packed.factored()
    shared = (
        Ratio(dict(factor)) ** count
        for factor, count in factors.items()
        if len(factor) == 1 and factor[0][0][0].kind != WORD
    )
    content = multiply_all([Ratio({(): 1}, packed.bottom), Ratio.number(number), *shared])
    return (packed / content).cancelled(), content


def determinant(form: Form) -> Ratio:
    if entries := _entries(form):
        return _expanded(entries)
    if list(form.terms.values()) != [UNIT]:
        return _determinant_of_whole(form)
    (word,) = form.terms
    return multiply_all(_determinant_of_factor(w, form.shape) for w in square_factors(word))


def _determinant_of_factor(word: Word, shape: Shape) -> Ratio:
    (first, *rest), halves = word, word[0].label.halves
    if not rest and first.kind == INVERSE:
        return determinant(forms.inverted(first)).reciprocal()
    if not rest and halves != 2:
        plain = _determinant_of_whole(forms.power_of(first, 2))
        return plain.reciprocal() if halves == -2 else atoms.root(plain) ** halves
    return _determinant_of_whole(Form(shape, {word: UNIT}))


def _determinant_of_whole(form: Form) -> Ratio:
    packed = min((way.packed.cancelled() for way in (form, form.transposed)), key=lambda r: r.key)
    return Ratio.of(letters.letter(DET, Tag(form.shape), (), (packed,)))
