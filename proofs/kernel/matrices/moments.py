"""Moments of matrices. A random letter is taken apart into its entries, whose moments are known."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from sympy import Dummy, Integer

from proofs.claims.facts import Is
from proofs.claims.matrices import NUMBER, Element, VectorMoment, shape_of, vector_moment_slot
from proofs.claims.terms import ONE, Term
from proofs.kernel import atoms, sums
from proofs.kernel.ledger import Ledger, Undecided
from proofs.kernel.matrices import entries, forms, letters
from proofs.kernel.matrices.forms import Form
from proofs.kernel.matrices.letters import NAMED, TRACE, UNIT_VECTOR, Word, backwards
from proofs.kernel.ratio import NIL, Atom, Index, Ratio, multiply_all
from proofs.kernel.sums import Bound

if TYPE_CHECKING:
    from proofs.kernel.moments import Moments

MOST_INDICES = 4  # that the random letters of one word have between them
_PLACES = Dummy("row"), Dummy("column")


def mean(form: Form, moments: Moments) -> Form:
    pieces = []
    for word, coefficient in form.terms.items():
        if not any(map(moments.is_random, word)):
            pieces.append(Form(form.shape, {word: moments.mean(coefficient)}))
            continue
        picked, entry, bound = _taken_apart(word, moments.is_random, coefficient.indices)
        piece = mean(forms.spelled(picked, form.shape).scaled(coefficient * entry), moments)
        for name, size in bound:
            piece = entries.total(piece, name, size)
        pieces.append(piece)
    return forms.summed(pieces, form.shape)


def opened(
    atom: Atom, is_random: Callable[[Atom], bool], taken: frozenset[str]
) -> tuple[Ratio, Bound]:
    """A random trace, as a sum over the entries of one of its letters."""
    word, shape = next(forms.turns(letters.word_of(atom)))
    picked, entry, bound = _taken_apart(word, is_random, taken)
    return entry * forms.trace(forms.spelled(picked, shape)), bound


def is_compound(atom: Atom) -> bool:
    """Whether it is a trace, and more than one entry of one letter."""
    if atom.kind != TRACE:
        return False
    word = letters.word_of(atom)
    is_number = letters.shape(word[0]).rows == ONE
    return not is_number or sum(letter.kind != UNIT_VECTOR for letter in word) > 1


def _taken_apart(
    word: Word, is_random: Callable[[Atom], bool], taken: frozenset[str]
) -> tuple[Word, Ratio, Bound]:
    """The word with eᵣeₛ′ for its first random letter, that letter's entry, and the indices."""
    at, *later = (k for k, atom in enumerate(word) if is_random(atom))
    if sum(side != ONE for k in (at, *later) for side in letters.shape(word[k])) > MOST_INDICES:
        raise Undecided("the mean of a product of so many random matrices is past the limit")
    names = entries.fresh_axes(taken, *(atom.indices for atom in word))
    start, end, bound, picks = at, at + 1, [], []
    for side, (name, length) in enumerate(zip(names, letters.shape(word[at]), strict=True)):
        if length.is_Symbol:
            bound.append((name, length))
        elif length.is_Integer and length != ONE:  # a unit vector stands there already
            start, end = (start, end + 1) if side else (start - 1, end)
        elif length != ONE:
            raise Undecided("the moments of a matrix of this size are not decided")
        picks.append((letters.unit(Index(name), length),) if length.is_Symbol else ())
    if (
        start < 0
        or end > len(word)
        or any(a.kind != UNIT_VECTOR for a in word[start:at] + word[at + 1 : end])
    ):
        raise Undecided("the moments of a matrix of this size are not decided")
    entry = forms.spelled(backwards(picks[0]) + word[start:end] + picks[1], NUMBER).number
    return word[:start] + picks[0] + backwards(picks[1]) + word[end:], entry, bound


def vector_entry(leaf: Ratio) -> tuple[Atom, Index] | None:
    """The vector and the index, if the leaf is one entry of a named vector."""
    (monomial,) = leaf.top
    if leaf.bottom or len(monomial) != 1 or monomial[0].kind != TRACE:
        return None
    word = letters.word_of(monomial[0])
    unit, *rest = word if word[0].kind == UNIT_VECTOR else backwards(word)
    is_entry = unit.kind == UNIT_VECTOR and len(rest) == 1 and rest[0].kind == NAMED
    return (rest[0], unit.subscripts[0]) if is_entry and not rest[0].label.flipped else None


def stated_cumulant(
    leaves: tuple[Ratio, ...], moments: Moments, ledger: Ledger, of: Callable[[Term], Ratio]
) -> Ratio | None:
    """The joint cumulant of some entries of one vector, if the facts fix it."""
    found = [entry for leaf in leaves if (entry := vector_entry(leaf))]
    if len(found) < len(leaves) or len({vector for vector, _ in found}) > 1:
        return None
    vector = found[0][0]
    (name,) = vector.arguments[0].atoms
    if name.subscripts:
        return None
    if len(leaves) > 2:
        return NIL if ledger.says(Is.JOINTLY_NORMAL, name.label) else None
    fact = cast(VectorMoment | None, ledger.ask(vector_moment_slot(name.label, len(leaves))))
    if fact is None or shape_of(fact.vector) != letters.shape(vector):
        return None
    places = dict(zip(_PLACES, (index for _, index in found), strict=False))
    at = [place if index.name else Integer(index.offset) for place, index in places.items()]
    value = of(Element(fact.value, *(*at, ONE)[:2]))
    if any(map(moments.is_random, value.atoms)):
        raise Undecided("a stated moment depends on a random quantity")
    value = sums.rename(value, {atoms.identity(place): index for place, index in places.items()})
    if fact.order == 1 or fact.central:
        return value
    return value - multiply_all(map(moments.mean, leaves))
