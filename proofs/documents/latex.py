"""LaTeX articles and beamer slides, with their macros and includes. Nothing is run."""

import os
import re
from collections.abc import Iterator
from functools import cache

from proofs.documents.document import Block, Declaration, Document, Formula, Problem
from proofs.documents.expansion import Expander, Stop
from proofs.documents.latex_text import blocks_in
from proofs.documents.limits import Tally
from proofs.documents.macros import Table
from proofs.documents.project import Project
from proofs.documents.source import Excerpt, Source, Span, Unreadable
from proofs.documents.tex_input import Input, Mismatch

INCLUDES = ("input", "include", "subfile", "import", "subimport")
INCLUDING = rf"\\(?:{'|'.join(INCLUDES)})(?![A-Za-z])"
_NOT_TEXT = (
    "[vV]erbatim|lstlisting|minted|alltt|semiverbatim|comment|filecontents|Sinput|Soutput"
    "|tikzpicture|tikzcd|pspicture|picture|pycode|luacode"
)
_HIDDEN = re.compile(
    rf"""%(?P<comment>[^\r\n]*)(?:(?:\r\n|\r|\n)[ \t]*+(?![\r\n]))?
    |(?P<code>\\begin\s*\{{(?P<name>(?:{_NOT_TEXT})\*?)\}}.*?(?:\\end\s*\{{(?P=name)\}}|\Z)
      |\\(?:url|href|lstinline|mintinline\{{\w+\}})(?:\[[^\[\]]*\])?\{{[^{{}}\#\r\n]*\}}
      |\\(?:verb\*?|lstinline)(?P<mark>[^A-Za-z\s\[{{])[^\r\n]{{0,1000}}?(?P=mark))
    |\\.""",
    re.VERBOSE | re.DOTALL,
)
_DECLARATION = re.compile(r"%*\s*proofs\s*:\s*(\S(?:.*\S)?)\s*", re.IGNORECASE)
_BRANCH = re.compile(r"\\(?:if(?!f\b|thenelse)[a-zA-Z@]*+(?!\{)|else\b|fi\b)|\\.")
_NAMED_ROOT = re.compile(
    r"%\s*!\s*TEX\s+root\s*=\s*([^\r\n]*\S)|\\documentclass\[([^\[\]]*)\]\{subfiles\}",
    re.IGNORECASE,
)
_PACKAGES = (r"\usepackage", r"\RequirePackage", r"\documentclass", r"\LoadClass")
_ENDS = (r"\end{document}", r"\endinput")
_STOPS = {*(f"\\{name}" for name in INCLUDES), *_PACKAGES, *_ENDS, r"\begin{document}", r"\iffalse"}
_THEOREMS = "theorem lemma corollary proposition definition example remark assumption proof"
_BUILT_IN = r"""
    \newcommand\AtBeginDocument[1]{#1} \def\long{} \def\protected{}
    \newcommand\texorpdfstring[2]{#1} \newcommand\frametitle[1]{\par #1\par }
    \newcommand\paragraph[1]{\par #1 } \let\framesubtitle\frametitle
    \NewDocumentEnvironment{frame}{d<> o o g}{\par\IfValueT{#4}{#4\par}}{\par}
    \NewDocumentEnvironment{block}{d<> m}{\par #2. }{\par}
    \def\equation{\begin{equation}} \def\endequation{\end{equation}}
    \def\align{\begin{align}} \def\endalign{\end{align}}
""" + "".join(rf"\newtheorem{{{name}}}{{{name.title()}}}" for name in _THEOREMS.split())


def read_latex(project: Project) -> Document:
    reader = _Reader(project, project.note.path)
    blocks = list(reader.blocks(project.note))
    if not reader.has_preamble and (parent := _parent_of(project)):
        project.problems.clear()
        reader = _Reader(project, *parent)
        blocks = list(reader.blocks(project.note))
    return project.document(blocks, reader.expander.problems)


def macros_in_latex(source: Source, tally: Tally) -> Table:
    """The definitions in a preamble that serves notes of another format."""
    expander = Expander(tally)
    expander.expanded(_visible(source, tally)[0])
    return expander.macros


@cache
def _built_in() -> Table:
    return macros_in_latex(Source("", _BUILT_IN), Tally())


def _visible(source: Source, tally: Tally) -> tuple[Excerpt, list[Declaration]]:
    """The text without comments, code and drawings; and the declarations in the comments."""
    tally.add_text(source.whole())
    declarations = []

    def shown(match: re.Match[str]) -> str | None:
        if declared := _DECLARATION.fullmatch(match["comment"] or ""):
            start, end = (match.start("comment") + k for k in declared.span(1))
            declarations.append(Declaration(declared[1], Span(source, start, end)))
        return " " if match.lastgroup else None

    return source.excerpt().rewritten(_HIDDEN, shown), declarations


class _Reader:
    def __init__(self, project: Project, main: str, macros: Table | None = None) -> None:
        self._project = project
        self._main = main
        self._in_preamble = False
        self._loaded: set[str] = set()
        self.has_preamble = False
        self.expander = Expander(project.tally, macros or _built_in(), grouping=True)
        self.macros_at: dict[str, Table] = {}  # where each included file starts, by its real path

    def blocks(self, source: Source) -> Iterator[Block]:
        text, declarations = _visible(source, self._project.tally)
        declarations.reverse()

        def declared_before(place: int) -> Iterator[Declaration]:
            while declarations and declarations[-1].span.start < place:
                yield declarations.pop()

        for part in self.expander.run(text, _STOPS):
            if isinstance(part, Stop):
                yield from declared_before(part.span.start)
                if part.name in _ENDS:
                    break
                try:
                    yield from self._obeyed(part)
                except Mismatch:
                    message = f"{part.name} is not followed by a file name"
                    self._project.problems.append(Problem.at(part.span, message))
            elif not self._in_preamble:
                for block in blocks_in(part, self.expander):
                    yield from declared_before(block.span.end if isinstance(block, Formula) else 0)
                    yield block
        yield from reversed(declarations)

    def _obeyed(self, stop: Stop) -> Iterator[Block]:
        if stop.name == r"\iffalse":
            if not _skip_branch(stop.rest):
                message = r"this \iffalse has no \fi, so the rest of the file is not read"
                self._project.problems.append(Problem.at(stop.span, message))
        elif stop.name == r"\begin{document}":
            self._in_preamble = False
        elif stop.name in _PACKAGES:
            yield from self._packages(stop)
        else:
            yield from self._included(stop)

    def _packages(self, stop: Stop) -> Iterator[Block]:
        """Only those that lie beside the note are read: they hold the author's macros."""
        stop.rest.optional()
        names = stop.rest.argument().text
        if stop.name == r"\documentclass":
            self._in_preamble = True
            self.has_preamble |= names != "subfiles"
        suffix = ".cls" if "class" in stop.name.lower() else ".sty"
        for name in map(str.strip, names.split(",")):
            path = self._project.find(self._places(stop, [name + suffix]))
            if path and path not in self._loaded:
                self._loaded.add(path)
                with self._project.including(name, [path], stop.span) as source:
                    found = list(self.blocks(source)) if source else []
                yield from (block for block in found if isinstance(block, Declaration))

    def _included(self, stop: Stop) -> Iterator[Block]:
        folder = stop.rest.argument().text if stop.name.endswith("import") else ""
        written = stop.rest.take(r"[^\s{}\\]+") or self.expander.expanded(stop.rest.argument()).text
        name = os.path.join(folder, written.strip().strip('"'))
        paths = self._places(stop, [f"{name}.tex", name])
        with self._project.including(name, paths, stop.span) as source:
            if source:
                self.macros_at.setdefault(os.path.realpath(source.path), dict(self.expander.macros))
                yield from self.blocks(source)

    def _places(self, stop: Stop, names: list[str]) -> list[str]:
        """TeX looks beside the main file; the import package, beside the including one."""
        files = [self._main, stop.span.source.path]
        files = files[::-1] if stop.name == r"\subimport" else files
        return [os.path.join(os.path.dirname(file), name) for file in files for name in names]


def _skip_branch(text: Input) -> bool:
    """Pass over what \\iffalse hides. False if no \\else or \\fi ends it."""
    depth = 0
    for frame in reversed(text.frames):
        for mark in _BRANCH.finditer(frame.excerpt.text, frame.at):
            if depth == 0 and mark[0] in (r"\else", r"\fi"):
                frame.at = mark.start()
                return True
            depth += mark[0].startswith(r"\if") - (mark[0] == r"\fi")
        frame.at = len(frame.excerpt.text)
    return False


def _parent_of(project: Project) -> tuple[str, Table] | None:
    """The main file that includes a chapter, and the macros in force where it does."""
    note = project.note
    named = _NAMED_ROOT.search(note.text)
    for source in _main_files(project, named and (named[1] or named[2])):
        own = Project(source, project.root)
        reader = _Reader(own, source.path)
        try:
            list(reader.blocks(source))
        except Unreadable:
            continue  # reported when that file itself is checked
        macros = reader.macros_at.get(os.path.realpath(note.path))
        if named or (macros and reader.has_preamble):
            project.consulted |= own.consulted | {os.path.realpath(source.path)}
            return source.path, macros or reader.expander.macros
    return None


def _main_files(project: Project, named: str | None) -> Iterator[Source]:
    if named:
        path = os.path.join(os.path.dirname(project.note.path), named)
        yield from filter(None, [project.consult(path, f"{path}.tex")])
        return
    for folder in project.folders():
        for path in project.files_in(folder, "*.tex"):
            try:
                source = Source.read(path)
            except Unreadable:
                continue
            if r"\begin{document}" in source.text and re.search(INCLUDING, source.text):
                yield source
