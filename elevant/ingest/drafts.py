"""Which of the several lists in a language model's reply make up its answer."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import TypeVar

from elevant.core.documents import Span

T = TypeVar("T")
#: Follows "the reply".
CONFLICT = "has several lists that overlap, of which none is plainly the final one"
CONFLICT_HINT = "Keep only the answer in such a reply, or ask the model for one list."


class ConflictingListsError(Exception):
    """A later list may correct an earlier one, add to it or replace it."""


def answer_among(
    lists: Sequence[list[T]], places_of: Callable[[list[T]], set[Span | str]]
) -> tuple[list[T], bool]:
    """The answer, and whether an example or a draft is left out of it.

    `places_of` gives the spans that a list takes in the text, and its strings that the text lacks.
    """
    lists = [one for at, one in enumerate(lists) if one and one not in lists[at + 1 :]]
    if len(lists) < 2:
        return [*chain(*lists)], False
    places = list(map(places_of, lists))
    # The lists before the first one about this text are examples.
    first = next((at for at, found in enumerate(places) if tuple in map(type, found)), 0)
    lists, places = lists[first:], places[first:]
    if len(lists) == 1:
        return lists[0], True
    whole = [*chain(*lists)]
    # Parts, such as a list for each sentence, take no place from each other.
    are_parts = len(places_of(whole)) == sum(map(len, places))
    are_drafts = all(
        found <= places[-1] or 2 * sum(item in lists[-1] for item in draft) > len(draft)
        for draft, found in zip(lists[:-1], places, strict=False)
    )
    if are_parts == are_drafts:
        raise ConflictingListsError
    return (whole, first > 0) if are_parts else (lists[-1], True)
