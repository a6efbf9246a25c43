"""Random claims: a rule filled with random terms, rewritten further, and perhaps spoiled."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random

from bench.soundness.points import Values
from bench.soundness.trees import Tree, filled, head, match, parse, replaced, terms_in

# Rewrites that keep the value of any term. A letter that ends in a digit matches anything.
ALGEBRA = """
A1 + A2 == A2 + A1; A1*A2 == A2*A1; A1 - A2 == -(A2 - A1); A1 + A2 == A1 - (-A2)
A1*(A2 + A3) == A1*A2 + A1*A3; (A1 - A2)*A3 == A1*A3 - A2*A3; (A1*A2)*A3 == A1*(A2*A3)
(A1 + A2) + A3 == A1 + (A2 + A3); A1 - (A2 + A3) == A1 - A2 - A3; A1 - (A2 - A3) == A1 - A2 + A3
(A1 + A2)**2 == A1**2 + 2*A1*A2 + A2**2; (A1 - A2)**2 == A1**2 - 2*A1*A2 + A2**2
(A1*A2)**2 == A1**2*A2**2; A1**2 == A1*A1; A1**3 == A1*A1**2; 2*A1 == A1 + A1
(A1 + A2)/A3 == A1/A3 + A2/A3; A1/A2 == (1/A2)*A1; A1*(A2/A3) == (A1*A2)/A3
"""
_SWAPS = {"+": "-", "-": "+", "*": "+", "/": "*", "sin": "cos", "cos": "sin", "Var": "E"}
_SWAPS |= {"Prod": "Sum", "T": "inv", "tr": "det", "Gamma": "fact", "fact": "Gamma"}
_DROPPED = ("neg", "abs", "sqrt", "log", "exp", "E", "T", "inv", "^", "*", "/", "+", "-")
_OTHER_ORDERS = {"<=": ("<", ">="), ">=": (">", "<="), "<": (">",), ">": ("<",)}


def listed(text: str) -> list[Tree]:
    """Trees, one to a line or between semicolons."""
    return [parse(piece) for piece in text.replace("\n", ";").split(";") if piece.strip()]


@dataclass(frozen=True)
class Area:
    name: str
    lead: str  # the note's words and declarations; «…» holds a tree
    draw: Callable[[Random], Values]
    grammar: Mapping[str, str]  # for each kind of term: its leaves, then `|`, then its other forms
    valid: str  # in a rule, A1 and A2 are two random terms of the kind A
    invalid: str  # plausible, and mostly false
    rewrites: str = ALGEBRA
    definitions: Mapping[str, str] = field(default_factory=dict)
    bold: str = ""


class Generator:
    def __init__(self, area: Area, random: Random) -> None:
        self._random = random
        self._grammar = {
            kind: list(map(listed, text.split("|"))) for kind, text in area.grammar.items()
        }
        self._valid, self._invalid = listed(area.valid), listed(area.invalid)
        self._rewrites = listed(area.rewrites)

    def claim(self) -> Tree:
        """Whether it is true is for the oracle to say."""
        fate = self._random.random()
        tree = self._instance(self._random.choice(self._invalid if fate < 0.2 else self._valid), 1)
        if any(head(term) == "-" and term[1] == term[2] for _, term in terms_in(tree)):
            return self.claim()  # a divisor such as a − a costs the verifier seconds
        if tree[0] == "=" and self._random.random() < 0.3:
            tree = "=", tree[2], tree[1]
        for _ in range(self._random.randint(0, 2)):
            tree = self._rewritten(tree)
        return self._mutated(tree) if fate > 0.75 else tree

    def _instance(self, pattern: Tree, depth: int) -> Tree:
        chosen: dict[str, Tree] = {}

        def value_of(name: str) -> Tree:
            if name[-1].isdigit() and name not in chosen:
                leaves, *others = self._grammar[name[:-1]]
                is_leaf = not others or self._random.random() > 0.55 * depth + 0.08 * (depth == 0)
                form = self._random.choice(leaves if is_leaf else others[0])
                chosen[name] = self._instance(form, depth - 1)
            return chosen.get(name, name)

        return filled(pattern, value_of)

    def _rewritten(self, tree: Tree) -> Tree:
        options = [
            (path, rule[2], found)
            for path, term in terms_in(tree)
            for rule in self._rewrites
            if head(rule[1]) == head(term) and (found := match(rule[1], term, {})) is not None
        ]
        if not options:
            return tree
        path, result, found = self._random.choice(options)
        return replaced(tree, path, filled(result, lambda name: found.get(name, name)))

    def _mutated(self, tree: Tree) -> Tree:
        options = [(path, new) for path, term in terms_in(tree) for new in _slips(term)]
        return replaced(tree, *self._random.choice(options)) if options else tree


def _slips(term: Tree) -> list[Tree]:
    if isinstance(term, int):
        return [term + 1, *[term - 1] * (term > 1)]
    kind = head(term)
    found = [(_SWAPS[kind], *term[1:])] if kind in _SWAPS else []
    found += [(other, *term[1:]) for other in _OTHER_ORDERS.get(kind, ())]
    found += [term[1]] if kind in _DROPPED else []
    found += [(kind, term[2], term[1])] if kind in ("@", "/", "-") else []
    if kind == "Sum" and term[3] == 1 and term[4] != "oo":
        found += [(*term[:3], 2, term[4]), (*term[:4], ("-", term[4], 1))]
    return found
