"""The folder that an export writes into."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from elevant.errors import ElevantError, WorkspaceError
from elevant.reader import Reader
from elevant.reports.selection import Selection
from elevant.reports.tasks import runs_by_task


def check_anything_to_export(reader: Reader, selection: Selection) -> None:
    """A mistyped filter must not put empty files in the place of an earlier export."""
    if not any(runs_by_task(reader, selection).values()):
        hint = "`elevant list` shows what the workspace holds."
        raise WorkspaceError("No experiment matches, so nothing was written.", hint)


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
