"""Mentions that a language model lists in JSON, under whichever names it likes."""

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain
from typing import Any

from elevant.core.records import NOWHERE, Mention

from .attributes import other_fields
from .candidates import as_candidates
from .field_names import NAMES, OWN_NAMES, first_named, plain
from .references import as_reference, parse_reference
from .reply_json import as_span

_STRINGS = [*NAMES["mention"], "text", "span", "phrase", "entitytext", "entitymention"]
_ENTITIES = [*OWN_NAMES["predictions"], *NAMES["entity"], "wikipediapage", "wikititle", "page"]
_ANSWERS = [
    *("final", "finalanswer", "finalentities", "answer", "result", "results", "predictions"),
    *("links", "linkedentities", "entities", "mentions"),
]
# Each of these is the string if another field is the entity, and else the entity.
_EITHER = ["entity", "name", "entityname"]
_OTHERS = [name for name in _ENTITIES if name not in _EITHER]
_DEEPEST = 6


def listed_mentions(value: Any, depth: int = 0) -> list[Mention] | None:
    """None if it is no list of mentions. Offsets are as the model gave them, or NOWHERE."""
    if isinstance(value, dict):
        return _in_object(value, depth) if depth < _DEEPEST else None
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        return None
    groups = [(item, listed_mentions(item, depth + 1)) for item in value]
    if value and all(group is None for _, group in groups):
        return None
    return [
        mention
        for item, group in groups
        if item
        for mention in ([_incomplete(item)] if group is None else group)
    ]


def _in_object(value: dict[str, Any], depth: int) -> list[Mention] | None:
    """It is a mention, or else it holds them, perhaps beside a text and its title."""
    single = as_mention(value)
    if first_named(NAMES["mention"], value) and as_mention(value, is_nil=True):
        return [single] if single else None
    inner = {
        key: listed_mentions(one, depth + 1)
        for key, one in value.items()
        if isinstance(one, list) or (isinstance(one, dict) and not single)
        if plain(key) not in NAMES["candidates"]
    }
    filled = {key: mentions for key, mentions in inner.items() if mentions}
    if single and inner.get("entities") is None and (depth or not filled):
        return [single]
    listed = [key for key, mentions in inner.items() if mentions is not None]
    if answer := first_named(_ANSWERS, filled) or first_named(_ANSWERS, listed):
        return inner[answer]
    # Else they are groups, such as persons and places.
    return [*chain(*filled.values())] if filled or (inner and None not in inner.values()) else None


def _incomplete(item: dict[str, Any]) -> Mention:
    """To leave out the entity is to say NIL. Without a string, it stands nowhere in the text."""
    shown = json.dumps(item, ensure_ascii=False)
    return (
        as_mention(item, is_nil=True)
        or as_mention(item | {"mention": shown})
        or Mention(NOWHERE, NOWHERE, None, shown)
    )


def as_mention(item: Mapping[str, Any], *, is_nil: bool = False) -> Mention | None:
    texts = [key for key, value in item.items() if isinstance(value, str)]
    string = first_named(_STRINGS, texts)
    start, end = (first_named(NAMES[edge], item) for edge in ("start", "end"))
    span = start and end and as_span([item[start], item[end]])
    if first_named(_STRINGS, item) is None and not span:
        string = first_named(_EITHER, texts)
    entity = _entity_key({key: value for key, value in item.items() if key != string})
    if isinstance(reference := item.get(entity or ""), dict):
        reference = reference.get(_entity_key(reference) or "id", reference)
    if (string is None and not span) or (entity is None and not is_nil):
        return None
    if isinstance(reference, float) and reference.is_integer():
        reference = int(reference)
    ids = reference if isinstance(reference, list) else [reference]
    if reference is not None and not all(type(one) in (str, int) for one in ids):
        return None
    mention = Mention(NOWHERE, NOWHERE, as_reference(reference), item.get(string or ""))
    if span:
        mention.start, mention.end = span
    confidence, tag, candidates = (
        first_named(NAMES[field], item) for field in ("confidence", "tag", "candidates")
    )
    if type(number := item.get(confidence or "")) in (int, float) and abs(number or 0) < 1e300:
        mention.confidence = number
    if isinstance(kind := item.get(tag or ""), str):
        mention.tag = kind
    if isinstance(others := item.get(candidates or ""), list):
        with suppress(ValueError):
            mention.candidates, mention.candidate_scores = as_candidates(others, None)
    known = string, entity, start, end, confidence, tag, candidates
    mention.attributes = other_fields(item, [key for key in known if key])
    return mention


def _entity_key(item: Mapping[str, Any]) -> str | None:
    """A model that does not know an entity's id may still give its title."""
    # Beside a prediction, even an empty one, any other entity may be the label.
    keys = [key for key in item if plain(key) in OWN_NAMES["predictions"]] or list(item)
    filled = (key for key in keys if _is_telling(key, item[key]))
    return first_named(_ENTITIES, filled) or first_named([*_OTHERS, *_EITHER], keys)


def _is_telling(key: str, value: Any) -> bool:
    """An "entity" that is no id may be the mention's string or its type."""
    if plain(key) == "entity":
        return parse_reference(str(value), "titles").status == "known"
    return value not in (None, "")
