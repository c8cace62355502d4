"""Files as text and as JSON lines, with errors that name the place."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from elevant.errors import InputError

T = TypeVar("T")


def read_text(path: Path) -> str:
    """Read UTF-8 without its byte-order mark. Line ends are left as they are."""
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(path, line, "this is not UTF-8 text.", "Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(path, None, f"{error.strerror}.", "Check the path.") from error


def read_json_lines(path: Path, shape: type[T], expected: str) -> Iterator[tuple[int, T]]:
    """Yield each line that is not blank, with its number. `expected` describes a good line."""
    decoder = msgspec.json.Decoder(shape)
    # Not splitlines(), which also breaks at characters that JSON allows inside a string.
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line or line.isspace():
            continue
        try:
            yield number, decoder.decode(line)
        except msgspec.ValidationError as error:
            raise InputError(path, number, f"{error}.", expected) from error
        except (msgspec.DecodeError, RecursionError) as error:
            hint = (
                "Each line must hold one whole JSON object. "
                "If the file was cut short, copy or write it again."
            )
            raise InputError(path, number, f"this is not valid JSON ({error}).", hint) from error
