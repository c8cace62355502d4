"""Filling the caches that scoring reads: references, spans and the benchmarks' summaries."""

from itertools import groupby
from operator import itemgetter

from elevant.core.limits import CONTEXT_CHARACTERS
from elevant.kb.slice import RowCopier
from elevant.loaders import parse_parts
from elevant.store.bulk import BulkInserter
from elevant.store.connection import Connection, scalar
from elevant.store.sql_files import sql_file

_UNPREPARED_MENTIONS = """
CREATE TEMP VIEW unprepared_mentions AS
SELECT benchmark_key, article_no, start_char, end_char, anchor, reference_style, reference,
    [] AS candidates
FROM facts.labels
JOIN facts.benchmarks USING (benchmark_key)
ANTI JOIN derived.benchmarks AS done USING (benchmark_key)
UNION ALL
SELECT benchmark_key, article_no, derived.stand_in_offset(start_char, anchor),
    derived.stand_in_offset(end_char, anchor), anchor, reference_style, reference, candidates
FROM facts.predictions
JOIN (
    FROM facts.experiments ANTI JOIN derived.experiments AS done USING (experiment_key)
) USING (experiment_key)
"""


def prepare_mentions(connection: Connection, bulk: BulkInserter, kb_rows: RowCopier) -> None:
    """Resolve the references, cut out the spans, and fetch the KB's rows, of all that is new."""
    connection.execute(_UNPREPARED_MENTIONS)
    _resolve_references(connection, bulk, kb_rows)
    _slice_spans(connection, bulk)
    kb_rows.copy_texts()
    kb_rows.copy_entities()
    connection.execute("DROP VIEW unprepared_mentions")


def sum_up_benchmarks(connection: Connection) -> None:
    connection.execute(sql_file("preparing/benchmarks").source)


def _resolve_references(connection: Connection, bulk: BulkInserter, kb_rows: RowCopier) -> None:
    unseen = connection.execute("""
        WITH candidates AS (
            SELECT reference_style, unnest(candidates) AS reference FROM unprepared_mentions
        )
        SELECT reference_style, reference FROM unprepared_mentions WHERE reference IS NOT NULL
        UNION FROM candidates WHERE NOT regexp_full_match(reference, 'Q[0-9]+')
            OR reference IN (SELECT entity_id FROM knowledge.former_ids)
        EXCEPT SELECT reference_style, reference FROM derived.entity_references
    """).fetchall()
    if not unseen:
        return
    connection.execute("""
        CREATE TEMP TABLE parsed_references (
            reference_style VARCHAR, reference VARCHAR, status VARCHAR, entity_id VARCHAR,
            language VARCHAR, title VARCHAR, capitalised_title VARCHAR
        )
    """)
    bulk.insert(
        "parsed_references",
        [
            (style, reference, *part)
            for style, reference in unseen
            for part in parse_parts(reference, style)
        ],
    )
    kb_rows.tell_ids_from_titles()
    kb_rows.copy_titles()
    kb_rows.copy_other_spellings()
    connection.execute(sql_file("preparing/entity_references").source)
    connection.execute("DROP TABLE parsed_references")


def _slice_spans(connection: Connection, bulk: BulkInserter) -> None:
    unseen = connection.execute("""
        SELECT benchmark_key, article_no, start_char, end_char, min(anchor)
        FROM unprepared_mentions
        ANTI JOIN derived.spans USING (benchmark_key, article_no, start_char, end_char)
        GROUP BY ALL ORDER BY ALL
    """).fetchall()
    if not unseen:
        return
    connection.execute("""
        CREATE TEMP TABLE sliced_spans AS
        SELECT benchmark_key, article_no, start_char, end_char, text, text_before, text_after,
            true AS ends_article
        FROM derived.spans LIMIT 0
    """)
    for benchmark_key, spans in groupby(unseen, itemgetter(0)):
        texts = dict(
            connection.execute(
                "SELECT article_no, text FROM facts.articles WHERE benchmark_key = ?",
                [benchmark_key],
            ).fetchall()
        )
        bulk.add(
            "sliced_spans",
            [
                (article_no, start, end, *_cut(texts[article_no], start, end, anchor))
                for _, article_no, start, end, anchor in spans
            ],
            keys=[benchmark_key],
        )
    bulk.flush()
    connection.execute(sql_file("preparing/span_edges").source)
    connection.execute(sql_file("preparing/spans").source)
    if scalar(connection, "SELECT bool_or(runs_on_left OR runs_on_right) FROM span_edges"):
        connection.execute(sql_file("preparing/long_words").source)
    connection.execute("DROP TABLE sliced_spans; DROP TABLE span_edges")


def _cut(text: str | None, start: int, end: int, anchor: str | None) -> tuple[object, ...]:
    """The mention, the text on each side, and whether that reaches the article's end."""
    if text is None or start < 0:
        return anchor, None, None, True
    first, last = max(start - CONTEXT_CHARACTERS, 0), end + CONTEXT_CHARACTERS
    return text[start:end], text[first:start], text[end:last], last >= len(text)
