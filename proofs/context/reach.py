"""Sums: their index, their range, and how far a bare sum sign reaches."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sympy import KroneckerDelta

from proofs.claims import terms
from proofs.claims.terms import MINUS_ONE, ONE, Term, subscripts_in, summation
from proofs.context.names import Name, spelled
from proofs.context.survey import summed_letters
from proofs.syntax.tree import Node, Unread

if TYPE_CHECKING:
    from proofs.context.translation import Translator


def sum_reaching(
    factors: Sequence[Node], later: Sequence[Node], reader: "Translator"
) -> tuple[Term, int]:
    """One term of a sum, and how many later terms its sum sign takes in.

    `\\sum x_i^2 - n\\bar x^2` stops at the minus. It may reach on only to a term that needs its index.
    """
    signs = [factor for factor in factors if factor.kind == "big"]
    count = next(
        (
            k
            for k, term in enumerate(later)
            if any(f.kind == "big" for f in term.children[0].factors)
        ),
        len(later),
    )
    if not signs or not count:
        return reader.product(factors), 0
    own = [Name(letter).symbol for letter in summed_letters(signs[-1].children[0].bare)]
    extra = [reader.term(term._replace(kind="sum", children=(term,))) for term in later[:count]]
    needy = [
        k
        for k, term in enumerate(extra, 1)
        if subscripts_in(term) & {*(own or [reader.index])} - {*reader.summed}
    ]
    if not needy:
        return reader.product(factors), 0
    reaches = list(dict.fromkeys((needy[-1], count, 0)))
    notes = [f"the sum sign as covering {k + 1} term{'s' * bool(k)}" for k in reaches]
    taken = reaches[reader.choose(signs[-1].start, *notes)]
    return reader.product(factors, terms.add(*extra[:taken]) if taken else None), taken


def read_sum(
    factors: Sequence[Node], at: int, reader: "Translator", tail: Term | None
) -> tuple[Term, int]:
    sign = factors[at]
    if sign.text != "sum":
        raise Unread(f"\\{sign.text} is not read")
    lower, upper = (limit.bare for limit in sign.children)
    letters = [Name(letter).symbol for letter in summed_letters(lower)]
    end = _end_of_summand(factors, at, summed_letters(lower))
    covered = factors[at + 1 : end]
    if len(covered) == 1:
        covered = covered[0].bare.factors if covered[0].bare.kind != "sum" else covered
    is_last = not any(factor.kind == "big" for factor in factors[at + 1 :])
    outer, reader.summed = reader.summed, (*reader.summed, *letters)
    body = reader.product(covered, tail if end == len(factors) else None)
    reader.summed = outer
    if tail is not None and is_last:
        body = terms.add(body, tail)
    if not letters:
        letters = [_unwritten_index(body, reader, inner=at > 0 and factors[at - 1].kind == "big")]
    return _over_range(body, letters, lower, upper, reader), end


def _end_of_summand(factors: Sequence[Node], at: int, letters: list[str]) -> int:
    """ΣxΣy is a product: a later sum over the same index, or a division by one, ends the first."""
    for k in range(at + 2, len(factors)):
        if factors[k].kind == "big" and factors[k - 1].kind != "big":
            later = summed_letters(factors[k].children[0].bare)
            if later == letters:
                slashes = [j for j in range(at + 2, k) if factors[j].kind == "slash"]
                return slashes[-1] if slashes else k - (factors[k - 1].kind == "times")
    return len(factors)


def _unwritten_index(body: Term, reader: "Translator", inner: bool) -> Term:
    sizes = {name.symbol for name in reader.lexicon.survey.sizes}
    free = sorted(subscripts_in(body) - sizes, key=terms.sort_key)
    unbound = [index for index in free if index not in reader.summed] or free
    if len(unbound) > 1 and not inner:
        names = [f"the sum as running over {index.name}" for index in unbound]
        return unbound[reader.choose(("index", *unbound), *names)]
    return unbound[-1] if unbound else reader.index


def _over_range(
    body: Term, letters: list[Term], lower: Node, upper: Node, reader: "Translator"
) -> Term:
    def high(index: Term) -> Term:
        seen = {spelled(limit): limit for limit in reader.lexicon.survey.ranges.get(index.name, [])}
        if upper.kind == "empty" and len(seen) > 1:
            raise Unread(
                f"a sum has no limits, and {index.name} runs over several ranges in this note"
            )
        limit = upper if upper.kind != "empty" else next(iter(seen.values()), None)
        return reader.lexicon.size if limit is None else reader.term(limit)

    low, last = ONE, lower.items[-1]
    if last.kind == "number":
        low = reader.term(last)
    elif last.kind == "relation" and last.text == "=" and len(lower.items) == len(letters):
        low = reader.term(last.children[1])
    elif lower.kind == "relation" and len(letters) == 2 and lower.text in ("≠", "<", ">"):
        first, second = letters[::-1] if lower.text == ">" else letters
        over_both = not {first, second} & set(reader.summed)
        if lower.text == "≠":
            other = terms.subtract(ONE, KroneckerDelta(first, second, evaluate=False))
            body = terms.multiply(other, body)
            both = (
                over_both
                and reader.choose(lower.start, "", f"the sum as running over {first.name} alone")
                == 0
            )
            letters = (
                letters if both else [index for index in letters if index not in reader.summed][:1]
            )
        elif over_both:
            body, letters = summation(body, first, ONE, terms.add(second, MINUS_ONE)), [second]
        elif second in reader.summed:
            return summation(body, first, ONE, terms.add(second, MINUS_ONE))
        else:
            return summation(body, second, terms.add(first, ONE), high(second))
    elif any(item.kind not in ("letter", "empty") for item in lower.items):
        raise Unread("the range of a sum is not read")
    for index in reversed(letters):
        body = summation(body, index, low, high(index))
    return body
