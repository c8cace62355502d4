"""Reading a workspace that an earlier version has built, even if it may not be changed."""

import atexit
import os
import shutil
import warnings
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from elevant.core.changes import Progress
from elevant.core.errors import WorkspaceError
from elevant.core.permissions import is_read_only
from elevant.kb.full_file import kb_folder
from elevant.store.safe_write import file_state
from elevant.workspace.transaction import writing

#: The upgraded copy of each state of a read-only workspace. It lasts as long as the process.
_copies: dict[tuple[Path, tuple[int, ...] | None], Path] = {}


def upgraded(workspace: Path, progress: Progress) -> Path:
    """The workspace itself, brought up to date, or else a private copy that is."""
    real = workspace.resolve()
    if not is_read_only(real) and os.access(real.parent, os.W_OK):
        return _upgrade(workspace, progress)
    if (state := (real, file_state(real))) not in _copies:
        _copies[state] = _upgrade(_private_copy(real), progress)
    return _copies[state]


def copy_workspace(workspace: Path, copy: Path) -> Path:
    """The copy finds the KB's file even if that has moved with the workspace."""
    shutil.copyfile(workspace, copy)
    with suppress(OSError):  # The file is then looked for where it was loaded.
        kb_folder(copy).symlink_to(kb_folder(workspace))
    return copy


def _upgrade(path: Path, progress: Progress) -> Path:
    with writing(path, progress) as writer:
        """Any write brings the views and caches up to date."""
    for warning in writer.changes.warnings:
        warnings.warn(warning, stacklevel=1)
    return path


def _private_copy(workspace: Path) -> Path:
    try:
        folder = mkdtemp(prefix="elevant-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return copy_workspace(workspace, Path(folder, workspace.name))
    except OSError as error:
        problem = f"{workspace} is outdated and read-only, and cannot be copied: {error.strerror}."
        raise WorkspaceError(problem, "Make room for it, or set TMPDIR to another disk.") from error
