"""The last stage of every reader: LaTeX that was found → a formula, if it is within the limits."""

from collections.abc import Callable

from proofs.documents import limits
from proofs.documents.decoration import undecorated
from proofs.documents.document import Block, Formula, Problem
from proofs.documents.expansion import Expander
from proofs.documents.source import Excerpt, Span

# No parser knows it. It keeps the place, so that no later row goes on from an earlier formula.
_TOO_LONG = r"\overlong"


def formula_of(
    latex: Excerpt,
    display: bool,
    span: Span,
    expander: Expander,
    prepare: Callable[[Excerpt], Excerpt] = lambda latex: latex,
) -> list[Block]:
    """Nothing, if it is blank. `prepare` undoes what the file's format did to the LaTeX."""
    if len(latex.text) <= limits.LONGEST_FORMULA:
        latex = undecorated(prepare(latex), expander)
    if len(latex.text) > limits.LONGEST_FORMULA:
        limit = f"the limit of {limits.LONGEST_FORMULA:,} characters"
        expander.problems.append(Problem.at(span, f"a formula was not read: it passes {limit}"))
        latex = latex.standing_for(_TOO_LONG, 0, 1)
    expander.tally.add(limits.FORMULAS, 1, span)
    expander.tally.add(limits.MATH, len(latex.text), span)
    expander.tally.add(limits.EQUALS_SIGNS, latex.text.count("="), span)
    return [Formula(latex, display, span)] if latex.text.strip() else []
