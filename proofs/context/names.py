"""Names: one identity for `\\hat\\beta_1`, `\\hat{\\beta_1}` and `\\widehat{\\beta}_{1}`."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from sympy import Function, Symbol

from proofs.claims.alphabet import GREEK
from proofs.claims.terms import Term, Variable, family
from proofs.syntax.chains import parse_side
from proofs.syntax.tree import Node, Unread

_COMMANDS = {letter: f"\\{name}" for name, letter in GREEK.items()}
DOT, SLOT = "•", "∘"  # in the label of ȳᵢ•: an index that is averaged out, and one that stays
NAME_KINDS = frozenset(("letter", "word", "accent", "sub", "sup"))  # of the nodes that may be one
SQUARED = "2"  # the mark of a name such as σ̂², which is defined as a whole


class Name(NamedTuple):
    letter: str  # or a word
    accents: tuple[str, ...] = ()  # innermost first
    label: str = ""  # a subscript that is not an index
    mark: str = ""  # a superscript that is not a power

    @property
    def latex(self) -> str:
        text = _COMMANDS.get(self.letter, self.letter)
        text = rf"\mathrm{{{text}}}" if len(self.letter) > 1 else text
        for accent in self.accents:
            text = rf"\{'mathbf' if accent == 'bold' else accent}{{{text}}}"
        return (
            text
            + (f"_{{{self.label}}}" if self.label else "")
            + (f"^{{{self.mark}}}" if self.mark else "")
        )

    @property
    def is_greek(self) -> bool:
        return self.letter in _COMMANDS

    @property
    def is_mean(self) -> bool:
        return self.accents[-1:] == ("bar",)

    @property
    def is_bare_letter(self) -> bool:
        return len(self.letter) == 1 and self == Name(self.letter)

    @property
    def squared(self) -> Name:
        return Name(self.letter, self.accents, self.label, SQUARED)

    @property
    def barred(self) -> Name:
        return self._replace(accents=(*self.accents, "bar"))

    @property
    def unbarred(self) -> Name:
        return self._replace(accents=self.accents[:-1])

    @property
    def stem(self) -> Name:
        return Name(self.letter, (), self.label, self.mark) if self.accents else self

    @property
    def symbol(self) -> Term:
        return _symbol(self)

    @property
    def family(self) -> Variable:
        return _family(self)

    @property
    def function(self) -> Variable:
        return Function(self.latex)


@lru_cache(maxsize=4096)
def _symbol(name: Name) -> Term:
    return Symbol(name.latex)


@lru_cache(maxsize=4096)
def _family(name: Name) -> Variable:
    return family(name.latex)


class Written(NamedTuple):
    """A name as it is written, before its subscript is known to be a label or an index."""

    name: Name
    subscript: Node | None = None


def written(node: Node) -> Written | None:
    if node.kind in ("letter", "word"):
        return _plain(node.text)
    if node.kind == "group":
        return written(node.children[0]) if node.text == "{" else None
    if node.kind not in NAME_KINDS or (inner := written(node.children[0])) is None:
        return None
    (letter, accents, label, mark), subscript = inner
    if node.kind == "accent":
        return Written(Name(letter, (*accents, node.text), label, mark), subscript)
    script = node.children[1].bare
    if node.kind == "sub":
        return None if subscript else Written(inner.name, script)
    is_marked = is_mark(script) and not mark
    return Written(Name(letter, accents, label, spelled(script)), subscript) if is_marked else None


@lru_cache(maxsize=1024)
def _plain(letter: str) -> Written:
    return Written(Name(letter))


def is_mark(script: Node) -> bool:
    """A superscript such as *, OLS or (1), which tells names apart."""
    bracketed = script.kind == "group" and script.children[0].kind in ("number", "letter")
    capitals = script.kind == "product" and all(f.text.isupper() for f in script.children)
    return script.kind == "word" or script.text == "⋆" or bracketed or capitals


def spelled(node: Node) -> str:
    """Canonical LaTeX for a label."""
    node = node.bare
    if found := written(node):
        label = spelled(found.subscript) if found.subscript else ""
        if not (label or found.name.accents or found.name.is_greek):
            return found.name.letter
        text = found.name._replace(label=label).latex
        return text + " " * text[-1].isalpha()
    inner = [spelled(child) for child in node.children]
    if node.kind in ("frac", "list", "given", "sup"):
        return {"frac": "/", "list": ",", "given": "|", "sup": "^"}[node.kind].join(inner)
    return f"({inner[0]})" if node.kind == "group" else node.text + "".join(inner)


def subscript_items(subscript: Node) -> list[Node]:
    """`ij`, `i,j` and `1i` have two items each."""
    return [factor.bare for item in subscript.items for factor in item.bare.factors]


def is_index(item: Node, letters: Collection[str]) -> bool:
    """An index letter, perhaps shifted by a number."""
    if item.kind == "sum":
        first, *rest = (term.children[0] for term in item.children)
        return is_index(first, letters) and all(term.kind in ("number", "letter") for term in rest)
    return item.kind == "letter" and item.text in letters


@lru_cache(maxsize=1024)
def parse_name(latex: str) -> Name:
    """The name that a variable spells in LaTeX."""
    try:
        node = parse_side(latex)
    except Unread:
        return Name(latex)
    is_square = node.kind == "sup" and node.children[1].bare.text == SQUARED
    found = written(node.children[0] if is_square else node)
    if found is None:
        return Name(latex)
    name = found.name._replace(label=spelled(found.subscript) if found.subscript else "")
    return name.squared if is_square else name
