"""How matrices are written. The terms made here have no shapes yet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import sympy
from sympy import Tuple

from proofs.claims.matrices import (
    Blocks,
    Det,
    Element,
    Filled,
    Identity,
    Trace,
    Transpose,
    UnitVector,
    column,
)
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    MINUS_ONE,
    ONE,
    Term,
    Var,
    derivative,
    entry,
    multiply,
    power,
    substitute,
    variable_of,
    whole,
)
from proofs.context.matrices import densities
from proofs.context.matrices.cast import unbold
from proofs.context.matrices.marks import (
    DETERMINANTS,
    TRACES,
    filling,
    is_marked,
    sign_of,
    transposed,
)
from proofs.context.matrices.raw import ANY, Norm, Raised
from proofs.context.names import Name, Written, subscript_items, written
from proofs.context.survey import names_in, without_power
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator


def read_matrix(
    factors: Sequence[Node], at: int, reader: Translator, tail: Term | None
) -> tuple[Term, int] | None:
    """What acts on the factors after it; and a matrix before a bracket, which is no function."""
    if not reader.lexicon.matrices.is_active:
        return None
    node = factors[at]
    if _is_transpose(node, reader):
        return reader.factor(node), at + 1
    if (node.children[0] if node.kind == "sub" else node).text == "∇":
        return _gradient(node, reader.product(factors[at + 1 :], tail), reader), len(factors)
    found = written(without_power(node)[0])
    if found is None or at + 1 == len(factors):
        return None
    word, (group, exponent) = found.name.letter, without_power(factors[at + 1])
    content = group.children[0] if group.is_bracket else None
    if word in (*TRACES, *DETERMINANTS):
        operator = Trace if word in TRACES else Det
        if content is None:
            return operator(reader.product(factors[at + 1 :])), len(factors)
        value = operator(reader.term(content))
        return power(value, reader.term(exponent)) if exponent else value, at + 2
    if content and not exponent and (density := densities.read(word, content, reader)) is not None:
        return density, at + 2
    if _is_covariance(found, content, reader) and content and not exponent:
        return Var(reader.term(content)), at + 2
    return (reader.factor(node), at + 1) if _is_a_factor(found, content, reader) else None


def _is_covariance(found: Written, content: Node | None, reader: Translator) -> bool:
    """Cov(u), and Σ(u) in a note that has no other use for Σ."""
    is_word = found.name.letter in ("Cov", "cov") and not found.name.accents
    is_letter = found.name == Name("Σ") and found.name not in reader.lexicon.survey.standalone
    has_one_argument = content is not None and content.kind not in ("list", "given")
    return (is_word or is_letter) and not found.subscript and has_one_argument


def _is_a_factor(found: Written, content: Node | None, reader: Translator) -> bool:
    lexicon = reader.lexicon
    name = lexicon.split(found)[0]
    if name not in lexicon.matrices.names:
        return False
    if content is None:
        return True
    cast = lexicon.matrices
    is_only_called = cast.is_typed and cast.shapes.keys().isdisjoint((name.symbol, name.family))
    is_call = name in lexicon.functions or name not in lexicon.survey.standalone or is_only_called
    takes_a_moment = name.letter == "E" or (name.letter in "VD" and written(content) is not None)
    if written(content) and not (is_call or takes_a_moment):
        raise Unread(f"{as_text(name.symbol)} may be a function here, and is a matrix elsewhere")
    return not (is_call or takes_a_moment or content.kind in ("list", "given"))


def _gradient(sign: Node, body: Term, reader: Translator) -> Term:
    by = reader.term(sign.children[1]) if sign.kind == "sub" else None
    if by is None and variable_of(body) is not None and len(body.args) == 1:
        by = body.args[0]  # ∇f(w)
    if by is None or variable_of(by) is None:
        raise Unread("the variable of a gradient is not given")
    return derivative(body, by)


def _is_transpose(node: Node, reader: Translator) -> bool:
    base, lexicon = transposed(node), reader.lexicon
    if base is None or sign_of(node) not in lexicon.survey.transposes:
        return False
    found = written(base)
    return (
        found is None
        or found.name.letter == "I"
        or lexicon.split(found)[0] in lexicon.matrices.names
    )


def matrix_factor(node: Node, reader: Translator) -> Term | None:
    """One factor, if it is written as only a matrix is."""
    if node.kind == "group" and node.text == "‖":
        return Norm(reader.term(node.children[0]))
    if not reader.lexicon.matrices.is_active:
        return None
    if _is_transpose(node, reader):
        return Transpose(reader.product(node.children[:1]))
    if found := written(node):
        return _named(found, reader)
    if digit := filling(node):
        sides = _sides(node.children[1], reader) if node.kind == "sub" else []
        return _filled(whole(int(digit.text)), sides)
    if node.kind == "matrix":
        return _written_out([row.children for row in node.children], reader)
    if node.is_bracket and node.children[0].kind == "list" and node.text != r"\{":
        return _written_out([node.children[0].children], reader)
    if node is reader.tree and node.text == "[" and _are_side_by_side(node.children[0]):
        return _written_out([node.children[0].factors], reader)
    if node.kind == "sub" and node.children[0].bare.kind == "group":
        return _subscripted(node.children[0].bare, node.children[1].bare, reader)
    return _raised(node.children[0], node.children[1], reader) if node.kind == "sup" else None


def _are_side_by_side(content: Node) -> bool:
    """In X = [X₁ X₂], the brackets would be idle round a product."""
    return len(content.factors) > 1 and all(map(written, content.factors))


def _named(found: Written, reader: Translator) -> Term | None:
    lexicon, plain = reader.lexicon, unbold(found.name)
    name, indices = lexicon.split(found)
    if _is_a_run(found, reader):
        return multiply(
            *(reader.factor(Node("letter", letter, (), 0, 0)) for letter in name.letter)
        )
    if plain == Name("I") and name not in lexicon.functions and _is_a_size(found.subscript, reader):
        return Identity(_sides(found.subscript, reader)[0] if found.subscript else ANY)
    if "bold" in name.accents and indices:
        return entry(name.family, *map(reader.term, indices))
    is_data = name.stem in lexicon.data or name in lexicon.conventions
    if not is_data or indices or name not in lexicon.matrices.names:
        return None
    is_whole = reader.tree in lexicon.matrices.rows or is_marked(reader.tree)
    return name.symbol if is_whole else None  # the column, and not its entry


def _is_a_run(found: Written, reader: Translator) -> bool:
    """AXB looks like an acronym, unless each of its letters is a matrix."""
    word, names = found.name.letter, reader.lexicon.matrices.names
    is_bare = len(word) > 1 and found == Written(Name(word))
    return is_bare and all(Name(letter) in names for letter in word)


def _is_a_size(subscript: Node | None, reader: Translator) -> bool:
    if subscript is None:
        return True
    return subscript.text not in ("0", "1", "i", "j")


def _sides(subscript: Node, reader: Translator) -> list[Term]:
    """The n and p of 0_{np} or 0_{n×p}."""
    items = (item for item in subscript_items(subscript.bare) if item.kind != "times")
    return list(map(reader.term, items))


def _filled(value: Term, sides: list[Term]) -> Term:
    """A 0 with no size takes any shape, and a 1 with none is a column."""
    if len(sides) > 2:
        raise Unread("the size of a matrix is not read")
    return Filled(value, *[*(sides or [ANY]), ONE][:2]) if sides or value == ONE else value


def _written_out(rows: list[tuple[Node, ...]], reader: Translator) -> Term:
    cells = [cell.bare for row in rows for cell in row]
    if not any(cell.kind == "dots" for cell in cells):
        if len(set(map(len, rows))) > 1:
            raise Unread("the rows of a matrix differ in length")
        return Blocks(*(Tuple(*map(reader.term, row)) for row in rows))
    if len(rows) not in (1, len(cells)):
        raise Unread("a matrix with an ellipsis is read only as one row or one column")
    if {cell.text for cell in cells} == {"0", "1", "…"}:
        listed = _unit_vector(cells, reader)
    else:
        listed = _listed(
            [None if cell.kind == "dots" else reader.term(cell) for cell in cells], reader
        )
    return Transpose(listed) if len(rows) == 1 else listed


def _unit_vector(cells: list[Node], reader: Translator) -> Term:
    """[0, …, 1, …, 0], in a note that has only one index for the place of the 1."""
    mentions = (
        found.subscript for tree in reader.lexicon.matrices.rows for found in names_in(tree)
    )
    places = {index.text for index in mentions if index} & reader.lexicon.survey.indices
    texts = [cell.text for cell in cells]
    before, after = texts[: texts.index("1")], texts[texts.index("1") + 1 :]
    if len(places) != 1 or "1" in after or "…" not in before or "…" not in after:
        raise Unread("the place of the 1 in a unit vector is not given")
    return UnitVector(Name(min(places)).symbol, ANY)


def _listed(cells: list[Term | None], reader: Translator) -> Term:
    """The column a₁, …, aₙ, in which every entry that is shown follows the last one's pattern."""
    first, last, index = cells[0], cells[-1], reader.lexicon.index
    ends = {e.args[-1] for e in last.atoms(sympy.Indexed)} if last is not None else set()
    sizes = [end for end in ends if end.is_Symbol]
    if first is None or len(sizes) != 1:
        raise Unread("the pattern of an ellipsis is not read")
    body = substitute(last, {sizes[0]: index})
    shown = [cell for cell in cells if cell is not None]
    places = [ONE, *(e.args[-1] for cell in shown[1:] for e in list(cell.atoms(sympy.Indexed))[:1])]
    if len(places) != len(shown) or shown != [substitute(body, {index: k}) for k in places]:
        raise Unread("the pattern of an ellipsis is not read")
    return column(body, index, sizes[0])


def _subscripted(base: Node, subscript: Node, reader: Translator) -> Term | None:
    """(Wu)ᵢ and [A]ⱼⱼ are entries, and ‖u‖₂ is a norm."""
    if base.text == "‖":
        return reader.factor(base) if subscript.text in ("2", "F") else None
    items = subscript_items(subscript)
    is_entry = base.is_bracket and len(items) <= 2
    if not is_entry or not all(item.text in reader.lexicon.survey.indices for item in items):
        return None
    return Element(reader.term(base), *[*map(reader.term, items), ONE][:2])


def _raised(base: Node, script: Node, reader: Translator) -> Term | None:
    """A negative power. Unlike a division, it means something for a matrix."""
    signed = script.bare.children if script.bare.kind == "sum" else ()
    if len(signed) != 1 or signed[0].text != "-" or written(base) == Written(Name("e")):
        return None
    size = signed[0].children[0]
    if size.text in ("T", "⊤") and size.text in reader.lexicon.survey.transposes:
        return Raised(Transpose(reader.product([base])), MINUS_ONE)
    if any(node.kind == "letter" for node in size.walk()):
        return None
    return Raised(reader.product([base]), reader.term(script))
