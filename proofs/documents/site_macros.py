"""Macros that a Markdown page gets from its front matter and from its site's configuration."""

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from proofs.documents.document import Problem
from proofs.documents.front_matter import FRONT_MATTER, BadYaml, TooMuchYaml, composed
from proofs.documents.latex import macros_in_latex
from proofs.documents.macros import DEFINING, Macro, Table, with_arguments
from proofs.documents.project import Project
from proofs.documents.source import Source

if TYPE_CHECKING:
    from yaml import Node

# What marks a folder as a site's, and the files there that may hold macros.
_SITE_FILES = {
    "_quarto.yml": ["_quarto.yml"],
    "_quarto.yaml": ["_quarto.yaml"],
    "_metadata.yml": ["_metadata.yml"],
    "_output.yml": ["_output.yml"],
    "_bookdown.yml": ["index.Rmd"],
    "_config.yml": ["_config.yml", "_includes/**/*.html", "_layouts/*.html"],
    "myst.yml": ["myst.yml"],
    "conf.py": ["conf.py"],
    "mkdocs.yml": ["docs/javascripts/*.js", "docs/js/*.js"],
    "layouts": ["layouts/*partials/**/*.html"],
}
_MACRO_KEYS = ("macros", "Macros", "math")
_FILE_KEYS = (
    "include-in-header",
    "include-before-body",
    "in_header",
    "before_body",
    "metadata-files",
)
_HINT = re.compile("|".join([*_MACRO_KEYS, *_FILE_KEYS, DEFINING]))
_STRING = r"""(?:r|String\.raw)?(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`[^`]*`)"""
_TABLE = re.compile(r"""\b[mM]acros["']?\]?\s*[:=]\s*\{""")
_ENTRY = re.compile(
    rf"""(?:[\s,]|(?://|\#)[^\n]*|/\*.*?\*/)*+["']?\\*(?P<name>[A-Za-z]+)["']?\s*:\s*
    (?:(?P<alone>{_STRING})
      |\[\s*(?P<body>{_STRING})(?:\s*,\s*["']?(?P<count>\d)["']?)?
        (?:\s*,\s*(?P<default>{_STRING}))?[\s,]*\])""",
    re.VERBOSE | re.DOTALL,
)


def site_macros(project: Project) -> Table:
    """The configuration nearest to the note wins."""
    found: dict[str, Macro] = {}
    for folder in reversed(project.folders()):
        marks = (mark for mark in _SITE_FILES if os.path.exists(os.path.join(folder, mark)))
        for pattern in (pattern for mark in marks for pattern in _SITE_FILES[mark]):
            for path in project.files_in(folder, pattern):
                found |= _in_file(path, project)
    return found


def macros_in_script(text: str) -> Table:
    """The `macros` of a MathJax or KaTeX configuration. It is matched as text, and never run."""
    found = {}
    for table in _TABLE.finditer(text):
        at = table.end()
        while entry := _ENTRY.match(text, at):
            at = entry.end()
            found[f"\\{entry['name']}"] = with_arguments(
                _unquoted(entry["alone"] or entry["body"]),
                int(entry["count"]) if entry["count"] else None,
                _unquoted(entry["default"]) if entry["default"] else None,
            )
    return found


def _unquoted(literal: str) -> str:
    prefix, _, rest = literal[:-1].partition(literal[-1])
    return rest if prefix else re.sub(r"""\\([\\"'])""", r"\1", rest)


def _in_file(path: str, project: Project) -> Table:
    is_new = os.path.realpath(path) not in project.consulted
    source = project.consult(path) if is_new else None
    if source is None or not _HINT.search(source.text):
        return {}
    if path.endswith((".yml", ".yaml")):
        return macros_in_yaml(source.text, source, project)
    if path.endswith((".tex", ".sty")):
        return macros_in_latex(source, project.tally)
    front = FRONT_MATTER.match(source.text)
    found = dict(macros_in_yaml(front["body"], source, project)) if front else {}
    return (
        found | dict(macros_in_script(source.text)) | dict(macros_in_latex(source, project.tally))
    )


def macros_in_yaml(text: str, source: Source, project: Project) -> Table:
    """Macro tables, definitions and header files, at any depth: each tool nests them its way."""
    if not _HINT.search(text):
        return {}
    try:
        root = composed(text)
    except TooMuchYaml as reason:
        project.problems.append(
            Problem(source.path, 1, f"no macros are taken from this YAML: {reason}")
        )
        return {}
    except BadYaml:
        return {}  # the formulas that needed it are reported as unread
    found: dict[str, Macro] = {}
    for keys, node in _nodes(root, (), set()):
        is_entry = len(keys) > 1 and keys[-2] in _MACRO_KEYS and keys[-1]
        if is_entry and (macro := _listed_macro(node)):
            found["\\" + keys[-1].lstrip("\\")] = macro
        elif isinstance(node.value, str) and _HINT.search(node.value) and "{" in node.value:
            found |= macros_in_script(node.value)
            found |= macros_in_latex(Source(source.path, node.value), project.tally)
        elif isinstance(node.value, str) and set(keys) & set(_FILE_KEYS):
            found |= _in_file(os.path.join(os.path.dirname(source.path), node.value), project)
    return found


def _nodes(
    node: Node | None, keys: tuple[str, ...], seen: set[int]
) -> Iterator[tuple[tuple[str, ...], Node]]:
    """Each node once, however many aliases it has, with the keys that lead to it."""
    if node is None or id(node) in seen:
        return
    seen.add(id(node))
    yield keys, node
    for item in node.value if isinstance(node.value, list) else ():
        key, inner = (item[0].value, item[1]) if isinstance(item, tuple) else ("", item)
        yield from _nodes(inner, (*keys, key if isinstance(key, str) else ""), seen)


def _listed_macro(node: Node) -> Macro | None:
    """A body alone, or a list of the body, the number of arguments, and a default."""
    items = node.value if isinstance(node.value, list) else [node]
    match [getattr(item, "value", None) for item in items]:
        case [str(body)]:
            return with_arguments(body)
        case [str(body), str(count), *rest] if re.fullmatch("[0-9]", count):
            return with_arguments(body, int(count), str(rest[0]) if rest else None)
    return None
