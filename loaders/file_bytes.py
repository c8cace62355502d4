"""The bytes of a file, which may be compressed, or of standard input."""

import atexit
import io
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from lzma import LZMAError
from pathlib import Path
from tempfile import mkdtemp
from typing import IO

from elevant.core.errors import InputError
from elevant.core.limits import LARGEST_FILE

#: What messages call the file `-`.
STANDARD_INPUT = Path("standard input")
SPLIT_HINT = "Split it, and give the folder of its parts."

#: Each compression's name and module, by how its files start.
_COMPRESSIONS = {
    rb"\x1f\x8b": ("gzip", "gzip"),
    rb"BZh[1-9](1AY&SY|\x17rE8P)": ("bzip2", "bz2"),
    rb"\xfd7zXZ": ("xz", "lzma"),
}
_AS_CSV = "Save its sheet as CSV, and give that file."
_UNPACK = "Unpack it, and give the file or the folder that it holds."
_CONTAINERS = {
    rb"PK\x03\x04.*(xl/|opendocument\.spreadsheet)": ("a spreadsheet's workbook", _AS_CSV),
    rb"\xd0\xcf\x11\xe0": ("a spreadsheet's workbook, or another Office file", _AS_CSV),
    rb"PK(\x03\x04|\x05\x06)": ("a zip archive", _UNPACK),
    rb".{257}ustar(\x00|  \x00)": ("a tar archive", _UNPACK),
    rb"7z\xbc\xaf": ("a 7z archive", _UNPACK),
    rb"\(\xb5/\xfd": ("compressed with zstd", "Unpack it, or use gzip, bzip2 or xz."),
}
_PIECE = 2**20


class MemoryFile(type(Path())):  # type: ignore[misc]
    """A name for bytes that are on no disk, so that every loader can read them."""

    content = b""


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedIOBase]:
    if isinstance(path, MemoryFile):
        yield io.BytesIO(path.content)
        return
    name = None
    try:
        with path.open("rb") as file:
            if path.stat().st_size > LARGEST_FILE:
                raise too_large(path, is_packed=False)
            start = file.peek(10)
            found = (names for sign, names in _COMPRESSIONS.items() if re.match(sign, start))
            name, module = next(found, (None, None))
            yield import_module(module).open(file) if module else file
    except (OSError, EOFError, zlib.error, LZMAError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(path, None, f"{error.strerror}.", "Check the path.") from error
        problem = f"this {name} file is damaged or cut short ({error})."
        raise InputError(path, None, problem, "Copy or download it again.") from error


def read_bytes(path: Path) -> bytes:
    with open_bytes(path) as file:
        if isinstance(file, io.BufferedReader | io.BytesIO):
            return file.read()
        modest = LARGEST_FILE // 10
        if len(content := file.read(modest)) < modest:
            return content
        # No header can be trusted for the size, so the rest is measured before it is kept.
        while file.read(_PIECE):
            if file.tell() > LARGEST_FILE:
                raise too_large(path, is_packed=True)
        file.seek(0)
        return file.read()


def no_regular_file(path: Path) -> InputError:
    """A pipe can be read only once, and a format is told from a first reading."""
    return InputError(path, None, "this is no regular file.", "Pipe its content in, and give -.")


def empty_file(source: str | Path, wanted: str) -> InputError:
    hint = "Check that it is the right file, and that it was written to the end."
    return InputError(source, None, f"it is empty: there is no {wanted}.", hint)


def too_large(path: Path, *, is_packed: bool) -> InputError:
    limit = f"{LARGEST_FILE / 1e9:g} GB{' after decompression' if is_packed else ''}"
    return InputError(path, None, f"it is larger than the limit of {limit}.", SPLIT_HINT)


def check_is_no_container(content: bytes, path: Path) -> None:
    for sign, (kind, hint) in _CONTAINERS.items():
        if re.match(sign, content[: 2**16], re.DOTALL):
            raise InputError(path, None, f"it is {kind}.", hint)


@contextmanager
def on_disk(path: Path) -> Iterator[Path]:
    """The path, or for standard input a copy of it, since a file is read more than once."""
    if str(path) != "-" and (path != STANDARD_INPUT or path.exists()):
        yield path
        return
    copy = _saved(sys.stdin.buffer)
    try:
        yield copy
    except InputError as error:
        if str(error.source) != str(copy):
            raise
        raise InputError(STANDARD_INPUT, *error.args[1:]) from error


@lru_cache(maxsize=1)
def _saved(stream: IO[bytes]) -> Path:
    folder = mkdtemp(prefix="elevant-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = folder / STANDARD_INPUT
    with copy.open("wb") as file:
        while file.tell() <= LARGEST_FILE and (piece := stream.read(_PIECE)):
            file.write(piece)
    return copy
