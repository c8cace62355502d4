"""What became of the entity references that a load brought in."""

from collections.abc import Iterator, Sequence

from elevant.storage.connection import Connection
from elevant.wording import count

_COUNTS = """
SELECT
    count(*) FILTER (status = 'known'),
    count(*) FILTER (status = 'nil' OR status IS NULL),
    count(*) FILTER (status = 'unmapped'),
    count(*) FILTER (status = 'pending')
FROM ({}) LEFT JOIN derived.entity_references USING (reference_style, reference)
"""
_LABELS = """
SELECT reference_style, reference FROM facts.labels JOIN facts.benchmarks USING (benchmark_key)
WHERE list_contains(?, benchmark)
"""
_PREDICTIONS = """
SELECT reference_style, reference
FROM facts.predictions JOIN facts.experiments USING (experiment_key)
SEMI JOIN (FROM derived.runs WHERE list_contains(?, experiment || '/' || benchmark))
    USING (experiment_key)
"""


def reference_notes(
    connection: Connection, benchmarks: Sequence[str], experiments: Sequence[tuple[str, str]]
) -> Iterator[str]:
    runs = ["/".join(run) for run in experiments]
    for noun, query, names in (("label", _LABELS, benchmarks), ("prediction", _PREDICTIONS, runs)):
        if names:
            [counts] = connection.execute(_COUNTS.format(query), [names]).fetchall()
            mapped, nil, unmapped, pending = counts
            if total := sum(counts):
                yield (
                    f"{count(total, noun)}: {mapped:,} mapped, {nil:,} NIL, "
                    f"{unmapped:,} unmapped, {pending:,} not yet looked up."
                )
