"""The JSON in a language model's reply, be it fenced, among other words, or a little broken."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

_OPENING = re.compile(r"""(?:\[\s*){0,3}+\{\s*(?:["']|\w+\s*:)|(?:\[\s*){2,3}+["'\d]|\[\s*\]""")
_SIGN = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[\[\]{}]|```')
_THOUGHTS = re.compile(r"<(/?)(?:think|thinking|reasoning)>|\[(/?)THINK\]")
_CLOSED_THOUGHT = re.compile(r"<think>(?:(?!</?think>).)*+</think>", re.DOTALL)
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
# Mending is slow, and no model writes so much.
_LONGEST_MENDED = 200_000
_MOST_MENDED = 2_000


class Found(NamedTuple):
    value: Any
    is_mended: bool


def without_reasoning(reply: str) -> str:
    """A model's thoughts hold drafts of its answer. If they never end, there is no answer."""
    reply = _CLOSED_THOUGHT.sub("", _THOUGHTS.sub(r"<\1\2think>", reply))
    return reply.rpartition("</think>")[2].partition("<think>")[0]


def as_span(given: Any) -> tuple[int, int] | None:
    """Two offsets, which may be written as 9.0 or "9"."""
    try:
        span = msgspec.convert(given, tuple[int, int], strict=False)
    except msgspec.ValidationError:
        return None
    return span if min(span) >= 0 else None


def json_in(reply: str) -> list[Found]:
    """Each list or object that is not within another. None at all, if too much is broken."""
    found, at, mended = list[Found](), 0, list[int]()
    while opening := _OPENING.search(reply, at):
        try:
            value, at = _DECODER.raw_decode(reply, opening.start())
            found.append(Found(value, is_mended=False))
        except (ValueError, RecursionError):
            at = _end_of_broken(reply, opening.start())
            mended.append(at - opening.start())
            if len(mended) > _MOST_MENDED or sum(mended) > _LONGEST_MENDED:
                return []
            found += _mended(reply[opening.start() : at])
    return list(map(_encodable, found)) if "\\ud" in reply.lower() else found


def _end_of_broken(reply: str, start: int) -> int:
    """Each value is mended alone, since json_repair keeps only the last of several like ones."""
    lists, objects = list[int](), 0
    for sign in _SIGN.finditer(reply, start):
        match sign[0]:
            case "```":
                return sign.start()
            case "[":
                lists.append(objects)
                objects = 0
            case "]" if lists:
                objects = lists.pop()
            case "{":
                objects += 1
            case "}" if objects:
                objects -= 1
        if not (lists or objects):
            return sign.end()
    return len(reply)


def _mended(broken: str) -> list[Found]:
    from json_repair import repair_json

    # What follows the last bracket is prose, or an item that is cut short and must not be guessed.
    if whole := broken[: max(map(broken.rfind, "]}")) + 1]:
        with suppress(ValueError, RecursionError):
            return [Found(repair_json(whole, return_objects=True, skip_json_loads=True), True)]
    return []


def _encodable(found: Found) -> Found:
    """A model may write only one of the two escapes of an emoji, which UTF-8 cannot hold."""
    written = json.dumps(found.value, ensure_ascii=False).encode(errors="replace")
    return found._replace(value=json.loads(written))
