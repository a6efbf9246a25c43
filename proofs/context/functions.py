"""How the named functions are written: log x, sin²(x), exp[…], Γ(x), B(a, b)."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import sympy

from proofs.claims.functions import call
from proofs.claims.matrices import Transpose
from proofs.claims.terms import HALF, MINUS_ONE, ONE, TWO, ZERO, Term, add, divide, multiply, power
from proofs.context.densities import read_coefficient, read_density
from proofs.context.laws import read_quantile
from proofs.context.names import Name, Written, written
from proofs.context.products import read_product
from proofs.context.reach import end_of_summand
from proofs.context.survey import without_power
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator

_INVERSES = {name: f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
_SPELLINGS = {"sgn": "sign", "arsinh": "asinh", "arcosh": "acosh", "artanh": "atanh"}
_SPELLINGS |= {f"arc{name}": inverse for name, inverse in _INVERSES.items()}
_SPELLINGS |= {
    name: name
    for name in (
        *"log ln exp cot sec csc coth sech erf erfc sign".split(),
        *_INVERSES,
        *_INVERSES.values(),
    )
}
FUNCTIONS = {spelling: getattr(sympy, name) for spelling, name in _SPELLINGS.items()}


_COUNTS = frozenset("dijklmnrsxyKMN")


def _normal_probability(x: Term) -> Term:
    return divide(add(ONE, call(sympy.erf, divide(x, power(TWO, HALF)))), TWO)


# Letters that are these functions before a bracket, by the number of their arguments.
_LETTERS: dict[tuple[str, int], Callable[..., Term]] = {
    ("Γ", 1): partial(call, sympy.gamma),
    ("B", 2): partial(call, sympy.beta),
    ("ψ", 1): partial(call, sympy.polygamma, ZERO),
    ("Φ", 1): _normal_probability,
}
# With none of these in the note, the letter may just as well be a function of the author's own.
_COMPANY = {"B": "Γ Bet Beta α", "Φ": "N Normal Z z erf ϕ φ σ"}


def read_function(
    factors: Sequence[Node], at: int, reader: Translator, tail: Term | None
) -> tuple[Term, int] | None:
    node = factors[at]
    if (node.kind, node.text) == ("big", "prod"):
        return read_product(factors, at, reader)
    head, exponent = without_power(node)
    if head[:2] == ("postfix", "!") and head.children[0][:2] == head[:2]:
        raise Unread("a double factorial is not read")
    if head[:2] == ("postfix", "'") and not exponent:
        return _derivative_of_gamma(head.children[0], factors, at, reader)
    if parts := _chosen_from(head):
        return raised(read_coefficient(*parts, reader), exponent, reader), at + 1
    found = written(head)
    if found is None:
        return None
    if found == Written(Name("e")) and _is_eulers_number(exponent, reader):
        return call(sympy.exp, reader.term(exponent) if exponent else ONE), at + 1
    if found.name.letter not in FUNCTIONS:
        return (
            read_quantile(factors, at, reader)
            or read_density(factors, at, reader)
            or _letter_applied(found, factors, at, reader)
        )
    if at + 1 == len(factors) or factors[at + 1].kind in ("times", "slash"):
        raise Unread(f"{found.name.letter} is not read here")
    function = FUNCTIONS[found.name.letter]
    if exponent and exponent.bare.kind != "number":
        if function.__name__ not in _INVERSES or reader.term(exponent) != MINUS_ONE:
            raise Unread(f"an inverse or a label on {found.name.letter} is not read")
        function, exponent = FUNCTIONS[_INVERSES[function.__name__]], None
    term, end = _applied(_with_base(function, found, reader), factors, at + 1, reader)
    return raised(term, exponent, reader), end


def _derivative_of_gamma(
    letter: Node, factors: Sequence[Node], at: int, reader: Translator
) -> tuple[Term, int] | None:
    """Γ′ is Γψ, and ψ′ the trigamma function."""
    found, name = written(letter), letter.text
    if found is None or name not in ("Γ", "ψ") or Name(name) in reader.lexicon.functions:
        return None
    if not (applied := _letter_applied(found, [letter, *factors[at + 1 : at + 2]], 0, reader)):
        return None
    value = applied[0]
    if isinstance(value, sympy.gamma):
        return multiply(value, call(sympy.polygamma, ZERO, *value.args)), at + 2
    is_plain = isinstance(value, sympy.polygamma)
    return (call(sympy.polygamma, ONE, value.args[1]), at + 2) if is_plain else None


def _is_eulers_number(exponent: Node | None, reader: Translator) -> bool:
    """A bare e, or e to a number. It may also be an error or a residual, and e² its square."""
    lexicon, name = reader.lexicon, Name("e")
    survey = lexicon.survey
    if any(name in names for names in (survey.families, survey.random, lexicon.data)):
        return False
    if exponent and (exponent.bare.kind != "number" or exponent.bare.text == "1"):
        return True
    uses_logs = any(Name(word) in survey.first_seen for word in ("log", "ln", "exp"))
    if not (uses_logs or exponent) or name in lexicon.parameters or name in lexicon.matrices.names:
        return False
    ways = ["e as Euler's number", "e as a letter"]
    return reader.choose("e", *(ways if uses_logs else ways[::-1])) != uses_logs


def _chosen_from(node: Node) -> tuple[Node, Node] | None:
    """The two parts of a binomial coefficient."""
    node = node.bare
    if node[:2] == ("frac", "binom"):
        return node.children[0], node.children[1]
    column = node.children[0] if node[:2] == ("group", "(") else node
    rows = [row.children for row in column.children] if column.kind == "matrix" else []
    if column is node or [len(row) for row in rows] != [1, 1]:
        return None
    # A column in round brackets is a vector, unless all that it holds is counts.
    (top,), (bottom,) = rows
    leaves = [[n for n in cell.walk() if not n.children] for cell in (top, bottom)]
    is_counted = all(n.kind == "number" or n.text in _COUNTS for part in leaves for n in part)
    is_plain = not any(n.kind in ("sub", "accent", "sup") for n in column.walk())
    has_total = any(n.text in ("n", "m", "N", "M") for n in leaves[0])
    return (top, bottom) if is_counted and is_plain and has_total else None


def _with_base(function: type, found: Written, reader: Translator) -> Callable[[Term], Term]:
    if found.subscript and function is not sympy.log:
        raise Unread(f"{found.name.letter} with a subscript is not read")
    if not found.subscript or found.subscript.text == "e":
        return partial(call, function)
    scale = call(sympy.log, reader.term(found.subscript))
    return lambda argument: divide(call(sympy.log, argument), scale)


def _letter_applied(
    found: Written, factors: Sequence[Node], at: int, reader: Translator
) -> tuple[Term, int] | None:
    name, lexicon = found.name, reader.lexicon
    if found.subscript or not name.is_bare_letter or at + 1 == len(factors):
        return None
    group, outer = without_power(factors[at + 1])
    exponent, items = without_power(factors[at])[1], group.bare.children[:1]
    items = items[0].items if group.bare.is_bracket and items[0].kind != "given" else ()
    function = _LETTERS.get((name.letter, len(items)))
    if function is None or (exponent and exponent.bare.kind != "number"):
        return None
    if name.letter == "ψ" and Name("Γ") not in lexicon.survey.first_seen:
        return None
    ways = "", f"{name.letter} as the usual function"
    if name in lexicon.functions and not reader.choose(name.letter, *ways):
        return None
    signs = _COMPANY.get(name.letter, "").split()
    is_doubtful = signs and not any(known.letter in signs for known in lexicon.survey.first_seen)
    is_doubtful = is_doubtful or name in lexicon.survey.standalone
    if is_doubtful and name not in lexicon.functions and reader.choose(name.letter, *ways[::-1]):
        return None
    value = function(*map(reader.term, items))
    return raised(raised(value, outer, reader), exponent, reader), at + 2


def _applied(
    function: Callable[[Term], Term], factors: Sequence[Node], start: int, reader: Translator
) -> tuple[Term, int]:
    group, outer = without_power(factors[start])
    if not encloses(group):
        end = operand_end(factors, start)
        goes_on = end > start + 1 and not encloses(without_power(factors[start + 1])[0])
        ways = "", "a function with no brackets as acting on one letter"
        if goes_on and _stands_alone(factors[start]) and reader.choose(group.start, *ways):
            end = start + 1
        elif group.bare[:2] == ("frac", "frac") and end > start + 1:
            ways = "a function with no brackets as acting on the fraction alone", ""
            end = end if reader.choose(group.start, *ways) else start + 1
        return function(reader.product(factors[start:end])), end
    if outer and reader.choose(group.start, "f(a)² as the square of f(a)", "f(a)² as f(a²)"):
        return function(reader.factor(factors[start])), start + 1
    return raised(function(reader.term(group.children[0])), outer, reader), start + 1


def _stands_alone(node: Node) -> bool:
    found = written(node)
    return found is not None and len(found.name.letter) == 1


def encloses(node: Node) -> bool:
    return node.kind == "group" and node.text not in ("|", "‖")


def raised(term: Term, exponent: Node | None, reader: Translator) -> Term:
    lexicon = reader.lexicon
    if exponent and lexicon.matrices.is_active and exponent.bare.text in lexicon.survey.transposes:
        return Transpose(term)  # E(x)ᵀ
    return power(term, reader.term(exponent)) if exponent else term


def operand_end(factors: Sequence[Node], start: int) -> int:
    """An operator with no brackets acts on the factors up to the next operator."""
    if factors[start][:2] in (("big", "sum"), ("big", "prod")):  # log Σ a·b
        return end_of_summand(factors, start)
    for k in range(start + 1, len(factors)):
        found = written(without_power(factors[k])[0])
        is_operator = found and found.name.letter in (*FUNCTIONS, "E", "Var", "Cov")
        if factors[k - 1].kind != "big" and (
            is_operator or factors[k].kind in ("times", "slash", "big")
        ):
            return k
    return len(factors)
