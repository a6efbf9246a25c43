"""Macro expansion. Arguments keep their own places in the file; a body stands for the call."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass

from proofs.documents import limits
from proofs.documents.document import Problem
from proofs.documents.macros import (
    DEFINERS,
    FALSE,
    NO_VALUE,
    TRUE,
    Macro,
    Parameter,
    Table,
)
from proofs.documents.source import Excerpt, Span
from proofs.documents.tex_input import COMMAND, Frame, Input, Mismatch, spliced

UNEXPANDED = r"\unexpandable"  # stands for a failed call, so that its formula is never half read

_TOKEN = re.compile(rf"{COMMAND}|[{{}}]", re.DOTALL)
_SLOT = re.compile(r"(?<!\\)#([1-9#])")
_TEST = re.compile(r"\\If(Boolean|NoValue|Value)(TF|T|F)")
_OPENS = re.compile(r"\{|\\begingroup|\\begin\{(?!document).*")
_CLOSES = re.compile(r"\}|\\endgroup|\\end\{(?!document).*")
_CONDITIONAL = re.compile(r"\\if(?:|x|num|dim|odd|case|defined|csname|true|false|mmode|pdf)")
_STRUCTURE = re.compile(r"\\(?:(?:sub)*section|chapter|item|(?:begin|end)\{.*)")
_BUILT_IN_ARGUMENTS = {
    f"\\{name}": count
    for count, names in {
        1: "hat widehat bar overline tilde widetilde vec mathbf boldsymbol bm mathrm underbrace",
        2: "frac dfrac tfrac cfrac nicefrac binom dbinom tbinom overset underset stackrel",
    }.items()
    for name in names.split()
}


@dataclass(frozen=True)
class Stop:
    """A command that the caller asked to handle. Its arguments are still in `rest`."""

    name: str
    span: Span
    rest: Input


class Expander:
    """The macros of one note. In LaTeX a definition ends with its group; in MathJax it stays."""

    def __init__(
        self, tally: limits.Tally, macros: Table | None = None, grouping: bool = False
    ) -> None:
        self.tally = tally
        self.macros = dict(macros or {})
        self.problems: list[Problem] = []
        self._grouping = grouping
        self._groups: list[dict[str, Macro | None]] = []  # the meanings that each will restore
        self._is_global = False
        self._switches: set[str] = set()
        self._conditionals = 0

    def expanded(self, excerpt: Excerpt) -> Excerpt:
        return next(part for part in self.run(excerpt) if isinstance(part, Excerpt))

    def run(self, excerpt: Excerpt, stops: Container[str] = ()) -> Iterator[Excerpt | Stop]:
        """The expanded text, broken at each of `stops`. Raises Unreadable past the limits."""
        text, done = Input(excerpt, self.tally), [excerpt.cut(0, 0)]
        while text.frames:
            frame = text.frames[-1]
            name, call = self._next_command(frame, done, stops)
            if call is None:
                text.frames.pop()
            elif name in DEFINERS:
                self.define(name, text)
            elif name == r"\newif":
                self._switches.add(text.take(COMMAND))
            elif name in stops:
                yield spliced(done)
                done = [excerpt.cut(0, 0)]
                yield Stop(name, call.span(), text)
            else:
                done += self._call(name, call, text, frame.depth + 1)
        yield spliced(done)

    def _next_command(
        self, frame: Frame, done: list[Excerpt], stops: Container[str]
    ) -> tuple[str, Excerpt | None]:
        """Copy the text up to the next command that needs any work."""
        excerpt, start = frame.excerpt, frame.at
        for token in _TOKEN.finditer(excerpt.text, start):
            name = "".join(token[0].split())
            self._track(name)
            is_special = name in DEFINERS or name in (r"\newif", r"\global") or name in stops
            if is_special or name in self.macros or _TEST.fullmatch(name):
                done.append(excerpt.cut(start, token.start()))
                frame.at = token.end()
                return name, excerpt.cut(*token.span())
            if name in _BUILT_IN_ARGUMENTS:
                self._mark_arguments(frame, token.end(), _BUILT_IN_ARGUMENTS[name])
        done.append(excerpt.cut(start, len(excerpt.text)))
        return "", None

    def _mark_arguments(self, frame: Frame, start: int, count: int) -> None:
        """In \\frac1\\df the whole of \\df is the denominator, so its expansion needs braces."""
        ahead = Input(frame.excerpt, self.tally, start)
        self.tally.add(limits.MARKS, 4 * count, frame.excerpt.place(start))  # it costs as much
        with suppress(Mismatch):
            for _ in range(count):
                ahead.argument()
                frame.argument_ends.add(ahead.frames[0].at)

    def _track(self, name: str) -> None:
        """Follow the groups and conditionals that limit a definition."""
        if self._grouping and _OPENS.fullmatch(name):
            self._groups.append({})
        elif self._groups and _CLOSES.fullmatch(name):
            for restored, macro in self._groups.pop().items():
                if macro:
                    self.macros[restored] = macro
                else:
                    del self.macros[restored]
        elif name in self._switches or _CONDITIONAL.fullmatch(name):
            self._conditionals += 1
        elif name == r"\fi":
            self._conditionals = max(0, self._conditionals - 1)

    def define(self, command: str, text: Input) -> None:
        """Take in the definition whose command has just been read, unless it is malformed."""
        is_global, self._is_global = self._is_global or command in (r"\gdef", r"\xdef"), False
        try:
            definitions = list(DEFINERS[command](text, self.macros))
        except Mismatch:
            return
        for name, macro in definitions:
            if _STRUCTURE.fullmatch(name) and "@" in (macro.body or "@"):
                continue  # restyled through LaTeX's internals, and still the same structure
            if self._conditionals and self.macros.get(name, macro) != macro:
                macro = Macro(None)  # only TeX knows which branch is taken
            if is_global:
                file = text.frames[0]
                self.tally.add(limits.MARKS, len(self._groups), file.excerpt.place(file.at))
                for group in self._groups:
                    group.pop(name, None)
            elif self._groups:
                self._groups[-1].setdefault(name, self.macros.get(name))
            self.macros[name] = macro

    def _call(self, name: str, call: Excerpt, text: Input, depth: int) -> list[Excerpt]:
        """Push a macro's expansion. Gives any text that is not to be expanded further."""
        if name == r"\global":
            self._is_global = True
            return []
        failed = [call.standing_for(f"{UNEXPANDED}{{{name}}}", 0, len(call.text))]
        if depth > limits.DEEPEST_MACRO:
            self.problems.append(Problem.at(call.span(), f"the macro {name} expands without end"))
            self.macros[name] = Macro(None)
            return failed
        text.reached = 0
        try:
            if name not in self.macros:
                body = _branch_taken(name, text)
            else:
                body = self._substituted(self.macros[name], call, text)
        except Mismatch:
            return failed
        if name in self.macros and self.macros[name].final:
            return [body]
        text.frames.append(Frame(body, depth))
        return []

    def _substituted(self, macro: Macro, call: Excerpt, text: Input) -> Excerpt:
        if macro.body is None or (macro.prefix and not text.take(re.escape(macro.prefix))):
            raise Mismatch
        frame = text.frames[-1]
        is_argument = frame.at in frame.argument_ends and not macro.parameters
        body = f"{{{macro.body}}}" if is_argument else macro.body
        arguments = [_argument(parameter, text) for parameter in macro.parameters]
        first, last = min(call.starts), max(*call.ends, text.reached)
        parts: list[Excerpt | str] = list(_SLOT.split(body))
        for k in range(1, len(parts), 2):
            slot = str(parts[k])
            parts[k] = (
                "#" if slot == "#" or int(slot) > len(arguments) else arguments[int(slot) - 1]
            )
        self._spend([part if isinstance(part, str) else part.text for part in parts], call.place(0))
        return spliced(
            [
                Excerpt(call.source, part, [first] * len(part), [last] * len(part), call.escapes)
                if isinstance(part, str)
                else part
                for part in parts
            ]
        )

    def _spend(self, expansion: list[str], call: Span) -> None:
        self.tally.add(limits.CALLS, 1, call)
        self.tally.add(limits.EXPANDED, sum(map(len, expansion)), call)
        self.tally.add(limits.MARKS, len(expansion) + limits.marks_in("".join(expansion)), call)


def _argument(parameter: Parameter, text: Input) -> Excerpt | str:
    match parameter.kind:
        case "group":
            return text.argument()
        case "optional":
            return text.optional(parameter.opening, parameter.closing) or parameter.default
        case "flag":
            return TRUE if text.take(re.escape(parameter.opening)) else FALSE
        case "until":
            return text.until(parameter.closing)


def _branch_taken(name: str, text: Input) -> Excerpt:
    """\\IfBooleanTF, \\IfValueT and their like."""
    test = _TEST.fullmatch(name)
    assert test
    subject = text.argument()
    value = subject.text.strip()
    holds = {"Boolean": value == TRUE, "NoValue": value == NO_VALUE, "Value": value != NO_VALUE}
    branches = {letter: text.argument() for letter in test[2]}
    return branches.get("T" if holds[test[1]] else "F", subject.cut(0, 0))
