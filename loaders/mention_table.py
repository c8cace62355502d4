"""A CSV or TSV of mentions, with a header that names the columns."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from elevant.errors import InputError
from elevant.records import Corpus, Loader, Mention, Reading
from elevant.wording import count, quoted

from .cells import Row, cell, find_separator, real_number, recogniser, split_cells, whole_number
from .mention_lists import MentionList
from .text_files import read_text, split_lines

EXPECTED = "The header names the columns, such as: article_id, start, end, entity, mention."
#: The names of each column, the best first, in lower case and without spaces or underscores.
_NAMES = {
    "article": "articleid docid documentid article doc document docname filename file pmid "
    "textid tweetid sentenceid id",
    "start": "startchar start begin beginindex startindex startoffset charstart startpos offset",
    "end": "endchar end endindex endoffset charend endpos stop",
    "length": "length len charlength",
    "entity": "reference entityreference entityid qid wikidataid wikidata kbid conceptid entity "
    "entityurl entityuri wikipediatitle wikipediaurl wikipedia wikiname link uri url title",
    "mention": "mention mentiontext surfaceform surface anchor spantext",
    "whole": "articletext documenttext doctext",
    "text": "text",
    "confidence": "confidence score probability",
    "tag": "type entitytype tag",
}
_TITLE_ROWS = 20


def _columns(row: Row) -> dict[str, int]:
    given = [re.sub(r"[\W_]", "", name.lower()) for name in row[:200]]
    return {
        column: given.index(found)
        for column, names in _NAMES.items()
        if (found := next((name for name in names.split() if name in given), None))
    }


def _is_header(row: Row) -> bool:
    columns = _columns(row) if len(row) > 2 else {}
    return "start" in columns and ("end" in columns or "length" in columns)


def _probe(rows: list[Row]) -> bool:
    return any(map(_is_header, rows[:_TITLE_ROWS]))


def _rows(path: Path) -> Iterator[tuple[int, Row]]:
    """The header and the rows below it."""
    text = read_text(path)
    lines = split_lines(text)
    if (separator := find_separator(lines, _probe)) is None:
        raise InputError(path, 1, "there is no header with a start and an end.", EXPECTED)
    above = next(n for n, row in enumerate(split_cells(lines, separator)) if _is_header(row))
    # Many a TSV is written without quoting, and then a mention may start with a quote.
    tabs = {line.count("\t") for line in lines[above:] if line.strip()}
    if separator == "\t" and len(tabs) == 1 and '"' not in lines[above]:
        for number, line in enumerate(lines[above:], start=above + 1):
            yield number, [_unquoted(value) for value in line.split("\t")]
        return
    stream = io.StringIO(text, newline="")
    for _ in range(above):
        stream.readline()
    reader, number = csv.reader(stream, delimiter=separator, skipinitialspace=True), above + 1
    for row in reader:
        yield number, row
        number = above + reader.line_num + 1


def _unquoted(value: str) -> str:
    is_quoted = '""' in value and re.fullmatch(r'"(?:[^"]|"")*+"', value)
    return value[1:-1].replace('""', '"') if is_quoted else value


def _read(path: Path, reading: Reading) -> Corpus:
    rows = _rows(path)
    number, header = next(rows)
    columns = _columns(header)
    if not _is_header(header) or "entity" not in columns:
        raise InputError(path, number, "the header names no column for the entity.", EXPECTED)
    body = [(n, row) for n, row in rows if row != header and any(map(str.strip, row))]
    if "text" in columns:
        is_whole = "mention" in columns or _holds_articles(path, columns, body)
        columns.setdefault("whole" if is_whole else "mention", columns["text"])
    mentions, last = MentionList(path), max(columns.values())
    for number, row in body:
        _check_width(path, number, row, len(header), last)
        whole = cell(row, columns.get("whole"))
        key = cell(row, columns["article"]).strip() if "article" in columns else whole
        if not key and "article" in columns:
            raise InputError(path, number, "this row names no article.", "Give each row its id.")
        if key.lower() in ("total", "sum") and number == body[-1][0]:
            problem = "this row looks like a sum of the others, not like a mention."
            raise InputError(path, number, problem, "Remove it.")
        article = mentions.add(key, number, _mention(path, number, row, columns))
        if "article" not in columns:
            article.id = None
        if whole and article.text not in (None, whole):
            problem = f"article {quoted(key)} has another text here than in an earlier row."
            raise InputError(path, number, problem, "Give each article an id of its own.")
        article.text = whole or article.text
    return mentions.corpus()


def _check_width(path: Path, number: int, row: Row, width: int, last: int) -> None:
    has_lost_quote = "\n" in row[-1] and len(row) < width
    if len(row) < last or has_lost_quote or any(map(str.strip, row[width:])):
        problem = f"this row has {count(len(row), 'cell')}, and the header has {width}."
        hint = 'Put a cell that holds the separator in "quotes", and double a quote within it.'
        raise InputError(path, number, problem, hint)


def _holds_articles(path: Path, columns: dict[str, int], body: list[tuple[int, Row]]) -> bool:
    """Whether the column "text" holds what the offsets point into, or what they point at."""
    votes = 0
    for number, row in body[:1000]:
        if mention := _mention(path, number, row, columns):
            length = len(cell(row, columns["text"]))
            is_longer = length > mention.end - mention.start + 1
            votes += 1 if length >= mention.end and is_longer else -1 if mention.start else 0
    return votes > 0


def _mention(path: Path, number: int, row: Row, columns: dict[str, int]) -> Mention | None:
    """None for a row that only names an article without mentions."""
    given = {name: cell(row, at).strip() for name, at in columns.items() if name != "whole"}
    if not (given["start"] or given.get("end") or given.get("length") or given["entity"]):
        return None
    start = whole_number(given["start"], path, number, "the start")
    if "end" in given:
        end = whole_number(given["end"], path, number, "the end")
    else:
        end = start + whole_number(given["length"], path, number, "the length")
    if "\n" in given["entity"]:
        problem = "a quote that opens in this row is not closed in it."
        raise InputError(path, number, problem, 'Within a quoted cell, write " as "".')
    return Mention(
        start,
        end,
        given["entity"] or None,
        given.get("mention") or None,
        real_number(given.get("confidence", ""), path, number, "the confidence"),
        line=number,
        tag=given.get("tag") or None,
    )


LOADER = Loader("csv", recogniser(_probe), _read)
