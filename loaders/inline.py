"""Text with links written into it, and whatever else a language model replies."""

import json
import re
from pathlib import Path
from typing import Any

from elevant.core.errors import InputError
from elevant.core.records import Article, Corpus, Loader, Reading, Reply, Role
from elevant.core.wording import count, quoted, some_of

from .attributes import other_fields
from .fields import names_an_answer, no_such_field, values_by_key
from .folders import stem
from .json_keys import has_key
from .listed_mentions import listed_mentions
from .markup import notation_of, titles_in, unmarked
from .reply_json import json_in
from .reply_lines import (
    ID_KEYS,
    REPLY_KEYS,
    check_is_plain,
    first_records,
    id_of,
    is_table,
    json_records,
    table_records,
    text_beside,
)
from .roles import swapped
from .text_files import read_json_text, split_lines

EXPECTED = 'A line has the marked text as "output", "prediction" or "text", and perhaps an "id".'
_REMAINS = re.compile(r"\[\[|\]\]|\}\s?\[")
_KEYS = (*REPLY_KEYS, "text")
_ONLY_OF_MODELS = ("response", "reply", "completion", "generated_text")

_Lines = list[tuple[int, dict[str, Any]]]


def _recognises(head: str) -> bool:
    """JSON has such brackets too, around numbers and strings."""
    replies = ((key, line.get(key)) for line in first_records(head) for key in REPLY_KEYS)
    if any(
        isinstance(reply, str) and (key in _ONLY_OF_MODELS or _lists_mentions(reply))
        for key, reply in replies
    ):
        return True
    if re.match(r'\s*(?:\[\s*)*[\[{]\s*(?:"[^"\n]*"\s*[:,]|[0-9.]+\s*,)', head):
        if not has_key(head, *_KEYS):
            return False
    elif "```" in head and _lists_mentions(head):
        return True
    return any(re.match(r'\s*(?!"[^"]*",)[^,]*?[^\W\d]', title[:200]) for title in titles_in(head))


def _lists_mentions(reply: str) -> bool:
    """In JSON that may also be an object from strings to entities."""
    return any(
        listed_mentions(value) or (value and isinstance(value, dict) and "```" in reply)
        for value, _ in json_in(reply)
    )


def _has_links(value: object) -> bool:
    return isinstance(value, str) and bool(notation_of(value).search(value))


def _read(path: Path, reading: Reading) -> Corpus:
    text = read_json_text(path)
    warnings: list[str] = []
    notation = notation_of(text)
    if lines := _records(path, text, reading.field):
        articles, warnings = _read_records(path, lines, reading)
    elif reading.field is not None:
        raise no_such_field(path, reading.field, [])
    elif reading.is_in_folder:
        whole = "\n".join(split_lines(text)).strip()
        articles = [Article(*unmarked(whole, notation), stem(path), line=1, reply=Reply(whole))]
    else:
        check_is_plain(path, text)
        articles = [
            Article(*unmarked(line, notation), line=number, reply=Reply(line, is_line=True))
            for number, line in enumerate(map(str.strip, split_lines(text)), start=1)
            if line
        ]
    for article in articles if reading.role == "labels" else ():
        article.reply = None
    corpus = Corpus(str(path), articles, warnings=warnings, has_loose_spacing=True)
    corpus.is_unordered = has_key(text[: 2**16], "custom_id")
    if broken := [str(a.line) for a in articles if _REMAINS.search(a.text or "")]:
        corpus.warnings.append(
            f"{count(len(broken), 'text')} (line {some_of(broken)}) with brackets that make no "
            "link; they are read as text."
        )
    return corpus


def _records(path: Path, text: str, field: str | None = None) -> _Lines:
    """None of them, if it is plain text."""
    if has_key(text[: 2**16], *_KEYS, "custom_id", re.escape(field or "text")):
        return json_records(path, EXPECTED)
    return table_records(path, field) if is_table(text, field) else []


def _marked_keys(lines: _Lines) -> list[str]:
    values = values_by_key([line for _, line in lines], ())
    return [key for key, found in values.items() if any(map(_has_links, found))]


def _fields(path: Path, reading: Reading) -> list[str]:
    if not (lines := _records(path, read_json_text(path))):
        return []
    marked = _marked_keys(lines)
    others = [
        key
        for key, found in values_by_key([line for _, line in lines], ()).items()
        if names_an_answer(key) or _has_links(str(found))
    ]
    return list(dict.fromkeys([_chosen_key(path, lines, marked, reading.role), *others]))


def _read_records(path: Path, lines: _Lines, reading: Reading) -> tuple[list[Article], list[str]]:
    """One key serves for the whole file, since another may hold the other side's links."""
    marked, role = _marked_keys(lines), reading.role
    key = reading.field or _chosen_key(path, lines, marked, role)
    if reading.field and not any(key in line for _, line in lines):
        raise no_such_field(path, key, marked)
    articles, lacking, warnings = [], [], []
    for number, line in lines:
        given = next((line[k] for k in (key, "text", *_KEYS) if line.get(k) is not None), None)
        if role == "predictions" and not isinstance(given, str):
            given = "" if given is None else json.dumps(given, ensure_ascii=False)
        if not isinstance(given, str):
            raise InputError(path, number, "this line has no text.", EXPECTED)
        text, links = unmarked(given, notation_of(given))
        articles.append(Article(text, links, id_of(line, path, number), line=number))
        articles[-1].attributes = other_fields(line, {*_KEYS, *ID_KEYS, *marked, key})
        if line.get(key) is not None or not given:
            articles[-1].reply = Reply(given, text_beside(line, key))
        else:
            articles[-1].mentions = []
            lacking.append(str(number))
    if lacking:
        warnings.append(
            f'{count(len(lacking), "line")} ({some_of(lacking)}) with no "{key}", '
            f"and so with no {role}."
        )
    others = [quoted(other) for other in marked if other not in (key, "prediction")]
    if others and key != "prediction" and reading.field is None:
        warnings.append(f'the {role} are read from "{key}", not from {some_of(others)}.')
    return articles, warnings


def _chosen_key(path: Path, lines: _Lines, marked: list[str], role: Role) -> str:
    present = [key for key in _KEYS if any(key in line for _, line in lines)]
    if role == "predictions":
        is_blank = all(line.get("prediction") is None for _, line in lines)
        if is_blank and "prediction" in present and marked:
            problem = f'"prediction" is null on every line, and {quoted(marked[0])} has links.'
            hint = "Check that the system ran. If those links are its own, pick them with --field."
            raise InputError(path, None, problem, hint)
        # Under the less usual names there may be anything, such as a server's status.
        usual = [
            key
            for key in present
            if key in ("prediction", "output") or key in marked or "text" not in marked
        ]
        return next(iter(usual), "text")
    if "text" in marked and "output" in marked:
        problem = 'both "text" and "output" have links, and either may be the labels.'
        raise InputError(path, None, problem, "Pick one with --field, or for `score` --gold-field.")
    if found := [key for key in ("output", "text") if key in marked]:
        return found[0]
    if any(key in marked for key in REPLY_KEYS):
        raise swapped(path, None, role)
    return next(reversed(present), "text")


LOADER = Loader("inline", _recognises, _read, _fields)
