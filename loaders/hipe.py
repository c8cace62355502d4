"""HIPE TSV: a header, a token a line, and comments that name each document."""

import re
from collections.abc import Iterator
from pathlib import Path

from elevant.core.errors import InputError
from elevant.core.records import Corpus, Loader, Reading
from elevant.core.wording import count, quoted

from .attributes import as_attributes
from .candidates import with_lists_of_one
from .cells import Row, cell, read_rows, recogniser
from .fields import no_such_field
from .references import as_reference
from .tokens import TaggedArticles

_NEEDED = ("TOKEN", "NE-COARSE-LIT", "NEL-LIT")
_DOCUMENT = re.compile(r"#\s*(?:\w+:)?document_id\s*=\s*(.*)")
_TAG = re.compile(r"[BIOES](?:-.*)?|[_-]", re.IGNORECASE)
_COLUMNS = re.compile(r"TOKEN|NE-(COARSE|FINE)-(LIT|METO|COMP)|NE-NESTED|NEL-(LIT|METO)|MISC")
#: Stands where no entity was looked for, which is not the answer NIL.
_NO_LINK = ("_", "-", "")


def _is_header(row: Row) -> bool:
    return set(_NEEDED) <= {name.upper() for name in row}


def _probe(rows: list[Row]) -> bool:
    return any(map(_is_header, rows[:10]))


def _header(path: Path, rows: Iterator[tuple[int, Row]]) -> tuple[int, Row]:
    line, names = next(((number, row) for number, row in rows if _is_header(row)), (1, []))
    if not names:
        hint = f"Its first line names the columns, among them {', '.join(_NEEDED)}."
        raise InputError(path, 1, "there is no header.", hint)
    return line, names


def _fields(path: Path, reading: Reading) -> list[str]:
    _, names = _header(path, read_rows(path, _probe))
    return [_NEEDED[2], *(name for name in names if name and not _COLUMNS.fullmatch(name.upper()))]


def _read(path: Path, reading: Reading) -> Corpus:
    rows = read_rows(path, _probe)
    line, names = _header(path, rows)
    header = [name.upper() for name in names]
    if repeated := [name for name in _NEEDED[1:] if header.count(name) > 1]:
        hint = f"Keep only the columns of the {reading.role}."
        raise InputError(path, line, f"the header has {repeated[0]} twice.", hint)
    token, tag, link = map(header.index, _NEEDED)
    least = link + 1
    if reading.field is not None:
        if reading.field.upper() not in header:
            raise no_such_field(path, reading.field, names)
        link = header.index(reading.field.upper())
    flags = header.index("MISC") if "MISC" in header else None
    others = [at for at, name in enumerate(header) if at != link and not _COLUMNS.fullmatch(name)]
    articles, is_after_blank = TaggedArticles(path, keeps_tokens=True), False
    for number, row in rows:
        if len(row) < least or not _TAG.fullmatch(cell(row, tag)):
            if not row:
                is_after_blank = True
            elif named := _DOCUMENT.fullmatch(row[0]):
                articles.begin(number, named[1])
            elif row[0].startswith("# "):
                articles.comment(row[0])
            elif not (row == ["#"] or _is_header(row)):
                problem = f"this line cannot be read: {quoted(' '.join(row))}."
                hint = f"A token has {len(header)} columns, with a tag such as B-loc or O."
                raise InputError(path, number, problem, hint)
            continue
        if is_after_blank and not articles.continues(row[tag]):
            articles.blank_line()
        is_after_blank = False
        # A mention has its first token's link, so those of the others are not looked at.
        given = "" if articles.continues(row[tag]) else cell(row, link)
        links = [] if given in _NO_LINK else given.split("|")
        after = "" if "NoSpaceAfter" in cell(row, flags) else " "
        mention = articles.add(number, row[token], row[tag], next(iter(links), None), after)
        if mention and others:
            values = ((names[at], cell(row, at)) for at in others)
            mention.attributes = as_attributes(pair for pair in values if pair[1] != "_")
        if mention and len(links) > 1:
            if reading.role == "labels":
                mention.reference = as_reference(links)
            else:
                mention.candidates = links
    corpus, unlinked = articles.corpus(), 0
    for article in corpus.articles:
        linked = [mention for mention in article.mentions if mention.reference is not None]
        unlinked += len(article.mentions) - len(linked)
        article.mentions = linked
    if unlinked:
        corpus.warnings.append(f'{count(unlinked, "mention")} with the link "_" or "-", left out.')
    corpus.match = "exact"
    return with_lists_of_one(corpus)


LOADER = Loader("hipe", recogniser(_probe), _read, _fields)
