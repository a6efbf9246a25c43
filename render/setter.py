"""Sets the formulas of a checked note: marks on the signs, numbers, and links between them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from proofs.documents.document import Formula
from render.checking import CheckedNote, CheckedStep, Grounds
from render.formulas.lines import ARRANGING, Line, lines_of
from render.formulas.parse import parse_math
from render.formulas.tree import Node, Nodes, group, without
from render.model import CannotRender, Display, Math, Reference
from render.numbering import Numbering
from render.premises import Premises
from render.statements import marked
from render.words import Words

_QUARTO_LABEL = re.compile(r"[ \t]*\{#(eq-[\w-]+)\}")


class Setter:
    def __init__(
        self,
        checked: CheckedNote,
        words: Words,
        explained: bool = False,
        trees: Mapping[Formula, Node] | None = None,
    ) -> None:
        """`trees` stand in for some formulas. If `explained`, each step links to its reasons."""
        self.checked, self.words = checked, words
        self.targets = {s: f"step-{k}" for k, s in enumerate(checked.steps, 1) if explained}
        self.warnings: list[str] = []
        self._trees = {
            formula: self._marked(formula, (trees or {}).get(formula) or tree_of(formula))
            for formula in checked.formulas
        }
        self.premises = Premises(words)
        for formula in sorted(checked.formulas, key=lambda formula: not formula.display):
            self.premises.names_in(self.grounds(formula))
        self.numbering = Numbering(
            {f: lines_of(tree) for f, tree in self._trees.items() if f.display}
        )

    def inline(self, formula: Formula) -> Math:
        nodes = without(self._trees[formula], *ARRANGING).children
        return Math(self._linked(nodes, formula))

    def display(self, formula: Formula) -> Display:
        lines = self.numbering.lines.get(formula) or lines_of(self._trees[formula])
        linked = (
            replace(x, left=self._linked(x.left, formula), right=self._linked(x.right, formula))
            for x in lines
        )
        return Display(tuple(linked), self.premises.cite(self.grounds(formula)))

    def grounds(self, formula: Formula) -> Grounds:
        return Grounds.joined(step.grounds for step in self.checked.steps_in(formula))

    def reference_to(self, step: CheckedStep) -> Reference | None:
        """The number of a step's row, or else the next number of its display."""
        sign, passed = step.step.link.sign.start, False
        for line in self.numbering.lines.get(step.formula, ()):
            passed |= any(n.start >= sign for n in group(line.left + line.right).walk())
            if passed and line.number:
                return Reference(line.number, line.anchor)
        return None

    def warn(self, at: int, message: str) -> None:
        source = self.checked.note.document.source
        self.warnings.append(f"{source.path}:{source.locate(at)[0]}: {message}")

    def _marked(self, formula: Formula, tree: Node) -> Node:
        for unknown in dict.fromkeys(n.text for n in tree.walk() if n.kind == "unknown"):
            self.warn(formula.span.start, f"{unknown} is not known, and is printed as typed")
        waiting = {step.step.link.sign.start: step for step in self.checked.steps_in(formula)}

        def visit(node: Node) -> Node:
            sign = next(iter(node.children[0].children), node) if node.kind == "stack" else node
            is_sign = node.is_relation or not node.children
            if is_sign and (step := waiting.pop(max(sign.start, node.start), None)):
                return marked(node, step.mark, self.targets.get(step, ""))
            return node.holding(map(visit, node.children))

        tree = tree.holding(map(visit, tree.children))
        for step in waiting.values():
            sign = step.finding.place.sign
            raise CannotRender(
                f"{sign.source.path}:{sign.line}:{sign.column}: this step was checked, "
                "but its sign would not be printed; write the formula more plainly"
            )
        return tree

    def _linked(self, nodes: Nodes, formula: Formula) -> Nodes:
        return tuple(self._with_references(nodes, formula.span.start))

    def _with_references(self, nodes: Nodes, at: int) -> Iterator[Node]:
        """Both \\eqref, and the numbers after an arrow, as in `← (6)(7)`. Any other (6) is 6."""
        place, cites = 0, False
        while place < len(nodes):
            node, triple = nodes[place], nodes[place : place + 3]
            is_number = [n.kind for n in triple] == ["open", "number", "close"]
            leads = place == 0 and any(n.text == "→" for n in nodes[3:4])
            if is_number and (cites or leads) and self.numbering.find(triple[1].text, at):
                node, place = Node("reference", triple[1].text), place + 2
            if node.kind == "reference" and (found := self.numbering.find(node.text, at)):
                node = Node("reference", found.number, target=found.anchor)
            cites = node.text == "←" or (cites and node.kind in ("reference", "space"))
            yield node.holding(self._with_references(node.children, at))
            place += 1


def tree_of(formula: Formula) -> Node:
    tree = parse_math(formula.latex.text)
    label = quarto_label(formula)
    return tree.holding([*tree.children, Node("label", label[1])]) if label else tree


def quarto_label(formula: Formula) -> re.Match[str] | None:
    span = formula.span
    return _QUARTO_LABEL.match(span.source.text, span.end) if formula.display else None


def step_line(step: CheckedStep, right: str | None = None, mark: str = "") -> Line:
    """One step on its own, in the author's notation, perhaps with another right side."""
    link = step.step.link
    sign = step.formula.latex.text[link.sign.start : link.sign.end].rstrip("}")
    texts = (link.left.text, sign, link.right.text if right is None else right)
    left, signs, other = (without(parse_math(text), *ARRANGING).children for text in texts)
    return Line(left, (*(marked(node, mark) if mark else node for node in signs), *other))
