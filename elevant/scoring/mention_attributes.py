"""What scoring needs from the documents: heads, and each mention's context and attributes."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from elevant.core.changes import Progress
from elevant.core.documents import CorefMention, Document
from elevant.core.errors import ElevantError
from elevant.core.limits import CONTEXT_WORDS
from elevant.core.wording import count
from elevant.ingest.coref.heads import heads_of
from elevant.ingest.coref.rows import MENTION_COLUMNS, layers_of, mention_from
from elevant.ingest.coref.stored_documents import with_cached_parses
from elevant.store.bulk import BulkInserter
from elevant.store.connection import Connection

_ATTRIBUTES = (
    *("type", "fine_type", "citation_form", "number", "gender", "semantic_class"),
    *("grammatical_function", "ner"),
)
_NO_ATTRIBUTES = (None,) * (2 + len(_ATTRIBUTES))


def find_heads(
    connection: Connection, bulk: BulkInserter, documents: Callable[[], Sequence[Document]]
) -> None:
    """Give the rows of unpaired_mentions that lack a head the one of the key's own trees."""
    headless = connection.execute(
        "SELECT article_no, list((mention_id, start_token, end_token, tokens)) "
        "FROM unpaired_mentions WHERE head IS NULL GROUP BY ALL"
    ).fetchall()
    if not headless:
        return
    connection.execute("CREATE TEMP TABLE found_heads (mention_id BIGINT, head INTEGER)")
    for article_no, rows in headless:
        document = documents()[article_no]
        mentions = {
            mention_id: CorefMention(start, end, words=tokens)
            for mention_id, start, end, tokens in rows
            if start < end <= len(document.words) and document.shows_heads
        }
        heads = heads_of(document, list(mentions.values())) if mentions else []
        bulk.add("found_heads", list(zip(mentions, heads, strict=True)))
    bulk.flush("found_heads")
    connection.execute(
        "UPDATE unpaired_mentions SET head = found.head FROM found_heads AS found "
        "WHERE unpaired_mentions.mention_id = found.mention_id; DROP TABLE found_heads"
    )


def describe_mentions(
    connection: Connection,
    bulk: BulkInserter,
    benchmark_key: int,
    documents: Sequence[Document],
    progress: Progress,
) -> str | None:
    """Make the table described_mentions from kept_mentions. Say why attributes lack, if any do."""
    from elevant.nlp.documents import describe, has_trees

    parsed, fault = _parsed(connection, bulk, benchmark_key, documents, progress)
    connection.execute(
        "CREATE TEMP TABLE described_mentions AS SELECT mention_id, sentence, text_before, "
        f"text_after, head_token, head, {', '.join(_ATTRIBUTES)} "
        "FROM derived.coref_mentions LIMIT 0"
    )
    for article_no, spans in connection.execute(f"""
        SELECT article_no, list((ids, {MENTION_COLUMNS}))
        FROM (
            SELECT article_no, list(mention_id) AS ids, {MENTION_COLUMNS}
            FROM kept_mentions GROUP BY ALL
        )
        GROUP BY ALL
    """).fetchall():
        # A response brings empty nodes of its own.
        document = replace(parsed[article_no], empty_nodes=[])
        mentions = [mention_from(row[1:], document) for row in spans]
        # With --by-position, a mention can lie past the key's last word.
        inside = [m for m in mentions if m.end <= len(document.words) and has_trees(document)]
        described = iter(describe([document], [inside])[0] if inside else ())
        rows = []
        for (ids, *_), mention in zip(spans, mentions, strict=True):
            values: Sequence[Any] = _NO_ATTRIBUTES
            if inside and mention.end <= len(document.words):
                found = next(described)
                head = " ".join(document.words[found.head_start : found.head_end])
                values = (found.head, head, *(getattr(found, name) for name in _ATTRIBUTES))
            place = _place(document, mention)
            rows += [(mention_id, *place, *values) for mention_id in ids]
        bulk.add("described_mentions", rows)
    bulk.flush("described_mentions")
    return fault


def _place(document: Document, mention: CorefMention) -> tuple[int, str, str]:
    start, end = mention.start, mention.end
    sentence = max(bisect_right(document.sentence_starts, start) - 1, 0)
    if start == end:
        sentence = document.empty_nodes[mention.empty_nodes[0]].sentence
    before = " ".join([*document.words[max(start - CONTEXT_WORDS, 0) : start], ""])
    return sentence, before, " ".join(["", *document.words[end : end + CONTEXT_WORDS]])


def _parsed(
    connection: Connection,
    bulk: BulkInserter,
    benchmark_key: int,
    documents: Sequence[Document],
    progress: Progress,
) -> tuple[list[Document], str | None]:
    """The documents with trees as far as they can be had, and why some have none."""
    from elevant.nlp.documents import has_trees
    from elevant.nlp.language import is_english
    from elevant.nlp.models import DEFAULT_MODEL
    from elevant.nlp.parser import parse

    known = with_cached_parses(connection, benchmark_key, documents)
    unfit = [
        number
        for number, document in enumerate(documents)
        if not has_trees(document) and not is_english(document.words)
    ]
    for number in unfit:
        known[number] = documents[number]
    lacking = sorted({n for n, document in enumerate(known) if not has_trees(document)} - {*unfit})
    try:
        parses = parse([known[number] for number in lacking], DEFAULT_MODEL, progress)
    except ElevantError as error:
        return known, (
            "its mentions have no types, so each error's antecedent is the previous mention. "
            f"{error.problem} {error.hint}, and add the experiment again"
        )
    for number, document in zip(lacking, parses, strict=True):
        # Sentences stay as the key has them, so that all views count them alike.
        known[number] = replace(document, sentence_starts=known[number].sentence_starts)
    bulk.insert("derived.coref_parses", [(benchmark_key, n, layers_of(known[n])) for n in lacking])
    fault = (
        f"its mentions have no types in {count(len(unfit), 'document')} of the key with neither "
        "syntax trees nor English words"
    )
    return known, fault if unfit else None
