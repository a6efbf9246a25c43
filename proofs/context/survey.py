"""What a whole note shows about its letters: which are indices, families, functions or matrices."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from proofs.context.names import Name, Written, is_index, spelled, subscript_items, written
from proofs.syntax.tree import Node

MOMENT_WORDS = {
    "E": "E",
    **dict.fromkeys(("Var", "var", "VAR", "V", "D"), "Var"),
    **dict.fromkeys(("Cov", "cov", "COV"), "Cov"),
    **dict.fromkeys(("Corr", "corr", "Cor", "cor"), "Corr"),
}
_TRANSPOSES = ("T", "⊤", "′")


@dataclass
class Survey:
    indices: set[str] = field(default_factory=lambda: {"i", "j"})
    index: str = "i"  # the one that a bare sum or unindexed data takes
    size: Name = field(default_factory=lambda: Name("n"))
    sizes: set[Name] = field(default_factory=set)
    ranges: dict[str, list[Node]] = field(
        default_factory=lambda: defaultdict(list)
    )  # upper limits, by index
    families: dict[Name, int] = field(default_factory=dict)  # how many indices each takes
    lengths: dict[Name, set[Name]] = field(default_factory=lambda: defaultdict(set))
    standalone: set[Name] = field(default_factory=set)  # seen with no bracket after it
    random: set[Name] = field(default_factory=set)  # seen alone inside a moment
    variables: set[Name] = field(default_factory=set)  # differentiated in, or minimised over
    means: set[Name] = field(default_factory=set)
    matrices: set[str] = field(default_factory=set)
    first_seen: dict[Name, int] = field(default_factory=dict)

    def split(self, found: Written) -> tuple[Name, list[Node]]:
        """A written name, as the name proper and its indices."""
        name, subscript = found
        if subscript is None:
            return name, []
        items = subscript_items(subscript)
        indices = [item for item in items if is_index(item, self.indices)]
        countable = all(
            item.kind == "number" or is_index(item, self.indices | self._size_letters)
            for item in items
        )
        if countable and self.families.get(
            name.stem if name.is_mean else name, self.families.get(name.stem)
        ) == len(items):
            return name, items
        labels = [item for item in items if item not in indices]
        if indices and all(item.kind == "number" for item in labels):
            return name._replace(label="".join(map(spelled, labels))), indices
        return name._replace(label=spelled(subscript).strip()), []

    @property
    def _size_letters(self) -> set[str]:
        return {name.letter for name in (self.size, *self.sizes)}


def names_in(node: Node) -> Iterator[Written]:
    """The names that a tree mentions, apart from those inside labels and indices."""
    if found := written(node):
        yield found
    elif node.kind != "big":
        for child in node.children:
            yield from names_in(child)


def survey(trees: Iterable[tuple[int, Node]], speaks_of_matrices: bool) -> Survey:
    found = Survey()
    numbered = list(trees)
    nodes = [node for _, tree in numbered for node in tree.walk()]
    _find_indices(found, nodes)
    mentions = [(number, name) for number, tree in numbered for name in names_in(tree)]
    _find_families(found, [name for _, name in mentions], nodes)
    for number, mention in mentions:
        name = found.split(mention)[0]
        found.first_seen.setdefault(name, number)
        if name.is_mean:
            found.means.add(name)
    for node in nodes:
        _note_use(found, node)
    for _, tree in numbered:
        found.standalone.update(found.split(w)[0] for w in [written(tree)] if w)
    if speaks_of_matrices or found.matrices:
        plain = (
            name for name in found.first_seen if name not in found.families and not name.is_mean
        )
        letters = {name.letter for name in plain if len(name.letter) == 1 and not name.label}
        found.matrices |= {letter for letter in letters if letter.isupper()} - {
            *"EPRNF",
            found.size.letter,
        }
    return found


def _find_indices(found: Survey, nodes: list[Node]) -> None:
    used: Counter[str] = Counter()
    limits: Counter[Name] = Counter()
    for node in nodes:
        if node.kind == "big" and node.text in ("sum", "prod"):
            lower, upper = (limit.bare for limit in node.children)
            for letter in summed_letters(lower):
                used[letter] += 1
                if (
                    upper.kind != "empty"
                    and lower.kind == "relation"
                    and lower.children[-1].text == "1"
                ):
                    found.ranges[letter].append(upper)
            limits.update(n.name for n in names_in(upper) if not n.subscript)
        elif node.kind == "sub" and node.children[1].bare.text in ("i", "j", "k", "t"):
            used[node.children[1].bare.text] += 1
    found.indices |= set(used)
    found.index = max(used, key=lambda letter: (used[letter], letter == "i"), default="i")
    found.sizes = {name for name in limits if name.letter not in found.indices}
    on_main = [w.name for upper in found.ranges.get(found.index, []) if (w := written(upper))]
    ranked = Counter(name for name in on_main if name in found.sizes) or Counter(
        {name: limits[name] for name in sorted(found.sizes)}
    )
    listed = (
        written(n.children[-1]) for n in nodes if n.kind == "list" and n.children[-2].kind == "dots"
    )
    last = [
        Name(w.subscript.text) for w in listed if w and w.subscript and w.subscript.kind == "letter"
    ]
    found.size = next(iter([name for name, _ in ranked.most_common(1)] + last), Name("n"))
    found.sizes |= {found.size, *(name for name in last if name.letter not in found.indices)}


def summed_letters(lower: Node) -> list[str]:
    """The indices that `i=1`, `i,j` or `i \\ne j` introduces."""
    letters = []
    for item in lower.items:
        is_range = item.kind == "relation" and item.text in ("=", "∈")
        sides = (
            item.children[:1] if is_range else item.children if item.kind == "relation" else [item]
        )
        letters += [side.text for side in sides if side.kind == "letter"]
    return letters


def _find_families(found: Survey, mentions: list[Written], nodes: list[Node]) -> None:
    for name, subscript in mentions:
        items = subscript_items(subscript) if subscript else []
        indices = [item for item in items if is_index(item, found.indices)]
        if indices and len(indices) == len(items) and not name.is_mean:
            found.families[name] = max(len(items), found.families.get(name, 0))
    for mention in mentions:
        name, indices = found.split(mention)
        if name.is_mean or indices:
            found.families.setdefault(name.unbarred if name.is_mean else name, max(1, len(indices)))
    for node in nodes:
        if node.kind == "list" and any(item.kind == "dots" for item in node.children):
            last = written(node.children[-1])
            if last and last.subscript and Name(last.subscript.text) in found.sizes:
                found.families.setdefault(last.name, 1)
                found.lengths[last.name].add(Name(last.subscript.text))


def _note_use(found: Survey, node: Node) -> None:
    def named(part: Node) -> list[Name]:
        return [found.split(mention)[0] for mention in [written(part)] if mention]

    if node.kind == "product":
        for position, factor in enumerate(node.children):
            rest = node.children[position + 1 :]
            following = _without_power(rest[0]) if rest else None
            if following is None or following.kind != "group":
                found.standalone.update(named(factor))
            elif factor.text in MOMENT_WORDS:
                found.random.update(n for item in following.children[0].items for n in named(item))
            if factor.kind == "big" and (upper := written(factor.children[1])):
                summed = summed_letters(factor.children[0].bare)
                for name, subscript in (mention for part in rest for mention in names_in(part)):
                    if subscript and subscript.text in summed:
                        found.lengths[name].add(upper.name)
    elif node.kind in ("sign", "frac", "sup", "root", "group"):
        found.standalone.update(name for child in node.children for name in named(child))
    if node.kind == "frac" and node.children[1].bare.factors[0].text in ("∂", "d"):
        below = node.children[1].bare.factors[1:]
        found.variables.update(name for factor in below for name in named(_without_power(factor)))
    elif node.kind == "sub" and node.children[0].text.lower() in ("min", "max", "argmin", "argmax"):
        found.variables.update(name for item in node.children[1].bare.items for name in named(item))
    is_transposed = node.kind == "sup" and node.children[1].bare.text in _TRANSPOSES
    is_primed = node.kind == "postfix" and node.text == "'"
    if is_transposed or (node.kind == "accent" and node.text == "bold") or is_primed:
        letters = {mention.name.letter for mention in names_in(node.children[0])}
        found.matrices |= letters - (set("fghF") if is_primed else set()) - set(MOMENT_WORDS)


def _without_power(node: Node) -> Node:
    return node.children[0] if node.kind == "sup" else node
