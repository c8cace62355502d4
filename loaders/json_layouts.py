"""JSON that differs from simple JSONL, or from a table of mentions, only in its names."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from elevant.core.errors import InputError
from elevant.core.records import Article, Corpus, Loader, Reading, Role
from elevant.core.wording import quoted, some_of

from .candidates import read_candidates
from .field_names import (
    NAMES,
    OWN_NAMES,
    find_columns,
    first_named,
    names_a_place,
    names_an_entity,
    plain,
)
from .fields import MARKED_UP, JsonLayout, Line
from .file_bytes import MemoryFile
from .json_keys import keys_in
from .json_values import first_objects
from .mention_rows import Table, read_table, rival_columns, table_fields
from .references import split_reference
from .roles import swapped
from .simple_jsonl import LINE_KEYS, MENTION_KEYS, SimpleLine, as_article, tidied
from .span_lists import add_relik_candidates, from_zelda, is_row, relik_windows, with_names
from .starter_query import starter_query
from .text_files import read_json_lines

EXPECTED = (
    'An article has a list such as "entities", of objects with "start", "end" and "entity". '
    "Read any other layout with --select."
)
_LISTS = {
    "labels": re.compile("labels|gold(labels|entities|mentions|spans)?|docspanannotations"),
    "predictions": re.compile("pred(s|ictions?|icted)?(labels|entities|mentions|spans)?"),
}
_EITHER_SIDE = ("entities", "mentions", "spans", "annotations", "links", "wikipediatitles")
_PAIRS = ("span", "charspan", "offsets")
_ROWS = re.compile(r'"(?<!hyperlinks")\s*:\s*\[\s*\[\s*[0-9]+\s*,\s*[0-9]+\s*,\s*"')
_OF_RELIK = ("tokens", "triplets", "candidates", "windows")
_TYPES = re.compile("(?i:PER|LOC|ORG|MISC|GPE)|PERSON|LOCATION|ORGANI[SZ]ATION|NORP|DATE")
# Wikipedia's page ids, and those of Zeshel.
_CODE = re.compile("-?[0-9]+|[0-9A-F]{16}")
_ENTITY = "entity_reference"

_Lines = Sequence[tuple[int, Line]]


def _recognises(head: str) -> bool:
    keys = keys_in(head)
    is_simple = {_ENTITY, "start_char", "end_char"} <= set(keys)
    if not keys or (is_simple and ("labels" in keys or "predictions" in keys)):
        return False
    answers = (line.get(key) for line in first_objects(head) for key in ("prediction", "output"))
    if any(isinstance(answer, str) and MARKED_UP.search(answer) for answer in answers):
        return False
    has_entity = names_an_entity(keys) or first_named(("label", *NAMES["candidates"]), keys)
    return bool(
        (_has_place(keys) and has_entity)
        or {"index", "wikipedia_titles"} <= set(keys)
        or {"spans", "triplets"} <= set(keys)
        or _ROWS.search(head)
    )


def _has_place(keys: Sequence[str]) -> bool:
    return names_a_place(keys) or first_named(_PAIRS, keys) is not None


def _is_mention(line: Line) -> bool:
    return names_a_place([key for key, value in line.items() if not isinstance(value, list | dict)])


def _are_mentions(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return is_row(first) or (isinstance(first, dict) and _has_place(list(first)))


def _with_offsets(record: Line) -> Line:
    """A pair such as "span": [9, 14] as a start and an end."""
    pair = record[key] if (key := first_named(_PAIRS, record)) else None
    if isinstance(pair, list) and len(pair) == 2 and not names_a_place(list(record)):
        return {k: v for k, v in record.items() if k != key} | {"start": pair[0], "end": pair[1]}
    return record


def _mention_lists(lines: _Lines) -> dict[str, bool]:
    """Each key that lists mentions, and whether they name anything. A list of tokens does not."""
    found: dict[str, bool] = {}
    for _, line in lines:
        for key, value in line.items():
            if key != "hyperlinks" and not found.get(key) and _are_mentions(value):
                names = list(value[0]) if isinstance(value[0], dict) else ["entity"]
                found[key] = names_an_entity(names) or plain(key) in _EITHER_SIDE
    return found


def _chosen_list(path: Path, lines: _Lines, reading: Reading) -> str | None:
    """None if each line is a mention."""
    filled = _mention_lists(lines)
    empty = [key for _, line in lines[:1] for key, value in line.items() if value == []]
    if reading.field in (*filled, *empty):
        return reading.field
    if not any(filled.values()) and any(_is_mention(_with_offsets(line)) for _, line in lines):
        return None
    listed = dict.fromkeys((*filled, *empty))
    sided = [key for key in listed if any(side.fullmatch(plain(key)) for side in _LISTS.values())]
    own = [key for key in sided if _LISTS[reading.role].fullmatch(plain(key))]
    keys = own or [key for key, has_entities in filled.items() if has_entities and key not in sided]
    if len(keys) > 1:
        problem = f"any of {some_of(map(quoted, keys))} may hold the {reading.role}."
        raise InputError(path, None, problem, "Pick one with --field, or for `score` --gold-field.")
    if not keys and sided and reading.field is None:
        raise swapped(path, None, reading.role)
    keys = keys or sided or list(filled) or [key for key in empty if plain(key) in _EITHER_SIDE]
    if not keys:
        hint = starter_query(path, "--select", reading.role) or EXPECTED
        raise InputError(path, None, "it has no list of mentions with offsets.", hint)
    return keys[0]


def _spelled_out(lines: _Lines, key: str) -> list[Line]:
    """With each mention under that key as an object that has a start."""
    lists = with_names([line.get(key) for _, line in lines])
    return [
        line | {key: [_with_offsets(m) if isinstance(m, dict) else m for m in listed]}
        if isinstance(listed, list)
        else line
        for (_, line), listed in zip(lines, lists, strict=True)
    ]


def _layout(key: str) -> JsonLayout:
    known = [name for field, names in NAMES.items() if field != "entity" for name in names]
    return JsonLayout({key: _ENTITY}, (*LINE_KEYS, key, *_OF_RELIK), (*MENTION_KEYS, *known))


class _Names:
    """What one file calls the fields of its mentions."""

    def __init__(self, path: Path, mentions: list[Line], reading: Reading) -> None:
        keys = list(dict.fromkeys(key for mention in mentions for key in mention))
        columns = find_columns(keys, reading.role)
        is_naist = any(isinstance(m.get("label"), list) for m in mentions[:1]) and "title" in keys
        if _ENTITY in keys and (reading.field or not first_named(OWN_NAMES[reading.role], keys)):
            columns["entity"] = keys.index(_ENTITY)
        elif is_naist and not first_named(OWN_NAMES[reading.role], keys):
            columns["entity"] = keys.index("label")
        elif "entity" not in columns and names_an_entity(keys):
            raise swapped(path, None, reading.role)
        elif "entity" not in columns and (label := first_named(["label"], keys)):
            columns["entity"] = keys.index(label)
        is_ranked = "candidates" in columns and reading.role == "predictions"
        if keys and not (names_a_place(keys) and ("entity" in columns or is_ranked)):
            problem = f"its mentions lack an entity or a span: {some_of(map(quoted, keys), 8)}."
            raise InputError(path, None, problem, f"Pick the entity with --field. {EXPECTED}")
        self.path, self.keys = path, {field: keys[at] for field, at in columns.items()}
        self.doubts = partial(rival_columns, keys, columns, reading)
        sides = [name for names in OWN_NAMES.values() for name in names]
        taken = [self.keys.get(field) for field in ("start", "end", "length", "entity")]
        ours = {plain(key): key for key in MENTION_KEYS}
        self._kept = {
            key: ours.get(plain(key), key)
            for key in keys
            if key not in taken and plain(key) not in sides
        }

    def renamed(self, number: int, mention: Line) -> Line:
        given = {field: mention.get(key) for field, key in self.keys.items()}
        start, end, entity = given.get("start"), given.get("end"), given.get("entity")
        if "end" not in given:
            place = msgspec.convert((start, given.get("length")), tuple[int, int], strict=False)
            end = sum(place)
        if "entity" not in given:
            listed = given.get("candidates"), given.get("scores")
            entity = read_candidates(*listed, self.path, number).best
        kept = {self._kept[key]: value for key, value in mention.items() if key in self._kept}
        return kept | {"start_char": start, "end_char": end, _ENTITY: entity}


def _article(number: int, line: Line, key: str, names: _Names, role: Role) -> Article:
    if not isinstance(listed := line.get(key), list):
        raise InputError(names.path, number, f"this line has no list {quoted(key)}.", EXPECTED)
    windows = relik_windows(line)
    others = {
        name: value
        for name, value in line.items()
        if not (name == key or (name != "hyperlinks" and _are_mentions(value)))
        and not (name in _OF_RELIK and "triplets" in line)
    }
    texts = [*NAMES["whole"], "text", "sentence"]
    for ours, wanted in (("id", ["id", *NAMES["article"]]), ("text", texts)):
        if (name := first_named(wanted, others)) and not isinstance(others[name], list | dict):
            others[ours] = others.pop(name)
    try:
        mentions = [names.renamed(number, m) for m in msgspec.convert(listed, list[Line])]
        simple = msgspec.convert(tidied(others | {role: mentions}, role), SimpleLine, strict=False)
    except msgspec.ValidationError as error:
        problem = str(error).replace(f"$.{role}", f"$.{key}")
        for ours, field in (("start_char", "start"), ("end_char", "end"), (_ENTITY, "entity")):
            problem = problem.replace(ours, names.keys.get(field, ours))
        raise InputError(names.path, number, f"{problem}.", EXPECTED) from error
    article = as_article(names.path, number, simple, role)
    if windows:
        add_relik_candidates(article.mentions, windows)
    return article


def read_layout(path: Path, lines: _Lines, reading: Reading) -> Corpus:
    if (key := _chosen_list(path, lines, reading)) is None:
        return read_table(_table(path, lines), reading)
    whole = _spelled_out(lines, key)
    if reading.field != key and (pick := _layout(key).picker(path, reading.field, whole)):
        whole = list(map(pick, whole))
    lists = (line[key] for line in whole if isinstance(line.get(key), list))
    names = _Names(path, [m for listed in lists for m in listed if isinstance(m, dict)], reading)
    articles = [
        _article(number, line, key, names, reading.role)
        for (number, _), line in zip(lines, whole, strict=True)
    ]
    corpus = Corpus(str(path), articles)
    corpus.warnings += names.doubts(corpus)
    if reading.field is None:
        _judge_entities(corpus, names.keys.get("entity", ""), key)
    return corpus


def _judge_entities(corpus: Corpus, name: str, key: str) -> None:
    """A "label" is a type in the files of many taggers, and a page's id in NAIST's."""
    mentions = [m for article in corpus.articles for m in article.mentions]
    if not (references := [m.reference for m in mentions if m.reference is not None]):
        return
    if 2 * sum(bool(_TYPES.fullmatch(given)) for given in references) > len(references):
        problem = f"its mentions name types such as {quoted(references[0])}, and no entities."
        hint = f"Pick the entity with --field. If these are meant, say so with --field {key}."
        raise InputError(corpus.source, None, problem, hint)
    ids = {part for given in references for part in split_reference(given, "verbatim")}
    if name == "label" and all(map(_CODE.fullmatch, ids)):
        corpus.reference_style = "joined"


def _table(path: Path, lines: _Lines) -> Table:
    table = Table.of_records(path, [(number, _with_offsets(line)) for number, line in lines])
    # As in Hansel, where a line is a mention in its text, which a system has to choose for.
    columns = find_columns(table.header)
    is_choice = "text" in columns and "mention" in columns
    # In a data frame's row, as in a tuple, a list in the place of the entity has its candidates.
    return table._replace(has_rankings=is_choice or isinstance(path, MemoryFile))


def _lines(path: Path) -> _Lines:
    """A line may be a bare list of mentions, and a file an object of such lists by their ids."""
    shape: Any = Line | list[Line]
    lines = [
        (number, from_zelda(path, number, line) if isinstance(line, dict) else {"entities": line})
        for number, line in read_json_lines(path, shape, EXPECTED)
    ]
    number, whole = lines[0] if len(lines) == 1 else (0, {})
    if (rows := _rows_of_frame(path, whole)) is not None:
        return [(number, row) for row in rows]
    is_by_id = len(whole) > 1 and not any(map(_names_a_list, whole))
    if is_by_id and all(value == [] or _are_mentions(value) for value in whole.values()):
        return [(number, {"id": name, "entities": value}) for name, value in whole.items()]
    return lines


def _rows_of_frame(path: Path, whole: Line) -> list[Line] | None:
    """A data frame as pandas' to_json writes it: by columns, by its index, or with a schema."""
    if whole.keys() == {"schema", "data"}:
        return list(whole["data"]) if _are_mentions(whole["data"]) else None
    if not whole or not all(isinstance(value, dict) for value in whole.values()):
        return None
    if names_a_place(list(whole)):
        if find_columns(list(whole)).keys().isdisjoint(("article", "whole")):
            problem = "no column of this data frame names the article, though its index may."
            hint = 'Add the column article_id. If there is one article, write orient="records".'
            raise InputError(path, None, problem, hint)
        index = dict.fromkeys(name for cells in whole.values() for name in cells)
        return [{key: cells.get(name) for key, cells in whole.items()} for name in index]
    # Any other name than a row's number may be an article's id.
    is_indexed = all(
        name.isdigit() and "article" in find_columns(list(row)) for name, row in whole.items()
    )
    return list(whole.values()) if is_indexed and all(map(_is_mention, whole.values())) else None


def _names_a_list(key: str) -> bool:
    return plain(key) in _EITHER_SIDE or any(side.fullmatch(plain(key)) for side in _LISTS.values())


def _fields(path: Path, reading: Reading) -> list[str]:
    if (key := _chosen_list(path, lines := _lines(path), reading)) is None:
        return table_fields(_table(path, lines), reading)
    other = _LISTS["labels" if reading.role == "predictions" else "predictions"]
    found = _layout(key).fields(path, _spelled_out(lines, key))
    return [name for name in found if name == key or not other.fullmatch(plain(name))]


LOADER = Loader(
    "json", _recognises, lambda path, reading: read_layout(path, _lines(path), reading), _fields
)
