"""Sums: their index, their range, and how far a bare sum sign reaches."""

from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from sympy import KroneckerDelta, Sum

from proofs.claims import terms
from proofs.claims.calculus import domain
from proofs.claims.printing import as_text
from proofs.claims.terms import MINUS_ONE, ONE, Term, add, subscripts_in, summation, variables_in
from proofs.context.ellipses import read_run
from proofs.context.integrals import lacks_a_differential
from proofs.context.names import Name, spelled
from proofs.context.ranges import limit_of, named_set
from proofs.context.survey import is_differential, summed_letters
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator


def sum_reaching(
    factors: Sequence[Node], later: Sequence[Node], reader: Translator, is_minus: bool
) -> tuple[Term, int]:
    r"""One term of a sum, and how many later terms its sum sign takes in.

    `\sum x_i^2 - n\bar x^2` stops at the minus. A sign reaches on only if a term needs its index.
    """
    if not later:
        return reader.product(factors), 0
    for read in (_run, _spanned):
        if joined := read(factors, later, reader, is_minus):
            return joined
    signs = _signs(factors)
    within_reach = (
        takewhile(lambda term: not _signs(term.children[0].factors), later) if signs else ()
    )
    extra = [reader.term(term._replace(kind="sum", children=(term,))) for term in within_reach]
    own = set(letters_of(signs[-1]) or [reader.index]) - set(reader.summed) if extra else set()
    needy = [count for count, term in enumerate(extra, 1) if variables_in(term) & own]
    if not needy:
        return reader.product(factors), 0
    # After a minus, a longer reach would flip the signs of the later terms: the rarer reading.
    reaches = list(
        dict.fromkeys((0, needy[-1], len(extra)) if is_minus else (needy[-1], len(extra), 0))
    )
    ways = [f"the sum sign as covering {count + 1} term{'s' * bool(count)}" for count in reaches]
    taken = reaches[reader.choose(signs[-1].start, *ways)]
    return reader.product(factors, add(*extra[:taken]) if taken else None), taken


def _run(
    factors: Sequence[Node], later: Sequence[Node], reader: Translator, is_minus: bool
) -> tuple[Term, int] | None:
    """x₁ + ⋯ + xₙ, with one sign all the way."""
    alike = [t.children[0] for t in takewhile(lambda t: t.text == "+-"[is_minus], later[:5])]
    first = factors[0]._replace(kind="product", text="", children=tuple(factors))
    found = read_run([first if factors[1:] else factors[0], *alike], Sum, reader)
    is_cut_off = found and found[1] > len(alike) < len(later) and alike[-1].kind == "dots"
    return None if is_cut_off or not found else (found[0], found[1] - 1)


def _spanned(
    factors: Sequence[Node], later: Sequence[Node], reader: Translator, is_minus: bool
) -> tuple[Term, int] | None:
    """Terms that need no brackets: ∫ a + b dx, lim a + b, and a + b|ₐᵇ."""
    rests = [term.children[0].factors for term in later]
    big = [k for k, node in enumerate(factors) if node.kind == "big"]
    stops = next((k for k, rest in enumerate(rests) if any(n.kind == "big" for n in rest)), None)
    rests = rests[:stops]
    if lacks_a_differential(factors):
        ends = [(k, j) for k, r in enumerate(rests) for j in range(len(r)) if is_differential(r, j)]
        ends, start = ends[:1], big[-1] + 1
    elif big and factors[big[-1]].text == "lim":
        letter = next(iter(factors[big[-1]].children[0].bare.children), factors[0]).text
        ends = [(k, len(r)) for k, r in enumerate(rests) if _mentions(r, {letter})][-1:]
        start = big[-1] + 1
    else:
        ends = [(k, len(r) - 1) for k, r in enumerate(rests) if r[-1].kind == "bar"][:1]
        letters = {name.letter for name in reader.lexicon.survey.integrated}
        is_open = not big and factors[-1].kind != "bar" and _mentions(factors, letters)
        ends, start = ends if is_open else [], 0
    if not ends or not ends[0][1] or start == len(factors):
        return None
    (last, stop), sign = ends[0], "-" if is_minus and not start else ""
    if not lacks_a_differential(factors) and reader.choose(factors[0].start, "", ""):
        return None

    def signed(text: str, own: Sequence[Node]) -> Node:
        inside = later[0]._replace(kind="product", text="", children=tuple(own))
        return later[0]._replace(text=text, children=(inside if own[1:] else own[0],))

    inner = (
        signed(sign, factors[start:]),
        *later[:last],
        signed(later[last].text, rests[last][:stop]),
    )
    group = Node("group", "(", (later[0]._replace(kind="sum", text="", children=inner),), -1, -1)
    term = reader.product([*factors[:start], group, *rests[last][stop:]])
    return terms.negate(term) if sign else term, last + 1


def _mentions(factors: Sequence[Node], letters: set[str]) -> bool:
    return any(node.text in letters for factor in factors for node in factor.walk())


def _signs(factors: Sequence[Node]) -> list[Node]:
    return [factor for factor in factors if factor.kind == "big" and factor.text in ("sum", "prod")]


def letters_of(sign: Node) -> list[Term]:
    return [Name(letter).symbol for letter in summed_letters(sign.children[0].bare)]


def read_sum(
    factors: Sequence[Node], at: int, reader: Translator, tail: Term | None
) -> tuple[Term, int]:
    sign, letters = factors[at], letters_of(factors[at])
    end = end_of_summand(factors, at)
    outer, reader.summed = reader.summed, (*reader.summed, *letters)
    body = reader.product(factors[at + 1 : end], tail if end == len(factors) else None)
    reader.summed = outer
    if tail is not None and not _signs(factors[at + 1 :]):
        body = add(body, tail)
    is_inner = at > 0 and factors[at - 1].kind == "big"
    return over_range(body, letters or [unwritten_index(body, reader, is_inner)], sign, reader), end


def end_of_summand(factors: Sequence[Node], at: int) -> int:
    """ΣxΣy is a product: a later sum over the same index, or a division by one, ends the first."""
    for k in range(at + 2, len(factors)):
        starts_a_sum = bool(_signs(factors[k : k + 1])) and factors[k - 1].kind != "big"
        if starts_a_sum and letters_of(factors[k]) == letters_of(factors[at]):
            slashes = [j for j in range(at + 2, k) if factors[j].kind == "slash"]
            return slashes[-1] if slashes else k - (factors[k - 1].kind == "times")
    return len(factors)


def unwritten_index(body: Term, reader: Translator, is_inner: bool) -> Term:
    sizes = {name.symbol for name in reader.lexicon.survey.sizes}
    free = sorted(subscripts_in(body) - sizes, key=terms.sort_key)
    unbound = [index for index in free if index not in reader.summed] or free
    if len(unbound) > 1 and not is_inner:
        ways = [f"the sum as running over {index.name}" for index in unbound]
        return unbound[reader.choose(("index", *unbound), *ways)]
    return unbound[-1] if unbound else reader.index


def over_range(
    body: Term, letters: list[Term], sign: Node, reader: Translator, kind: type = Sum
) -> Term:
    """The body under a binder of this kind for each letter, over the range on the sign."""
    lower, upper = (limit.bare for limit in sign.children)
    low, last = ONE, lower.items[-1]
    if lower.text in ("≠", "<", ">") and len(letters) == 2 and kind is Sum:
        return _over_pairs(body, letters, sign, reader)
    if last.text == "∈" and upper.kind == "empty":
        return _over_set(body, letters, lower, reader, kind)
    if last.kind == "number":
        low = reader.term(last)
    elif last.text == "=" and len(lower.items) == len(letters):
        low = limit_of(last, reader)
    elif any(item.kind not in ("letter", "empty") for item in lower.items):
        raise Unread("the range of a sum is not read")
    for index in reversed(letters):
        is_unranged = upper.kind == "empty" and not reader.lexicon.survey.ranges.get(index.name)
        if is_unranged and last.kind == "letter" and _takes_values(index, body, reader):
            ends = (domain(f"all {index.name}"),) * 2
        else:
            ends = low, _upper_limit(index, upper, reader)
        body = terms.binding(kind, body, index, *ends)
    return body


def _takes_values(index: Term, body: Term, reader: Translator) -> bool:
    """The x of Σₓ p(x) runs over whatever values it has, and does not count observations."""
    survey, letter = reader.lexicon.survey, as_text(index)
    is_number = index in variables_in(body) and index not in subscripts_in(body)
    return letter in survey.counters and (is_number or letter not in survey.indices)


def _over_set(body: Term, letters: list[Term], lower: Node, reader: Translator, kind: type) -> Term:
    if len(letters) != len(lower.items) or any(i.text == "∈" for i in lower.items[:-1]):
        raise Unread("the range of a sum is not read")
    members = lower.items[-1].children[1].bare
    listed = [item.text for item in members.children[0].items] if members.text == r"\{" else []
    if listed and listed[0].isdigit():
        first, is_run = int(listed[0][:9]), listed[-2:-1] == ["…"]
        shown = listed[:-2] if is_run else listed
        if shown != [str(first + k) for k in range(len(shown))]:
            raise Unread("a sum over this list of values is not read")
        ends = terms.whole(first), reader.term(members.children[0].items[-1])
    else:
        ends = (named_set(members, reader),) * 2
    for index in reversed(letters):
        body = terms.binding(kind, body, index, *ends)
    return body


def _over_pairs(body: Term, letters: list[Term], sign: Node, reader: Translator) -> Term:
    r"""`i \ne j` or `i < j`: over both indices, or over the one that no outer sum has taken."""
    lower, upper = (limit.bare for limit in sign.children)
    first, second = letters[::-1] if lower.text == ">" else letters
    free = [index for index in (first, second) if index not in reader.summed]
    if lower.text == "≠":
        different = terms.subtract(ONE, KroneckerDelta(first, second, evaluate=False))
        body = terms.multiply(different, body)
        if len(free) == 2 and reader.choose(lower.start, "", f"the sum as over {first.name} alone"):
            free = [first]
    elif first in free:
        body, free = summation(body, first, ONE, add(second, MINUS_ONE)), free[1:]
    else:
        return summation(body, second, add(first, ONE), _upper_limit(second, upper, reader))
    for index in reversed(free):
        body = summation(body, index, ONE, _upper_limit(index, upper, reader))
    return body


def _upper_limit(index: Term, upper: Node, reader: Translator) -> Term:
    """A missing limit is the one that the index has elsewhere, or else the sample size."""
    if upper.kind != "empty":
        return limit_of(upper, reader)
    seen = {spelled(limit): limit for limit in reader.lexicon.survey.ranges.get(index.name, [])}
    if len(seen) > 1:
        raise Unread(f"a sum has no limits, and {index.name} runs over several ranges in this note")
    return reader.term(*seen.values()) if seen else reader.lexicon.size
