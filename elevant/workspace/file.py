"""Where a workspace is, and how the package reads and writes it."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from elevant.core.changes import Progress, silent
from elevant.core.result import Result
from elevant.store.connection import Unknowns, open_for_reading, use_mode
from elevant.store.reader import Reader
from elevant.store.schema import stored_rules_digest
from elevant.store.sql_files import rules_digest

if TYPE_CHECKING:
    from elevant.kb.lookup import KbLookup
    from elevant.store.writer import Writer

DEFAULT_PATH = Path("db/elevant.duckdb")

PathLike = str | os.PathLike[str]


def warn_of(caveats: Iterable[str], stacklevel: int = 3) -> None:
    """The warnings point at the line that called the workspace's method."""
    for caveat in caveats:
        warnings.warn(caveat, stacklevel=stacklevel)


class WorkspaceFile:
    #: A command shows a linker's notes at once. Without this, they come with the changes.
    _notify: Callable[[str], None] | None = None

    def __init__(self, path: PathLike | None = None, *, progress: Progress = silent) -> None:
        self.path = Path(path or os.environ.get("ELEVANT_DB") or DEFAULT_PATH).expanduser()
        self._progress = progress

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """There is nothing to close."""

    def _writing(self, **options: bool) -> "AbstractContextManager[Writer]":
        from elevant.workspace.transaction import writing

        return writing(self.path, self._progress, **options)

    def _kb(self) -> "KbLookup":
        from elevant.kb.lookup import KbLookup

        return KbLookup(self.path, self._reading)

    def _upgraded(self) -> Path:
        """The file to read in the place of one that other rules have built."""
        from elevant.workspace.upgrades import upgraded

        return upgraded(self.path, self._progress)

    def _ask(self, question: Callable[[Reader], Result], unknowns: Unknowns = "ignored") -> Result:
        with self._reading(unknowns) as reader:
            result = question(reader)._settled()
        warn_of(result.caveats, stacklevel=4)
        return result

    @contextmanager
    def _reading(self, unknowns: Unknowns = "ignored") -> Iterator[Reader]:
        reader = Reader(open_for_reading(self.path))
        try:
            if stored_rules_digest(reader.connection, self.path) != rules_digest():
                reader.release()
                reader = Reader(open_for_reading(self._upgraded()))
            use_mode(reader.connection, unknowns)
            yield reader
        finally:
            reader.release()
