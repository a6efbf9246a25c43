"""Macros, and the commands that define them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from proofs.documents.tex_input import Input, Mismatch

NO_VALUE, TRUE, FALSE = "-NoValue-", r"\BooleanTrue", r"\BooleanFalse"


class Parameter(NamedTuple):
    kind: Literal["group", "optional", "flag", "until"] = "group"
    opening: str = ""
    closing: str = ""
    default: str = NO_VALUE


@dataclass(frozen=True)
class Macro:
    body: str | None  # None if the definition is beyond this reader
    parameters: tuple[Parameter, ...] = ()
    prefix: str = ""  # what must follow the name, as the bracket in \def\E[#1]{…}
    final: bool = False  # \let gave it a built-in meaning, which no later definition changes


type Table = Mapping[str, Macro]
type Definitions = Iterator[tuple[str, Macro]]
GROUP, STAR, BRACKETS = Parameter(), Parameter("flag", "*"), Parameter("optional", "[", "]")


def with_arguments(body: str, count: int | None = None, default: str | None = None) -> Macro:
    """As \\newcommand would define it. With no count, the body shows how many there are."""
    if count is None:
        count = max(map(int, re.findall(r"(?<![#\\])#([1-9])", body)), default=0)
    first = () if default is None else (BRACKETS._replace(default=default),)
    return Macro(body, first + (GROUP,) * (min(count, 9) - len(first)))


def _name(text: Input) -> str:
    text.take(r"\*|<>")
    return text.argument().text.strip()


def _counted(text: Input) -> Macro:
    count, default = text.optional(), text.optional()
    body = text.argument().text
    if count and not re.fullmatch(r"\s*[0-9]\s*", count.text):
        return Macro(None)
    return with_arguments(body, int(count.text) if count else 0, default.text if default else None)


def _specified(text: Input) -> Macro:
    """A definition with an argument specification, such as `s O{n} m`."""
    specification, body = Input(text.argument(), text.tally), text.argument().text
    parameters = []
    while letter := specification.take(r"[^\s]"):
        if letter in "+!":
            continue
        if letter not in "msoOdDrRtgG":
            return Macro(None)
        parameter = {"m": GROUP, "s": STAR, "g": Parameter("optional", "{", "}")}.get(
            letter.lower(), BRACKETS
        )
        if letter == "t":
            parameter = Parameter("flag", specification.argument().text)
        if letter in "dDrR":
            opening, closing = specification.argument(), specification.argument()
            parameter = Parameter("optional", opening.text, closing.text)
        if letter.isupper():
            parameter = parameter._replace(default=specification.argument().text)
        parameters.append(parameter)
    return Macro(body, tuple(parameters))


def _command(read: Callable[[Input], Macro], text: Input, known: Table) -> Definitions:
    yield _name(text), read(text)


def _provided(read: Callable[[Input], Macro], text: Input, known: Table) -> Definitions:
    name, macro = _name(text), read(text)
    if name not in known:
        yield name, macro


def _environment(read: Callable[[Input], Macro], text: Input, known: Table) -> Definitions:
    name, opening, closing = _name(text), read(text), text.argument().text
    yield rf"\begin{{{name}}}", opening
    yield rf"\end{{{name}}}", Macro(closing)


def _def(text: Input, known: Table) -> Definitions:
    name, pattern, body = text.argument().text, text.take(r"[^{$\r\n]*"), text.optional("{", "}")
    if body is None:
        raise Mismatch
    prefix, *closings = (part.strip() for part in re.split(r"#[1-9]", pattern))
    parameters = tuple(Parameter("until", closing=c) if c else GROUP for c in closings)
    yield name, Macro(None) if pattern.endswith("#") else Macro(body.text, parameters, prefix)


def _edef(text: Input, known: Table) -> Definitions:
    """It freezes the present meaning of the macros in its body, which is not followed here."""
    for name, macro in _def(text, known):
        uses_macros = any(used in known for used in re.findall(r"\\[A-Za-z@]+", macro.body or ""))
        yield name, Macro(None) if uses_macros else macro


def _let(text: Input, known: Table) -> Definitions:
    name = _name(text)
    text.take("=")
    meaning = text.argument().text
    yield name, known.get(meaning, Macro(meaning, final=True))


def _operator(text: Input, known: Table) -> Definitions:
    name, words = _name(text), text.argument().text
    plain = re.sub(r"\\(?:text|mathrm)\s*\{([A-Za-z]+)\}|\\[,;! ]", r"\1", words)
    yield name, Macro(rf"\operatorname{{{plain}}}")


def _paired_delimiter(text: Input, known: Table) -> Definitions:
    name, opening, closing = _name(text), text.argument().text, text.argument().text
    yield name, Macro(f"{opening} #3 {closing}", (STAR, BRACKETS, GROUP))


def _theorem(text: Input, known: Table) -> Definitions:
    name, _, title = _name(text), text.optional(), text.argument().text
    text.optional()
    yield rf"\begin{{{name}}}", Macro(rf"\par {title}. \IfValueT{{#1}}{{#1. }}", (BRACKETS,))
    yield rf"\end{{{name}}}", Macro(r"\par ")


type Definer = Callable[[Input, Table], Definitions]
_DEFINERS: dict[str, Definer] = {
    "newcommand renewcommand DeclareRobustCommand newrobustcmd": partial(_command, _counted),
    "providecommand": partial(_provided, _counted),
    "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand": partial(_command, _specified),
    "NewExpandableDocumentCommand": partial(_command, _specified),
    "ProvideDocumentCommand": partial(_provided, _specified),
    "newenvironment renewenvironment": partial(_environment, _counted),
    "NewDocumentEnvironment RenewDocumentEnvironment": partial(_environment, _specified),
    "def gdef": _def,
    "edef xdef": _edef,
    "let NewCommandCopy RenewCommandCopy LetLtxMacro": _let,
    "DeclareMathOperator": _operator,
    "DeclarePairedDelimiter": _paired_delimiter,
    "newtheorem": _theorem,
}
DEFINERS = {f"\\{name}": read for names, read in _DEFINERS.items() for name in names.split()}
DEFINING = rf"\\(?:{'|'.join(name[1:] for name in DEFINERS)})(?![A-Za-z])"
