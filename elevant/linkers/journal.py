"""What a run has linked so far, on disk, so that the same command can go on after a failure."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from elevant.errors import WorkspaceError
from elevant.ingest.digests import digest
from elevant.linkers.base import Document, Linker
from elevant.records import Mention


class Entry(msgspec.Struct, array_like=True):
    #: Digests of the linker's versions, and of the document with its position.
    versions: str
    document: str
    seconds: float
    mentions: list[Mention]


class Journal:
    """A file for each linker, settings, input and name, with a line for each finished document."""

    def __init__(self, folder: Path, linker: Linker, *subject: str) -> None:
        run = digest((linker.name, linker.identity, linker.settings, subject))
        self._path = folder / f"{run[:24]}.jsonl"
        self._versions = digest(linker.versions)[:16]
        self._entries: dict[str, Entry] = {}
        #: It was written by another version of the linker, and so is of no use.
        self.is_outdated = False

    def read(self) -> None:
        decoder = msgspec.json.Decoder(Entry)
        with self._explained():
            lines = self._path.read_bytes().split(b"\n") if self._path.exists() else []
        for line in lines:
            with suppress(msgspec.DecodeError, UnicodeError):  # A killed run leaves half a line.
                entry = decoder.decode(line)
                if entry.versions == self._versions:
                    self._entries[entry.document] = entry
        self.is_outdated = any(lines) and not self._entries

    def get(self, position: int, document: Document) -> Entry | None:
        return self._entries.get(_key(position, document)) if self._entries else None

    def add(self, position: int, document: Document, seconds: float, found: list[Mention]) -> None:
        entry = Entry(self._versions, _key(position, document), seconds, found)
        with self._explained():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                # The line end comes first, to close any half line.
                file.write(b"\n" + msgspec.json.encode(entry))

    def discard(self) -> None:
        with self._explained():
            self._path.unlink(missing_ok=True)
        with suppress(OSError):  # Other runs have their files there.
            self._path.parent.rmdir()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise WorkspaceError(
                f"Cannot keep the linked articles in {self._path}: {error.strerror}.",
                "Check that its folder is writable and its disk has room.",
            ) from error


def _key(position: int, document: Document) -> str:
    return digest((position, document.text, document.spans))[:24]
