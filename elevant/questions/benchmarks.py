"""What the benchmarks hold, and what is suspect in them."""

from math import ceil

from elevant.core.result import Result
from elevant.ingest.stored_corpora import stored_benchmark
from elevant.ingest.suspects import Finding, find_suspects
from elevant.questions.queries import composed
from elevant.store.connection import literal
from elevant.store.reader import Reader

#: Articles and labels together. About a second goes into checking that many.
_MOST_CHECKED = 120_000


def profiles(reader: Reader) -> Result:
    return reader.shared(composed("FROM benchmark_profiles ORDER BY benchmark"))


def listed(reader: Reader) -> Result:
    return reader.shared("FROM benchmarks")


def has_data(reader: Reader) -> bool:
    """The workspace holds a benchmark or a knowledge base."""
    query = "SELECT 1 FROM benchmarks UNION SELECT 1 FROM knowledge.about WHERE key = 'source'"
    return bool(reader.query(query).rows)


def label_types(reader: Reader, benchmark: str) -> Result:
    labels_alone = "SELECT *, -1 AS experiment_key FROM facts.benchmarks WHERE benchmark = "
    query = "FROM label_type_shares ORDER BY labels DESC, type_id"
    return reader.query(composed(query, batch=labels_alone + literal(benchmark)))


def type_names(reader: Reader) -> dict[str, str]:
    return dict(reader.shared(composed("FROM types_in_use")).rows)


def findings(reader: Reader, benchmark: str) -> tuple[dict[str, list[Finding]], int]:
    """Those of `elevant check`, by kind, and the number of articles that were read for them."""
    [(articles, labels)] = reader.query(
        "SELECT articles, labels FROM benchmarks WHERE benchmark = ?", [benchmark]
    ).rows
    first = min(articles, ceil(articles * _MOST_CHECKED / max(articles + labels, 1)))
    by_kind: dict[str, list[Finding]] = {}
    for finding in find_suspects(stored_benchmark(reader.connection, benchmark, first=first)):
        by_kind.setdefault(finding.kind, []).append(finding)
    return by_kind, first
