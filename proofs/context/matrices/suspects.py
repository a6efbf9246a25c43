"""The names that may stand for matrices, before any row is translated.

This is enough to tell P(y − μ) from a call, x′ from a derivative, and a column from its entry.
"""

from collections.abc import Iterator

from proofs.context.lexicon import Lexicon
from proofs.context.links import Link
from proofs.context.matrices.marks import is_marked, sign_of, transposed
from proofs.context.names import Name

FUNCTION_LETTERS = "fghF"


def suspects(links: list[Link], lexicon: Lexicon) -> Iterator[Name]:
    survey, rows = lexicon.survey, [row for link in links for row in (link.left, link.right)]
    for name in survey.first_seen:
        is_capital = len(name.letter) == 1 and name.letter.isupper() and name.letter not in "EDN"
        is_data = name.stem in lexicon.data and not name.is_mean
        if "bold" in name.accents or is_data or (is_capital and name in survey.standalone):
            yield name
    yield from (Name(text) for row in rows if (text := row.text.strip()) in ("E", "D"))
    for node in (node for row in dict.fromkeys(rows) if row.tree for node in row.tree.walk()):
        if (base := transposed(node)) and sign_of(node) in survey.transposes:
            for name in survey.named(base):
                is_plain = name in survey.standalone or name in survey.families
                is_a_function = not is_plain or name.letter in FUNCTION_LETTERS
                if sign_of(node) != "′" or not is_a_function:
                    yield name


def is_in_matrices(link: Link, lexicon: Lexicon) -> bool:
    """Whether a chain is, apart from the letters of a model for single entries."""
    own = (n for n in link.names if n.stem not in lexicon.data and n not in lexicon.conventions)
    is_named = any(name in lexicon.matrices.names and name.letter not in "RFN" for name in own)
    return is_named or any(map(is_marked, link.statement.trees))
