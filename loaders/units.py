"""Offsets that count UTF-16 units or UTF-8 bytes, as code points."""

import re
from bisect import bisect_left
from collections.abc import Callable

_WIDE = {"utf-16": re.compile("[\U00010000-\U0010ffff]"), "bytes": re.compile("[^\x00-\x7f]")}


def to_code_points(text: str, unit: str) -> Callable[[int], int | None]:
    """A function that converts an offset. It gives None for one that falls within a character."""
    starts, surplus = [], [0]
    for wide in _WIDE[unit].finditer(text) if unit in _WIDE and not text.isascii() else ():
        starts.append(wide.start() + surplus[-1])
        surplus.append(surplus[-1] + (1 if unit == "utf-16" else len(wide[0].encode()) - 1))

    def convert(offset: int) -> int | None:
        before = bisect_left(starts, offset)
        if before and offset <= starts[before - 1] + surplus[before] - surplus[before - 1]:
            return None
        return offset - surplus[before]

    return convert
