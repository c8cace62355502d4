"""What linkers may ask of a knowledge base."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from elevant.kb.full_file import about, whole_kb
from elevant.kb.slice import lacking_texts
from elevant.store.connection import column
from elevant.store.reader import Reader
from elevant.store.sql_files import sql_file

# Redirects are not marked, so the title that is most like the entity's name is taken.
_TITLES = """
SELECT entity_id, first(title ORDER BY starts_with(title, name) DESC, length(title), title)
FROM knowledge.titles LEFT JOIN knowledge.entities USING (entity_id)
WHERE language = 'en' AND entity_id IN (SELECT unnest(?::VARCHAR[]))
GROUP BY entity_id
"""


class Candidate(NamedTuple):
    entity_id: str
    name: str | None
    #: How often Wikipedia links the text to the entity. 0 if it never does.
    links: int
    #: 0 if the knowledge base has no count.
    sitelinks: int
    #: The text is the entity's name or one of its aliases.
    is_alias: bool
    #: The text is the entity's name.
    is_name: bool


@dataclass
class Candidates:
    #: By links, then sitelinks, both falling, then by id as text. A text with none is left out.
    by_text: dict[str, list[Candidate]] = field(default_factory=dict)
    #: Why candidates may be missing. To be shown to the user.
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class KbLookup:
    """Each question opens the workspace at `path` anew, so that a long run holds no file."""

    path: Path
    _reading: Callable[[], AbstractContextManager[Reader]]

    def parts(self) -> set[str]:
        """What the whole knowledge base has: links, aliases, sitelinks, titles and so on."""
        if not self.path.exists():
            return set()
        with self._reading() as reader:
            return set(column(reader.connection, "SELECT part FROM knowledge.parts"))

    def candidates(self, texts: Iterable[str]) -> Candidates:
        """Look up exact, case-sensitive texts in one query."""
        found = Candidates()
        with self._reading() as reader:
            connection = reader.connection
            wanted = [list(set(texts))]
            query = sql_file("knowledge/candidates").source
            # The workspace may hold rows from `kb sync` that the file lacks.
            rows = connection.execute(query, wanted).fetchall()
            with whole_kb(connection) as kb:
                found.warnings += kb.warnings
                if kb.is_in_file:
                    rows += connection.execute(query, wanted).fetchall()
        distinct = {(text, row[0]): Candidate(*row) for text, *row in rows}
        for (text, _), candidate in distinct.items():
            found.by_text.setdefault(text, []).append(candidate)
        for candidates in found.by_text.values():
            candidates.sort(key=lambda one: (-one.links, -one.sitelinks, one.entity_id))
        return found

    def english_titles(self, entity_ids: Iterable[str | None]) -> dict[str, str]:
        with self._reading() as reader, whole_kb(reader.connection):
            return dict(reader.connection.execute(_TITLES, [list(entity_ids)]).fetchall())

    def unsynced(self, texts: Iterable[str]) -> list[str]:
        """The texts for which a synced knowledge base has only what other mentions brought in."""
        with self._reading() as reader:
            if about(reader.connection, "synced") is None:
                return []
            query = "SELECT unnest(?::VARCHAR[]) AS text"
            return lacking_texts(reader.connection, query, [list(texts)])

    def version(self) -> str:
        """It changes with the candidates."""
        with self._reading() as reader:
            parts = reader.connection.execute(
                "SELECT part, row_count FROM knowledge.parts "
                "WHERE part IN ('aliases', 'entities', 'links') ORDER BY part"
            ).fetchall()
            told = [about(reader.connection, key) for key in ("source", "date", "id", "synced")]
            return ", ".join(filter(None, [*told, *(f"{n} {part}" for part, n in parts)]))
