"""The lines between the two sides of a proved step. Each is proved before it is shown."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from sympy import Dummy, Sum

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Definition, Facts, is_about_chance
from proofs.claims.printing import as_text, without_minus
from proofs.claims.terms import (
    MOMENTS,
    ONE,
    TWO,
    ZERO,
    ChiSquared,
    E,
    FisherF,
    Normal,
    Probability,
    StudentT,
    Term,
    Var,
    add,
    contains,
    divide,
    entry,
    is_family,
    multiply,
    negate,
    parts,
    power,
    rebuild,
    sort_key,
    substitute,
    subterms,
    subtract,
    summation,
    variable_of,
)
from proofs.claims.wording import describe_all, listed
from proofs.diagnose.certificates import certificates, named_view
from proofs.diagnose.readback import as_term
from proofs.diagnose.search import proof_of
from proofs.diagnose.tidy import INDEX, mean_of, tidy, tidy_terms, with_means
from proofs.kernel import Prover, Undecided, atoms
from proofs.kernel.ratio import Ratio, multiply_all

LONGEST_LINE = 170  # characters; a longer one teaches nothing


@dataclass(frozen=True)
class Line:
    claim: Claim
    reason: str


@dataclass(frozen=True)
class Lesson:
    lines: tuple[Line, ...] = ()
    remark: str = ""


def lesson(claim: Claim, facts: Facts, prover: Prover) -> Lesson:
    teacher = _Teacher(
        with_means(facts, sorted(facts.reach(claim.variables), key=sort_key)), prover
    )
    lines: list[Line] = []
    with suppress(Undecided):  # what was found so far still stands
        lines.extend(teacher.lines(claim))
    unique = {
        as_text(line.claim): line
        for line in lines
        if as_text(line.claim.lhs) != as_text(line.claim.rhs)
    }
    sound = (
        line
        for text, line in unique.items()
        if len(text) < 2 * LONGEST_LINE and proof_of(line.claim, teacher.facts, prover)
    )
    return Lesson(tuple(sound), teacher.remark)


def _equal(lhs: Term, rhs: Term, reason: str) -> Line:
    return Line(Claim(lhs, Relation.EQUAL, rhs), reason)


def _chain(start: Term, *rows: tuple[Term, str]) -> Iterator[Line]:
    for term, reason in rows:
        if as_text(term) != as_text(start) and len(as_text(term)) < LONGEST_LINE:
            yield _equal(start, term, reason)
            start = term


class _Teacher:
    def __init__(self, facts: Facts, prover: Prover) -> None:
        self.facts = facts
        self.remark = ""
        self._prover = prover

    def lines(self, claim: Claim) -> Iterator[Line]:
        if claim.relation in ORDERS:
            return self._inequality(claim)
        if claim.relation is Relation.FOLLOWS:
            return self._law(claim.lhs, claim.rhs)
        if claim.relation is Relation.INDEPENDENT:
            return self._independence(claim)
        if isinstance(claim.lhs, Probability):
            return self._coverage(claim)
        return self._moments(claim) if claim.holds_a(MOMENTS) else self._algebra(claim)

    def _tidy(self, term: Term, facts: Facts | None = None) -> Term:
        return tidy(term, facts or self.facts, self._prover)

    def _folded(self) -> Facts:
        """The facts with no name unfolded."""
        return self.facts.without(*self.facts.of_type(Definition))

    def _algebra(self, claim: Claim) -> Iterator[Line]:
        folded = self._folded()
        if proof_of(claim, folded, self._prover):
            middle = as_term(self._prover.normal_form(claim.lhs, folded))
            yield from _chain(
                claim.lhs,
                (middle, "multiply out, and take constants out of the sums"),
                (claim.rhs, "collect the terms"),
            )
        elif lines := list(self._cancelling_deviations(claim)):
            yield from lines
        else:
            opened = [self._unfolded(side) for side in (claim.lhs, claim.rhs)]
            models = [d for d in self.facts.of_type(Definition) if d.held and d.head.is_Indexed]
            plain = self.facts.without(*models)
            view = plain if proof_of(claim, plain, self._prover) else self.facts
            yield from _chain(
                claim.lhs,
                (opened[0], "put in the definitions"),
                (self._tidy(claim.lhs, view), "multiply out, in means and centred sums"),
                (opened[1], "rearrange"),
                (claim.rhs, "by the definitions" if opened[1] != claim.rhs else "rearrange"),
            )

    def _cancelling_deviations(self, claim: Claim) -> Iterator[Line]:
        """If the sides differ by multiples of Σ(v − v̄), show that, and why such a sum is zero."""
        folded, size = self._folded(), self.facts.sample_size
        stand_ins: dict[Term, Term] = {}
        changes = {}
        for base in sorted(
            filter(
                is_family,
                claim.variables
                | {
                    v
                    for m in claim.variables
                    if (d := self.facts.definition(m)) and m.name.startswith(r"\bar")
                    for v in d.needs
                },
            ),
            key=sort_key,
        ):
            total = self._prover.normal_form(
                summation(entry(base, INDEX), INDEX, ONE, size), folded
            )
            stand_ins[stand_in := Dummy("~")] = summation(
                subtract(entry(base, INDEX), mean_of(base)), INDEX, ONE, size
            )
            changes[min(total.atoms)] = atoms.entry(stand_in) + atoms.entry(size) * atoms.entry(
                mean_of(base)
            )
        gap = (
            self._prover.normal_form(subtract(claim.lhs, claim.rhs), folded)
            .replaced(changes.get)
            .cancelled()
        )
        used = [s for s in stand_ins if any(atom.label == s for atom in gap.atoms)]
        if not used or not all(
            any(atom.label in used for atom in monomial) for monomial in gap.top
        ):
            return
        extra = substitute(as_term(gap), stand_ins)
        if claim.rhs != ZERO or len(gap.top) > 1 or extra != stand_ins[used[0]]:
            yield _equal(
                claim.lhs,
                add(claim.rhs, *(extra.args if extra.is_Add else [extra])),
                "a mean is the same for every i, so it comes out of the sum",
            )
        for zero in (stand_ins[s] for s in used):
            value, mean = zero.args[0].args[0], without_minus(zero.args[0].args[1])[1]
            apart = subtract(summation(value, INDEX, ONE, size), multiply(size, mean))
            yield from _chain(
                zero,
                (apart, f"{as_text(mean)} is subtracted {as_text(size)} times"),
                (ZERO, f"the total is {as_text(size)} times the mean"),
            )
        self.remark = (
            "Deviations from a mean add up to zero, and so does any constant multiple of them."
        )

    def _unfolded(self, term: Term) -> Term:
        """Each name in place of its definition, one level deep. Means stay."""
        variable = variable_of(term)
        definition = self.facts.definition(variable) if variable is not None else None
        if definition and not variable.name.startswith(r"\bar"):
            return definition.at(term)
        if variable is not None or not term.args or term.is_Derivative:
            return term
        return rebuild(term, [self._unfolded(part) for part in parts(term)])

    def _moments(self, claim: Claim) -> Iterator[Line]:
        sides = [side for side in (claim.lhs, claim.rhs) if contains(side, MOMENTS)]
        moments = list(
            dict.fromkeys(t for side in sides for t in subterms(side) if isinstance(t, MOMENTS))
        )
        if len(moments) == 1 and isinstance(moments[0], E):
            yield from self._mean_by_terms(moments[0])
        else:
            for moment in moments[:4]:
                yield from self._spread(moment)
        if claim.lhs not in moments or len(moments) > 1:
            yield from _chain(
                claim.lhs, (self._tidy(claim.lhs), "put these in"), (claim.rhs, "rearrange")
            )
        else:
            yield from _chain(self._tidy(claim.lhs), (claim.rhs, "rearrange"))

    def _mean_by_terms(self, mean: Term) -> Iterator[Line]:
        value = self._prover.normal_form(mean.args[0], self.facts).cancelled()
        fixed_below = {
            f: k
            for f, k in value.bottom.items()
            if {a.label for m, _ in f for a in m} == {self.facts.sample_size} and len(f) > 1
        }
        scale = multiply_all(Ratio(dict(f)) ** k for f, k in fixed_below.items())
        quantity = mean.args[0] if not fixed_below else multiply(as_term(scale), mean.args[0])
        terms = tidy_terms((value * scale).cancelled(), self.facts)
        yield _equal(
            quantity,
            add(*terms),
            "write it in terms of the errors" if self._has_model else "multiply out",
        )
        signed = [without_minus(term) for term in terms]
        means = [self._tidy(E(size)) for _, size in signed]
        for (_, size), result in zip(signed, means, strict=True):
            if self.facts.is_random(size):
                yield _equal(E(size), result, self._why(Claim(E(size), Relation.EQUAL, result)))
        total = add(
            *(negate(m) if negative else m for (negative, _), m in zip(signed, means, strict=True))
        )
        yield from _chain(
            E(quantity),
            (total, "the mean of a sum is the sum of the means"),
            (self._tidy(E(quantity)), "add up"),
        )
        if fixed_below:
            yield _equal(mean, self._tidy(mean), f"divide by {as_text(as_term(scale))}")
        self._count_degrees(signed, means)

    def _count_degrees(self, signed: list[tuple[bool, Term]], means: list[Term]) -> None:
        """n squares less k squares, all with one mean, is where n − k comes from."""
        size, lost = self.facts.sample_size, means[1:]
        if (
            len(means) < 2
            or not all(negative for negative, _ in signed[1:])
            or len(set(lost)) > 1
            or not isinstance(signed[0][1], Sum)
        ):
            return
        if proof_of(
            Claim(means[0], Relation.EQUAL, multiply(size, lost[0])), self.facts, self._prover
        ):
            n, k, each = as_text(size), len(lost), as_text(lost[0])
            self.remark = (
                f"Each of the {n} squared errors has mean {each}. The fit follows the errors in {k} direction{'s' * (k > 1)}, one for "
                f"each coefficient that is estimated, and each takes away a square with the same mean. That leaves {n} − {k}."
            )

    @property
    def _has_model(self) -> bool:
        return any(d.held and d.head.is_Indexed for d in self.facts.of_type(Definition))

    def _spread(self, moment: Term) -> Iterator[Line]:
        centred = list(moment.args)
        if not isinstance(moment, E):
            centred = [
                self._tidy(subtract(part, E(part)))
                if self._tidy(E(part)) != ZERO and not contains(self._tidy(E(part)), E)
                else self._tidy(part)
                for part in moment.args
            ]
        value = self._tidy(moment)
        shifted = "only the random part matters"
        yield from _chain(
            moment,
            (type(moment)(*centred), shifted),
            (value, self._why(Claim(moment, Relation.EQUAL, value))),
        )

    def _why(self, claim: Claim) -> str:
        theorem = proof_of(claim, self.facts, self._prover)
        chance = [fact for fact in theorem.uses if is_about_chance(fact)] if theorem else []
        return f"since {listed(describe_all(chance))}" if chance else "by the rules for moments"

    def _inequality(self, claim: Claim) -> Iterator[Line]:
        small, large = claim.small_and_large
        certificate = next(
            c
            for c in (*certificates(claim, self.facts, self._prover), None)
            if c is None or self._certifies(claim, c)
        )
        if certificate is None:
            return
        gap = subtract(large, small) if small != ZERO else large
        if not proof_of(Claim(gap, Relation.EQUAL, certificate), self.facts, self._prover):
            gap = subtract(power(large, TWO), power(small, TWO))
            self.remark = "The larger side is not negative, so it is enough to compare the squares."
        yield _equal(gap, certificate, "write the gap between the sides in squares")
        yield Line(
            Claim(certificate, Relation.GREATER if claim.is_strict else Relation.AT_LEAST, ZERO),
            "a square is never negative"
            + " and, almost surely, this one is not zero" * claim.is_strict,
        )

    def _certifies(self, claim: Claim, certificate: Term) -> bool:
        try:
            self._prover.prove(claim, self.facts, certificate)
        except Undecided:
            return False
        return True

    def _law(self, subject: Term, law: Term) -> Iterator[Line]:
        if isinstance(law, Normal):
            yield _equal(
                subject,
                self._tidy(subject),
                "it is linear in jointly normal variables, so it is normal",
            )
            yield _equal(E(subject), law.args[0], "its mean")
            yield _equal(Var(subject), law.args[1], "its variance")
        elif isinstance(law, ChiSquared):
            yield _equal(
                subject,
                self._tidy(subject),
                "it is the squared length of a projection of independent standard normal variables",
            )
            yield _equal(
                E(subject), law.args[0], "its mean counts the directions that the projection keeps"
            )
        else:
            yield from self._ratio(subject, law)

    def _ratio(self, subject: Term, law: Term) -> Iterator[Line]:
        view = named_view(self.facts)
        value = self._prover.normal_form(subject, view).cancelled()
        pieces = [(Ratio(dict(factor)), count) for factor, count in value.bottom.items()]
        below = multiply_all(f**k for f, k in pieces if self.facts.is_random(as_term(f)))
        top = add(*tidy_terms((value * below).cancelled(), view))
        bottom = self._tidy(
            power(as_term(below), TWO) if isinstance(law, StudentT) else as_term(below), view
        )
        scale = self._tidy(E(bottom))

        def chi_squared(part: Term, degrees: Term) -> Claim:
            return Claim(
                divide(multiply(degrees, part), scale), Relation.FOLLOWS, ChiSquared(degrees)
            )

        if isinstance(law, FisherF):
            yield Line(
                chi_squared(top, law.args[0]), "the numerator is a χ² over its degrees of freedom"
            )
        else:
            yield Line(
                Claim(top, Relation.FOLLOWS, Normal(0, scale)),
                "the numerator is linear in jointly normal variables",
            )
        yield Line(
            chi_squared(bottom, law.args[-1]), "the denominator comes from a χ², on the same scale"
        )
        yield Line(
            Claim(top, Relation.INDEPENDENT, bottom),
            "the two depend on orthogonal directions of the normal variables",
        )
        self.remark = (
            f"These three facts are the definition of {as_text(law)}: the unknown scale cancels."
        )

    def _independence(self, claim: Claim) -> Iterator[Line]:
        for side in (claim.lhs, claim.rhs):
            yield _equal(side, self._tidy(side), "write it in terms of the normal variables")
        self.remark = "The two depend on orthogonal directions of jointly normal variables, and such directions are independent."

    def _coverage(self, claim: Claim) -> Iterator[Line]:
        pivot, law = self._prover.pivot(claim.lhs, self.facts)
        plain = (
            as_term(self._prover.normal_form(pivot, self._folded()))
            if not contains(pivot, MOMENTS)
            else pivot
        )
        yield Line(
            Claim(plain, Relation.FOLLOWS, law),
            "solve each bound for its quantile: this is what they bound",
        )
        self.remark = "The event says that this quantity lies between quantiles of its own law, so its probability is the area between them."
