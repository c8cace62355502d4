"""Small pieces of messages, so that all of them read alike."""

import json
from collections.abc import Iterable
from difflib import get_close_matches


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(text: str, limit: int = 60) -> str:
    """Show a user's text on one line, with control characters escaped."""
    return json.dumps(text if len(text) <= limit else text[: limit - 1] + "…", ensure_ascii=False)


def some_of(items: Iterable[str], limit: int = 3) -> str:
    """List the first few items, and say how many more there are."""
    listed = list(items)
    more = f" and {len(listed) - limit:,} more" if len(listed) > limit else ""
    return ", ".join(listed[:limit]) + more


def all_of(items: Iterable[str], limit: int = 3) -> str:
    """As `some_of`, with "and" before the last item."""
    listed = list(items)
    if 1 < len(listed) <= limit:
        return f"{', '.join(listed[:-1])} and {listed[-1]}"
    return some_of(listed, limit)


def suggestion(name: str, known: Iterable[str], limit: int = 12) -> str:
    """Say which of the known names was probably meant, or else what they are."""
    names = sorted(set(known))
    if close := get_close_matches(name, names, n=1):
        return f"Did you mean {close[0]}?"
    return f"Choose from: {some_of(names, limit)}." if names else "There is none yet."


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
