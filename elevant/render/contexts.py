"""The text on each side of a mention, cut between words and marked where it is cut."""

from elevant.core.limits import CONTEXT_CHARACTERS, CONTEXT_WORDS

#: A longer run of letters is no word, but text in a script without spaces.
_LONGEST_WORD = 20


def marked_sides(before: str, after: str, *, is_in_words: bool = False) -> tuple[str, str]:
    """For the sides as the views give them. A side of the full length may have been cut."""
    if is_in_words:
        left, right = ("…" * (len(side.split()) >= CONTEXT_WORDS) for side in (before, after))
        return left + before, after + right
    return (
        last_words(before, len(before)) if len(before) >= CONTEXT_CHARACTERS else before,
        first_words(after, len(after)) if len(after) >= CONTEXT_CHARACTERS else after,
    )


def first_words(text: str, length: int) -> str:
    """At most that many characters, of which the last is an ellipsis."""
    kept, space, rest = text[:length].rpartition(" ")
    if not space or len(rest) > _LONGEST_WORD:
        kept = text[: length - 1]
    return f"{kept}…" if length else ""


def last_words(text: str, length: int) -> str:
    return first_words(text[::-1], length)[::-1]
