"""Writing a file so that it is either wholly old or wholly new."""

import errno
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from proofs.documents.source import Source
from proofs.workflow.signals import signals_held


class Unwritable(Exception):
    """The message says why."""


def rewrite(source: Source, text: str) -> None:
    """Put new text in a note's file, in just the form that the old text has there."""
    try:
        data = Path(source.path).read_bytes()
    except OSError as error:
        raise Unwritable(error.strerror) from None
    orders = ("", "_le", "_be") if source.encoding in ("utf_16", "utf_32") else ("",)
    for encoding in (source.encoding + order for order in orders):
        old = source.text.encode(encoding)
        for mark in (b"", "\ufeff".encode(encoding, "ignore")):
            if mark + old == data:
                try:
                    return save(source.path, mark + text.encode(encoding))
                except UnicodeEncodeError:
                    raise Unwritable(f"the fix cannot be written in {encoding}") from None
    raise Unwritable("it has changed since it was checked")


def save(path: str, data: bytes) -> None:
    """Keeps the file's mode and owner, and writes through a symbolic link."""
    target = Path(os.path.realpath(path))
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise Unwritable(os.strerror(errno.EACCES))
    try:
        # Inside a scratch folder the new file gets the usual mode, where mkstemp's is private.
        with (
            signals_held(),
            tempfile.TemporaryDirectory(prefix=".proofs-", dir=target.parent) as folder,
        ):
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                with suppress(OSError, AttributeError):  # only root may give it away
                    os.chown(draft, target.stat().st_uid, target.stat().st_gid)
                shutil.copymode(target, draft)
            os.replace(draft, target)
    except OSError as error:
        raise Unwritable(error.strerror) from None
