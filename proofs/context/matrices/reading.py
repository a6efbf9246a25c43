"""The passes over a note that has matrices: one before its relations are read, and one after."""

from itertools import starmap

from proofs.context.binding import Binding
from proofs.context.declarations import Declared, links_of
from proofs.context.links import Link
from proofs.context.matrices import customs, setting
from proofs.context.matrices.casting import Casting
from proofs.context.matrices.prose import (
    ABOUT_MATRICES,
    Description,
    declared_description,
    descriptions,
)
from proofs.context.scope import Rank, Scope
from proofs.context.statements import Outline


class MatrixReader:
    def __init__(
        self, binding: Binding, parts: Outline, declared: list[Declared], scope: Scope
    ) -> None:
        self._binding, self._scope, self._lexicon = binding, scope, binding.lexicon
        self._said: list[Description] = []
        about = (
            (d.keyword, s) for d in declared if d.keyword in ABOUT_MATRICES for s in d.statements
        )
        self._declared = list(filter(None, starmap(declared_description, about)))
        self._equations = [d for d in declared if d.keyword in ("define", "assume")]
        if self._declared or binding.declares_matrices:
            self._lexicon.survey.transposes |= {"⊤", "′", "T"}
        self._is_needed = bool(self._lexicon.survey.transposes)
        if self._is_needed:
            self._said = list(descriptions(parts.sentences, parts.statements))

    def find_shapes(self, links: list[Link]) -> None:
        if not self._is_needed:
            return
        binding, survey = self._binding, self._lexicon.survey
        guess = setting.guessed_roles(survey) if binding.declares_matrices else None
        declared = [link for one in self._equations for link in links_of(one, binding)]
        Casting([*links, *declared], [*self._declared, *self._said], self._lexicon, guess).run()
        cast = self._lexicon.matrices
        for fact in customs.before_reading(cast):
            self._scope.add(fact, binding.stretch, rank=Rank.CONVENTION)
        self._scope.settled.update(cast.designs)
        self._scope.doubt(cast.lengths, binding.stretch, "a size is also written out as a number")
        if binding.declares_matrices and cast.roles and (own := binding.matrix_setting()):
            setting.declare(own, binding, self._scope)

    def finish(self) -> None:
        if not self._is_needed:
            return
        binding, scope = self._binding, self._scope
        for said in self._said:
            customs.take_description(said, self._lexicon, scope)
        if self._lexicon.matrices.roles and (own := binding.matrix_setting()):
            setting.complete(own, binding, scope)
        for fact in list(customs.after_reading(self._lexicon, scope)):
            scope.add(fact, binding.stretch, rank=Rank.CONVENTION)
