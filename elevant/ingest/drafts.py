"""Which of the several lists in a language model's reply make up its answer."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Literal, TypeVar

from elevant.core.documents import Span

T = TypeVar("T")
#: An example or a draft was left out, or parts were joined.
Choice = Literal["repeated", "joined"]
#: Follows "the reply".
CONFLICT = "has several lists that overlap, of which none is plainly the final one"
CONFLICT_HINT = "Keep only the answer in such a reply, or ask the model for one list."


class ConflictingListsError(Exception):
    """A later list may correct an earlier one, add to it or replace it."""


def answer_among(
    lists: Sequence[list[T]], places_of: Callable[[list[T]], set[Span | str]]
) -> tuple[list[T], set[Choice]]:
    """The answer, and how it was chosen.

    `places_of` gives the spans that a list takes in the text, and its strings that the text lacks.
    """
    if all(one == lists[-1] for one in lists):
        return lists[-1], set()
    ends_empty, lists = not lists[-1], [one for one in lists if one]
    places = list(map(places_of, lists))
    # The lists before the first one about this text are examples.
    about_text = [at for at, found in enumerate(places) if tuple in map(type, found)]
    if ends_empty and not about_text:
        return [], {"repeated"}
    first = min(about_text, default=0)
    lists, places = lists[first:], places[first:]
    if all(one == lists[-1] for one in lists):
        return lists[-1], {"repeated"} if first else set()
    whole = [*chain(*lists)]
    # Parts, such as a list for each sentence, take no place from each other.
    are_parts = len(places_of(whole)) == sum(map(len, places))
    are_drafts = all(
        found <= places[-1] or 2 * sum(item in lists[-1] for item in draft) > len(draft)
        for draft, found in zip(lists[:-1], places, strict=False)
    )
    if are_parts == are_drafts:
        raise ConflictingListsError
    if are_drafts:
        return lists[-1], {"repeated"}
    return whole, {"repeated", "joined"} if first else {"joined"}
