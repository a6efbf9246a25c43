"""A matrix as a sum of words with numbers in front, and the rules that shorten a word."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import matmul

from proofs.claims.matrices import NUMBER, Shape, blocks_of
from proofs.claims.terms import ONE, Term
from proofs.kernel import atoms
from proofs.kernel.budget import spend
from proofs.kernel.ledger import Undecided
from proofs.kernel.matrices import letters
from proofs.kernel.matrices.letters import INVERSE, NAMED, UNIT_VECTOR, WORD, Word, backwards
from proofs.kernel.ratio import NIL, UNIT, Atom, Index, Ratio, add_all

LONGEST_WORD = 60
MISFIT = "the shapes of the matrices do not fit"


@dataclass(frozen=True)
class Form:
    """Never changed once made. The empty word is the identity."""

    shape: Shape
    terms: dict[Word, Ratio]

    def __add__(self, other: Form) -> Form:
        return summed((self, other), self.shape)

    def __sub__(self, other: Form) -> Form:
        return self + other.scaled(-UNIT)

    def __matmul__(self, other: Form) -> Form:
        if self.shape.columns != other.shape.rows:
            raise Undecided(MISFIT)
        shape = Shape(self.shape.rows, other.shape.columns)
        spend(50 * len(self.terms) * len(other.terms))
        products = (
            spelled(first + second, shape).scaled(a * b)
            for first, a in self.terms.items()
            for second, b in other.terms.items()
        )
        return summed(products, shape)

    def scaled(self, factor: Ratio) -> Form:
        return Form(self.shape, {w: c * factor for w, c in self.terms.items() if factor})

    @property
    def transposed(self) -> Form:
        shape = self.shape.flipped
        return summed(
            (spelled(backwards(w), shape).scaled(c) for w, c in self.terms.items()), shape
        )

    @property
    def number(self) -> Ratio:
        if self.shape != NUMBER:
            raise Undecided("a matrix stands where a number should")
        return self.terms.get((), NIL)

    @property
    def packed(self) -> Ratio:
        """As a ratio with one atom for each word, so that it can be the argument of an atom."""
        words = self.terms.items()
        return add_all(c * Ratio.of(letters.spelling(WORD, w, self.shape)) for w, c in words)

    @property
    def rule(self) -> Rule:
        """Its longest word, and what that word is if the whole is zero."""
        lead = max(self.terms, key=lambda word: (len(word), word))
        rest = Form(self.shape, {w: c for w, c in self.terms.items() if w != lead})
        return lead, rest.scaled(-self.terms[lead].reciprocal())


type Rule = tuple[Word, Form]
type Rewrite = tuple[int, int, Form]  # a stretch of a word, and what it equals


def scalar(value: Ratio) -> Form:
    return Form(NUMBER, {(): value} if value else {})


def single(atom: Atom) -> Form:
    return Form(letters.shape(atom), {(atom,): UNIT})


def unpacked(packed: Ratio, shape: Shape) -> Form:
    pieces = packed.split(lambda atom: atom.kind == WORD)
    return Form(shape, {letters.word_of(min(word.atoms)): c for word, c in pieces})


def summed(forms: Iterable[Form], shape: Shape) -> Form:
    shares: dict[Word, list[Ratio]] = {}
    for form in forms:
        if form.shape != shape:
            raise Undecided(MISFIT)
        for word, coefficient in form.terms.items():
            shares.setdefault(word, []).append(coefficient)
    totals = {word: add_all(parts).cancelled() for word, parts in shares.items()}
    return Form(shape, {word: total for word, total in totals.items() if total})


def multiplied(forms: Iterable[Form]) -> Form:
    return reduce(matmul, forms)


def units(length: Term) -> list[Form]:
    """What picks each block of a side. A side that is not written out is its own one block."""
    places = range(1, len(blocks_of(length)) + 1)
    whole = Form(Shape(length, length), {(): UNIT})
    return [single(letters.unit(Index("", k), length)) for k in places] or [whole]


def identity(length: Term) -> Form:
    return summed((unit @ unit.transposed for unit in units(length)), Shape(length, length))


def spliced(word: Word, shape: Shape, start: int, end: int, middle: Form) -> Form:
    """The word, with a stretch of it replaced."""
    pieces = middle.terms.items()
    return summed(
        (spelled(word[:start] + w + word[end:], shape).scaled(c) for w, c in pieces), shape
    )


@lru_cache(maxsize=65536)
def spelled(word: Word, shape: Shape) -> Form:
    """The normal form of a word. Any 1×1 stretch in it becomes a number."""
    if len(word) > LONGEST_WORD:
        raise Undecided(f"a product of more than {LONGEST_WORD} matrices is past the limit")
    if not word and blocks_of(shape.rows):
        return identity(shape.rows)
    if rewrite := next(_rewrites(word), None):
        return spliced(word, shape, *rewrite)
    sides = [shape.rows, *(letters.shape(atom).columns for atom in word)]
    if len(cuts := [k for k, length in enumerate(sides) if length == ONE]) > 1:
        return spliced(
            word, shape, cuts[0], cuts[1], scalar(letters.traced(word[cuts[0] : cuts[1]]))
        )
    return Form(shape, {word: UNIT})


def _rewrites(word: Word) -> Iterator[Rewrite]:
    for at, atom in enumerate(word):
        if at and letters.shape(atom).rows != ONE:
            joined = (join(word[at - 1], atom) for join in JOINS)
            yield from ((at - 1, at + 1, form) for form in joined if form is not None)
        if atom.kind == INVERSE:
            yield from _cancellations(word, at)


def _units(first: Atom, second: Atom) -> Form | None:
    if (
        {first.kind, second.kind} != {UNIT_VECTOR}
        or not first.label.flipped
        or second.label.flipped
    ):
        return None
    meet = atoms.same(*first.subscripts, *second.subscripts)
    shape = Shape(letters.shape(first).rows, letters.shape(second).columns)
    return Form(shape, {(): meet} if meet else {})


def _powers(first: Atom, second: Atom) -> Form | None:
    """Powers of one letter are spelled as whole ones of one sign, and then at most one half."""
    a, b = first.label.halves, second.label.halves
    is_spelled = abs(a) == 2 and a * b > 0
    if (
        is_spelled
        or first.kind != NAMED
        or letters.retagged(second, second.label._replace(halves=a)) != first
    ):
        return None
    return power_of(first, a + b)


def power_of(atom: Atom, halves: int) -> Form:
    sign = 1 if halves > 0 else -1
    steps = [2] * (abs(halves) // 2) + [1] * (halves % 2)
    word = tuple(letters.retagged(atom, atom.label._replace(halves=sign * k)) for k in steps)
    return Form(letters.shape(atom), {word: UNIT})


JOINS = [_units, _powers]  # what two neighbouring letters make together, or None


def inverted(atom: Atom) -> Form:
    """The matrix of which this letter is the inverse."""
    form = unpacked(atom.arguments[0], atom.label.upright)
    return form.transposed if atom.label.flipped else form


@lru_cache(maxsize=4096)
def _rule_of(atom: Atom) -> tuple[Word, Form, Ratio]:
    form = inverted(atom)
    lead, rest = form.rule
    return lead, rest, form.terms[lead].reciprocal()


def _cancellations(word: Word, at: int) -> Iterator[Rewrite]:
    """(cW − cR)⁻¹W = I/c + (cW − cR)⁻¹R, and the same from the left.

    This divides by c. An identity that it gives also holds at c = 0, by continuity.
    """
    lead, rest, share = _rule_of(word[at])
    whole, inverse = Form(rest.shape, {(): share}), single(word[at])
    if lead and word[at + 1 : at + 1 + len(lead)] == lead:
        yield at, at + 1 + len(lead), whole + inverse @ rest
    if lead and word[:at][-len(lead) :] == lead:
        yield at - len(lead), at + 1, whole + rest @ inverse


def trace(form: Form) -> Ratio:
    if not form.shape.is_square:
        raise Undecided(MISFIT)
    return add_all(c * _trace_of(word, form.shape.rows) for word, c in form.terms.items())


def turns(word: Word) -> Iterator[tuple[Word, Shape]]:
    """The words that have the same trace."""
    for k, atom in enumerate(word):
        length = letters.shape(atom).rows
        yield word[k:] + word[:k], Shape(length, length)


@lru_cache(maxsize=16384)
def _trace_of(word: Word, length: Term) -> Ratio:
    for turned, shape in turns(word):
        if (shorter := spelled(turned, shape)).terms != {turned: UNIT}:
            return trace(shorter)
    return letters.traced(word) if word else letters.counted(length)
