"""What became of the entity references that a load brought in."""

from elevant.core.changes import Changes
from elevant.core.wording import count, quoted, some_of
from elevant.store.connection import Connection, column, literal

_COUNTS = """
SELECT
    count(*) FILTER (status = 'known'),
    count(*) FILTER (status = 'nil' OR status IS NULL),
    count(*) FILTER (status = 'unmapped'),
    count(*) FILTER (status = 'pending'),
    count(kept_types)
FROM facts.{noun}s JOIN facts.{owner}s USING ({owner}_key)
LEFT JOIN derived.entity_references USING (reference_style, reference)
WHERE {owner}_key IN ({keys})
"""
_UNKNOWN_TYPES = """
SELECT unnest(kept_types) FROM facts.{owner}s WHERE {owner}_key IN ({keys})
EXCEPT SELECT lower(type_id) FROM knowledge.entity_types
EXCEPT SELECT unnest([lower(type_id), lower(name)]) FROM derived.scored_types
EXCEPT SELECT lower(unnest(types)) FROM facts.labels
EXCEPT SELECT lower(unnest(derived.tags(tag))) FROM facts.{noun}s
ORDER BY ALL
"""


def count_references(connection: Connection, changes: Changes) -> None:
    """Add a note on the labels, and one on the predictions, of what was given."""
    runs = ["/".join(run) for run in changes.experiments]
    for noun, owner, source, names in (
        ("label", "benchmark", "facts.benchmarks WHERE benchmark", changes.benchmarks),
        ("prediction", "experiment", "derived.runs WHERE experiment || '/' || benchmark", runs),
    ):
        if names:
            keys = f"SELECT {owner}_key FROM {source} IN ({', '.join(map(literal, names))})"
            _count(connection, changes, noun=noun, owner=owner, keys=keys)


def _described(total: str, ids: int, nil: int, unmapped: int, titles: int) -> str:
    kinds = {
        "with an entity id": ids,
        "with a Wikipedia title": titles,
        "NIL": nil,
        "with a title or an address that leads to no entity": unmapped,
    }
    parts = [f"{number:,} {kind}" for kind, number in kinds.items() if number]
    said = (
        f"{total}: {', '.join(parts)}."
        if parts[1:]
        else f"{total}, all {max(kinds, key=kinds.__getitem__)}."
    )
    cure = " Titles are compared as written; `elevant kb sync` adds redirects and types."
    return said + cure * bool(titles)


def _count(connection: Connection, changes: Changes, **names: str) -> None:
    [(*counts, filtered)] = connection.execute(_COUNTS.format(**names)).fetchall()
    total = count(sum(counts), names["noun"])
    if any(counts):
        changes.notes.append(_described(total, *counts))
    if not filtered:
        return
    query = "SELECT count(*) FROM derived.left_out_{noun}s WHERE {owner}_key IN ({keys})"
    [left_out] = column(connection, query.format(**names))
    if left_out < filtered:
        changes.notes += [f"--types leaves out {left_out:,} of {total}."] * bool(left_out)
    else:
        changes.warnings.append(
            f"--types leaves out all {total}. If the file gives no types, they come from the "
            "knowledge base: load one with `elevant kb load`, and the choice is made again."
        )
    if unknown := column(connection, _UNKNOWN_TYPES.format(**names)):
        changes.warnings.append(
            f"neither the {names['noun']}s nor the knowledge base have the type "
            f"{some_of(map(quoted, unknown))}."
        )
