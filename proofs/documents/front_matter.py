"""YAML front matter, and the declarations in it under the key `proofs`."""

import re

lazy import yaml
lazy from yaml import Node

from proofs.documents.document import Declaration, Problem
from proofs.documents.limits import LONGEST_SETTINGS
from proofs.documents.source import Excerpt

FRONT_MATTER = re.compile(
    r"---[ \t]*[\r\n]+(?P<body>[\w\"#].*?[\r\n])(?:---|\.\.\.)[ \t]*(?:[\r\n]|\Z)", re.DOTALL
)
_KEY = re.compile(r"(?<![^\r\n])proofs[ \t]*:")


class BadYaml(Exception):
    """The message says why."""


class TooMuchYaml(BadYaml):
    """It may be valid, and is past a limit."""


def composed(text: str) -> Node | None:
    """Only composed, never constructed: no tag runs, and each node keeps its place."""

    if len(text) > LONGEST_SETTINGS:
        raise TooMuchYaml(f"it passes the limit of {LONGEST_SETTINGS:,} characters")
    try:
        root: Node | None = yaml.compose(text, yaml.SafeLoader)
    except RecursionError:
        raise TooMuchYaml("it is nested past the limit") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # the last two for a bad escape
        raise BadYaml(getattr(error, "problem", "it is not YAML")) from None
    return root


def declarations_in(body: Excerpt) -> tuple[list[Declaration], list[Problem]]:
    key = _KEY.search(body.text)
    if key is None:
        return [], []

    try:
        root = composed(body.text)
    except BadYaml as reason:
        return [], [Problem.at(body.span(*key.span()), f"bad front matter: {reason}", fatal=True)]
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    values = [value for name, value in pairs if name.value == "proofs"]
    items = [i for v in values for i in (v.value if isinstance(v, yaml.SequenceNode) else [v])]
    if not all(isinstance(item, yaml.ScalarNode) for item in items):
        message = "`proofs` in the front matter must be a list of declarations, one to a line"
        return [], [Problem.at(body.span(*key.span()), message, fatal=True)]
    spans = (body.span(item.start_mark.index, item.end_mark.index) for item in items)
    return [Declaration(item.value, span) for item, span in zip(items, spans, strict=True)], []
