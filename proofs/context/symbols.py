"""What a name stands for: a variable, an entry, a mean, or a customary quantity."""

from typing import TYPE_CHECKING

import sympy

from proofs.claims import terms
from proofs.claims.printing import as_text
from proofs.claims.terms import HALF, ONE, E, Term, Var, power
from proofs.context.names import Name, Written, parse_name, written
from proofs.context.survey import transposed
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

MATRIX_MESSAGE = "may be a matrix or a vector, and matrix algebra is not decided"


def read_name(found: Written, reader: "Translator") -> Term:
    name, indices = reader.lexicon.split(found)
    if not indices and reader.lexicon.is_square(name):
        return power(meaning_of(name.squared, [], reader), HALF)
    at = [_index(node, reader) for node in indices]
    if (letter := name.mark[1:-1]) in reader.lexicon.survey.indices:  # x⁽ⁱ⁾
        name = name._replace(mark=f"({reader.lexicon.survey.index})")
        at.append(Name(letter).symbol)
    return meaning_of(name, at, reader)


def _index(node: Node, reader: "Translator") -> Term:
    """The s of xₛ is no standard deviation, whatever s means elsewhere."""
    is_counter = node.kind == "letter" and node.text in reader.lexicon.survey.indices
    return Name(node.text).symbol if is_counter else reader.term(node)


def meaning_of(name: Name, indices: list[Term], reader: "Translator") -> Term:
    lexicon = reader.lexicon
    _refuse_matrix(name, bool(indices), reader)
    is_group_mean = indices and (name.unbarred in lexicon.survey.tables or name.mark or name.label)
    if name.is_mean and not is_group_mean and lexicon.survey.families.get(name.unbarred, 1) == 1:
        entry = _customary(name.unbarred, [reader.index], reader)
        return name.symbol if entry is None else terms.average(entry, reader.index, lexicon.size)
    if (customary := _customary(name, indices, reader)) is not None:
        return customary
    if indices:
        return terms.entry(name.family, *indices)
    if name.stem in lexicon.data and not reader.is_general:
        reader.note(unindexed=True)
        return terms.entry(name.family, reader.index)
    if name in lexicon.functions:
        return name.function(*lexicon.functions[name])
    if (moment := _named_moment(name, reader)) is not None:
        return moment
    return sympy.pi if name == Name("π") else name.symbol


def _refuse_matrix(name: Name, is_indexed: bool, reader: "Translator") -> None:
    lexicon, survey = reader.lexicon, reader.lexicon.survey
    is_number = name in lexicon.conventions or name.stem in lexicon.scalars | lexicon.data
    if is_indexed or name.is_mean:
        is_suspect = name.letter in survey.vector_entries
    else:
        is_suspect = name.letter in survey.matrices and not is_number
    if is_suspect or "bold" in name.accents:
        raise Unread(f"{as_text(name.symbol)} {MATRIX_MESSAGE}")


def _customary(name: Name, indices: list[Term], reader: "Translator") -> Term | None:
    """The meaning that the setting gives to a name such as SSR, if the note gives it none."""
    lexicon, convention = reader.lexicon, reader.lexicon.conventions.get(name)
    if convention is None or (reader.is_general and not indices):
        return None
    options = (*convention.meanings, *convention.rare)
    is_indexed = lexicon.index in terms.subscripts_in(options[0])
    if len(indices) > is_indexed:
        return None
    shown = as_text(terms.at_index(name.family if is_indexed else name.symbol, lexicon.index))
    ways = [f"{shown} as {as_text(option)}" for option in options]
    choice = reader.choose(name, *ways)
    if choice >= len(convention.meanings):
        reader.note(lenient=f"the less usual reading of {ways[choice]}")
    if name.is_bare_letter and not indices:
        reader.note(guessed=(*reader.meaning.guessed, shown))
    if is_indexed and not indices:
        reader.note(unindexed=True)
    index = indices[0] if indices else reader.index
    return terms.substitute(
        options[choice], {lexicon.index: index} if index != lexicon.index else {}
    )


def _named_moment(name: Name, reader: "Translator") -> Term | None:
    """μ_X is the mean of X, and σ_β̂ the standard deviation of β̂."""
    if name.letter not in "μσ" or not name.label or name.accents or name.mark:
        return None
    subject, lexicon = parse_name(name.label), reader.lexicon
    is_variable = subject.accents or (subject.is_bare_letter and subject.letter.isupper())
    if not is_variable or name in lexicon.parameters | lexicon.scalars:
        return None
    term = meaning_of(subject, [], reader)
    return E(term) if name.letter == "μ" else power(Var(term), HALF)


def inner_product(left: Node, right: Node, reader: "Translator") -> Term | None:
    """xᵀy, for two columns of data, is Σxᵢyᵢ."""
    base, lexicon = transposed(left), reader.lexicon
    columns = [_column(node, reader) for node in (base, right)] if base else [None]
    lengths = {lexicon.length(name) for name in columns if name}
    if None in columns or len(lengths) > 1:
        return None
    entries = [meaning_of(name, [lexicon.index], reader) for name in columns if name]
    return terms.summation(terms.multiply(*entries), lexicon.index, ONE, lengths.pop())


def _column(node: Node, reader: "Translator") -> Name | None:
    found, lexicon = written(node), reader.lexicon
    if found is None or found.subscript or found.name.is_mean or not found.name.letter.islower():
        return None
    is_data = found.name.stem in lexicon.data or found.name.barred in lexicon.survey.means
    return found.name if is_data and lexicon.survey.families.get(found.name, 1) == 1 else None
