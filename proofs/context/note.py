"""Document → steps. The passes run in order: survey, models, declarations, sentences, customs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from proofs.claims.facts import Definition
from proofs.claims.setting import Setting
from proofs.context import phrases
from proofs.context.assumptions import Assumer
from proofs.context.binding import Binding, bindings
from proofs.context.conditions import Poser, take_notation
from proofs.context.conventions import constants, notation
from proofs.context.declarations import BadDeclaration, Parsed, declared_facts, parse, setting_named
from proofs.context.definitions import Definer, head_of, reserve_names
from proofs.context.links import Link, links_in
from proofs.context.models import model_in
from proofs.context.names import SQUARED
from proofs.context.prose import ProseReader, note_doubts
from proofs.context.scope import EVERYWHERE, NOWHERE, Scope, onwards
from proofs.context.statements import Outline, outline
from proofs.context.steps import Step
from proofs.context.survey import survey
from proofs.documents.document import Declaration, Document, Problem


@dataclass(frozen=True)
class Waiver:
    declaration: Declaration
    reason: str
    steps: tuple[Step, ...]  # those of the next formula that has any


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
    declared: list[tuple[int, Declaration, Parsed]] = []
    chosen = {0: setting} if setting else {}
    for at, declaration in [*((0, d) for d in declarations), *parts.declarations]:
        try:
            parsed = parse(declaration)
            if parsed.keyword == "setting":
                chosen[at] = setting_named(parsed.rest, settings)
            declared.append((at, declaration, parsed))
        except BadDeclaration as error:
            problems.append(Problem.at(declaration.span, f"bad declaration: {error}", fatal=True))
    trees = [(s.number, tree) for s in parts.statements for tree in s.trees]
    trees += [(-1, tree) for *_, parsed in declared for s in parsed.statements for tree in s.trees]
    letters = survey(trees, bool(phrases.MATRICES.search(parts.prose)))
    reader = _Reader(parts, problems)
    links = [
        link
        for binding in bindings(parts.statements, letters, chosen, settings.values())
        for link in reader.read(binding, declared)
    ]
    steps = tuple(Step(link, reader.scope) for link in links)
    waivers = (
        Waiver(d, p.rest, _waived(steps, at, d.line))
        for at, d, p in declared
        if p.keyword == "waive"
    )
    return Note(document, steps, tuple(waivers), tuple(problems))


def _waived(steps: tuple[Step, ...], at: int, line: int | None) -> tuple[Step, ...]:
    if line is not None:
        return tuple(step for step in steps if step.link.span.line == line)
    later = (step for step in steps if step.link.at >= at)
    return next(
        (tuple(group) for _, group in groupby(later, lambda s: s.link.statement.formula)), ()
    )


class _Reader:
    def __init__(self, parts: Outline, problems: list[Problem]) -> None:
        self._parts = parts
        self._problems = problems
        self.scope = Scope()
        self._definer = Definer(self.scope)
        self._assumer = Assumer(self.scope, self._definer.parameters)
        under_null = [
            range(s.first, s.end) for s in parts.sentences if phrases.UNDER_NULL.search(s.text)
        ]
        self._poser = Poser(self.scope, under_null)

    def read(self, binding: Binding, declared: list[tuple[int, Declaration, Parsed]]) -> list[Link]:
        scope, stretch = self.scope, binding.stretch
        for fact in notation(binding.lexicon):
            scope.add(fact, stretch, rank=Scope.CONVENTION)
        for fact in binding.meanings:
            scope.add(fact, stretch, rank=Scope.SETTING)
        for fact in binding.assumptions:
            scope.add(fact, stretch if binding.declared else NOWHERE, stretch, Scope.SETTING)
        links = list(links_in(self._parts.statements, binding))
        reserve_names(links)
        for at, declaration, parsed in declared:
            if parsed.statements and (
                at in stretch or at == stretch.stop == len(self._parts.statements)
            ):
                self._declare(at, declaration, parsed, binding)
        pending = links[::-1]
        for sentence in self._parts.sentences:
            if sentence.first in stretch or (sentence.end > stretch.start > sentence.first):
                note_doubts(sentence, binding, scope)
                while pending and pending[-1].at < sentence.end:
                    self._classify(pending.pop())
                ProseReader(sentence, self._parts.statements, binding, scope, self._assumer).read()
        for fact in constants(binding.lexicon, scope):
            scope.add(fact, stretch, rank=Scope.CONVENTION)
        return links

    def _declare(self, at: int, declaration: Declaration, parsed: Parsed, binding: Binding) -> None:
        lexicon = binding.lexicon
        for statement in parsed.statements if parsed.keyword == "define" else ():
            if head := head_of(statement.trees[0] if statement.trees else None, lexicon):
                lexicon.conventions.pop(head.name, None)
                lexicon.conventions.pop(head.name._replace(mark=SQUARED), None)
                lexicon.squares.update([head.name] * head.squared)
        try:
            facts, subjects = declared_facts(parsed, binding, self.scope)
        except BadDeclaration as error:
            self._problems.append(
                Problem.at(declaration.span, f"bad declaration: {error}", fatal=True)
            )
            return
        self.scope.settled.update(subjects)
        self.scope.random.update(subjects if parsed.keyword == "random" else ())
        for fact in facts:
            self.scope.add(fact, onwards(at), EVERYWHERE)
            self._assumer.note_parameters(fact, at)
            if isinstance(fact, Definition):
                self._definer.declared.add(fact.variable)

    def _classify(self, link: Link) -> None:
        model = link.binding.model
        if (
            link.previous is None
            and model
            and model_in(link.statement, link.binding.lexicon.survey) == model
        ):
            link.given = "the model"
        elif not (
            take_notation(link, self.scope) or self._assumer.take(link) or self._definer.take(link)
        ):
            self._poser.take(link)
