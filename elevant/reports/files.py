"""The folder that an export writes into."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from elevant.errors import ElevantError


@contextmanager
def export_folder(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        hint = "Name a folder that you can write to, on a disk with room."
        raise ElevantError(
            f"Cannot write {error.filename or folder}: {error.strerror}.", hint
        ) from error
