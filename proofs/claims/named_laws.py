"""The law of a family with given parameters, as a term: the right side of X ~ Exp(λ)."""

from functools import cache
from typing import ClassVar

from proofs.claims.families import CHI_SQUARED, FISHER, NORMAL, STUDENT, Family
from proofs.claims.terms import ChiSquared, FisherF, Law, Normal, StudentT, Term


class Named(Law):
    """A law of one of these families. Each family has a subclass."""

    family: ClassVar[Family]


class Scaled(Law):
    """`Scaled(factor, law)`, such as σ²χ²ₙ."""

    text, latex = "{p0}·{1}", "{p0} {1}"


@cache
def law_type(family: Family) -> type[Law]:
    parameters = ", ".join(f"{{{k}}}" for k in range(family.arity))
    shown = {"text": f"{family.name}({parameters})", "family": family}
    shown["latex"] = rf"\mathrm{{{{{family.name}}}}}({parameters})"
    return type(f"{family.name} {family.manner}".strip(), (Named,), shown)


def family_of(law: Term) -> Family | None:
    """None for a term that is no law, or a law that lacks its parameters."""
    shaped = {Normal: NORMAL, ChiSquared: CHI_SQUARED, StudentT: STUDENT, FisherF: FISHER}
    found = law.family if isinstance(law, Named) else shaped.get(type(law))
    return found if law.args else None
