"""IOB TSV: a token a line with its tag and its entity, and a blank line after each article."""

import re
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from elevant.core.errors import InputError
from elevant.core.records import Corpus, Loader, Reading
from elevant.core.wording import quoted

from .cells import Row, cell, read_rows, recogniser
from .fields import numbered_column
from .tokens import TaggedArticles

EXPECTED = "A line has a token, its entity or nothing, and B, I or O, between tabs."
_TAG = re.compile(r"[BIOESLU](?:[-_].*)?")
_LINKED_TAG = re.compile(r"[BIESLU][-_]Q[0-9]+")
_ID = re.compile(r"#\s*(?:tweet_id|doc_id|document_id|id)\b[\s=:]*(.+)")
_START = re.compile(r"-DOCSTART-\s*\((.*)\)")
_FIRST_ROWS = 10_000
_HEADINGS = frozenset({"tag", "label", "iob", "bio", "ner"})


class _Layout(NamedTuple):
    token: int
    tag: int
    entity: int


_USUAL, _TAG_FIRST, _NUMBERED = _Layout(0, 2, 1), _Layout(0, 1, 2), _Layout(1, 2, 3)


def _layout(rows: list[Row]) -> _Layout | None:
    rows = [row for row in rows if len(row) > 1 and not _is_header(row)]
    is_numbered = all(row[0].isdigit() for row in rows) and any(len(row) > 3 for row in rows)

    def fitting(layout: _Layout) -> int:
        # A row may have a second entity and tag, which are the other side's.
        tags = (
            cell(row, layout.tag)
            for row in rows
            if len(row) <= max(layout) + 1
            or (len(row) <= max(layout) + 3 and _TAG.fullmatch(cell(row, layout.tag + 2)))
        )
        return sum(bool(_TAG.fullmatch(tag)) for tag in tags)

    # Where O also stands for no entity, both columns are full of tags.
    best = _NUMBERED if is_numbered else max(_USUAL, _TAG_FIRST, key=fitting)
    return best if 2 * fitting(best) > len(rows) else None


def _is_header(row: Row) -> bool:
    return (
        len(row) > 1
        and not _HEADINGS.isdisjoint(name.lower() for name in row[1:])
        and not any(map(_TAG.fullmatch, row))
    )


def _probe(rows: list[Row]) -> bool:
    return _layout(rows) is not None


def _read(path: Path, reading: Reading) -> Corpus:
    rows = read_rows(path, _probe)
    head = list(islice(rows, _FIRST_ROWS))
    layout = _layout([row for _, row in head]) or _USUAL
    sides = _sides([row for _, row in head], layout)
    if reading.field is not None:
        at = numbered_column(path, reading.field, max((len(row) for _, row in head), default=0))
        layout = sides.get(at) or layout._replace(entity=at)
    elif reading.role == "labels" and (tags := {s.tag for s in sides.values()} - {layout.tag}):
        problem = f"columns {layout.tag + 1} and {min(tags) + 1} both hold tags."
        hint = "Give the number of the labels' column to --field, or for `score` to --gold-field."
        raise InputError(path, None, problem, hint)
    first = next((number for number, row in head[:10] if _is_header(row)), 0)
    # Beside a column of entities, the id in a tag is a type.
    has_entities = any(cell(row, layout.entity) for _, row in head[first:])
    articles = TaggedArticles(path)
    for number, row in chain(head[first:], rows):
        if not row:
            articles.blank_line()
        elif row[0].startswith("-DOCSTART-"):
            named = _START.fullmatch(row[0])
            articles.begin(number, named[1] if named else "")
        elif row[0].startswith("#") and not _TAG.fullmatch(cell(row, layout.tag)):
            if named := _ID.fullmatch(row[0]):
                articles.begin(number, named[1])
            else:
                articles.comment(row[0])
        elif (tag := cell(row, layout.tag))[:1] not in tuple("BIOESLU"):
            problem = f"this line has no tag in column {layout.tag + 1}: {quoted(' '.join(row))}."
            raise InputError(path, number, problem, EXPECTED)
        elif not row[layout.token]:
            raise InputError(path, number, "this line has no token.", EXPECTED)
        else:
            is_linked = not has_entities and _LINKED_TAG.fullmatch(tag)
            given = cell(row, layout.entity) or (tag[2:] if is_linked else "")
            reference = _reference(given, articles, number)
            articles.add(number, row[layout.token], tag, reference)
    return articles.corpus()


def _sides(rows: list[Row], layout: _Layout) -> dict[int, _Layout]:
    """Taggers write their own columns beside those of the labels. Each is here by its place."""
    rows = [row for row in rows if _TAG.fullmatch(cell(row, layout.tag))]
    further = range(max(layout) + 1, max(map(len, rows), default=0))
    tags = [
        at for at in further if 2 * sum(bool(_TAG.fullmatch(cell(r, at))) for r in rows) > len(rows)
    ]
    sides = {layout.entity: layout}
    for tag in tags:
        entity = tag + layout.entity - layout.tag
        has_entities = entity in further and entity not in tags
        sides[entity if has_entities else tag] = layout._replace(
            tag=tag, entity=entity if has_entities else layout.entity
        )
    return sides | {
        at: layout._replace(entity=at) for at in further if at not in sides and at not in tags
    }


def _fields(path: Path, reading: Reading) -> list[str]:
    rows = [row for _, row in islice(read_rows(path, _probe), _FIRST_ROWS)]
    return [str(at + 1) for at in _sides(rows, _layout(rows) or _USUAL)]


def _reference(given: str, articles: TaggedArticles, line: int) -> str | None:
    """Tweeki writes a title and a Wikidata id, with a bar between them."""
    if given in ("", "-", "_", "O"):
        return None
    title, bar, entity_id = (part.strip() for part in given.rpartition("|"))
    if not bar or re.fullmatch("Q[0-9]+", entity_id):
        return entity_id
    if entity_id.isdigit():
        articles.note(line, "a Wikidata id that lacks its Q; the title is used")
        return title
    return given


LOADER = Loader("iob", recogniser(_probe), _read, _fields)
