"""Ratios as products of primitive factors, and one spelling for each ratio.

Only a small polynomial is factored, and the factors are multiplied back as a check. A larger one
stays whole, which can lose a proof but cannot make a wrong one.
"""

from fractions import Fraction
from functools import lru_cache

from sympy import ZZ
from sympy.polys.rings import ring

from proofs.kernel.ratio import Denominator, Factor, Ratio, multiply_all

MOST_TERMS, MOST_ATOMS, HIGHEST_DEGREE, LARGEST_COEFFICIENT = 24, 6, 10, 10**9
MOST_TERMS_WITH_SUMS = 4  # longer ones are estimates unfolded, which are slow and rarely split


def factorised(ratio: Ratio) -> tuple[Fraction, list[tuple[Ratio, int]]]:
    """A ratio that is not zero, as a number times whole powers of atoms and of polynomials."""
    content, above = ratio.factored()
    counts: Denominator = {}
    for factors, side in ((above, 1), (ratio.bottom, -1)):
        for factor, count in factors.items():
            for part, times in _irreducible(factor):
                counts[part] = counts.get(part, 0) + side * count * times
    return content, [(Ratio(dict(f)), count) for f, count in sorted(counts.items()) if count]


def lowest_terms(ratio: Ratio) -> Ratio:
    """The ratio with its denominator factored, and nothing left to cancel."""
    bottom: Denominator = {}
    for factor, count in ratio.bottom.items():
        for part, times in _irreducible(factor):
            bottom[part] = bottom.get(part, 0) + count * times
    return (ratio if bottom == ratio.bottom else Ratio(ratio.top, bottom)).cancelled()


@lru_cache(maxsize=4096)
def _irreducible(factor: Factor) -> tuple[tuple[Factor, int], ...]:
    whole = Ratio(dict(factor))
    letters = sorted(whole.atoms)
    if (
        len(factor) > (MOST_TERMS_WITH_SUMS if any(a.height for a in letters) else MOST_TERMS)
        or len(letters) > MOST_ATOMS
        or any(len(m) > HIGHEST_DEGREE or abs(int(c)) > LARGEST_COEFFICIENT for m, c in factor)
        # With no common atom, a polynomial in which some atom occurs just once has no factors.
        or any(sum(m.count(atom) for m, _ in factor) == 1 for atom in letters)
    ):
        return ((factor, 1),)
    polynomials = ring([f"x{k}" for k in range(len(letters))], ZZ)[0]
    exponents = {tuple(map(m.count, letters)): int(c) for m, c in factor}
    found = []
    for part, times in polynomials(exponents).factor_list()[1]:
        top = {
            tuple(a for a, k in zip(letters, powers, strict=True) for _ in range(k)): int(c)
            for powers, c in part.items()
        }
        found += [(primitive, int(times)) for primitive in Ratio(dict(top)).factored()[1]]
    is_right = multiply_all(Ratio(dict(part)) ** times for part, times in found) == whole
    return tuple(found) if is_right else ((factor, 1),)
