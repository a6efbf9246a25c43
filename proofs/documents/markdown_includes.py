"""Which files an include in Markdown may mean."""

import os

from proofs.documents.project import Project
from proofs.documents.source import Source

INCLUDING = r"\{\{<\s*include|\{%-?\s*include|\{include\}|\bchild\s*[=:]"


def places_of(name: str, including: Source, project: Project) -> list[str]:
    if name.startswith("/"):  # from the site's root, which is one of the folders above
        return [os.path.join(folder, name[1:]) for folder in project.folders()] or [name]
    files = (including.path, project.note.path)
    return [os.path.join(os.path.dirname(file), name) for file in files]


def in_jekyll_includes(name: str, including: Source, project: Project) -> str | None:
    """Its name from the including file. None for a part of the theme, which is absent here."""
    path = project.find(os.path.join(folder, "_includes", name) for folder in project.folders())
    return path and os.path.relpath(path, os.path.dirname(including.path) or ".")
