"""Each chain of a note, with the sentence round it."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from proofs.context import phrases
from proofs.context.phrases import Cue
from proofs.documents.document import Declaration, Document, Formula, Heading, Prose
from proofs.syntax.chains import Chain, parse_formula
from proofs.syntax.tree import Node

INLINE, DISPLAY = "\ue000", "\ue001"  # what a chain leaves in its sentence
MARKS = re.compile(f"[{INLINE}{DISPLAY}]")
_CHINESE = "\u3400-\u9fff"
_PARAGRAPH = re.compile(
    rf"(?<![{DISPLAY}\s])\s*?\n[ \t]*\n(?!\s*{DISPLAY})|(?<={DISPLAY})[ \t]*\n[ \t]*\n(?!\s*[{DISPLAY}a-z])|\f"
)
_SENTENCE = re.compile(
    rf"""{_PARAGRAPH.pattern}|[。！？]
    |(?<!\b[a-z]\.[a-z])(?<!\bEq)(?<!\beq)(?<!\bcf)(?<!\bvs)[.!?]\**(?=\s)
    |(?<=[{_CHINESE}?)])\n(?!\s*{DISPLAY})|(?<=[{INLINE}|])\n(?=[{_CHINESE}|{INLINE}])
    |(?<={DISPLAY})\n?(?=[{_CHINESE}])(?!其中|时)|(?<![:：,\s])\s*?\n(?=\s*(?:[-*•]|\d+\.)\s)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Sentence:
    text: str
    first: int  # the number of its first statement
    end: int  # one past its last
    paragraph: range
    section: range
    paragraph_text: str


@dataclass(frozen=True, eq=False)
class Statement:
    number: int
    formula: Formula
    chain: Chain
    sentence: Sentence
    place: int  # of its mark in the sentence

    @property
    def trees(self) -> list[Node]:
        return [side.tree for side in self.chain.sides if side and side.tree]

    @property
    def before(self) -> str:
        return self.sentence.text[: self.place]

    @cached_property
    def cue(self) -> Cue:
        """The last cue before the formula decides, unless a comma has closed its clause."""
        if phrases.CONDITION_AFTER.match(self.sentence.text, self.place + 1):
            return Cue.CONDITION
        found = [
            (m.end(), cue)
            for cue, words in phrases.CUES.items()
            for m in words.finditer(self.sentence.text, max(0, self.place - 400), self.place + 1)
        ]
        end, cue = max(found, key=lambda pair: pair[0], default=(0, Cue.NONE))
        closed = cue is Cue.CONDITION and phrases.ENDS_A_CONDITION.search(
            self.sentence.text, end, self.place + 1
        )
        return Cue.CONSEQUENCE if closed or self.chain.implied else cue


@dataclass(frozen=True)
class Outline:
    statements: list[Statement]
    sentences: list[Sentence]
    declarations: list[tuple[int, Declaration]]  # each with the statement that it stands before
    prose: str


def outline(document: Document) -> Outline:
    pieces: list[str] = []
    chains: list[tuple[Formula, Chain]] = []
    declared = []
    for block in document.blocks:
        match block:
            case Prose(text=text):
                pieces.append(re.sub(r"\r\n?", "\n", MARKS.sub(" ", text)).replace("\f", " "))
            case Heading():
                pieces.append("\f")
            case Declaration():
                declared.append((len(chains), block))
            case Formula():
                own = parse_formula(block.latex.text)
                chains += [(block, chain) for chain in own]
                mark = DISPLAY if block.display else INLINE
                ending = re.search(
                    r"[.,。，](?=(?:\s|\\\\|\\end\s*\{\w+\*?\})*\Z)", block.latex.text[-60:]
                )
                closing = ending[0] if ending and "\\right." not in block.latex.text[-60:] else ""
                pieces.append(" ".join(chain.lead + mark for chain in own) + closing)
    text = "".join(pieces)
    marks = [mark.start() for mark in MARKS.finditer(text)]
    paragraphs = [0, *(end.end() for end in _PARAGRAPH.finditer(text)), len(text) + 1]
    sections = [0, *(end.start() for end in re.finditer("\f", text)), len(text) + 1]
    ends = sorted({0, *(end.end() for end in _SENTENCE.finditer(text)), len(text)})

    def around(bounds: list[int], place: int) -> tuple[range, str]:
        k = bisect_right(bounds, place)
        start, end = bounds[k - 1], bounds[k]
        return range(bisect_left(marks, start), bisect_left(marks, end)), text[start:end]

    statements, sentences = [], []
    for start, end in zip(ends, ends[1:], strict=False):
        first, last = bisect_left(marks, start), bisect_left(marks, end)
        paragraph, words = around(paragraphs, start)
        sentence = Sentence(
            text[start:end], first, last, paragraph, around(sections, start)[0], words
        )
        sentences.append(sentence)
        statements += [
            Statement(k, *chains[k], sentence, marks[k] - start) for k in range(first, last)
        ]
    return Outline(statements, sentences, declared, text)
