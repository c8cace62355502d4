"""Rows of mentions under a header, be they from CSV, JSON, Parquet or a query."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from elevant.core.errors import InputError
from elevant.core.records import Article, Corpus, Mention, Reading, Role
from elevant.core.wording import quoted, some_of

from .attributes import as_attributes
from .candidates import read_candidates
from .cells import is_missing, real_number, whole_number
from .field_names import (
    NAMES,
    OWN_NAMES,
    PLACE,
    find_columns,
    names_a_place,
    names_an_entity,
    plain,
)
from .fields import Line, no_such_field
from .folders import stem
from .mention_lists import MentionList
from .printed_values import printed_value
from .references import as_reference
from .roles import swapped

EXPECTED = "The header names the columns, such as: article_id, start, end, entity, mention."
_NO_ENTITY = f"{EXPECTED} Or pick the entity's column with --field."
_LONG = ("whole", "candidates", "scores")
_PRINTED = re.compile(r"""\s*(?:[\[{]|\((?:np\.|['"]|-?[0-9.]+,)[^|]*\)\s*$)""")
_SIDES = frozenset(chain.from_iterable(OWN_NAMES.values()))

Cells = Sequence[Any]


class Table(NamedTuple):
    path: Path
    header: list[str]
    #: Each row with its line. A cell is a text, or any value of JSON.
    body: Sequence[tuple[int, Cells]]
    header_line: int | None = None
    #: A list in place of a predicted entity is a ranking, and not the ids of one mention.
    has_rankings: bool = False

    @classmethod
    def of_records(cls, path: Path, records: Sequence[tuple[int, Line]]) -> "Table":
        header = list(dict.fromkeys(key for _, record in records for key in record))
        return cls(path, header, [(n, tuple(map(record.get, header))) for n, record in records])


def pick_columns(table: Table, reading: Reading) -> dict[str, int]:
    """The place of each field, with the entity's as the user has picked it."""
    path, header, body, line, _ = table
    columns = find_columns(header, reading.role)
    if columns.get("id") == columns.get("article"):
        columns.pop("id", None)
    for listed in ("candidates", "scores"):
        # A column of that name may as well hold their number.
        if listed in columns and not any(_is_list(_at(row, columns[listed])) for _, row in body):
            del columns[listed]
    if "candidates" not in columns and "start" in columns and not table.has_rankings:
        columns.pop("scores", None)
    if reading.field is not None:
        if plain(reading.field) not in (names := list(map(plain, header))):
            raise no_such_field(path, reading.field, filter(None, map(str.strip, header)))
        at = names.index(plain(reading.field))
        columns = {name: c for name, c in columns.items() if c != at or name in PLACE}
        columns["entity"] = at
    if "entity" not in columns and not ("candidates" in columns and reading.role == "predictions"):
        if names_an_entity(header):
            raise swapped(path, line, reading.role)
        raise InputError(path, line, "the header names no column for the entity.", _NO_ENTITY)
    return columns


def read_table(table: Table, reading: Reading) -> Corpus:
    """A table without offsets chooses entities for the benchmark's mentions, which ids name."""
    path, header, body, line, _ = table
    columns, has_places = pick_columns(table, reading), names_a_place(header)
    if not has_places and (reading.role == "labels" or not columns.keys().isdisjoint(PLACE)):
        raise InputError(path, line, "it has no columns for a start and an end.", EXPECTED)
    if not has_places:
        columns.pop("text", None)
        columns.pop("whole", None)
        columns |= {"article": columns.pop("id")} if "id" in columns else {}
    elif "text" in columns:
        is_whole = "mention" in columns or _holds_articles(table, columns)
        columns.setdefault("whole" if is_whole else "mention", columns["text"])
    others = [
        (name.strip(), at)
        for at, name in enumerate(header)
        if at not in columns.values() and plain(name) not in _SIDES
    ]
    mentions = MentionList(path)
    is_plural = "entity" in columns and plain(header[columns["entity"]]) == "predictions"
    is_ranked = table.has_rankings or is_plural or not has_places
    # In a folder, a table that names no article is the one that the file is named after.
    unnamed = stem(path) if reading.is_in_folder and "whole" not in columns else None
    if has_places and not ("article" in columns or "whole" in columns):
        mentions.add(unnamed, line or 1, None)
    described: list[tuple[Article, dict[str, Any]]] = []
    for number, row in body:
        whole = _text(row, columns.get("whole"))
        key = _text(row, columns["article"]).strip() if "article" in columns else whole or unnamed
        if not key and "article" in columns:
            raise InputError(path, number, "this row names no article.", "Give each row its id.")
        if not has_places and "article" not in columns:
            key = str(number)
        mention = _mention(path, number, row, columns)
        if mention:
            _read_lists(mention, path, row, columns, reading.role, is_ranked=is_ranked)
        article = mentions.add(key, number, mention)
        if "article" not in columns:
            article.id = unnamed
        if whole and article.text not in (None, whole):
            problem = f"article {quoted(str(key))} has another text here than in an earlier row."
            raise InputError(path, number, problem, "Give each article an id of its own.")
        article.text = whole or article.text
        if others:
            attributes = as_attributes((name, _stripped(_at(row, at))) for name, at in others)
            described.append((article, attributes or {}))
            if mention:
                mention.attributes = attributes
    _describe_articles(described)
    corpus = mentions.corpus()
    corpus.names_labels = not has_places
    corpus.warnings += rival_columns(header, columns, reading, corpus)
    if has_places and "whole" not in columns:
        corpus.warnings += _doubt_about_articles(table, columns, corpus, reading.role)
    return corpus


def table_fields(table: Table, reading: Reading) -> list[str]:
    columns = pick_columns(table, reading)
    unread = [
        at
        for at, name in enumerate(table.header)
        if plain(name)
        and at not in columns.values()
        and not any("\n" in _text(row, at) for _, row in table.body)
    ]
    read = columns["entity" if "entity" in columns else "candidates"]
    return [table.header[at].strip() for at in (read, *unread)]


def rival_columns(
    header: list[str], columns: dict[str, int], reading: Reading, corpus: Corpus
) -> Iterator[str]:
    """Where a column that is not read may be the one that was meant."""
    for column in ("entity", "start", "end")[reading.field is not None :]:
        rivals = [at for at in _unread(header, columns) if plain(header[at]) in NAMES[column]]
        # Mewsli gives the address that each id was taken from.
        if not rivals or column not in columns or "freq_bin" in header:
            continue
        read, others = header[columns[column]].strip(), _listed(header, rivals)
        if plain(read) == "entity" and _are_own_texts(corpus):
            problem = f"{quoted(read)} seems to hold the mentions' texts, and {others} their links."
            hint = "Pick the entity with --field, or for the gold file of `score` --gold-field."
            raise InputError(corpus.source, None, problem, hint)
        cure = "pick the other with --field" if column == "entity" else "rename it"
        yield (
            f"the {column} is read from the column {quoted(read)}, not from {others}. "
            f"If that is wrong, {cure}."
        )


def _are_own_texts(corpus: Corpus) -> bool:
    mentions = [mention for article in corpus.articles for mention in article.mentions]
    return len(mentions) > 2 and all(
        m.text is None and len(m.reference or "") == m.end - m.start for m in mentions
    )


def _doubt_about_articles(
    table: Table, columns: dict[str, int], corpus: Corpus, role: Role
) -> Iterator[str]:
    header, rows = table.header, len(table.body)
    if not (unread := _unread(header, columns)) or rows < 2:
        return
    hint = f"If one of {_listed(header, unread)} names the article, call it article_id."
    if "article" in columns:
        if plain(header[columns["article"]]) == "id" and len(corpus.articles) == rows:
            yield f'each row has another "id", and is read as an article of its own. {hint}'
    elif (only := corpus.articles[0]).id is None:
        # An output that is so misread does not pair with its benchmark.
        for one, following in pairwise(only.mentions if role == "labels" else ()):
            if following.start < one.start and following.attributes != one.attributes:
                problem = "no column names the article, and the offsets start anew in this row."
                hint += " If all rows are of one article, add such a column."
                raise InputError(table.path, following.line, problem, hint)
        yield f"all its rows are read as one article. {hint}"


def _unread(header: list[str], columns: dict[str, int]) -> list[int]:
    return [at for at, name in enumerate(header) if plain(name) and at not in columns.values()]


def _listed(header: list[str], columns: list[int]) -> str:
    return some_of(quoted(header[at].strip()) for at in columns)


def _describe_articles(rows: list[tuple[Article, dict[str, Any]]]) -> None:
    """A column that never changes within an article describes the article too."""
    firsts: dict[int, tuple[Article, dict[str, Any]]] = {}
    varying = set()
    for article, fields in rows:
        _, first = firsts.setdefault(id(article), (article, fields))
        if fields != first:
            varying |= {name for name in (*first, *fields) if first.get(name) != fields.get(name)}
    for article, fields in firsts.values():
        article.attributes = {k: v for k, v in fields.items() if k not in varying} or None


def _holds_articles(table: Table, columns: dict[str, int]) -> bool:
    """Whether the column "text" holds what the offsets point into, or what they point at."""
    votes = 0
    for number, row in table.body[:1000]:
        if mention := _mention(table.path, number, row, columns):
            length = len(_text(row, columns["text"]))
            is_longer = length > mention.end - mention.start + 1
            votes += 1 if length >= mention.end and is_longer else -1 if mention.start else 0
    return votes > 0


def _mention(path: Path, number: int, row: Cells, columns: dict[str, int]) -> Mention | None:
    """None for a row that only names an article without mentions."""
    given = {name: _text(row, at).strip() for name, at in columns.items() if name not in _LONG}
    entity, rank, start, end = given.get("entity", ""), given.get("rank", ""), 0, 0
    if "start" in given:
        if all(is_missing(given.get(name, "")) for name in (*PLACE, "entity")):
            return None
        start = whole_number(given["start"], path, number, "the start")
        if "end" in given:
            end = whole_number(given["end"], path, number, "the end")
        else:
            end = start + whole_number(given["length"], path, number, "the length")
    if "\n" in entity and not _is_printed(entity):
        problem = "a quote that opens in this row is not closed in it."
        raise InputError(path, number, problem, 'Within a quoted cell, write " as "".')
    return Mention(
        start,
        end,
        entity or None,
        given.get("mention") or None,
        real_number(given.get("confidence", ""), path, number, "the confidence"),
        id=given.get("id") or None,
        line=number,
        tag=given.get("tag") or None,
        rank=None if is_missing(rank) else whole_number(rank, path, number, "the rank"),
    )


def _read_lists(
    mention: Mention,
    path: Path,
    row: Cells,
    columns: dict[str, int],
    role: Role,
    *,
    is_ranked: bool,
) -> None:
    """Its candidates, and a list or an object in the place of its entity."""
    entity = _at(row, columns.get("entity"))
    if isinstance(entity, str) and _is_printed(entity):
        entity = printed_value(entity)
    is_plain = isinstance(entity, list) and not any(map(_has_parts, entity))
    if is_plain and not (is_ranked and role == "predictions"):
        mention.reference = as_reference([str(part) for part in entity if part is not None])
        entity = None
    if not _has_parts(entity) and "candidates" not in columns:
        return
    listed = entity if _has_parts(entity) else _as_list(_at(row, columns["candidates"]))
    found = read_candidates(listed, _as_list(_at(row, columns.get("scores"))), path, mention.line)
    if role == "labels" and _has_parts(entity):
        mention.reference = as_reference(found.names)
        return
    mention.candidates, mention.candidate_scores = found
    if _has_parts(entity) or "entity" not in columns:
        mention.reference = found.best


def _has_parts(value: Any) -> bool:
    return isinstance(value, list | tuple | dict)


def _at(row: Cells, at: int | None) -> Any:
    return row[at] if at is not None and at < len(row) else None


def _text(row: Cells, at: int | None) -> str:
    if isinstance(value := row[at] if at is not None and at < len(row) else None, str):
        return value
    return "" if value is None else msgspec.json.encode(value).decode()


def _stripped(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


def _is_printed(cell: str) -> bool:
    return bool(_PRINTED.match(cell))


def _is_list(value: Any) -> bool:
    return _is_printed(value) or "|" in value if isinstance(value, str) else _has_parts(value)


def _as_list(cell: Any) -> Any:
    """In a text, it is printed as a program does, or has bars between its items."""
    if not isinstance(cell, str):
        return cell
    if _is_printed(cell):
        return printed_value(cell)
    items = [] if is_missing(cell.strip()) else cell.split("|")
    return [item.strip() for item in items if item.strip()]
