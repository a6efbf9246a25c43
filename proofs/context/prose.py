"""Facts that a note states in words: "independent", "i.i.d.", "fixed", "with mean μ".

A phrase with no clear subject gives no fact.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Fact, Is, Moment, Property
from proofs.claims.families import Family
from proofs.claims.named_laws import Named, law_type
from proofs.claims.terms import ZERO, Term, Variable, at_index, is_family, variable_of
from proofs.context import phrases
from proofs.context.assumptions import is_basic
from proofs.context.binding import Binding
from proofs.context.densities import FAMILIES, family_in_words
from proofs.context.moments import facts_in, state
from proofs.context.names import written
from proofs.context.phrases import Cue
from proofs.context.rows import Row
from proofs.context.scope import Scope
from proofs.context.statements import FARTHEST_CUE, Sentence, Statement
from proofs.context.survey import MOMENT_WORDS, names_in
from proofs.context.translation import Mode
from proofs.context.values import facts_of_range, range_in_words

MOST_PHRASES = 20  # in one sentence
NEAR = 60  # characters between a phrase and its subject
_OF_EACH = {
    "normal": Is.NORMAL,
    "jointly normal": Is.JOINTLY_NORMAL,
    "fixed": Is.FIXED,
    "positive": Is.POSITIVE,
    "real": Is.REAL,
}


def properties(word: str, subjects: list[Variable], together: bool = False) -> list[Fact]:
    """What a word such as "independent" says of some variables. `together`: they form a tuple."""
    if word in _OF_EACH:
        return [Property(_OF_EACH[word], (variable,)) for variable in subjects]
    families = [variable for variable in subjects if is_family(variable)]
    several = len(subjects) > 1 and not together
    if word == "uncorrelated" and not together and (several or families):
        return [Property(Is.UNCORRELATED, tuple(subjects))]
    if word not in ("independent", "iid"):
        return []
    if several and (word == "independent" or not families):
        return [Property(Is.APART, tuple(subjects))]
    rows = [(variable,) for variable in families]
    rows += [tuple(families)] if together and len(families) > 1 else []
    identical = [Property(Is.IDENTICAL, (variable,)) for variable in families if word == "iid"]
    return [*(Property(Is.INDEPENDENT, row) for row in rows), *identical]


class ProseReader:
    """Reads one sentence."""

    def __init__(
        self, sentence: Sentence, statements: list[Statement], binding: Binding, scope: Scope
    ) -> None:
        self._sentence, self._text = sentence, sentence.text
        self._statements = statements[sentence.own.start : sentence.own.stop]
        self._lexicon, self._model = binding.lexicon, binding.model
        self._scope = scope
        self._in_full: set[Variable] = set()  # the families that it lists as x₁, …, xₙ

    def read(self) -> None:
        if self._model and (words := phrases.DOUBTS.search(self._text)):
            why = f"the note speaks of “{words[0]}” here"
            self._scope.doubt([self._model.error.family], self._sentence.rest_of_section, why)
        if not (self._statements or (self._model and self._called(self._text))):
            return
        found = [
            (m.span(), word)
            for word, pattern in phrases.PROPERTIES.items()
            for m in pattern.finditer(self._text)
        ]
        for (start, end), word in sorted(found)[:MOST_PHRASES]:
            clause = phrases.CLAUSE_END.split(self._words_before(start))[-1]
            if not phrases.DENIED.search(clause):
                self._apply(word, *self._subjects(start, end, word), start)
        for statement in self._statements:
            self._read_value(statement)
            self._read_range(statement)

    def _words_before(self, place: int) -> str:
        """Back to the last formula."""
        count = self._count_before(place)
        start = self._statements[count - 1].place + 1 if count else 0
        return self._text[max(start, place - FARTHEST_CUE) : place]

    def _count_before(self, place: int) -> int:
        return bisect_left(self._statements, place, key=attrgetter("place"))

    def _subjects(self, start: int, end: int, word: str) -> tuple[list[Variable], bool]:
        """What a phrase is about, and whether that is a tuple."""
        before, after = self._words_before(start), phrases.NEXT_WORDS.match(self._text, end)
        is_predicate = bool(phrases.PREDICATE.search(before[-NEAR:]))
        if not is_predicate and after and (named := self._called(after[0], word)):
            return named, False
        # With no verb, only the very last word counts: "errors uncorrelated".
        last_word = before.rstrip().rpartition(" ")[2]
        near = last_word if last_word.isalpha() else ""
        if named := self._called(before if is_predicate or word == "mean zero" else near, word):
            return named, False
        count = self._count_before(start)
        earlier, later = self._statements[:count], self._statements[count:]
        if is_predicate and earlier and len(before) < NEAR:
            return self._mentioned(earlier[::-1], word)
        is_near = (
            later and len(between := self._text[end : later[0].place]) < NEAR and ";" not in between
        )
        return (
            self._mentioned(later, word)
            if is_near and not self._is_a_value(later[0])
            else ([], False)
        )

    def _is_a_value(self, statement: Statement) -> bool:
        """The μ of "normal with mean μ" is not what is normal."""
        before = self._words_before(statement.place)
        return any(words.search(before) for words in phrases.VALUE_FOLLOWS.values())

    def _called(self, words: str, word: str = "independent") -> list[Variable]:
        """The variables that the last noun, such as "errors", stands for."""
        if self._model is None:
            return []
        nouns = {phrases.ERRORS: [self._model.error], phrases.REGRESSORS: self._model.regressors}
        if word == "independent":
            nouns[phrases.OBSERVATIONS] = [self._model.error]
        found = [(m.end(), names) for noun, names in nouns.items() for m in noun.finditer(words)]
        return [name.family for name in max(found)[1]] if found else []

    def _mentioned(self, run: list[Statement], word: str) -> tuple[list[Variable], bool]:
        """The variables of the first formula, and of those joined to it by "and" or commas."""
        subjects = list(self._variables(run[0], word))
        for last, statement in pairwise(run):
            low, high = sorted((last.place, statement.place))
            is_bare = all(sign.text == "~" for sign in last.chain.signs)
            if not is_bare or not phrases.JOINS_NAMES.fullmatch(self._text[low + 1 : high]):
                break
            subjects += self._variables(statement, word)
        return list(dict.fromkeys(subjects)), any(tree.is_bracket for tree in run[0].trees[:1])

    def _variables(self, statement: Statement, word: str) -> Iterator[Variable]:
        """What a formula is about: the letters that it lists, or those whose moment it takes."""
        if not statement.trees:
            return
        tree = statement.trees[0]
        tree = tree.children[0] if tree.is_bracket else tree
        if (listed := self._lexicon.listed(tree)) is not None:
            self._in_full.add(variable_of(listed))
            yield variable_of(listed)
            return
        mentions = list(names_in(tree))
        is_moment = len(mentions) > 1 and mentions[0].name.letter in MOMENT_WORDS
        is_equation = any(sign.text == "=" for sign in statement.chain.signs)
        if is_moment:
            mentions = [] if word in ("fixed", "positive", "real") else mentions[1:]
        elif (
            not all(map(written, tree.items))
            or (is_equation and word != "positive")
            or (word == "real" and statement.chain.signs)
        ):
            return
        is_general = is_moment and phrases.GENERAL_RULE.search(self._text)
        for name, indices in map(self._lexicon.split, mentions):
            is_data = indices or (name in self._lexicon.data and not is_general)
            if all(index.kind == "letter" for index in indices):
                yield name.family if is_data and not name.is_mean else name.symbol

    def _apply(self, word: str, subjects: list[Variable], together: bool, place: int) -> None:
        scope, model = self._scope, self._model
        if word in ("real", "random"):
            (scope.real if word == "real" else scope.random).update(subjects)
            self._assume(properties(word, subjects), place)
            return
        if model and word in ("independent", "uncorrelated") and subjects == [model.outcome.family]:
            subjects = [model.error.family]
        if word == "fixed":
            subjects = [v for v in subjects if not (scope.has_moments(v) or scope.is_defined(v))]
            scope.settled.update(subjects)
        elif word != "positive" and not self._are_basic(subjects):
            return
        if word == "mean zero":
            self._assume([Moment((v,), self._index(v), ZERO) for v in subjects], place)
        else:
            self._assume(properties(word, subjects, together), place)
        if word == "independent":  # of all that is listed, and so within each list too
            for family in filter(self._in_full.__contains__, subjects):
                self._assume(properties(word, [family]), place)

    def _are_basic(self, subjects: list[Variable]) -> bool:
        return all(is_basic(v, self._scope, self._sentence.own.start) for v in subjects)

    def _assume(self, facts: list[Fact], place: int) -> None:
        for fact in facts:
            if self._scope.find(fact.slots[0], self._sentence.own.start):
                continue
            # "For any constants a and b" says what a and b are from then on.
            is_constant = isinstance(fact, Property) and fact.kind is Is.FIXED
            is_local = phrases.CUES[Cue.CONDITION].search(self._text, 0, place) or (
                not is_constant and phrases.GENERAL_RULE.search(self._text, 0, place)
            )
            state(fact, self._sentence, self._scope, bool(is_local))

    def _index(self, variable: Variable) -> Term | None:
        return self._lexicon.index if is_family(variable) else None

    def _read_value(self, statement: Statement) -> None:
        """A formula that completes a phrase: "with variance σ²", or "are N(0, σ²)"."""
        side, before = statement.chain.sides[0], self._words_before(statement.place)
        if side is None or side.tree is None:
            return
        word = next(
            (word for word, words in phrases.VALUE_FOLLOWS.items() if words.search(before[-NEAR:])),
            "",
        )
        if family := family_in_words(statement.before[-FARTHEST_CUE:]):
            self._read_parameter(statement, family)
            return
        is_law = side.tree.factors[0].text in FAMILIES and not statement.chain.signs
        if not (word or (is_law and phrases.PREDICATE.search(before))):
            return
        value = Row(
            statement.formula.latex, side, self._lexicon, Mode.MODEL if word else Mode.LAW
        ).term
        earlier = (
            list(self._variables(s, word))
            for s in self._statements
            if s.place < statement.place and not self._is_a_value(s)
        )
        choices = [self._called(statement.before, word), *earlier]
        subjects = next((choice for choice in choices if choice and self._are_basic(choice)), [])
        if not subjects:  # the note calls random what its setting takes as fixed
            at, why = statement.number, "the note gives a fixed variable a mean or a variance"
            fixed = (v for one in choices for v in one if self._scope.says(Is.FIXED, v, at))
            self._scope.doubt(filter(is_family, fixed), self._sentence.rest_of_section, why)
        for variable in subjects if value is not None else ():
            index, central = self._index(variable), word == "variance"
            found: list[Fact] = [Moment((variable,) * (1 + central), index, value, central)]
            if not word and isinstance(value, Named) and value.family.manner:
                found = []  # nothing here says which of its parametrisations is meant
            elif not word:
                found = facts_in(Claim(at_index(variable, index), Relation.FOLLOWS, value))
            self._assume(found, statement.place)

    def _read_parameter(self, statement: Statement, family: Family) -> None:
        """The formula that ends "are Poisson counts with rate λ"."""
        side = statement.chain.sides[0]
        assert side
        value = Row(statement.formula.latex, side, self._lexicon, Mode.MODEL).term
        earlier = self._statements[: self._count_before(statement.place)]
        subjects = list(self._variables(earlier[0], "")) if len(earlier) == 1 else []
        if value is None or phrases.DENIED.search(statement.before.replace("not all", "")):
            return
        for variable in subjects if self._are_basic(subjects) else ():
            subject = at_index(variable, self._index(variable))
            law = law_type(family)(value)
            self._assume(facts_in(Claim(subject, Relation.FOLLOWS, law)), statement.place)

    def _read_range(self, statement: Statement) -> None:
        latex = range_in_words(self._text, statement.place)
        subjects = list(self._variables(statement, "")) if latex else []
        subjects = [v for v in subjects if v not in self._scope.real]
        for variable in subjects if self._are_basic(subjects) else ():
            subject = at_index(variable, self._index(variable))
            self._assume(facts_of_range(subject, latex), statement.place)
