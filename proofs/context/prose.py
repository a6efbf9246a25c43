"""Facts that a note states in words: "independent", "i.i.d.", "fixed", "with mean $\\mu$"."""

import re
from collections.abc import Iterator

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Fact, Is, Moment, Property, moment_slot
from proofs.claims.terms import ZERO, Term, Variable, at_index, is_family, variable_of
from proofs.context import phrases
from proofs.context.assumptions import Assumer, facts_in
from proofs.context.binding import Binding
from proofs.context.names import written
from proofs.context.phrases import Cue
from proofs.context.rows import Row
from proofs.context.scope import Scope
from proofs.context.statements import Sentence, Statement
from proofs.context.survey import MOMENT_WORDS, names_in
from proofs.context.translation import Mode

_JOINING = re.compile(r"\s*(?:,|，|、|and|, and|和|与|及)?\s*")
_NEXT_WORDS = re.compile(r"[ ,]*(?:[A-Za-z.-]+[ ,]+){0,2}[A-Za-z]+|[\u3400-\u9fff]{1,6}")


def properties(kind: str, subjects: list[Variable], together: bool = False) -> list[Fact]:
    """What a word such as "independent" says of some variables. `together`: they form a tuple."""
    families = [v for v in subjects if is_family(v)]
    several = len(subjects) > 1 and not together
    each = {"normal": Is.NORMAL, "fixed": Is.FIXED, "positive": Is.POSITIVE}
    if kind in each:
        return [Property(each[kind], (v,)) for v in subjects]
    if kind == "jointly normal":
        return [Property(Is.JOINTLY_NORMAL, (v,)) for v in subjects]
    if kind == "uncorrelated":
        return (
            [Property(Is.UNCORRELATED, tuple(subjects))]
            if several or (families and not together)
            else []
        )
    if kind not in ("independent", "iid"):
        return []
    if several and (kind == "independent" or not families):
        return [Property(Is.APART, tuple(subjects))]
    groups = [(v,) for v in families] + [tuple(families)] * (together and len(families) > 1)
    identical = [Property(Is.IDENTICAL, (v,)) for v in families if kind == "iid"]
    return [*(Property(Is.INDEPENDENT, group) for group in groups), *identical]


class ProseReader:
    """Reads one sentence. A phrase with no clear subject gives no fact."""

    def __init__(
        self,
        sentence: Sentence,
        statements: list[Statement],
        binding: Binding,
        scope: Scope,
        assumer: Assumer,
    ) -> None:
        self._sentence = sentence
        self._text = sentence.text
        self._statements = statements[sentence.first : sentence.end]
        self._binding = binding
        self._scope = scope
        self._assumer = assumer

    def read(self) -> None:
        if not self._statements and self._binding.model is None:
            return
        found = [
            (match, kind)
            for kind, words in phrases.PROPERTIES.items()
            for match in words.finditer(self._text)
        ]
        for match, kind in sorted(found, key=lambda pair: pair[0].start()):
            stretch = self._stretch_before(match.start())
            if not phrases.DENIED.search(re.split("[,;，；]| and | but ", stretch)[-1]):
                self._state(kind, *self._subjects(match.start(), match.end(), kind), match.start())
        for statement in self._statements:
            self._read_value(statement)

    def _stretch_before(self, place: int) -> str:
        start = max((s.place + 1 for s in self._statements if s.place < place), default=0)
        return self._text[start:place]

    def _subjects(self, start: int, end: int, kind: str) -> tuple[list[Variable], bool]:
        stretch = self._stretch_before(start)
        after = _NEXT_WORDS.match(self._text, end)
        is_predicate = phrases.PREDICATE.search(stretch[-40:]) is not None
        for words in (
            after[0] if after and not is_predicate else "",
            stretch if is_predicate or kind == "mean zero" else "",
        ):
            if named := self._called(words):
                return named, False
        earlier = [s for s in self._statements if s.place < start][::-1]
        later = [s for s in self._statements if s.place > start]
        if is_predicate and earlier and len(stretch) < 60:
            return self._mentioned(earlier, kind)
        is_near = (
            later
            and later[0].place - end < 40
            and not re.search("[;；]", self._text[end : later[0].place])
        )
        return self._mentioned(later, kind) if is_near else ([], False)

    def _called(self, words: str) -> list[Variable]:
        """The variables that a noun such as "errors" stands for."""
        model = self._binding.model
        if model is None:
            return []
        nouns = {phrases.ERRORS: [model.error], phrases.REGRESSORS: model.regressors}
        found = [
            (match.end(), names) for noun, names in nouns.items() for match in noun.finditer(words)
        ]
        return [name.family for name in max(found)[1]] if found else []

    def _mentioned(self, run: list[Statement], kind: str) -> tuple[list[Variable], bool]:
        """The variables of the first formula, and of those joined to it by "and" or commas."""
        subjects: list[Variable] = []
        for last, statement in zip([None, *run], run, strict=False):
            if last is not None:
                low, high = sorted((last.place, statement.place))
                if last.chain.signs or not _JOINING.fullmatch(self._text[low + 1 : high]):
                    break
            subjects += self._variables(statement, kind)
        tree = run[0].trees[0] if run[0].trees else None
        return list(dict.fromkeys(subjects)), tree is not None and tree.kind == "group"

    def _variables(self, statement: Statement, kind: str) -> Iterator[Variable]:
        if not statement.trees:
            return
        lexicon, tree = self._binding.lexicon, statement.trees[0]
        tree = tree.children[0] if tree.kind == "group" else tree
        if (listed := lexicon.listed(tree)) is not None:
            yield variable_of(listed)
            return
        mentions = list(names_in(tree))
        is_moment = bool(mentions) and mentions[0].name.letter in MOMENT_WORDS and len(mentions) > 1
        defines = statement.chain.signs and statement.chain.signs[0].text == "=" and not is_moment
        if (defines and kind != "positive") or not (is_moment or all(map(written, tree.items))):
            return
        if is_moment and kind in ("fixed", "positive"):
            return
        general = (
            is_moment
            and not any(m.subscript for m in mentions)
            and phrases.GENERAL_RULE.search(self._text)
        )
        for mention in mentions[is_moment:]:
            name, indices = lexicon.split(mention)
            is_data = (indices or name in lexicon.data and not general) and not name.is_mean
            if all(index.kind == "letter" for index in indices):
                yield name.family if is_data else name.symbol

    def _state(self, kind: str, subjects: list[Variable], together: bool, place: int) -> None:
        scope, sentence, model = self._scope, self._sentence, self._binding.model
        if kind in ("real", "random"):
            scope.settled.update(subjects)
            scope.random.update(subjects if kind == "random" else ())
            return
        if (
            model
            and kind in ("independent", "uncorrelated", "normal")
            and subjects == [model.outcome.family]
        ):
            subjects = [model.error.family]
        if kind == "fixed":
            subjects = [
                v
                for v in subjects
                if not scope.ever(moment_slot([v])) and not (model and v == model.error.family)
            ]
        if kind != "positive" and not all(
            self._assumer.is_basic(v, sentence.first)
            or kind == "fixed"
            and not scope.ever(("definition", v))
            for v in subjects
        ):
            return
        found = properties(kind, subjects, together)
        if kind == "mean zero":
            found = [Moment((v,), self._index(v), ZERO) for v in subjects]
        self._assume(found, place)

    def _assume(self, facts: list[Fact], place: int) -> None:
        lead = self._text[:place]
        local = bool(phrases.CUES[Cue.CONDITION].search(lead) or phrases.GENERAL_RULE.search(lead))
        for fact in facts:
            if not self._scope.find(fact.slots[0], self._sentence.first):
                self._assumer.state(fact, self._sentence, local)

    def _index(self, variable: Variable) -> Term | None:
        return self._binding.lexicon.index if is_family(variable) else None

    def _read_value(self, statement: Statement) -> None:
        """A formula that completes a phrase: "with variance σ²", or "are N(0, σ²)"."""
        side, stretch = statement.chain.sides[0], self._stretch_before(statement.place)
        kind = next(
            (kind for kind, words in phrases.VALUE_FOLLOWS.items() if words.search(stretch)), None
        )
        is_law = (
            side and side.tree and side.tree.factors[0].text == "N" and not statement.chain.signs
        )
        if side is None or not (kind or (is_law and phrases.PREDICATE.search(stretch))):
            return
        row = Row(
            statement.formula.latex, side, self._binding.lexicon, Mode.MODEL if kind else Mode.LAW
        )
        earlier = [s for s in self._statements if s.place < statement.place]
        candidates = [
            self._called(self._text[: statement.place]),
            *(list(self._variables(s, "")) for s in earlier),
        ]
        subjects = next(
            (
                c
                for c in candidates
                if c and all(self._assumer.is_basic(v, statement.number) for v in c)
            ),
            [],
        )
        for variable in subjects if row.term is not None else ():
            index = self._index(variable)
            if kind:
                found: list[Fact] = [
                    Moment(
                        (variable,) * (1 + (kind == "variance")),
                        index,
                        row.term,
                        kind == "variance",
                    )
                ]
            else:
                found = facts_in(Claim(at_index(variable, index), Relation.FOLLOWS, row.term))
            self._assume(found, statement.place)


def note_doubts(sentence: Sentence, binding: Binding, scope: Scope) -> None:
    """Talk of unequal variances and the like leaves the model's assumptions in doubt nearby."""
    if binding.model and (words := phrases.DOUBTS.search(sentence.text)):
        where = range(sentence.first, sentence.section.stop)
        scope.doubt([binding.model.error.family], where, f"the note speaks of “{words[0]}” here")
