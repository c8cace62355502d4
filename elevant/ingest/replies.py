"""Reading one reply of a language model, given the text that it was asked to link."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from elevant.core.choices import Place
from elevant.core.documents import Span
from elevant.core.records import NOWHERE, Mention
from elevant.ingest.alignment import moved_into, without_marks
from elevant.ingest.drafts import answer_among
from elevant.ingest.string_places import Places, placed, words_of
from elevant.ingest.word_alignment import counterparts
from elevant.loaders import json_in, listed_mentions, notation_of, unmarked, without_reasoning

Repair = Literal["surrounded", "reworded", "mended", "repeated", "joined", "misplaced"]
_NEARBY = 40


class Answer(NamedTuple):
    #: With offsets in the text. A string that the text lacks is NOWHERE, and keeps its `text`.
    mentions: list[Mention]
    #: What had to be put right, of the kinds that `reply_outputs.py` describes.
    repairs: frozenset[Repair] = frozenset()


def read_reply(text: str, reply: str, place: Place = "next") -> Answer | None:
    """The links in a marked-up copy of the text, or in JSON. None for a refusal and the like.

    Raises ConflictingListsError.
    """
    reply = without_reasoning(reply)
    if "**" not in text:
        reply = reply.replace("**", "")  # Markdown's bold type.
    bare, links = unmarked(reply, notation_of(reply), text)
    copied = _from_copy(text, bare, links)
    if copied and (copied.mentions or not copied.repairs):
        return copied
    if listed := _after_prompt(text, reply, place) or _from_json(text, reply, place):
        return listed
    if links and (changed := _from_changed_copy(text, bare, links, place)):
        return changed
    # Beside a copy without links, JSON or more than a few words may be an answer in another form.
    is_more = len(words_of(bare)) >= len(words_of(text)) + 20
    return None if is_more or len(json_in(reply)) > len(json_in(text)) else copied


def read_listed(text: str, mentions: Sequence[Mention], place: Place) -> Answer:
    """Models count badly, so a mention's offsets hold only if its string stands there."""

    def checked(m: Mention) -> Mention:
        if 0 <= m.start < m.end <= len(text) and m.text in (None, text[m.start : m.end]):
            return replace(m, text=None)
        string = f"{m.start}-{m.end}" if m.text is None else m.text
        return replace(m, start=NOWHERE, end=NOWHERE, text=string)

    kept = list(map(checked, mentions))
    is_misplaced = any(a.start != b.start for a, b in zip(mentions, kept, strict=True))
    return Answer(placed(text, kept, place), frozenset(["misplaced"] if is_misplaced else []))


def _from_copy(text: str, bare: str, links: list[Mention]) -> Answer | None:
    """For a reply that holds the whole text. The question or a draft may come before the answer."""
    wanted, given = without_marks(text), without_marks(bare)
    starts = [at for at in {given.find(wanted), given.rfind(wanted)} if at >= 0]
    if not starts:
        return None
    copies = (moved_into(text, bare, links, at) for at in sorted(starts, reverse=True))
    mentions = next(filter(None, copies), [])
    return Answer(mentions, frozenset(["surrounded"] if wanted != given else []))


def _after_prompt(text: str, reply: str, place: Place) -> Answer | None:
    """A reply may repeat the prompt, in which the JSON before the text is an example."""
    before, _, after = reply.partition(text) if text else ("", "", "")
    if not (after and (examples := json_in(before))) or examples + json_in(after) != json_in(reply):
        return None
    answer = _from_json(text, after, place)
    return answer and answer._replace(repairs=answer.repairs | {"repeated"})


def _from_json(text: str, reply: str, place: Place) -> Answer | None:
    def places_of(mentions: list[Mention]) -> set[Span | str]:
        found = read_listed(text, mentions, "next").mentions
        return {m.text or "" if m.start == NOWHERE else (m.start, m.end) for m in found}

    lists, singles, repairs = list[list[Mention]](), list[Mention](), set[Repair]()
    ends_empty = False
    for value, is_mended in json_in(reply):
        mentions = listed_mentions(value)
        if mentions is None and isinstance(value, dict):
            if marked := next(_marked_values(text, value, place), None):
                return marked
            mentions = _by_string(text, value)
        ends_empty = mentions == []
        if mentions is None:
            continue
        if is_mended:
            repairs.add("mended")
        # Objects that follow each other without brackets around them are one list.
        if isinstance(value, dict) and len(mentions) == 1 and not _has_list(value):
            lists += [singles] * (not singles)
            singles += mentions
        elif mentions or reply.count("{") < 2:
            lists.append(mentions)
            singles = []
    if not lists:
        return None
    chosen, choices = answer_among([*lists, []] if ends_empty else lists, places_of)
    repairs.update(choices)
    answer = read_listed(text, chosen, place)
    return answer._replace(repairs=answer.repairs | repairs)


def _has_list(value: dict[str, Any]) -> bool:
    lists = (one for key, one in value.items() if key != "candidates" and isinstance(one, list))
    return any(map(listed_mentions, lists))


def _marked_values(text: str, value: dict[str, Any], place: Place) -> Iterator[Answer]:
    for marked in (one for one in value.values() if isinstance(one, str)):
        bare, links = unmarked(marked, notation_of(marked), text)
        if links and (
            answer := _from_copy(text, bare, links) or _from_changed_copy(text, bare, links, place)
        ):
            yield answer


def _by_string(text: str, value: dict[str, Any]) -> list[Mention] | None:
    """An object such as {"Obama": "Barack Obama"}."""
    if not all(isinstance(entity, str | None) for entity in value.values()):
        return None
    mentions = [Mention(NOWHERE, NOWHERE, entity, string) for string, entity in value.items()]
    return mentions if _are_in(text, mentions) else None


def _are_in(text: str, strings: Sequence[Mention]) -> bool:
    places = Places(text)
    found = sum(bool(places.of(words)) for words in {words_of(m.text or "") for m in strings})
    return 0 < 2 * found >= len({m.text for m in strings})


def _from_changed_copy(text: str, bare: str, links: list[Mention], place: Place) -> Answer | None:
    """A link on changed words is a string. So is every link of a reply that is only a list."""
    ours, theirs = words_of(bare), words_of(text)
    pairs = {
        here: there for here, there in enumerate(counterparts(ours, theirs)) if there is not None
    }
    same = {(here, there) for here, there in pairs.items() if ours[here] == theirs[there]}
    strings = [replace(m, start=NOWHERE, end=NOWHERE, text=bare[m.start : m.end]) for m in links]
    places = Places(text)
    spans, targets = Places(bare).spans, places.spans
    firsts, lasts = ({span[side]: at for at, span in enumerate(spans)} for side in (0, 1))
    in_runs = sum((here + 1, there + 1) in same for here, there in same)
    as_list = Answer(placed(text, strings, place)) if _are_in(text, strings) else None
    if 2 * in_runs < min(len(ours), len(theirs)) - 1 or not same:
        return as_list
    mentions, opening, closing = [], spans[min(pairs)][0], spans[max(pairs)][1]
    paired, places_of = list(pairs), cache(places.of)
    for link, string in zip(links, strings, strict=True):
        first, last = firsts.get(link.start, -1), lasts.get(link.end, -1)
        start, end = pairs.get(first), pairs.get(last)
        if (
            start is not None
            and end is not None
            and _are_alike(ours[first : last + 1], theirs[start : end + 1])
        ):
            mentions.append(replace(link, start=targets[start][0], end=targets[end][1]))
        elif link.end > opening and link.start < closing:
            before = bisect_right(paired, link.start, key=lambda word: spans[word][0])
            near = targets[pairs[paired[max(before - 1, 0)]]][0]
            mentions.append(_nearest(string, places_of(words_of(string.text or "")), near))
    return Answer(placed(text, mentions), frozenset(["reworded"])) if mentions else as_list


def _nearest(string: Mention, spans: list[Span], near: int) -> Mention:
    """The string on its place nearby, if it has one."""
    after = bisect_right(spans, (near, 0))
    for start, end in sorted(spans[max(after - 1, 0) : after + 1], key=lambda s: abs(s[0] - near)):
        if abs(start - near) <= _NEARBY:
            return replace(string, start=start, end=end, text=None)
    return string


def _are_alike(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    return without_marks("".join(ours)).casefold() == without_marks("".join(theirs)).casefold()
