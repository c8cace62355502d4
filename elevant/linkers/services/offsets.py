"""A service's offsets as code points, checked against the words that it says are there."""

import re
from bisect import bisect_left

from elevant.linkers.base import Span
from elevant.network import ServiceError
from elevant.wording import quoted

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    """Java counts UTF-16 units, in which an emoji is two."""

    def __init__(self, text: str, *, utf16: bool) -> None:
        self._text = text
        self._utf16 = utf16
        self._wide = [found.start() for found in _TWO_UNITS.finditer(text)]
        self._wide_in_units = [at + earlier for earlier, at in enumerate(self._wide)]

    def to_units(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def span(self, start: int, end: int, words: str | None) -> Span:
        """Not every service's unit is confirmed, so its words overrule the one that we expect."""
        readings = [(start, end), (self._from_units(start), self._from_units(end))]
        if self._utf16:
            readings.reverse()
        return self._first_fitting(readings if words is not None else readings[:1], words)

    def span_from(self, start: int, words: str) -> Span:
        starts = [self._from_units(start), start][:: 1 if self._utf16 else -1]
        return self._first_fitting([(at, at + len(words)) for at in starts], words)

    def _from_units(self, offset: int) -> int:
        return offset - bisect_left(self._wide_in_units, offset)

    def _first_fitting(self, readings: list[Span], words: str | None) -> Span:
        inside = [(s, e) for s, e in readings if 0 <= s <= e <= len(self._text)]
        # Exact words first: to ignore spaces is to accept a span that is one off.
        for tidy in (str, _squeezed):
            for start, end in inside:
                if words is None or tidy(self._text[start:end]) == tidy(words):
                    return start, end
        start, end = readings[0]
        there = f"has {quoted(self._text[start:end])}" if readings[0] in inside else "has nothing"
        raise ServiceError(
            f"the reply puts {quoted(words) if words else 'a mention'} at {start}-{end}, "
            f"where the text {there}.",
            "The service changed the text, or answered for another one.",
        )


def _squeezed(words: str) -> str:
    """Services report a mention as they tokenised it."""
    return "".join(words.split()).casefold()
