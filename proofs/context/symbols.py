"""What a name stands for: a variable, an entry, a mean, or a customary quantity."""

from typing import TYPE_CHECKING

import sympy

from proofs.claims import terms
from proofs.claims.printing import as_text
from proofs.claims.terms import HALF, E, Term, Var, power
from proofs.context.names import Name, Written, parse_name
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator


def read_name(found: Written, reader: Translator) -> Term:
    name, indices = reader.lexicon.split(found)
    if not indices and reader.lexicon.is_square(name):
        return power(meaning_of(name.squared, [], reader), HALF)
    at = [_index(node, reader) for node in indices]
    if (letter := name.mark[1:-1]) in reader.lexicon.survey.indices:  # x⁽ⁱ⁾
        name = name._replace(mark=f"({reader.lexicon.survey.index})")
        at.append(Name(letter).symbol)
    return meaning_of(name, at, reader)


def _index(node: Node, reader: Translator) -> Term:
    """The s of xₛ is no standard deviation, whatever s means elsewhere."""
    is_counter = node.kind == "letter" and node.text in reader.lexicon.survey.indices
    return Name(node.text).symbol if is_counter else reader.term(node)


def meaning_of(name: Name, indices: list[Term], reader: Translator) -> Term:
    lexicon = reader.lexicon
    if not indices and (name.symbol in reader.summed or name in lexicon.survey.sizes):
        return name.symbol  # a bound letter or a count, whatever the name means elsewhere
    is_group_mean = indices and (name.unbarred in lexicon.survey.tables or name.mark or name.label)
    if name.is_mean and not is_group_mean and lexicon.survey.families.get(name.unbarred, 1) == 1:
        whole = (lexicon.size, lexicon.length(name.unbarred), reader.index, *reader.summed)
        if any(index not in whole and not index.is_Integer for index in indices):
            raise Unread("the mean of a part of the sample is not read")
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
    if name not in lexicon.matrices.names and (moment := _named_moment(name, reader)) is not None:
        return moment
    return sympy.pi if name == Name("π") else name.symbol


def _customary(name: Name, indices: list[Term], reader: Translator) -> Term | None:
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


def _named_moment(name: Name, reader: Translator) -> Term | None:
    """μ_X is the mean of X, and σ_β̂ the standard deviation of β̂."""
    if name.letter not in "μσ" or not name.label or name.accents or name.mark:
        return None
    subject, lexicon = parse_name(name.label), reader.lexicon
    is_variable = subject.accents or (subject.is_bare_letter and subject.letter.isupper())
    if not is_variable or name in lexicon.parameters | lexicon.scalars:
        return None
    term = meaning_of(subject, [], reader)
    return E(term) if name.letter == "μ" else power(Var(term), HALF)
