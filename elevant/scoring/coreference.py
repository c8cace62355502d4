"""Running sql/coref on the responses that are not scored yet."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from elevant.core.documents import Document
from elevant.ingest.coref.stored_documents import key_documents
from elevant.scoring.assignment import keep_best_pairs
from elevant.scoring.mention_attributes import describe_mentions, find_heads
from elevant.store.bulk import BulkInserter
from elevant.store.connection import Connection, scalar
from elevant.store.sql_files import sql_file
from elevant.store.writer import Writer

_TEMPORARY = (
    *("coref_batch", "kept_mentions", "zero_pairs", "equal_pairs", "unpaired_mentions"),
    *("near_pairs", "matched_mentions", "repeat_totals", "ceaf_pairs", "described_mentions"),
    *("mention_nodes", "word_overlaps", "zero_verdicts", "overlapping"),
)
_IS_COREFUD = (
    "SELECT bool_or(is_corefud) FROM facts.coref_documents JOIN coref_batch USING (benchmark_key)"
)


def score_responses(writer: Writer, with_attributes: bool) -> None:
    connection, bulk, progress = writer.connection, writer.bulk, writer.progress
    pending = connection.execute("""
        SELECT benchmark_key, list(experiment_key ORDER BY experiment_key)
        FROM derived.all_runs
        SEMI JOIN facts.coref_experiments USING (experiment_key)
        ANTI JOIN derived.coref_experiments AS done USING (experiment_key)
        GROUP BY ALL ORDER BY ALL
    """).fetchall()
    for benchmark_key, experiment_keys in pending:
        # Scores alone seldom need them.
        documents = cache(partial(key_documents, connection, benchmark_key))
        for done, key in enumerate(experiment_keys):
            progress("Scoring coreference", done, len(experiment_keys))
            _count(connection, bulk, key, documents)
            fault = None
            if with_attributes:
                fault = describe_mentions(connection, bulk, benchmark_key, documents(), progress)
                connection.execute(sql_file("coref/store_mentions").source)
            connection.execute("INSERT INTO derived.coref_experiments VALUES (?, ?)", [key, fault])
            connection.execute("".join(f"DROP TABLE IF EXISTS temp.{t};" for t in _TEMPORARY))
    connection.execute(sql_file("coref/store_resolvers").source)


def _count(
    connection: Connection,
    bulk: BulkInserter,
    experiment_key: int,
    documents: Callable[[], Sequence[Document]],
) -> None:
    def run(*steps: str) -> None:
        for step in steps:
            connection.execute(sql_file(f"coref/{step}").source)

    connection.execute(f"""
        CREATE TEMP TABLE coref_batch AS
        FROM facts.coref_experiments
        JOIN (SELECT experiment_key, benchmark_key FROM facts.experiments) USING (experiment_key)
        WHERE experiment_key = {experiment_key}
    """)
    run("kept_mentions", "zero_pairs")
    keep_best_pairs(connection, "zero_pairs", "key_id", "response_id")
    run("equal_pairs", "unpaired_mentions")
    find_heads(connection, bulk, documents)
    run("near_pairs")
    keep_best_pairs(connection, "near_pairs", "key_id", "response_id")
    run("matched_mentions", "repeat_totals")
    pair_clusters(connection, "matched_mentions")
    run("store_counts")
    if scalar(connection, _IS_COREFUD):
        run("word_overlaps")
        keep_best_pairs(connection, "word_overlaps", "key_id", "response_id")
        run("zero_verdicts", "store_crac_counts")


def pair_clusters(connection: Connection, members: str) -> None:
    """Make the temporary tables overlapping and ceaf_pairs from a table of clusters' members."""
    connection.execute(f"""
        CREATE OR REPLACE TEMP TABLE overlapping AS FROM derived.cluster_overlaps('{members}');
        CREATE OR REPLACE TEMP TABLE ceaf_pairs AS FROM derived.ceaf_similarities('overlapping')
    """)
    within = "unit, part, metric"
    keep_best_pairs(
        connection, "ceaf_pairs", f"{within}, key_cluster_no", f"{within}, response_cluster_no"
    )
