"""Document → steps. The passes run in order: survey, models, declarations, sentences, customs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from proofs.claims.setting import Setting
from proofs.claims.terms import variable_of
from proofs.context import phrases
from proofs.context.assumptions import take_assumption
from proofs.context.binding import Binding, bindings
from proofs.context.conditions import note_excuses, take_condition, take_hypothesis, take_notation
from proofs.context.conventions import constants, notation
from proofs.context.declarations import (
    BadDeclaration,
    Declared,
    declare,
    declared_letters,
    parse,
    setting_named,
)
from proofs.context.definitions import take_definition
from proofs.context.heads import reserve_names
from proofs.context.links import Link, links_in
from proofs.context.matrices.assumptions import take_matrix_fact
from proofs.context.matrices.reading import MatrixReader
from proofs.context.models import model_in
from proofs.context.page import Page
from proofs.context.phrases import Cue
from proofs.context.prose import ProseReader
from proofs.context.scope import NOWHERE, Rank, Scope
from proofs.context.statements import Outline, outline
from proofs.context.steps import Step
from proofs.context.survey import survey
from proofs.documents.document import Declaration, Document, Problem


@dataclass(frozen=True)
class Waiver:
    declaration: Declaration
    reason: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Note:
    document: Document
    steps: tuple[Step, ...]
    waivers: tuple[Waiver, ...]
    problems: tuple[Problem, ...]


def read_note(
    document: Document,
    settings: Mapping[str, Setting],
    setting: Setting | None = None,
    declarations: Iterable[Declaration] = (),
) -> Note:
    """`setting` and `declarations` come from outside the file, and hold from its start."""
    parts = outline(document)
    problems = list(document.problems)
    declared: list[Declared] = []
    chosen = {0: setting} if setting else {}
    for at, declaration in [*((0, d) for d in declarations), *parts.declarations]:
        try:
            declared.append(parse(declaration, at))
            if declared[-1].keyword == "setting":
                chosen[at] = setting_named(declared[-1].rest, settings)
        except BadDeclaration as error:
            problems.append(error.problem(declaration))
    trees = [(s.number, tree) for s in parts.statements for tree in s.trees]
    trees += [(-1, tree) for d in declared for s in d.statements for tree in s.trees]
    letters = survey(trees, bool(phrases.MATRICES.search(parts.prose)))
    scope = Scope(Page(parts, letters))
    steps: list[Step] = []
    for binding in bindings(parts, letters, chosen, settings.values()):
        steps += (Step(link, scope) for link in _read(binding, parts, declared, scope, problems))
    waivers = (
        Waiver(d.source, d.rest, _waived(d, steps)) for d in declared if d.keyword == "waive"
    )
    return Note(document, tuple(steps), tuple(waivers), tuple(problems))


def _waived(waiver: Declared, steps: list[Step]) -> tuple[Step, ...]:
    """The steps on the line that a waiver names, or else those of the next formula."""
    if waiver.source.line is not None:
        return tuple(step for step in steps if waiver.source.points_at(step.link.span))
    later = (step for step in steps if step.link.at >= waiver.at)
    return next((tuple(run) for _, run in groupby(later, lambda s: s.link.statement.formula)), ())


def _read(
    binding: Binding,
    parts: Outline,
    declared: list[Declared],
    scope: Scope,
    problems: list[Problem],
) -> list[Link]:
    stretch, links = binding.stretch, list(links_in(parts.statements, binding))
    for name in declared_letters(declared, ("real", "fixed", "random")):
        binding.lexicon.drop_custom(name)  # a declared b is no estimate of β
    reserve_names(links)
    binding.lexicon.real.update(declared_letters(declared, ("real",)))
    matrices = MatrixReader(binding, parts, declared, scope)
    matrices.find_shapes(links)
    for fact in notation(binding.lexicon):
        scope.add(fact, stretch, rank=Rank.CONVENTION)
    for fact in binding.meanings:
        scope.add(fact, stretch, rank=Rank.SETTING)
    for fact in binding.assumptions:
        scope.add(fact, stretch if binding.declared else NOWHERE, stretch, Rank.SETTING)
    for one in declared:
        try:
            if one.statements and min(one.at, len(parts.statements) - 1) in stretch:
                declare(one, binding, scope)
        except BadDeclaration as error:
            problems.append(error.problem(one.source))
    under_null = [s.own for s in parts.sentences if s.own and phrases.UNDER_NULL.search(s.text)]
    pending = links[::-1]
    for sentence in parts.sentences:
        if sentence.own.start in stretch or stretch.start in sentence.own:
            while pending and pending[-1].at in sentence.own:
                _classify(pending.pop(), scope, under_null)
            ProseReader(sentence, parts.statements, binding, scope).read()
    matrices.finish()
    for fact in constants(binding.lexicon, scope):
        scope.add(fact, stretch, rank=Rank.CONVENTION)
    return links


def _rewrites_a_name(link: Link, scope: Scope) -> bool:
    """ "…, such that R = …" leads to a result, where R already has a formula."""
    term = link.left.term
    is_name = term is not None and variable_of(term) in scope.defined_at
    return is_name and link.sign.text == "=" and link.statement.direct_cue is Cue.REQUIREMENT


def _classify(link: Link, scope: Scope, under_null: list[range]) -> None:
    """A link that nothing here takes is a claim."""
    model = link.binding.model
    if (
        model
        and not link.previous
        and model_in(link.statement, link.binding.lexicon.survey) == model
    ):
        link.given = "the model"
    elif not link.statement.is_disowned and not take_hypothesis(link, scope, under_null):
        takers = [take_notation, take_matrix_fact, take_assumption, take_definition]
        takers += [] if _rewrites_a_name(link, scope) else [take_condition]
        if not any(take(link, scope) for take in takers):
            note_excuses(link, scope)
