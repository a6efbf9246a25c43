"""Title, course, author, paper and language: from the options, else the front matter."""

import re
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path

lazy import yaml

from proofs.documents.document import Document, Prose
from proofs.documents.front_matter import FRONT_MATTER
from render.model import CannotRender, Front
from render.paper import PAPERS
from render.words import LANGUAGES

_PANDOC_NAMES = {"lang": "language", "papersize": "paper"}


def front_of(document: Document | None, chosen: Mapping[str, str | None]) -> Front:
    values = _front_matter(document) if document else {}
    if document and values.get("language", "").split("-")[0].lower() not in LANGUAGES:
        values["language"] = _language_of(document)
    values |= {name: value for name, value in chosen.items() if value is not None}
    values["language"] = values.get("language", Front.language).split("-")[0].lower()
    values["paper"] = values.get("paper", Front.paper).lower()
    if values["paper"] not in PAPERS:
        raise CannotRender(f"“{values['paper']}” is not a paper size: use {', '.join(PAPERS)}")
    return Front(**{f.name: values[f.name] for f in fields(Front) if f.name in values})


def file_title(document: Document) -> str:
    return Path(document.source.path).stem


def _front_matter(document: Document) -> dict[str, str]:
    matter = FRONT_MATTER.match(document.source.text)
    if matter is None:
        return {}

    try:
        table = yaml.load(matter["body"], yaml.BaseLoader)  # builds only strings, lists and dicts
    except yaml.YAMLError as error:
        reason = getattr(error, "problem", "it is not YAML")
        raise CannotRender(f"{document.source.path}: bad front matter: {reason}") from None
    entries = table.items() if isinstance(table, dict) else ()
    texts = {str(key): _names(value) for key, value in entries}
    return {_PANDOC_NAMES.get(key, key): text for key, text in texts.items() if text}


def _names(value: object) -> str:
    """A string, or Quarto's list of authors."""
    entries = value if isinstance(value, list) else [value]
    names = (entry.get("name") if isinstance(entry, dict) else entry for entry in entries)
    return ", ".join(name for name in names if isinstance(name, str))


def _language_of(document: Document) -> str:
    prose = "".join(block.text for block in document.blocks if isinstance(block, Prose))
    characters, words = re.findall("[\u3400-\u9fff]", prose), re.findall("[A-Za-z]{2,}", prose)
    return "zh" if len(characters) > len(words) else "en"
