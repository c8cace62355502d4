"""A model's reply within what its service wraps around it: a batch's line, a completion, a chat."""

from typing import Any


def unwrapped(line: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    """The line with plain text under those keys. A request that failed has an empty reply."""
    outcome = line.get("response", line.get("result", ""))
    is_wrapped = isinstance(outcome, dict) and not outcome.keys().isdisjoint(("body", "type"))
    if "custom_id" in line and (is_wrapped or (outcome is None and "error" in line)):
        # The batch's own "id" names the request, and not the article.
        return {"id": line["custom_id"], "response": _text(outcome)}
    return line | {key: _text(line[key]) for key in keys if _is_wrapped(line.get(key))}


def _is_wrapped(value: Any) -> bool:
    last = value[-1] if isinstance(value, list) and value else value
    return isinstance(last, dict) and (
        "choices" in last
        or "generated_text" in last
        or ("content" in last and last.get("role") == "assistant")
    )


def _text(value: Any) -> str:
    """Of several choices the first counts, and of a chat the last message."""
    match value:
        case str():
            return value
        case {"choices": [first, *_]} | [{"generated_text": first}, *_]:
            return _text(first)
        case [*_, {"role": _} as last]:
            return _text(last)
        case list():
            return "".join(map(_text, value))
        case dict() if value.get("type") != "reasoning":
            inner = ("body", "message", "output", "content", "generated_text", "text")
            return _text(next((value[key] for key in inner if key in value), None))
    return ""
