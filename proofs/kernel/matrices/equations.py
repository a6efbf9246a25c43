"""Assumed equations between matrices, used from their longest word towards the rest."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from proofs.claims.matrices import MatrixEquation, Shape
from proofs.kernel import atoms
from proofs.kernel.matrices import forms, inverses, letters
from proofs.kernel.matrices.forms import Form, Rule
from proofs.kernel.matrices.letters import DET, GRID, INVERSE, TRACE, Word
from proofs.kernel.matrices.normal_form import Matrices
from proofs.kernel.ratio import UNIT, Atom, Ratio

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser


class Equations:
    def __init__(self, normaliser: Normaliser) -> None:
        self._ledger = normaliser.ledger
        self._rules: list[tuple[Rule, set[MatrixEquation]]] = []
        self._fired: set[MatrixEquation] = set()
        matrices = Matrices(normaliser)
        for fact in self._ledger.facts.of_type(MatrixEquation):
            stated = matrices.of(fact.claim.lhs) - matrices.of(fact.claim.rhs)
            for gap in _consequences(stated):
                self._fired, gap = set(), self._form(gap)
                lead = gap.rule[0] if gap.terms else ()
                if lead and gap.terms[lead].constant is not None:
                    self._rules.append((gap.rule, self._fired | {fact}))
        self._fired = set()

    def on_form(self, form: Form) -> Form:
        form = self._form(form)
        self._ledger.used |= self._fired
        return form

    def on_ratio(self, ratio: Ratio) -> Ratio:
        return self.on_form(forms.scalar(ratio)).number if self._rules else ratio

    def _form(self, form: Form) -> Form:
        pieces = (self._word(w, form.shape).scaled(self._ratio(c)) for w, c in form.terms.items())
        return forms.summed(pieces, form.shape) if self._rules else form

    def _word(self, word: Word, shape: Shape) -> Form:
        changed = self._step(word, shape)
        return Form(shape, {word: UNIT}) if changed is None else self._form(changed)

    def _step(self, word: Word, shape: Shape) -> Form | None:
        for at, atom in enumerate(word):
            for (lead, rest), sources in self._rules:
                if word[at : at + len(lead)] == lead:
                    self._fired |= sources
                    return forms.spliced(word, shape, at, at + len(lead), rest)
            if atom.kind == INVERSE and (new := self._form(old := forms.inverted(atom))) != old:
                return forms.spliced(word, shape, at, at + 1, inverses.inverse(new))
        return None

    def _ratio(self, ratio: Ratio) -> Ratio:
        return ratio.replaced(self._atom)

    def _atom(self, atom: Atom) -> Ratio | None:
        if atom.kind == TRACE:
            steps = (self._step(*turn) for turn in forms.turns(letters.word_of(atom)))
            changed = next((step for step in steps if step is not None), None)
            return None if changed is None else self._ratio(forms.trace(changed))
        if atom.kind == DET:
            old = forms.unpacked(atom.arguments[0], atom.label.upright)
            return None if (new := self._form(old)) == old else inverses.determinant(new)
        if atom.kind not in atoms.BUILDERS or atom.kind == GRID:
            return None
        inside = list(map(self._ratio, atom.arguments))
        return (
            None if inside == list(atom.arguments) else atoms.remade(atom, atom.subscripts, inside)
        )


def _consequences(gap: Form) -> Iterator[Form]:
    """Its transpose is zero too. And if ABC = I for square factors, then BC = A⁻¹ and CA = B⁻¹."""
    yield from (gap, gap.transposed)
    if len(gap.terms) != 2 or () not in gap.terms:
        return
    lead, rest = gap.rule
    factors = [Form(gap.shape, {word: UNIT}) for word in inverses.square_factors(lead)]
    for k, factor in enumerate(factors if factors[1:] and rest.terms[()].constant else []):
        yield forms.multiplied(factors[k + 1 :] + factors[:k]) - inverses.inverse(factor) @ rest
