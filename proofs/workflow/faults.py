"""An exception that nobody expected, in one line."""

import os


def described(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    where = last and f"{os.path.basename(last.tb_frame.f_code.co_filename)}:{last.tb_lineno}"
    return f"internal error ({type(error).__name__} at {where}: {error})"
