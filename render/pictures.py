"""A note's pictures. Only PNG and JPEG files inside the note's project are ever read."""

import hashlib
from pathlib import Path
from urllib.parse import unquote, urlsplit

from proofs.documents.project import Project
from proofs.documents.source import Source
from render.model import Picture

LARGEST_PICTURE = 20_000_000  # bytes
_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg"}


class NoPicture(Exception):
    """Why a picture is left out."""


def read_picture(address: str, description: str, note: Source) -> Picture:
    project = Project(note)
    try:
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            raise NoPicture("it is not a file of the project, and nothing is downloaded")
        path = Path(note.path).parent / unquote(parts.path)
        if not project.holds(str(path)):
            raise NoPicture("it is outside the note's project")
        if not path.is_file() or path.stat().st_size > LARGEST_PICTURE:
            raise NoPicture(f"there is no such file of at most {LARGEST_PICTURE // 10**6} MB")
        data = path.read_bytes()
    except (OSError, ValueError) as error:
        raise NoPicture(f"it cannot be read: {error}") from None
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            name = f"figure-{hashlib.sha256(data).hexdigest()[:12]}.{kind}"
            return Picture(name, data, f"image/{kind}", description)
    raise NoPicture("it is not a PNG or JPEG file")
