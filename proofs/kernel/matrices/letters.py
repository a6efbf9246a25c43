"""The letters of a word. Each is an atom, so it is renamed and found random like any other."""

from functools import lru_cache
from typing import NamedTuple

import sympy

from proofs.claims.matrices import Shape, blocks_of
from proofs.claims.terms import ONE, Term, Variable
from proofs.kernel import atoms
from proofs.kernel.ledger import Undecided
from proofs.kernel.ratio import Atom, Index, Ratio, add_all, multiply_all

NAMED = "named"  # a variable; its one argument is that variable's entry
UNIT_VECTOR = "unit"  # picks one entry, or one block, of a side
GRID = "grid"  # given by a formula for its entries, which is its argument
INVERSE = "inverse"  # of its argument, which has no square factor
WORD = "word"  # a whole word, as one atom of such an argument
TRACE = "trace"  # of the word that its arguments spell; a 1×1 word is its own trace
DET = "det"

type Word = tuple[Atom, ...]


class Tag(NamedTuple):
    """The label of a letter."""

    upright: Shape  # before any transpose
    symmetric: bool = False
    flipped: bool = False
    halves: int = 2  # a named letter may stand to the power ±1 or ±½
    bound: tuple[str, ...] = ()  # the names of a grid's row and column


def letter(
    kind: str, tag: Tag, at: tuple[Index, ...] = (), arguments: tuple[Ratio, ...] = ()
) -> Atom:
    atom = atoms.make(kind, _spelled(tag), tag, at, arguments, tag.bound)
    atom.height += kind == GRID  # it binds names, as a sum does
    return atom


@lru_cache(maxsize=4096)
def _spelled(tag: Tag) -> str:
    return repr((*map(sympy.srepr, tag.upright), *tag[1:]))


def shape(atom: Atom) -> Shape:
    tag: Tag = atom.label
    return tag.upright.flipped if tag.flipped else tag.upright


def retagged(atom: Atom, tag: Tag) -> Atom:
    return letter(atom.kind, tag, atom.subscripts, atom.arguments)


@lru_cache(maxsize=16384)
def _flipped(atom: Atom) -> Atom:
    tag: Tag = atom.label
    return atom if tag.symmetric else retagged(atom, tag._replace(flipped=not tag.flipped))


def backwards(word: Word) -> Word:
    """The transpose."""
    return tuple(map(_flipped, reversed(word)))


def unit(index: Index, length: Term) -> Atom:
    blocks = blocks_of(length)
    if blocks and (index.name or not 1 <= index.offset <= len(blocks)):
        raise Undecided("a written-out matrix has no entry at this index")
    width = blocks[index.offset - 1] if blocks else ONE
    return letter(UNIT_VECTOR, Tag(Shape(length, width)), (index,))


def spelling(kind: str, word: Word, own: Shape) -> Atom:
    """A WORD or a TRACE."""
    return letter(kind, Tag(own), arguments=tuple(map(Ratio.of, word)))


def word_of(atom: Atom) -> Word:
    return tuple(min(argument.atoms) for argument in atom.arguments)


def traced(word: Word) -> Ratio:
    """The trace as one atom, in the spelling that sorts first. A 1×1 word keeps its ends."""
    is_number = shape(word[0]).rows == ONE
    turns = range(1 if is_number else len(word))
    first = min(way[k:] + way[:k] for way in (word, backwards(word)) for k in turns)
    return Ratio.of(spelling(TRACE, first, Shape(ONE, ONE)))


def lone_variable(atom: Atom) -> Variable | None:
    """The variable, if the atom's one argument is a word of one named letter."""
    for kind in (WORD, NAMED, atoms.ENTRY):
        found = [a for argument in atom.arguments for a in argument.atoms]
        if len(found) != 1 or found[0].kind != kind or atom.arguments != (Ratio.of(*found),):
            return None
        (atom,) = found
    return atom.label


def counted(length: Term) -> Ratio:
    """The length of a side, as a number."""
    if length.is_Integer:
        return Ratio.number(length.p)
    if length.is_Symbol:
        return atoms.entry(length)
    if not (length.is_Add or length.is_Mul or blocks_of(length)):
        raise Undecided("the size of a matrix is not a sum or a product of letters")
    return (multiply_all if length.is_Mul else add_all)(map(counted, length.args))


def _remade(atom: Atom, at: tuple[Index, ...], arguments: list[Ratio]) -> Ratio:
    made = letter(atom.kind, atom.label, at, tuple(arguments))
    return traced(word_of(made)) if atom.kind == TRACE else Ratio.of(made)


atoms.BUILDERS |= dict.fromkeys((NAMED, UNIT_VECTOR, GRID, INVERSE, WORD, TRACE, DET), _remade)
