"""HIPE TSV: a header, a token a line, and comments that name each document."""

import re
from pathlib import Path

from elevant.errors import InputError
from elevant.records import Corpus, Loader, Reading
from elevant.wording import count, quoted

from .cells import Row, cell, read_rows, recogniser
from .tokens import TaggedArticles

_NEEDED = ("TOKEN", "NE-COARSE-LIT", "NEL-LIT")
_DOCUMENT = re.compile(r"#\s*(?:\w+:)?document_id\s*=\s*(.*)")
_TAG = re.compile(r"[BIOES](?:-.*)?|[_-]", re.IGNORECASE)
#: Stands where a mention was found but its entity not looked for.
_NOT_ANNOTATED = "_"


def _is_header(row: Row) -> bool:
    return set(_NEEDED) <= {name.upper() for name in row}


def _probe(rows: list[Row]) -> bool:
    return any(map(_is_header, rows[:10]))


def _read(path: Path, reading: Reading) -> Corpus:
    rows = read_rows(path, _probe)
    line, names = next(((number, row) for number, row in rows if _is_header(row)), (1, []))
    if not (header := [name.upper() for name in names]):
        hint = f"Its first line names the columns, among them {', '.join(_NEEDED)}."
        raise InputError(path, 1, "there is no header.", hint)
    if repeated := [name for name in _NEEDED[1:] if header.count(name) > 1]:
        hint = f"Keep only the columns of the {reading.role}."
        raise InputError(path, line, f"the header has {repeated[0]} twice.", hint)
    token, tag, link = map(header.index, _NEEDED)
    flags = header.index("MISC") if "MISC" in header else None
    articles, unlinked = TaggedArticles(path), 0
    for number, row in rows:
        is_token = len(row) > link and _TAG.fullmatch(cell(row, tag))
        if not is_token:
            if not row:
                articles.blank_line()
            elif named := _DOCUMENT.fullmatch(row[0]):
                articles.begin(number, named[1])
            elif not (row[0].startswith("# ") or row == ["#"] or _is_header(row)):
                problem = f"this line cannot be read: {quoted(' '.join(row))}."
                hint = f"A token has {len(header)} columns, with a tag such as B-loc or O."
                raise InputError(path, number, problem, hint)
            continue
        # A system may rank several entities.
        links = [] if row[link] in (_NOT_ANNOTATED, "-", "") else row[link].split("|")
        after = "" if "NoSpaceAfter" in cell(row, flags) else " "
        if mention := articles.add(number, row[token], row[tag], next(iter(links), None), after):
            mention.candidates = links if len(links) > 1 else ()
            if not links and reading.role == "labels":
                mention.reference, mention.optional = _NOT_ANNOTATED, True
                unlinked += 1
    corpus = articles.corpus()
    if unlinked:
        corpus.warnings.append(
            f"{count(unlinked, 'label')} with no annotated entity; each is optional and unmapped."
        )
    return corpus


LOADER = Loader("hipe", recogniser(_probe), _read)
