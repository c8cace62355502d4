"""What the workspace's knowledge base holds."""

import re
from collections import deque
from pathlib import Path

from elevant.core.errors import WorkspaceError
from elevant.core.result import Result
from elevant.core.wording import quoted, some_of
from elevant.kb.full_file import find_full_file, recorded_path, rows_of, whole_kb
from elevant.kb.type_rules import create_type_views
from elevant.loaders import parse_reference
from elevant.store.connection import Connection, column, scalar
from elevant.store.reader import Reader
from elevant.store.sql_files import sql_file

Fact = tuple[str, str]

_ORIGIN = """
SELECT key, value FROM knowledge.about WHERE key NOT IN ('id', 'work_dir')
ORDER BY list_position(['source', 'date', 'complete', 'built', 'loaded', 'synced'], key), key
"""
_PARTS = (
    *("entities", "names", "descriptions", "sitelinks", "aliases", "types", "entity_types"),
    *("titles", "links", "demonyms", "parents", "former_ids"),
)
_COVERAGE = """
SELECT benchmark, labels_in_kb, known_ids, pending_titles
FROM facts.benchmarks JOIN derived.benchmarks USING (benchmark_key)
WHERE known_ids + pending_titles > 0
ORDER BY benchmark
"""
# The source is such as "ontology pato.obo.gz", which pato, pato.obo and pato.obo.gz all name.
_IS_ITS_NAME = """
FROM knowledge.about WHERE key = 'source' AND contains(' ' || lower(value) || '.', ' ' || ? || '.')
"""
_BY_NAME = """
SELECT DISTINCT entity_id FROM (
    SELECT entity_id, false AS is_alias FROM knowledge.entities WHERE lower(name) = lower($1)
    UNION ALL
    SELECT entity_id, true FROM knowledge.aliases WHERE lower(text) = lower($1)
)
QUALIFY is_alias = min(is_alias) OVER ()
ORDER BY entity_id
"""
_DESCRIPTION = """
SELECT key, value FROM (
    SELECT 'name' AS key, name AS value, 0 AS position FROM knowledge.entities WHERE entity_id = $id
    UNION ALL
    SELECT 'description', description, 1 FROM {entities} WHERE entity_id = $id
    UNION ALL
    SELECT 'sitelinks', sitelinks::VARCHAR, 2 FROM knowledge.entities WHERE entity_id = $id
    UNION ALL
    SELECT 'parent', coalesce(name || ' (' || parent_id || ')', parent_id), 3
    FROM (SELECT parent_id FROM {parents} WHERE entity_id = $id)
    LEFT JOIN knowledge.entities ON parent_id = entity_id
    UNION ALL
    SELECT 'title', language || 'wiki:' || title, 4 FROM knowledge.titles WHERE entity_id = $id
    UNION ALL
    SELECT 'alias', text, 5 FROM knowledge.aliases WHERE entity_id = $id
)
WHERE value IS NOT NULL
ORDER BY position, value
"""


def kb_info(reader: Reader, workspace: Path, entity: str | None) -> Result:
    connection = reader.connection
    facts = [] if entity is None else _entity(connection, entity)
    facts = facts or _summary(connection, workspace)
    return reader.query(
        "SELECT unnest($keys) AS key, unnest($values) AS value",
        {"keys": [key for key, _ in facts], "values": [value for _, value in facts]},
    )


def _summary(connection: Connection, workspace: Path) -> list[Fact]:
    facts: list[Fact] = connection.execute(_ORIGIN).fetchall()
    if recorded := recorded_path(connection):
        facts.append(
            ("file", str(find_full_file(connection, workspace) or f"{recorded} (missing)"))
        )
    sizes = {"types": "the default 29"} | dict(
        connection.execute("FROM knowledge.parts").fetchall()
    )
    facts += [(part, str(sizes.get(part, "not available"))) for part in _PARTS]
    for benchmark, in_kb, known, pending in connection.execute(_COVERAGE).fetchall():
        linked = known + pending
        # Rounded down, so that 100% means all.
        coverage = f"{100 * in_kb // linked}% ({in_kb:,} of {linked:,} linked labels)"
        facts.append((f"coverage of {benchmark}", coverage))
    return facts


def _entity(connection: Connection, given: str) -> list[Fact]:
    """Nothing, if what is given is the name of the KB itself."""
    type_names = dict(
        connection.execute("SELECT type_id, name FROM derived.scored_types").fetchall()
    )
    is_synced = scalar(
        connection,
        "SELECT 1 FROM knowledge.looked_up WHERE (place, kind, key) = ('service', 'entity', ?)",
        [_resolve(connection, given)],
    )
    facts, warnings = [], []
    if not is_synced:
        with whole_kb(connection) as kb:
            warnings = kb.warnings
            facts = _found(connection, given, type_names) if kb.is_in_file else []
    if facts := facts or _found(connection, given, type_names):
        return facts
    if scalar(connection, _IS_ITS_NAME, [given.lower()]):
        return []
    hint = "Give an id, a name or a Wikipedia title. `elevant kb info` shows what is loaded."
    problem = f"The knowledge base has nothing on {quoted(given)}."
    raise WorkspaceError(problem, f"Note that {warnings[0]}" if warnings else hint)


def _found(connection: Connection, given: str, type_names: dict[str, str]) -> list[Fact]:
    """By id or title, else by name, else by alias."""
    if facts := _facts(connection, given, type_names):
        return facts
    named = column(connection, _BY_NAME, [given.strip()])
    if len(named) > 1:
        problem = f"{len(named):,} entities are named {quoted(given)}."
        raise WorkspaceError(problem, f"Give one of their ids: {some_of(named, 9)}.")
    return [("id", named[0]), *_facts(connection, named[0], type_names)] if named else []


def _resolve(connection: Connection, given: str) -> str:
    """An id as it is, else what a URL or a title names; and then what that was merged into."""
    typed = given.upper() if re.fullmatch("q[0-9]+", given) else given
    parsed = parse_reference(typed, "titles")
    entity: str = scalar(
        connection,
        """
        SELECT coalesce(
            (SELECT entity_id FROM knowledge.entities WHERE entity_id = $given),
            (SELECT min(entity_id) FROM knowledge.titles
                WHERE language = $language AND title = $title),
            $id
        )
        """,
        {
            "given": given,
            "language": parsed.language,
            "title": parsed.capitalised_title,
            "id": given if parsed.title else parsed.entity_id or given,
        },
    )
    merged = "SELECT merged_into FROM knowledge.former_ids WHERE entity_id = ?"
    return scalar(connection, merged, [entity]) or entity


def _facts(connection: Connection, given: str, type_names: dict[str, str]) -> list[Fact]:
    entity = _resolve(connection, given)
    query = _DESCRIPTION.format(
        **{name: rows_of(connection, name) for name in ("entities", "parents")}
    )
    described: list[Fact] = connection.execute(query, {"id": entity}).fetchall()
    types = column(
        connection,
        "SELECT type_id FROM knowledge.entity_types WHERE entity_id = ? ORDER BY type_id",
        [entity],
    )
    paths = _paths(connection, entity, type_names) if types else {}
    typed = []
    for type_id in types:
        typed.append(("type", _named(type_id, type_names)))
        if type_id in paths:
            typed.append(("path", paths[type_id]))
    facts = [fact for fact in described if fact[0] not in ("title", "alias")] + typed
    facts += [fact for fact in described if fact[0] in ("title", "alias")]
    return [("id", entity), *facts] if facts and entity != given else facts


def _paths(connection: Connection, entity: str, type_names: dict[str, str]) -> dict[str, str]:
    """For each type that the edges lead to, one of the shortest ways there."""
    create_type_views(connection)
    edges = connection.execute(sql_file("knowledge/edges_above").source, [entity]).fetchall()
    names = type_names | dict(
        connection.execute(
            "FROM (SELECT entity_id, name FROM knowledge.entities "
            "UNION ALL FROM knowledge.class_names) "
            "WHERE entity_id IN (SELECT unnest(?::VARCHAR[])) AND name IS NOT NULL",
            [[class_id for *_, class_id in edges]],
        ).fetchall()
    )
    roots = connection.execute("FROM type_roots").fetchall()
    queue = deque((end, f"instance of {_named(end, names)}") for _, p, end in edges if p == "P31")
    seen: set[str] = set()
    paths: dict[str, str] = {}
    while queue:
        class_id, path = queue.popleft()
        if class_id in seen:
            continue
        seen.add(class_id)
        for type_id in (type_id for root, type_id in roots if root == class_id):
            counted = "" if type_id == class_id else f", counts as {names.get(type_id, type_id)}"
            paths.setdefault(type_id, path + counted)
        queue += [
            (end, f"{path}, subclass of {_named(end, names)}")
            for start, name, end in edges
            if (start, name) == (class_id, "P279")
        ]
    return paths


def _named(entity: str, names: dict[str, str]) -> str:
    return f"{names[entity]} ({entity})" if entity in names else entity
