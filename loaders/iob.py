"""IOB TSV: a token a line with its tag and its entity, and a blank line after each article."""

import re
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from elevant.errors import InputError
from elevant.records import Corpus, Loader, Reading, Role
from elevant.wording import quoted

from .cells import Row, cell, read_rows, recogniser
from .tokens import TaggedArticles

EXPECTED = "A line has a token, its entity or nothing, and B, I or O, between tabs."
_TAG = re.compile(r"[BIOESLU](?:[-_].*)?")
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
        tags = (cell(row, layout.tag) for row in rows if len(row) <= max(layout) + 1)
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
    _check_one_side(path, head, layout, reading.role)
    first = next((number for number, row in head[:10] if _is_header(row)), 0)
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
        elif (tag := cell(row, layout.tag))[:1] not in tuple("BIOESLU"):
            problem = f"this line has no tag in column {layout.tag + 1}: {quoted(' '.join(row))}."
            raise InputError(path, number, problem, EXPECTED)
        elif not row[layout.token]:
            raise InputError(path, number, "this line has no token.", EXPECTED)
        else:
            reference = _reference(cell(row, layout.entity), articles, number)
            articles.add(number, row[layout.token], tag, reference)
    return articles.corpus()


def _check_one_side(path: Path, head: list[tuple[int, Row]], layout: _Layout, role: Role) -> None:
    """Taggers write their own columns beside those of the labels."""
    rows = [(number, row) for number, row in head if _TAG.fullmatch(cell(row, layout.tag))]
    for column in range(max(layout) + 1, max((len(row) for _, row in rows[:100]), default=0)):
        tagged = [number for number, row in rows if _TAG.fullmatch(cell(row, column))]
        if 2 * len(tagged) > len(rows):
            problem = f"columns {layout.tag + 1} and {column + 1} both hold tags."
            raise InputError(path, tagged[0], problem, f"Keep only the columns of the {role}.")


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


LOADER = Loader("iob", recogniser(_probe), _read)
