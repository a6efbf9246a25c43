"""Products, and calls of the named functions, built exactly as written."""

from proofs.claims.terms import Binder, Term, binding


class Product(Binder):
    """`Product(body, Tuple(index, low, high))`."""

    text = "∏[{1}={2}..{3}]{a0}"
    latex = r"\prod_{{{1}={2}}}^{{{3}}} {a0}"


def product(body: Term, index: Term, low: Term, high: Term) -> Term:
    return binding(Product, body, index, low, high)


def call(function: type, *arguments: Term) -> Term:
    """One of SymPy's named functions, such as `gamma`, left unevaluated."""
    return function(*arguments, evaluate=False)
