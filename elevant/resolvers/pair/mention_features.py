"""The built-in features of a single mention."""

from collections.abc import Callable

from elevant.resolvers.english.vetoes import is_empty_it, is_you_know
from elevant.resolvers.features import Value
from elevant.resolvers.markables import Markable


def kind(mention: Markable) -> str:
    """Each other feature is joined with the anaphor's kind."""
    return mention.citation_form or mention.fine_type or mention.type


#: For the anaphor, for the antecedent, and for the two together.
JOINED: dict[str, Callable[[Markable], Value]] = {
    "gender": lambda m: m.gender,
    "number": lambda m: m.number,
    "category": lambda m: m.category,
    "ner": lambda m: m.ner,
    "role": lambda m: m.role,
    "fine_type": lambda m: m.fine_type,
    "determiner": lambda m: m.determiner,
    "length": lambda m: min(len(m.words), 8).bit_length(),
    "head": lambda m: m.head,
    "goes_on": lambda m: m.end - m.head_end > 1,
}
#: For the anaphor and for the antecedent.
SINGLE: dict[str, Callable[[Markable], Value]] = {
    "first": lambda m: m.words[0],
    "last": lambda m: m.words[-1],
    "before": lambda m: m.before(),
    "after": lambda m: m.after(),
    "tags_after": lambda m: f"{m.tag_after()} {m.tag_after(2)}",
    "governor": lambda m: f"{m.role} {m.governor}",
    "is_empty": lambda m: is_empty_it(m) or is_you_know(m),
    "has_speaker": lambda m: bool(m.speaker),
}
#: For the anaphor alone: the evidence that it refers back at all.
OF_ANAPHOR: dict[str, Callable[[Markable], Value]] = {
    "second_after": lambda m: m.after(2),
    "third_after": lambda m: m.after(3),
    "tags_later": lambda m: f"{m.tag_after(2)} {m.tag_after(3)}",
    "around": lambda m: f"{m.before()} {m.after()}",
    "is_modified": lambda m: bool(m.modifiers),
}
