"""Each chain of a note, with the sentence round it."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from proofs.context import phrases
from proofs.context.phrases import DISPLAY, HAN, INLINE, Cue
from proofs.documents.document import Declaration, Document, Formula, Heading, Prose
from proofs.syntax.chains import Chain, parse_formula
from proofs.syntax.tree import Node

FARTHEST_CUE = 400  # characters
LONGEST_SENTENCE = 3000  # characters, with one for each formula: a longer one is read in pieces
_SECTION = "\f"
_MARKS = re.compile(f"[{INLINE}{DISPLAY}]")
# A blank line round a displayed formula ends nothing: the sentence runs through it.
_PARAGRAPH_END = re.compile(
    rf"""(?<![{DISPLAY}\s])[ \t]*\n[ \t]*\n(?!\s*{DISPLAY})
    |(?<={DISPLAY})[ \t]*\n[ \t]*\n(?!\s*[{DISPLAY}a-z])
    |\f""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(
    rf"""{_PARAGRAPH_END.pattern}
    |[。！？]
    |[.!?](?<!\b[a-z]\.[a-z]\.)(?<!\b[Ee]q\.)(?<!\bcf\.)(?<!\bvs\.)(?=\s)(?:(?<={DISPLAY}.)|(?!\s*{DISPLAY}))
    # Chinese notes often end a sentence with no more than a new line.
    |(?<={HAN}|[?)])\n(?!\s*{DISPLAY})
    |(?<=[{INLINE}|])\n(?={HAN}|[|{INLINE}])
    |(?<={DISPLAY})\n?(?={HAN})(?!其中|时)
    # An item of a list, unless a colon leads into it.
    |(?<![:：,\s])\s*?\n(?=\s*(?:[-*•]|\d+\.)\s)""",
    re.VERBOSE,
)
_CLOSING_MARK = re.compile(
    r"(?<!\\right)(?<!\\)[.,。，](?=(?:\s|\\\\|\\end\s*\{\w+\*?\}|\\(?:tag|label)\{[^{}]*\})*\Z)"
)
_LONG_BLANK = re.compile(r"\s{80,}")
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)|[\[*]")


@dataclass(frozen=True)
class Sentence:
    """Its ranges count statements."""

    text: str  # with a mark in the place of each chain
    own: range
    paragraph: range
    section: range
    other_fit: str = ""  # words in its heading, or earlier in its paragraph, that turn to one
    proof_start: int = 0  # the first statement of the last proof that began before its end
    in_theorem: bool = False  # it is part of a statement whose proof is still to come
    premise: str = ""  # earlier words that state a case which it may be about
    is_cut: bool = False  # it is a later piece of one that is too long

    @property
    def rest_of_section(self) -> range:
        return range(self.own.start, self.section.stop)


@dataclass(frozen=True, eq=False)
class Statement:
    number: int
    formula: Formula
    chain: Chain
    sentence: Sentence
    place: int  # of its mark in the sentence

    @cached_property
    def trees(self) -> list[Node]:
        return [side.tree for side in self.chain.sides if side and side.tree]

    @property
    def before(self) -> str:
        return self.sentence.text[: self.place]

    @property
    def _context_start(self) -> int:
        """Where the words start that may bear on it."""
        return max(0, self.place - FARTHEST_CUE)

    @cached_property
    def is_disowned(self) -> bool:
        text = self.sentence.text
        found = phrases.DISOWNS.finditer(text, self._context_start, self.place + 1)
        is_denied = any(not _MARKS.search(text, words.end(), self.place) for words in found)
        is_denied |= bool(phrases.DISOWNS_AFTER.match(text, self.place + 1))
        return is_denied or (len(text) < FARTHEST_CUE and bool(phrases.QUESTION.search(text)))

    @property
    def has_lost_its_lead(self) -> bool:
        return self.sentence.is_cut and self.place < FARTHEST_CUE

    @property
    def is_approximate(self) -> bool:
        start, end = self._context_start, self.place + FARTHEST_CUE
        return bool(phrases.APPROXIMATE.search(self.sentence.text, start, end))

    @cached_property
    def premise(self) -> str:
        """Words round it that state a case, and are not understood as a fact."""
        text, start, end = self.sentence.text, self._context_start, self.place + 1
        stated = [words[0] for words in phrases.PREMISE.finditer(text, start, end)]
        stated += [after[1]] if (after := phrases.PREMISE_AFTER.match(text, end)) else []
        unread = [words for words in stated if not _is_understood(words)]
        unread += [words[0]] if (words := phrases.SPECIAL_CASE.search(text, start, end)) else []
        return " ".join(next(iter(unread), self.sentence.premise).split())

    @cached_property
    def other_fit(self) -> str:
        """Words before it that turn to other data, or to another way of fitting them."""
        own = phrases.OTHER_FITS.search(self.sentence.text, self._context_start, self.place)
        return " ".join(_MARKS.sub("…", own[0] if own else self.sentence.other_fit).split())

    @cached_property
    def _last_cue(self) -> tuple[Cue, str]:
        """The last cue before the formula, and the text between the two."""
        text, end = self.sentence.text, self.place + 1
        if phrases.CONDITION_AFTER.match(text, end):
            return Cue.CONDITION, ""
        found = [
            (match.end(), cue)
            for cue, words in phrases.CUES.items()
            for match in words.finditer(text, max(0, end - FARTHEST_CUE), end)
        ]
        start, cue = max(found, key=lambda pair: pair[0], default=(0, Cue.NONE))
        is_over = cue is Cue.CONDITION and phrases.ENDS_A_CONDITION.search(text, start, end)
        return Cue.CONSEQUENCE if is_over or self.chain.implied else cue, text[start:end]

    @property
    def cue(self) -> Cue:
        return self._last_cue[0]

    @property
    def direct_cue(self) -> Cue:
        """The cue, if it plainly governs this formula and not some earlier words."""
        cue, between = self._last_cue
        return cue if phrases.LEADS_STRAIGHT_ON.fullmatch(between) else Cue.NONE


def _is_understood(premise: str) -> bool:
    known = (phrases.AS_ASSUMED, *phrases.PROPERTIES.values())
    return any(words.search(premise) for words in known) and not phrases.DENIED.search(premise)


@dataclass(frozen=True)
class Outline:
    statements: list[Statement]
    sentences: list[Sentence]
    declarations: list[tuple[int, Declaration]]  # each with the statement that it stands before
    prose: str


def outline(document: Document) -> Outline:
    pieces: list[str] = []
    chains: list[tuple[Formula, Chain]] = []
    declarations = []
    for block in document.blocks:
        match block:
            case Prose(text=text):
                plain = _LINK_TARGET.sub("", _MARKS.sub(" ", text)).replace(_SECTION, " ")
                pieces.append(_LONG_BLANK.sub(_shortened, re.sub(r"\r\n?", "\n", plain)))
            case Heading():
                pieces.append(_SECTION)
            case Declaration():
                declarations.append((len(chains), block))
            case Formula():
                own = parse_formula(block.latex.text)
                chains += [(block, chain) for chain in own]
                pieces.append(_in_prose(block, own))
    prose = "".join(pieces)
    return Outline(*_sentences(prose, chains), declarations, prose)


def _shortened(blank: re.Match[str]) -> str:
    """The patterns for the end of a sentence take quadratic time over white space."""
    return "\n" * min(2, blank[0].count("\n")) + " "


def _in_prose(formula: Formula, chains: list[Chain]) -> str:
    """What a formula adds to its sentence: its words, a mark for each chain, its full stop."""
    mark = DISPLAY if formula.display else INLINE
    closing = _CLOSING_MARK.search(formula.latex.text[-100:])
    words = " ".join(_MARKS.sub(" ", chain.lead) + mark for chain in chains)
    return words + (closing[0] if closing else "")


def _sentences(
    prose: str, chains: list[tuple[Formula, Chain]]
) -> tuple[list[Statement], list[Sentence]]:
    marks = [mark.start() for mark in _MARKS.finditer(prose)]

    def ends(pattern: re.Pattern[str]) -> list[int]:
        return sorted({0, *(end.end() for end in pattern.finditer(prose)), len(prose) + 1})

    def statements_within(bounds: list[int], place: int) -> range:
        k = bisect_right(bounds, place)
        return range(bisect_left(marks, bounds[k - 1]), bisect_left(marks, bounds[k]))

    stops = ends(_SENTENCE_END)
    cuts = {at for span in pairwise(stops) for at in range(*span, LONGEST_SENTENCE)[1:]}
    levels = sorted({*stops, *cuts}), ends(_PARAGRAPH_END), ends(re.compile(_SECTION))
    statements, sentences = [], []
    other_fit, fit_ends, proof_start, in_theorem = "", 0, 0, False
    premise, premise_ends = "", 0

    def end_of(level: int, place: int) -> int:
        return levels[level][min(bisect_right(levels[level], place), len(levels[level]) - 1)]

    for start, end in pairwise(levels[0]):
        own, paragraph, section = (statements_within(bounds, start) for bounds in levels)
        text = prose[start:end]
        other_fit, premise = other_fit * (start < fit_ends), premise * (start < premise_ends)
        if phrases.PROOF.match(text):
            proof_start, in_theorem = own.start, False
        in_theorem = in_theorem or bool(phrases.THEOREM.match(text))
        sentence = Sentence(
            text,
            own,
            paragraph,
            section,
            other_fit,
            proof_start,
            in_theorem,
            premise,
            start in cuts,
        )
        supposed = phrases.SUPPOSES.match(text)
        if words := phrases.OTHER_FITS.search(text):
            level = 2 if supposed or prose[start - 1 : start] == _SECTION else 1
            other_fit, fit_ends = words[0], max(fit_ends, end_of(level, start))
        if quiz := phrases.QUIZ.search(text):
            premise, premise_ends = quiz[0], min(end_of(1, end_of(1, start)), end_of(2, start))
        elif supposed and not _is_understood(supposed[0]):
            premise, premise_ends = supposed[0].strip(), end_of(1, start)
        elif not premise and not own and (words := phrases.SPECIAL_CASE.search(text)):
            premise, premise_ends = words[0], min(end_of(0, end), end_of(1, start))
        sentences.append(sentence)
        statements += [Statement(k, *chains[k], sentence, marks[k] - start) for k in sentence.own]
    return statements, sentences
