"""neleval's TSV, and TAC's queries in XML with their links in a second file. Ends are inclusive."""

import re
from pathlib import Path

from elevant.core.errors import InputError
from elevant.core.records import Corpus, Loader, Mention, Reading
from elevant.core.wording import quoted

from .candidates import with_lists_of_one
from .cells import Row, cell, is_whole_number, read_rows, real_number, recogniser, whole_number
from .fields import numbered_column
from .folders import stem
from .mention_lists import MentionList
from .xml_files import read_xml

EXPECTED = "A row has a document id, a start, an inclusive end, an entity, a score and a type."


def _probe(rows: list[Row]) -> bool:
    def fits(row: Row) -> bool:
        return len(row) >= 3 and is_whole_number(row[1]) and is_whole_number(row[2])

    rows = [row for row in rows if not row[0].startswith("#")]
    return bool(rows) and fits(rows[0]) and 2 * sum(map(fits, rows)) > len(rows)


def _read(path: Path, reading: Reading) -> Corpus:
    mentions = MentionList(path)
    for number, row in read_rows(path, _probe):
        if not row or (len(row) == 1 and row[0].startswith("#")):
            continue
        if len(row) < 3:
            problem = f"this row is too short: {quoted(' '.join(row))}."
            raise InputError(path, number, problem, EXPECTED)
        if reading.field is not None:
            row = [*row[:3], cell(row, numbered_column(path, reading.field, max(len(row), 7)))]
        start = whole_number(row[1], path, number, "the start")
        mention = Mention(start, whole_number(row[2], path, number, "the end"), line=number)
        answers = [
            (
                cell(row, at),
                real_number(cell(row, at + 1), path, number, "the score"),
                cell(row, at + 2),
            )
            for at in range(3, len(row), 3)
        ]
        _take_best(mention, answers)
        mentions.add(row[0], number, mention)
    return with_lists_of_one(mentions.corpus(has_inclusive_ends=True))


def _fields(path: Path, reading: Reading) -> list[str]:
    """Each answer takes three columns, so one more is no answer of the format's."""
    widths = {len(row) for _, row in read_rows(path, _probe) if len(row) > 4}
    return ["4", *(str(width) for width in widths if width % 3 == 1)]


def _take_best(mention: Mention, answers: list[tuple[str, float | None, str]]) -> None:
    """Each answer is an entity, a score and a type."""
    if answers:
        entity, mention.confidence, tag = max(answers, key=lambda answer: answer[1] or 0)
        mention.reference, mention.tag = _reference(entity), tag or None
    if len(answers) > 1:
        mention.candidates = [_reference(entity) or "NIL" for entity, _, _ in answers]
        scores = [score for _, score, _ in answers if score is not None]
        mention.candidate_scores = scores if len(scores) == len(answers) else None


def _reference(entity: str) -> str | None:
    """Any id that starts with NIL names a cluster of unknown mentions."""
    is_spelt_oddly = entity.startswith("NIL") and not re.fullmatch("NIL[0-9]*", entity)
    return "NIL" if is_spelt_oddly else entity or None


def _read_queries(path: Path, reading: Reading) -> Corpus:
    links = path.with_name(f"{stem(path)}.tab")
    if not links.is_file() or links.resolve().parent != path.parent.resolve():
        hint = f"Put them beside it as {links.name}: a query id, an entity and a type on each line."
        raise InputError(path, None, "these are TAC queries, and their links are missing.", hint)
    answers: dict[str, list[tuple[str, float | None, str]]] = {}
    for number, row in read_rows(links, lambda rows: False):
        if row:
            score = real_number(cell(row, 3), links, number, "the score")
            answers.setdefault(row[0], []).append((cell(row, 1), score, cell(row, 2)))
    mentions, named = MentionList(path), []
    for query in read_xml(path).find_all("query"):
        if (name := query.attributes.get("id", "")) not in answers:
            if reading.role == "predictions":
                continue
            problem = f"{links.name} has no line for the query {quoted(name)}."
            raise InputError(path, query.line, problem, "Add one, with NIL if it has no entity.")
        mention = Mention(query.number("beg"), query.number("end"), line=query.line)
        _take_best(mention, answers[name])
        mentions.add(query.needed("docid"), query.line, mention)
        named.append((mention, query.value("name") or ""))
    # A query's name need not be its text, but where it is, it shows how the offsets count.
    if 2 * sum(len(text) - (m.end - m.start) in (0, 1) for m, text in named) > len(named):
        for mention, text in named:
            mention.text = text or None
    return with_lists_of_one(mentions.corpus(has_inclusive_ends=True))


LOADER = Loader("neleval", recogniser(_probe), _read, _fields)
QUERY_LOADER = Loader(
    "tac-xml", lambda head: head.lstrip()[:1] == "<" and "<kbpentlink" in head, _read_queries
)
