"""Which earlier mentions a mention is paired with. Their number is bounded."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence

from elevant.resolvers.english.nouns import KINDS, initials
from elevant.resolvers.english.speakers import participant, words_of_persons_name
from elevant.resolvers.markables import Markable
from elevant.resolvers.pair.mention_features import kind

# How many of the latest mentions each kind of anaphor is paired with.
_NEARBY = {"he": 30, "she": 30, "it": 20, "they": 25, "DEM": 8, "DEF": 8, "NAM": 5, "INDEF": 0}
_NEARBY_OTHERWISE = 10
_MOST_WITH_KEY = 6


def candidates(mentions: Sequence[Markable]) -> Iterator[list[int]]:
    """For each mention those nearby, and those further back that share a word or a speaker."""
    by_key: dict[Hashable, deque[int]] = defaultdict(lambda: deque(maxlen=_MOST_WITH_KEY))
    for index, mention in enumerate(mentions):
        reach = _NEARBY.get(kind(mention), _NEARBY_OTHERWISE)
        found = set(range(max(index - reach, 0), index))
        keys = set(_keys(mention))
        for key in keys:
            found.update(by_key[key])
        if mention.fine_type == "DEF" and mention.head in KINDS:
            found.update(by_key["tag", KINDS[mention.head]])
        for key in (*keys, ("tag", mention.ner)):
            by_key[key].append(index)
        yield sorted(found, reverse=True)


def _keys(mention: Markable) -> Iterator[Hashable]:
    if mention.citation_form:
        yield "form", mention.citation_form
        yield "form", mention.citation_form, mention.speaker
        yield from (("speaker", speaker) for speaker in participant(mention))
    else:
        yield mention.content
        yield from mention.head_words
        yield from initials(mention)
    if mention.gender in ("MALE", "FEMALE"):
        yield "gender", mention.gender
    yield from mention.described_as
    yield from words_of_persons_name(mention)
