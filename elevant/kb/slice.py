"""Copying into the workspace the rows that its mentions touch in the file of a large KB."""

from pathlib import Path

from elevant.core.wording import count
from elevant.kb.full_file import (
    about,
    attach_beside,
    find_full_file,
    missing_file,
    recorded_path,
)
from elevant.kb.zones import rows_near
from elevant.store.connection import Connection, Parameters, column, scalar
from elevant.store.derived import forget_knowledge
from elevant.store.sql_files import sql_file

_TITLES = """
SELECT language || 'wiki:' || unnest([title, capitalised_title]) AS key
FROM parsed_references WHERE title IS NOT NULL
"""
#: The texts whose candidates the error categories need.
LABELLED_TEXTS = """
SELECT text AS key FROM derived.spans
SEMI JOIN facts.labels USING (benchmark_key, article_no, start_char, end_char)
WHERE text IS NOT NULL
"""
_SENT_TEXTS = "SELECT key FROM knowledge.looked_up WHERE place = 'service' AND kind = 'text'"
_ENTITIES = """
SELECT entity_id AS key FROM derived.referenced_ids
UNION ALL SELECT entity_id FROM knowledge.links
UNION ALL SELECT entity_id FROM knowledge.aliases
UNION ALL SELECT parent_id FROM knowledge.parents
"""
_PARENTS_ABOVE = """
INSERT INTO knowledge.parents
WITH RECURSIVE above AS (
    SELECT key AS entity_id FROM wanted_keys
    UNION SELECT parent_id FROM {parents} SEMI JOIN above USING (entity_id)
)
FROM {parents} SEMI JOIN above USING (entity_id)
ANTI JOIN knowledge.parents AS held USING (entity_id)
"""
_MAY_BE_SPELT_OTHERWISE = """
SELECT count(*) FROM parsed_references
WHERE status = 'known' AND NOT regexp_full_match(entity_id, 'Q[0-9]+')
"""
_OWN_IDS = """
CREATE OR REPLACE TEMP VIEW own_ids AS
SELECT entity_id AS id FROM (
    SELECT entity_id FROM {kb}.entities UNION ALL SELECT entity_id FROM {kb}.former_ids
) WHERE NOT regexp_full_match(entity_id, 'Q[0-9]+')
"""


class RowCopier:
    """Copies nothing if the workspace holds its whole knowledge base."""

    def __init__(self, connection: Connection, workspace: Path, warnings: list[str]) -> None:
        self._connection = connection
        self._warnings = warnings
        self._has_file = recorded_path(connection) is not None
        self.path = path = find_full_file(connection, workspace)
        self._source = attach_beside(connection, path) if path else None
        if path:
            if scalar(connection, "SELECT is_missed FROM knowledge.full_file"):
                forget_knowledge(connection)
            connection.execute(
                "UPDATE knowledge.full_file SET path = ?, is_missed = false", [str(path)]
            )

    def tell_ids_from_titles(self) -> None:
        """An ontology's ids need not look like ids."""
        connection = self._connection
        if scalar(connection, "SELECT count(title) FROM parsed_references"):
            kb = f"{self._source}.knowledge" if self._has_own_ids() else "knowledge"
            connection.execute(_OWN_IDS.format(kb=kb))
            if scalar(connection, "SELECT 1 FROM own_ids LIMIT 1"):
                connection.execute(sql_file("knowledge/ids_among_titles").source)

    def copy_titles(self) -> None:
        if self._want("title", _TITLES):
            titles = self._near("titles", "key[strpos(key, 'wiki:') + 5:]")
            # A title that a complete Wikipedia lacks is stored as one without a page.
            self._connection.execute(f"""
                INSERT INTO knowledge.titles
                SELECT language, title, found.entity_id, found.page_id
                FROM (
                    SELECT split_part(key, 'wiki:', 1) AS language,
                        key[length(language) + 6:] AS title
                    FROM wanted_keys
                )
                LEFT JOIN {titles} AS found USING (language, title)
                ANTI JOIN knowledge.titles AS held USING (language, title)
                WHERE found.title IS NOT NULL
                    OR (
                        language IN (FROM {self._source}.knowledge.complete_languages)
                        AND title IN (SELECT capitalised_title FROM parsed_references)
                    )
            """)

    def copy_other_spellings(self) -> None:
        """The entities that the file writes with another prefix than a mention does."""
        if self._has_own_ids() and scalar(self._connection, _MAY_BE_SPELT_OTHERWISE):
            spellings = " UNION ".join(
                f"SELECT entity_id AS key FROM {self._source}.knowledge.{table} "
                "WHERE derived.bare_id(derived.short_id(entity_id)) IN "
                "(SELECT derived.bare_id(entity_id) FROM parsed_references)"
                for table in ("entities", "entity_types")
            )
            if self._want("entity", spellings):
                self._copy("entity_id", "entities", "entity_types")

    def copy_texts(self) -> None:
        if self._want("text", LABELLED_TEXTS):
            self._copy("text", "links", "aliases")

    def copy_entities(self) -> None:
        """With all that lies above those that are mentioned, which near misses are told by."""
        mentioned = "SELECT entity_id AS key FROM derived.referenced_ids"
        if self._has_file and has_parents(self._connection) and self._want("class", mentioned):
            parents = f"{self._source}.knowledge.parents"
            self._connection.execute(_PARENTS_ABOVE.format(parents=parents))
        if self._want("entity", _ENTITIES):
            self._copy("entity_id", "entities", "entity_types")

    def _has_own_ids(self) -> bool:
        """Whether to read all ids of the file. Wikipedia's KBs are huge, and have Wikidata's."""
        titles = f"FROM {self._source}.knowledge.parts WHERE part = 'titles'"
        return bool(self._source) and not scalar(self._connection, titles)

    def _want(self, kind: str, keys: str) -> bool:
        """Put the keys that are new into `wanted_keys`, and say whether there is work to do."""
        if not self._has_file:
            return False
        connection = self._connection
        connection.execute(
            f"CREATE OR REPLACE TEMP TABLE wanted_keys AS SELECT key FROM ({keys}) "
            "EXCEPT SELECT key FROM knowledge.looked_up WHERE kind = ? AND place = 'file'",
            [kind],
        )
        if not scalar(connection, "SELECT count(*) FROM wanted_keys"):
            return False
        if self._source is None:
            connection.execute("UPDATE knowledge.full_file SET is_missed = true")
            if (warning := missing_file(connection)) not in self._warnings:
                self._warnings.append(warning)
            return False
        connection.execute(
            "INSERT INTO knowledge.looked_up SELECT 'file', ?, key FROM wanted_keys", [kind]
        )
        return True

    def _near(self, table: str, key: str = "key") -> str:
        keys = column(self._connection, f"SELECT {key} FROM wanted_keys")
        return rows_near(self._connection, str(self._source), table, keys)

    def _copy(self, key: str, *tables: str) -> None:
        for table in tables:
            # What `kb sync` has stored stays.
            self._connection.execute(
                f"INSERT INTO knowledge.{table} BY NAME FROM {self._near(table)} "
                f"WHERE {key} IN (FROM wanted_keys EXCEPT SELECT {key} FROM knowledge.{table})"
            )


def has_parents(connection: Connection) -> bool:
    return bool(scalar(connection, "FROM knowledge.parts WHERE part = 'parents'"))


def lacking_texts(connection: Connection, texts: str, parameters: Parameters = None) -> list[str]:
    """Those of the query `texts` whose candidates `kb sync` has yet to look up.

    A KB that is complete, or large, and has candidates of its own knows all that it will know.
    """
    is_whole = recorded_path(connection) or about(connection, "complete") == "true"
    has_own = scalar(connection, "FROM knowledge.parts WHERE part IN ('links', 'aliases')")
    if is_whole and has_own and scalar(connection, f"{_SENT_TEXTS} LIMIT 1") is None:
        return []
    return column(
        connection,
        f"FROM ({texts}) WHERE text IS NOT NULL EXCEPT SELECT text FROM knowledge.links "
        f"EXCEPT SELECT text FROM knowledge.aliases EXCEPT {_SENT_TEXTS}",
        parameters,
    )


def unsynced_mentions(connection: Connection) -> list[str]:
    """A KB from `kb sync` knows only what the workspace mentioned at the time."""
    if about(connection, "synced") is None:
        return []
    lacking = scalar(
        connection,
        f"SELECT count(*) FROM {sql_file('knowledge/lacking_entities').subquery} "
        "WHERE regexp_full_match(entity_id, 'Q[1-9][0-9]*')",
        [[]],
    )
    entities = count(lacking, "entity", "entities")
    warning = f"the KB has not looked up {entities} yet. Run `elevant kb sync` again."
    return [warning] if lacking else []
