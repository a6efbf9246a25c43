"""What a whole note shows about its letters: which are indices, families, functions or matrices."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from proofs.context.matrices.marks import transposed, transposing_signs
from proofs.context.names import (
    DOT,
    NAME_KINDS,
    SLOT,
    Name,
    Written,
    is_index,
    spelled,
    subscript_items,
    written,
)
from proofs.syntax.tree import Node

MOMENT_WORDS = {
    "E": "E",
    **dict.fromkeys(("Var", "var", "VAR", "V", "D"), "Var"),
    **dict.fromkeys(("Cov", "cov", "COV"), "Cov"),
    **dict.fromkeys(("Corr", "corr", "Cor", "cor"), "Corr"),
}
INTEGRAL_SIGNS = {"int": 1, "iint": 2}  # how many differentials each takes
CUSTOMARY_INDICES = ("i", "j", "k", "t")


@dataclass
class Survey:
    indices: set[str] = field(default_factory=lambda: {"i", "j"})
    index: str = "i"  # the one that a bare sum or unindexed data takes
    size: Name = field(default_factory=lambda: Name("n"))
    sizes: set[Name] = field(default_factory=set)
    ranges: dict[str, list[Node]] = field(default_factory=lambda: defaultdict(list))  # upper limits
    table_ranges: dict[str, list[Node]] = field(default_factory=lambda: defaultdict(list))
    families: dict[Name, int] = field(default_factory=dict)  # the fewest indices each takes
    tables: set[Name] = field(default_factory=set)  # families seen with several indices
    layouts: dict[Name, tuple[str, ...]] = field(default_factory=dict)  # a family's usual indices
    counters: set[str] = field(default_factory=set)  # summed over, but never a subscript
    integrated: set[Name] = field(default_factory=set)
    lengths: dict[Name, set[Name]] = field(default_factory=lambda: defaultdict(set))
    standalone: set[Name] = field(default_factory=set)  # seen with no bracket after it
    random: set[Name] = field(default_factory=set)  # seen alone inside a moment
    variables: set[Name] = field(default_factory=set)  # differentiated in, or minimised over
    means: set[Name] = field(default_factory=set)
    transposed: set[Name] = field(default_factory=set)  # seen under a transpose or a prime
    transposes: set[str] = field(default_factory=set)  # the signs that mean one in this note
    first_seen: dict[Name, int] = field(default_factory=dict)

    def split(self, found: Written) -> tuple[Name, list[Node]]:
        """A written name, as the name proper and its indices."""
        name, subscript = found
        if subscript is None:
            return name, []
        items = subscript_items(subscript)
        if dotted := self._dotted(name, items):
            return dotted
        counters = self.indices | {size.letter for size in self.sizes}
        arity = self.families.get(name, self.families.get(name.stem))
        if arity == len(items) and all(i.kind == "number" or is_index(i, counters) for i in items):
            return name, items
        indices = [item for item in items if is_index(item, self.indices)]
        labels = [item for item in items if item not in indices]
        is_updated = labels == items[:1] and items[0].text == "n"  # αₙⱼ, beside α₀ⱼ
        if indices and (
            is_updated or all(item.kind == "number" for item in labels)
        ):  # x₁ᵢ, of the variable x₁
            return name._replace(label="".join(map(spelled, labels))), indices
        return name._replace(label=spelled(subscript).strip()), []

    def _dotted(self, name: Name, items: list[Node]) -> tuple[Name, list[Node]] | None:
        """ȳᵢ•, and ȳᵢ where y has more indices than that."""
        indices = [item for item in items if item.text != DOT]
        if not all(item.kind == "number" or is_index(item, self.indices) for item in indices):
            return None
        layout = self.layouts.get(name.unbarred, ()) if name.is_mean else ()
        pattern = "".join(DOT if item.text == DOT else SLOT for item in items)
        if DOT not in pattern:
            if len(layout) <= len(items):
                return None
            letters = [item.text for item in items]
            is_named = [letter for letter in layout if letter in letters] == letters
            if not (is_named or any(end.kind == "sub" for end in self.ranges.get(layout[-1], []))):
                return None  # x̄₁ may be the mean of a row or of a column
            marks = (SLOT if letter in letters else DOT for letter in layout)
            pattern = "".join(marks) if is_named else pattern.ljust(len(layout), DOT)
        if name.is_mean and not indices:
            return name, []
        return name._replace(label=pattern), indices

    def named(self, node: Node) -> list[Name]:
        """The name that a node is, if it is one."""
        found = written(node)
        return [self.split(found)[0]] if found else []


def names_in(node: Node) -> list[Written]:
    """The names that a tree mentions, apart from those inside labels and indices."""
    names, pending = [], [node]
    while pending:
        node = pending.pop()
        if node.kind in NAME_KINDS and (found := written(node)):
            names.append(found)
        elif node.children and node.kind != "big":
            pending += node.children[::-1]
    return names


def summed_letters(lower: Node) -> list[str]:
    r"""The indices that `i=1`, `i,j` or `i \ne j` introduces."""
    letters = []
    for item in lower.items:
        sides = item.children if item.kind == "relation" else (item,)
        named = sides[:1] if item.text in ("=", "∈") else sides
        if item.text == "∈" and sides[0].kind == "sub":  # mᵢ ∈ A counts by i
            named = (sides[0].children[1].bare,)
        letters += [side.text for side in named if side.kind == "letter"]
    return letters


def is_differential(factors: Sequence[Node], at: int) -> bool:
    """Whether `dx` or `d(2x)` starts here."""
    if not 0 <= at < len(factors) - 1 or factors[at].bare[:2] != ("letter", "d"):
        return False
    return factors[at + 1].is_bracket or written(factors[at + 1]) is not None


def without_power(node: Node) -> tuple[Node, Node | None]:
    has_power = node.kind == "sup" and not written(node)
    return (node.children[0], node.children[1]) if has_power else (node, None)


def survey(trees: Iterable[tuple[int, Node]], speaks_of_matrices: bool) -> Survey:
    """`trees` are numbered by their statements."""
    found = Survey()
    numbered = list(trees)
    nodes = [node for _, tree in numbered for node in tree.walk() if node.children]
    mentions = [(number, name) for number, tree in numbered for name in names_in(tree)]
    _find_indices(found, [*nodes, *_signs_for_groups(numbered)])
    limits = [name for ends in found.ranges.values() for end in ends for name in names_in(end)]
    _find_families(found, [*(name for _, name in mentions), *limits])
    for number, mention in mentions:
        found.first_seen.setdefault(found.split(mention)[0], number)
    for node in (node for node in nodes if node.kind == "product"):
        if any(name in found.tables for name, _ in names_in(node)):
            for lower, upper in (f.children for f in node.children if f[:2] == ("big", "sum")):
                if lower.bare.text == "=" and lower.bare.children[1].text == "1":
                    found.table_ranges[lower.bare.children[0].text].append(upper.bare)
    found.integrated = {name for node in nodes for name in _integrated(found, node)}
    found.means = {name for name in found.first_seen if name.is_mean}
    found.standalone = {name for _, tree in numbered for name in found.named(tree)}
    for node in nodes:
        _note_use(found, node)
    found.transposed = {
        name for base in map(transposed, nodes) if base for name in found.named(base)
    }
    found.transposes = transposing_signs(
        nodes, found.means, speaks_of_matrices, Name("T") in found.sizes
    )
    return found


def _signs_for_groups(trees: list[tuple[int, Node]]) -> list[Node]:
    """`i = 1, …, k` and `j = 1, …, nᵢ` give the limits that the sum signs may leave out."""
    signs = []
    for (number, letter), (other, run) in pairwise(trees):
        is_run = run.kind == "list" and (run.items[0].text, run.items[-2].kind) == ("1", "dots")
        if number == other and letter.kind == "letter" and is_run:
            lower = run._replace(kind="relation", text="=", children=(letter, run.items[0]))
            signs.append(run._replace(kind="big", text="sum", children=(lower, run.items[-1])))
    return signs if any(sign.children[1].kind == "sub" for sign in signs) else []


def _integrated(found: Survey, node: Node) -> Iterator[Name]:
    """The letters after a d, in a product or a sum that opens an integral."""
    terms = [term.children[0] for term in node.children] if node.kind == "sum" else [node]
    factors = [factor for term in terms for factor in term.factors]
    if any(factor.text in INTEGRAL_SIGNS for factor in factors):
        for top in [factor.children[0].bare for factor in factors if factor.kind == "frac"]:
            factors += top.factors[-2:]
        for at in range(len(factors)):
            yield from found.named(factors[at + 1]) if is_differential(factors, at) else ()


def _find_indices(found: Survey, nodes: list[Node]) -> None:
    uses: Counter[str] = Counter()
    limits: list[Name] = []
    for node in nodes:
        if node.kind == "big" and node.text in ("sum", "prod"):
            lower, upper = (limit.bare for limit in node.children)
            uses.update(summed_letters(lower))
            limits += [name for name, subscript in names_in(upper) if not subscript]
            if lower.text == "=" and lower.children[1].text == "1" and upper.kind != "empty":
                found.ranges[lower.children[0].text].append(upper)
        elif node.kind == "sub" and node.children[1].bare.text in CUSTOMARY_INDICES:
            uses[node.children[1].bare.text] += 1
    subscripts = _summed_subscripts(nodes)
    found.counters = set(uses) - subscripts
    bound = {
        c for node in nodes if node.kind == "big" for c in summed_letters(node.children[0].bare)
    }
    counts = {name.letter for name in limits} - bound - {"i", "j"}  # the k of μ₁, …, μₖ
    others = counts | found.counters.difference(CUSTOMARY_INDICES)
    uses = Counter({letter: count for letter, count in uses.items() if letter not in others})
    found.indices |= set(uses)
    found.index = max(uses, key=lambda letter: (uses[letter], letter == "i"), default="i")
    listed = [(name, last) for name, last in map(_listed_up_to, nodes) if last]
    for name, last in listed:
        if name:
            found.families.setdefault(name, 1)
            found.lengths[name].add(last)
    on_main = [Name(limit.text) for limit in found.ranges[found.index] if limit.kind == "letter"]
    # `j = 1, …, k` may count anything: it gives the sample size only if nothing else does.
    counted = [last for name, last in listed if not name and last.letter in "nNT"]
    ends = (written(end) for ends in found.ranges.values() for end in ends)
    totals = {end.name for end in ends if end and end.subscript and end.subscript.kind != "number"}
    choices = [  # beside the sizes nᵢ of some groups, n is their total
        [n for n in names if n.letter not in found.indices and n not in totals]
        for names in (on_main, limits, [last for name, last in listed if name], counted)
    ]
    found.size = next(
        (Counter(names).most_common(1)[0][0] for names in choices if names), Name("n")
    )
    found.sizes = {found.size}.union(*choices)


def _summed_subscripts(nodes: list[Node]) -> set[str]:
    """The letters that stand in a script of a name, somewhere after a sign that sums over them."""
    found: set[str] = set()
    for node in (node for node in nodes if node.kind in ("product", "sum")):
        signs = (part for part in node.walk() if part.kind == "big")
        if summed := {c for sign in signs for c in summed_letters(sign.children[0].bare)}:
            scripts = (part.children[1] for part in node.walk() if part.kind == "sub")
            marks = (name.mark.strip("()") for name, _ in names_in(node))
            found |= summed & {*marks, *(part.text for s in scripts for part in s.walk())}
    return found


def _listed_up_to(node: Node) -> tuple[Name | None, Name | None]:
    """X and n, for `X_1, …, X_n`. Only n, for `1, …, n`."""
    items = [child.children[0] if child.kind == "sign" else child for child in node.children]
    items = [item for item in items if item.kind != "times"]
    is_run = node.kind in ("list", "sum", "product") and items[1:] and items[-2].kind == "dots"
    final = items[-1].factors[-1] if is_run else None
    last = final and written(without_power(final)[0])
    if last and last.subscript and last.subscript.kind == "letter":
        return last.name, Name(last.subscript.text)
    if last and not last.subscript and node.kind == "list" and items[0].text == "1":
        return None, last.name
    return None, None


def _find_families(found: Survey, mentions: list[Written]) -> None:
    layouts: Counter[tuple[Name, tuple[str, ...]]] = Counter()
    for name, subscript in mentions:
        items = subscript_items(subscript) if subscript else []
        if items and not name.is_mean and all(is_index(item, found.indices) for item in items):
            found.families[name] = min(len(items), found.families.get(name, len(items)))
            found.tables.update([name] if len(items) > 1 else [])
            layouts[name, tuple(item.text for item in items)] += 1
    found.layouts = {name: letters for (name, letters), _ in reversed(layouts.most_common())}
    seen = dict(mentions)
    found.families |= {n: len(found.layouts[n]) for n in found.tables if n.barred in seen}
    for name, indices in map(found.split, mentions):
        if (name.is_mean and DOT not in name.label) or (indices and not name.is_mean):
            found.families.setdefault(name.unbarred if name.is_mean else name, max(1, len(indices)))


def _note_use(found: Survey, node: Node) -> None:
    if node.kind == "product":
        for position, factor in enumerate(node.children, 1):
            _note_factor(found, factor, node.children[position:])
    elif node.kind in ("sign", "frac", "sup", "root", "group"):
        found.standalone.update(name for child in node.children for name in found.named(child))
    varied: Iterable[Node] = ()
    if node.kind == "frac" and node.children[1].bare.factors[0].text in ("∂", "d"):
        varied = (without_power(factor)[0] for factor in node.children[1].bare.factors[1:])
    elif node.kind == "sub" and node.children[0].text.lower() in ("min", "max", "argmin", "argmax"):
        varied = node.children[1].bare.items
    found.variables.update(name for part in varied for name in found.named(part))


def _note_factor(found: Survey, factor: Node, rest: tuple[Node, ...]) -> None:
    following = without_power(rest[0])[0] if rest else None
    if following is None or following.kind != "group":
        found.standalone.update(found.named(factor))
    elif factor.text in MOMENT_WORDS:
        names = (name for item in following.children[0].items for name in found.named(item))
        found.random.update(name.unbarred if name.is_mean else name for name in names)
    if factor.kind == "big" and (upper := written(factor.children[1])):
        summed = summed_letters(factor.children[0].bare)
        for name, subscript in (mention for part in rest for mention in names_in(part)):
            if subscript and subscript.text in summed:
                found.lengths[name].add(upper.name)
