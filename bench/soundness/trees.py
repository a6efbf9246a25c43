"""Terms as nested tuples, written in Python's syntax: `Sum(x[i]*a, i, 1, n) == a*Sum(...)`.

A number is an int, a letter is a string, and anything else is `(head, *parts)`.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

type Tree = Any
type Path = tuple[int, ...]

_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.MatMult: "@",
    ast.Eq: "=",
    ast.LtE: "<=",
    ast.GtE: ">=",
    ast.Lt: "<",
    ast.Gt: ">",
}
# The places, in each kind of tree, that hold an index, a size or a limit, and no term.
_LABELS_FROM = {"_": 1, "I": 1, "Sum": 2, "Prod": 2, "Others": 2, "Pairs": 2, "D": 2, "Grad": 2}
_LABELS_FROM |= {"Int": 2, "Lim": 2}
BINDERS = ("Sum", "Prod", "Others", "Int", "Lim")  # (head, body, letter, *limits)


@cache
def parse(text: str) -> Tree:
    return _tree(ast.parse(text.strip(), mode="eval").body)


def _tree(node: ast.expr) -> Tree:
    match node:
        case ast.Constant(value) | ast.Name(value):
            return value
        case ast.UnaryOp(ast.USub(), operand):
            return "neg", _tree(operand)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return _SIGNS[type(sign)], _tree(left), _tree(right)
        case ast.Subscript(ast.Name(name), ast.Tuple(indices)):
            return "_", name, *map(_tree, indices)
        case ast.Subscript(ast.Name(name), index):
            return "_", name, _tree(index)
        case ast.Call(ast.Name(name), arguments):
            return name, *map(_tree, arguments)
    raise ValueError(f"not a term: {ast.unparse(node)}")


def head(tree: Tree) -> str:
    return tree[0] if isinstance(tree, tuple) else ""


def terms_in(tree: Tree, path: Path = ()) -> Iterator[tuple[Path, Tree]]:
    yield path, tree
    if isinstance(tree, tuple):
        for place in range(1, _LABELS_FROM.get(tree[0], len(tree))):
            yield from terms_in(tree[place], (*path, place))


def replaced(tree: Tree, path: Path, new: Tree) -> Tree:
    if not path:
        return new
    place = path[0]
    return *tree[:place], replaced(tree[place], path[1:], new), *tree[place + 1 :]


def filled(tree: Tree, value_of: Callable[[str], Tree]) -> Tree:
    """With each letter's value in its place. `at(term, letter, value)` is then carried out."""
    if not isinstance(tree, tuple):
        return value_of(tree) if isinstance(tree, str) else tree
    inside = [filled(part, value_of) for part in tree[1:]]
    return _put(*inside) if tree[0] == "at" else (tree[0], *inside)


def _put(tree: Tree, letter: str, value: Tree) -> Tree:
    if not isinstance(tree, tuple):
        return value if tree == letter else tree
    kept = 3 if tree[0] in BINDERS and tree[2] == letter else 2 if tree[0] == "_" else 1
    return *tree[:kept], *(_put(part, letter, value) for part in tree[kept:])


def free_letters(tree: Tree) -> set[str]:
    if not isinstance(tree, tuple):
        return {tree} if isinstance(tree, str) else set()
    if tree[0] in BINDERS:
        return (free_letters(tree[1]) - {tree[2]}).union(*map(free_letters, tree[3:]))
    if tree[0] == "Pairs":
        return free_letters(tree[1]) - set(tree[2:])
    return set().union(*map(free_letters, tree[2 if tree[0] == "_" else 1 :]))


def match(pattern: Tree, tree: Tree, found: Mapping[str, Tree]) -> Mapping[str, Tree] | None:
    """A letter that ends in a digit stands for any term."""
    if isinstance(pattern, str) and pattern[-1].isdigit():
        return {**found, pattern: tree} if found.get(pattern, tree) == tree else None
    if not isinstance(pattern, tuple):
        return found if pattern == tree else None
    if head(tree) != pattern[0] or len(tree) != len(pattern):
        return None
    for wanted, part in zip(pattern[1:], tree[1:], strict=True):
        if (more := match(wanted, part, found)) is None:
            return None
        found = more
    return found
