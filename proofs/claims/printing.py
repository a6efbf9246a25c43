"""Terms as plain text or as LaTeX, in the order in which they were written."""

import re
from fractions import Fraction
from functools import lru_cache

import sympy
from sympy import KroneckerDelta, Sum

from proofs.claims.alphabet import lowered, plain_name, raised
from proofs.claims.calculus import CONVERGENCE, Domain, Integral, Throughout, is_infinite
from proofs.claims.claim import SYMPY_RELATIONS, Claim, Relation
from proofs.claims.matrices import OfMatrices
from proofs.claims.matrix_printing import ATOM, POWER, PRODUCT, SUM, printed
from proofs.claims.terms import (
    HALF,
    ONE,
    Binder,
    ChiSquared,
    E,
    FisherF,
    Law,
    Normal,
    Operator,
    Probability,
    Quantile,
    Rounded,
    StudentT,
    Term,
    factors_of,
    multiply,
    outermost_limit,
    parts,
    power,
    variable_of,
)

_RAISED_INDEX = re.compile(r"\^\{\([a-z]\)\}$")
_LATEX_RELATIONS = {
    "≠": r"\ne",
    "≤": r"\le",
    "≥": r"\ge",
    "~": r"\sim",
    "⊥": r"\perp",
    "≈": r"\approx",
    "∝": r"\propto",
}


@lru_cache(maxsize=4096)
def as_text(subject: Term | Claim) -> str:
    return _Text().show(subject)


def as_latex(subject: Term | Claim) -> str:
    return _Latex().show(subject)


def without_minus(term: Term) -> tuple[bool, Term]:
    """Whether a term is written with a leading minus, and the term without it."""
    first, *rest = term.args if term.is_Mul else (term,)
    if first.is_Rational and first.p < 0:
        return True, multiply(-first, *rest)
    if first.is_Mul and (inner := without_minus(first))[0]:
        return True, multiply(inner[1], *rest)
    return False, term


class _Text:
    minus, times, infinity = "−", "·", "∞"

    def show(self, subject: Term | Claim) -> str:
        if not isinstance(subject, Claim):
            return self._print(subject)[0]
        if subject == CONVERGENCE:
            return "the sums and integrals converge"
        if isinstance(subject.lhs, Throughout):
            body, letter, low, high = outermost_limit(subject.lhs)
            inner = self.show(Claim(body, subject.relation, subject.rhs))
            return f"{inner} for {self._within(letter, low, high)}"
        return (
            f"{self.show(subject.lhs)} {self.relation(subject.relation)} {self.show(subject.rhs)}"
        )

    def _within(self, letter: Term, low: Term, high: Term) -> str:
        if not isinstance(low, Domain):
            return f"{self.show(letter)} from {self.show(low)} to {self.show(high)}"
        name = low.args[0].name
        return f"all {self.show(letter)}" if name.startswith("all ") else self.member(letter, name)

    def _tight(self, term: Term, least: int) -> str:
        text, level = self._print(term)
        return text if level >= least else self.bracket(text)

    def _print(self, term: Term) -> tuple[str, int]:
        negative, size = without_minus(term)
        if negative:
            return self.minus + self._tight(size, PRODUCT), SUM
        if term.is_Add:
            text = self.show(term.args[0])
            for negative, size in map(without_minus, term.args[1:]):
                text += f" {self.minus if negative else '+'} {self._tight(size, PRODUCT)}"
            return text, SUM
        if term.is_Integer:
            return str(term.p), ATOM
        if term.is_Mul or term.is_Rational or _is_divisor(term):
            return self._product(term), PRODUCT
        if term.is_Pow and term.exp == HALF:
            return self.root(term.base), POWER
        if term.is_Pow:
            return self._tight(term.base, ATOM) + self.superscript(self.show(term.exp)), POWER
        if is_infinite(term):
            return (self.infinity, ATOM) if term > 0 else (self.minus + self.infinity, SUM)
        if isinstance(term, Sum | Integral) and isinstance(term.args[-1][1], Domain):
            body, letter, low, high = outermost_limit(term)
            where = self._within(letter, low, high).removeprefix("all ")
            return self.over_set(
                term, where, self._tight(body, PRODUCT), self.show(letter)
            ), PRODUCT
        if isinstance(term, Sum):
            body, index, low, high = outermost_limit(term)
            return self.sum_sign(*map(self.show, (index, low, high))) + self._tight(
                body, PRODUCT
            ), PRODUCT
        if isinstance(term, sympy.Derivative):
            text = self._tight(term.args[0], POWER)
            for variable in term.variables:
                text = self.derivative(text, self.show(variable))
            return text, PRODUCT
        if isinstance(term, OfMatrices):
            return printed(term, isinstance(self, _Latex), self._print, self._tight)
        if isinstance(term, Operator) and (layout := self.layout(term)):
            return self._laid_out(term, layout), PRODUCT if isinstance(term, Binder) else POWER
        text = self._applied(term)
        return text, POWER if (term.is_Symbol and "^" in term.name) or isinstance(term, E) else ATOM

    def _laid_out(self, term: Operator, layout: str) -> str:
        """`{0}` is a part as it stands, and `{p0}` and `{a0}` are as a factor and as an atom."""
        shown = outermost_limit(term) if isinstance(term, Binder) else term.args
        tight = {
            f"{prefix}{k}": self._tight(part, level)
            for k, part in enumerate(shown)
            for prefix, level in (("p", PRODUCT), ("a", ATOM))
            if f"{{{prefix}{k}}}" in layout
        }
        return layout.format(*map(self.show, shown), **tight)

    def _product(self, term: Term) -> str:
        above, below = [], []
        for factor in factors_of(term):
            if factor.is_Rational and factor.p > 0:
                above += [sympy.Integer(factor.p)] * (factor.p != 1)
                below += [sympy.Integer(factor.q)] * (factor.q != 1)
            elif _is_divisor(factor):
                below.append(factor.base if factor.exp == -1 else power(factor.base, -factor.exp))
            else:
                above.append(factor)
        if below:
            return self.fraction(multiply(*above) if above else ONE, multiply(*below))
        text = ""
        for position, factor in enumerate(above, 1):
            reaches_on = isinstance(factor, Sum) and position < len(above)
            piece = self._tight(factor, ATOM if reaches_on else PRODUCT)
            text += piece if not text else self.joint(text, piece) + piece
        return text or "1"

    def _applied(self, term: Term) -> str:
        arguments = [self.show(part) for part in parts(term)]
        if term.is_Indexed or isinstance(term, KroneckerDelta):
            name = term.args[0].name if term.is_Indexed else r"\delta"
            if mark := _RAISED_INDEX.search(name):
                name = f"{name[: mark.start()]}^{{({arguments.pop()})}}"
            if "∘" in name:  # the places of the indices among the dots of ȳᵢ•
                name = re.sub("∘", lambda _: arguments.pop(0) if arguments else "", name)
            if not arguments:
                return self.name(name)
            tight = all(len(argument) == 1 for argument in arguments)
            return self.entry(name, ("" if tight else ",").join(arguments))
        if layout := getattr(term.func, "layout", ""):
            return self.name(term.func.shown) + self.bracket(layout.format(*arguments))
        if (variable := variable_of(term)) is not None:
            return self.name(variable.name) + (
                self.bracket(", ".join(arguments)) if arguments else ""
            )
        if isinstance(term, Rounded):
            digits = len(str(term.args[1].q)) - 1
            whole, rest = divmod(abs(Fraction(term.args[0].p, term.args[0].q)), 1)
            return f"{whole}.{int(rest * 10**digits):0{digits}}"
        if isinstance(term, Law | Quantile):
            law, *level = term.args if isinstance(term, Quantile) else (term,)
            return self._law(law, [self.show(part) for part in (*level, *law.args)], bool(level))
        if isinstance(term, Probability):
            return "P" + self.bracket(", ".join(arguments))
        if term.is_Relational:
            return f" {self.relation(SYMPY_RELATIONS[term.rel_op])} ".join(arguments)
        if isinstance(term, sympy.Abs):
            return f"|{arguments[0]}|"
        if isinstance(term, sympy.factorial):
            return self._tight(term.args[0], ATOM) + "!"
        if isinstance(term, sympy.binomial):
            return self.choose(*arguments)
        if isinstance(term, sympy.exp) and term.args[0] == 1:
            return "e"
        if isinstance(term, sympy.polygamma):
            return self.name(r"\psi") + "'" * int(term.args[0]) + self.bracket(arguments[1])
        if isinstance(term, sympy.gamma | sympy.beta):
            return self.name("B" if arguments[1:] else r"\Gamma") + self.bracket(
                ", ".join(arguments)
            )
        if term is sympy.pi:
            return self.name(r"\pi")
        return self.operator(term.func.__name__) + self.bracket(", ".join(arguments))

    def _law(self, law: Law, values: list[str], is_quantile: bool) -> str:
        if isinstance(law, Normal):
            return (
                self.entry("z", values[0]) if is_quantile else "N" + self.bracket(", ".join(values))
            )
        name = {StudentT: "t", ChiSquared: r"\chi^{2}", FisherF: "F"}[type(law)]
        return self.entry(name, ",".join(values)) if values else name

    def layout(self, term: Operator) -> str:
        return term.text

    def name(self, latex: str) -> str:
        return plain_name(latex)

    def entry(self, name: str, index: str) -> str:
        return self.name(name) + lowered(index)

    def superscript(self, text: str) -> str:
        return raised(text)

    def bracket(self, text: str) -> str:
        return f"({text})"

    def operator(self, name: str) -> str:
        return name

    def relation(self, relation: Relation) -> str:
        return str(relation)

    def joint(self, before: str, after: str) -> str:
        if re.search(r"\^\w+\Z", before):
            return self.times
        return self.times if after[0].isdigit() or after[:3] in ("Var", "Cov", "log", "exp") else ""

    def choose(self, top: str, bottom: str) -> str:
        return f"C({top}, {bottom})"

    def root(self, radicand: Term) -> str:
        return "√" + self._tight(radicand, ATOM)

    def fraction(self, top: Term, bottom: Term) -> str:
        below = self._tight(bottom, PRODUCT if isinstance(bottom, Sum) else POWER)
        return f"{self._tight(top, PRODUCT)}/{below}"

    def sum_sign(self, index: str, low: str, high: str) -> str:
        if low != "1" or high != "n":
            return f"Σ[{index}={low}..{high}]"
        return "Σ" if index == "i" else "Σ" + lowered(index)

    def member(self, letter: Term, name: str) -> str:
        return f"{self.show(letter)} ∈ {self.name(name)}"

    def over_set(self, term: Term, where: str, body: str, letter: str) -> str:
        return f"Σ[{where}]{body}" if isinstance(term, Sum) else f"∫[{where}] {body} d{letter}"

    def derivative(self, body: str, variable: str) -> str:
        return f"∂{body}/∂{variable}"


class _Latex(_Text):
    minus, times, infinity = "-", r" \cdot ", r"\infty"

    def layout(self, term: Operator) -> str:
        return term.latex

    def name(self, latex: str) -> str:
        return latex.replace("•", r"\bullet ")

    def entry(self, name: str, index: str) -> str:
        return f"{{{name}}}_{{{index}}}" if "_" in name else f"{name}_{{{index}}}"

    def superscript(self, text: str) -> str:
        return f"^{{{text}}}"

    def bracket(self, text: str) -> str:
        tall = r"\frac" in text or r"\sum" in text
        return rf"\left({text}\right)" if tall else f"({text})"

    def operator(self, name: str) -> str:
        return name if len(name) == 1 else rf"\operatorname{{{name}}}"

    def relation(self, relation: Relation) -> str:
        return _LATEX_RELATIONS.get(relation, str(relation))

    def joint(self, before: str, after: str) -> str:
        return self.times if after[0].isdigit() else " "

    def choose(self, top: str, bottom: str) -> str:
        return rf"\binom{{{top}}}{{{bottom}}}"

    def root(self, radicand: Term) -> str:
        return rf"\sqrt{{{self.show(radicand)}}}"

    def fraction(self, top: Term, bottom: Term) -> str:
        return rf"\frac{{{self.show(top)}}}{{{self.show(bottom)}}}"

    def sum_sign(self, index: str, low: str, high: str) -> str:
        return rf"\sum_{{{index}={low}}}^{{{high}}} "

    def member(self, letter: Term, name: str) -> str:
        return rf"{self.show(letter)} \in {name}"

    def over_set(self, term: Term, where: str, body: str, letter: str) -> str:
        if isinstance(term, Sum):
            return rf"\sum_{{{where}}} {body}"
        return rf"\int_{{{where}}} {body} \,d{letter}"

    def derivative(self, body: str, variable: str) -> str:
        return rf"\frac{{\partial {body}}}{{\partial {variable}}}"


def _is_divisor(term: Term) -> bool:
    return bool(term.is_Pow and term.exp.is_Rational and term.exp.p < 0)
