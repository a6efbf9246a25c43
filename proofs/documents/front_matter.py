"""Declarations in YAML front matter, under the key `proofs`."""

import re

from proofs.documents.document import Declaration, Problem
from proofs.documents.source import Excerpt

FRONT_MATTER = re.compile(
    r"---[ \t]*[\r\n]+(?P<body>[\w\"#].*?[\r\n])(?:---|\.\.\.)[ \t]*(?:[\r\n]|\Z)", re.DOTALL
)
_KEY = re.compile(r"(?<![^\r\n])proofs[ \t]*:")


def declarations_in(body: Excerpt) -> tuple[list[Declaration], list[Problem]]:
    key = _KEY.search(body.text)
    if key is None:
        return [], []
    import yaml

    try:
        # Only composed, never constructed: no tag runs, and each node keeps its place.
        root = yaml.compose(body.text, yaml.SafeLoader)
    except yaml.YAMLError as error:
        reason = getattr(error, "problem", "it is not YAML")
        return [], [Problem.at(body.span(*key.span()), f"bad front matter: {reason}", fatal=True)]
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    values = [value for name, value in pairs if name.value == "proofs"]
    items = [i for v in values for i in (v.value if isinstance(v, yaml.SequenceNode) else [v])]
    if not all(isinstance(item, yaml.ScalarNode) for item in items):
        message = "`proofs` in the front matter must be a list of declarations, one to a line"
        return [], [Problem.at(body.span(*key.span()), message, fatal=True)]
    spans = (body.span(item.start_mark.index, item.end_mark.index) for item in items)
    return [Declaration(item.value, span) for item, span in zip(items, spans, strict=True)], []
