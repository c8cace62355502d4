"""Adding to the workspace's knowledge base what its mentions need and it lacks."""

import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import urlsplit

from elevant.core.network import ServiceError
from elevant.core.wording import count, quoted, some_of
from elevant.kb.full_file import about, count_parts, recorded_path, set_about
from elevant.kb.installation import now
from elevant.kb.slice import lacking_texts
from elevant.kb.sync.services import Services, best_known
from elevant.kb.sync.sparql import Endpoint
from elevant.kb.type_rules import (
    Rules,
    create_type_views,
    derive_types,
    store_demonyms,
    store_rules,
)
from elevant.loaders import kb_sources
from elevant.store.connection import column, scalar
from elevant.store.derived import forget_knowledge
from elevant.store.sql_files import sql_file
from elevant.store.writer import Writer

#: What a sync stores has changed if the workspace records another number.
_FORMAT = "2"
_SYNCED = "SELECT key FROM knowledge.looked_up WHERE place = 'service' AND kind = '{}'"
# Only what stands in a published article is no secret.
_SENDABLE_TEXTS = """
SELECT text FROM derived.spans JOIN facts.benchmarks USING (benchmark_key)
WHERE text IS NOT NULL AND ($1 OR is_published AND text_before IS NOT NULL)
"""
_LACKING_CLASSES = f"""
SELECT class_id FROM type_edges
WHERE (property = 'P31' AND entity_id IN ({_SYNCED.format("entity")}))
    OR (property = 'P279' AND entity_id IN ({_SYNCED.format("class")}))
EXCEPT {_SYNCED.format("class")}
"""
_SYNCED_CANDIDATES = f"""
SELECT text, list(entity_id), list(coalesce(sitelinks, 0))
FROM knowledge.aliases LEFT JOIN knowledge.entities USING (entity_id)
WHERE text IN ({_SYNCED.format("text")}) GROUP BY text
"""
_REFERENCES_TO = """
SELECT DISTINCT reference FROM derived.entity_references
WHERE status = 'pending' AND list_has_any(derived.ids(entity_id), ?) ORDER BY ALL
"""


class Sync:
    def __init__(self, writer: Writer, services: Services, refresh: bool, send_texts: bool) -> None:
        self._writer, self._services = writer, services
        self._connection = writer.connection
        self._found: dict[str, int] = defaultdict(int)
        self._refused: set[str] = set()
        self._unanswered: list[str] = []
        self._parts = set(column(self._connection, "SELECT part FROM knowledge.parts"))
        self._refresh, self._send_texts = refresh, send_texts
        self._again = {
            kind: column(self._connection, _SYNCED.format(kind)) if refresh else []
            for kind in ("title", "text", "entity", "class")
        }
        self._is_outdated = _FORMAT not in column(self._connection, _SYNCED.format("format"))
        if self._is_outdated:
            self._again["entity"] = column(self._connection, _SYNCED.format("entity"))

    def run(self) -> None:
        store_rules(self._connection, Rules())
        create_type_views(self._connection)
        sparql = self._services.sparql
        titles, texts = self._wanted_titles(), self._wanted_texts() if sparql else []
        self._services.warn_of_rate_limit(titles, self._wanted_ids([]), texts)
        named = [
            key for language in titles for key in self._sync_titles(language, titles[language])
        ]
        if sparql:
            self._sync_demonyms(sparql)
            named += self._sync_texts(sparql, texts)
        self._sync_entities(named)
        self._sync_classes()
        if self._is_outdated:
            self._drop_surplus_candidates()
        if self._refused:
            self._writer.changes.warnings.append(
                f"{count(len(self._refused), 'id')} could not be looked up, as Wikidata has no ids "
                f"of this form: {some_of(map(quoted, sorted(self._refused)))}."
            )
        if sparql and sparql.failure:
            self._tell_of_failure(sparql.failure)
        if self._found:
            self._finish()
        elif not self._writer.has("updated"):
            self._writer.record("unchanged", "knowledge base")

    def _wanted_titles(self) -> dict[str, list[str]]:
        """By language."""
        pending = (
            "SELECT DISTINCT id FROM derived.entity_references, unnest(derived.ids(entity_id)) "
            "AS ids (id) WHERE status = 'pending' AND contains(id, 'wiki:')"
        )
        by_language = defaultdict(list)
        for key in sorted(column(self._connection, pending) + self._again["title"]):
            language, _, title = key.partition("wiki:")
            by_language[language].append(title)
        return by_language

    def _sync_titles(self, language: str, titles: list[str]) -> list[str]:
        keys = [f"{language}wiki:{title}" for title in titles]
        try:
            answers = self._services.titles(language, titles)
        except ServiceError as error:
            if language == "en":
                raise
            # Any other code was taken from a reference, and may name no Wikipedia at all.
            references = column(self._connection, _REFERENCES_TO, [keys]) or keys
            self._writer.changes.warnings.append(
                f"{count(len(references), 'reference')} to the Wikipedia {quoted(language)} could "
                f"not be looked up: {some_of(quoted(one, 200) for one in references)}. "
                f"{error.problem} If there is such a Wikipedia, sync again later."
            )
            return []
        rows = [(language, title, one.entity_id, one.page_id) for title, one in answers.items()]
        self._mark("title", keys)
        self._delete("titles", "language || 'wiki:' || title", keys)
        self._writer.bulk.insert("knowledge.titles", rows)
        return [entity_id for _, _, entity_id, _ in rows if entity_id]

    def _sync_demonyms(self, sparql: Endpoint) -> None:
        is_ours = scalar(self._connection, _SYNCED.format("demonyms"))
        if not (self._refresh if is_ours else "demonyms" not in self._parts):
            return
        if (words := self._services.demonyms(sparql)) is None:
            self._unanswered.append("the demonyms")
            return
        self._mark("demonyms", ["all"])
        self._connection.execute("DELETE FROM knowledge.demonyms")
        self._connection.execute(
            "CREATE TEMP TABLE demonym_words AS SELECT unnest(?::VARCHAR[])", [words]
        )
        store_demonyms(self._connection, "FROM demonym_words")

    def _wanted_texts(self) -> list[str]:
        lacking = lacking_texts(self._connection, "SELECT text FROM derived.spans")
        sendable = set(column(self._connection, _SENDABLE_TEXTS, [self._send_texts]))
        if withheld := [text for text in lacking if text not in sendable]:
            self._tell_of_withheld(withheld)
        return [text for text in lacking + self._again["text"] if text in sendable]

    def _sync_texts(self, sparql: Endpoint, texts: list[str]) -> list[str]:
        candidates = self._services.candidates(sparql, texts)
        if failed := sorted(set(texts) - candidates.keys()):
            named = f"{count(len(failed), 'mention text')} ({some_of(map(quoted, failed))})"
            self._unanswered.append(f"the candidates of {named}")
        self._mark("text", candidates)
        self._store_candidates(candidates)
        return [entity_id for ids in candidates.values() for entity_id in ids]

    def _store_candidates(self, candidates: dict[str, list[str]]) -> None:
        self._delete("aliases", "text", candidates)
        rows = [(text, entity_id) for text, ids in candidates.items() for entity_id in ids]
        self._writer.bulk.insert("knowledge.aliases", rows)

    def _drop_surplus_candidates(self) -> None:
        """Where all counts were taken for 0, every namesake was kept. This needs no text sent."""
        rows = self._connection.execute(_SYNCED_CANDIDATES).fetchall()
        self._store_candidates(
            {text: best_known(dict(zip(ids, counts, strict=True))) for text, ids, counts in rows}
        )

    def _tell_of_failure(self, failure: ServiceError) -> None:
        if self._unanswered:
            self._writer.changes.warnings.append(
                f"{' and '.join(self._unanswered)} could not be looked up. {failure.problem} "
                "Names and types do not depend on that service. Sync again later for the rest."
            )
        else:
            self._writer.changes.notes.append(
                f"{failure.problem} Wikidata's API was asked instead."
            )

    def _tell_of_withheld(self, texts: list[str]) -> None:
        benchmarks = column(
            self._connection,
            "SELECT DISTINCT benchmark FROM derived.spans JOIN facts.benchmarks "
            "USING (benchmark_key) WHERE text IN (SELECT unnest(?::VARCHAR[])) ORDER BY ALL",
            [texts],
        )
        # With link counts, no category rests on the candidates that a sync finds.
        needy = "SELECT category FROM derived.category_needs WHERE need = 'top_entities' ORDER BY 1"
        categories = [] if "links" in self._parts else column(self._connection, needy)
        waiting = " and ".join(filter(None, [some_of(categories, 9), "the linker baseline"]))
        self._writer.changes.notes.append(
            f"kept back {count(len(texts), 'mention text')} of {some_of(benchmarks)}, which may be "
            f"private. To look them up for {waiting}, add --send-texts."
        )

    def _wanted_ids(self, named: list[str]) -> list[str]:
        lacking = column(self._connection, sql_file("knowledge/lacking_entities").source, [named])
        # Ids of other schemes are not Wikidata's business.
        return [key for key in lacking + self._again["entity"] if re.match("[Qq]", key)]

    def _sync_entities(self, named: list[str]) -> None:
        ids = self._wanted_ids(named)
        answers = self._services.entities(ids, "entities")
        self._refused |= set(ids) - answers.keys()
        items = {answer.item.entity_id: answer.item for answer in answers.values() if answer.item}
        merges = [
            (key, answer.item.entity_id)
            for key, answer in answers.items()
            if answer.item and answer.item.entity_id != key
        ]
        self._mark("entity", [*answers, *items])
        self._store_merges(merges)
        self._store_statements("P31", items)
        self._connection.execute("CREATE TEMP TABLE synced AS FROM knowledge.entities LIMIT 0")
        rows = [(key, i.name, i.sitelinks, i.description) for key, i in items.items()]
        self._writer.bulk.insert("synced", rows)
        # What was loaded stays, unless the user asks for today's.
        first, second = ("excluded", "entities") if self._refresh else ("entities", "excluded")
        self._connection.execute(
            "INSERT INTO knowledge.entities FROM synced ON CONFLICT DO UPDATE "
            f"SET sitelinks = excluded.sitelinks, name = coalesce({first}.name, {second}.name), "
            f"description = coalesce({first}.description, {second}.description)"
        )

    def _sync_classes(self) -> None:
        """Climb one level at a time, until no class is new."""
        again = self._again["class"]
        while ids := (set(column(self._connection, _LACKING_CLASSES)) | set(again)) - self._refused:
            answers, again = self._services.entities(ids, "classes"), []
            self._refused |= ids - answers.keys()
            self._mark("class", answers)
            items = {key: answer.item for key, answer in answers.items() if answer.item}
            self._store_statements("P279", items)
            # A class that was merged leads on to the one that it has become.
            self._writer.bulk.insert(
                "knowledge.statements",
                [
                    (key, "P279", i.entity_id, "preferred")
                    for key, i in items.items()
                    if i.entity_id != key
                ],
            )
            names = [(key, item.name) for key, item in items.items()]
            self._delete("class_names", "class_id", items)
            self._writer.bulk.insert("knowledge.class_names", names)

    def _store_statements(self, name: str, items: dict[str, kb_sources.Item]) -> None:
        self._delete("statements", "entity_id", items, f"property = '{name}'")
        rows = [
            (key, name, statement.value, statement.rank)
            for key, item in items.items()
            for statement in item.statements
            if statement.property == name
        ]
        self._writer.bulk.insert("knowledge.statements", rows)

    def _store_merges(self, merges: list[tuple[str, str]]) -> None:
        for table in ("former_ids", "entities", "statements"):
            self._delete(table, "entity_id", [former for former, _ in merges])
        self._writer.bulk.insert("knowledge.former_ids", merges)
        if merges:
            self._connection.execute(sql_file("knowledge/merged_ids").source)

    def _mark(self, kind: str, keys: Iterable[str]) -> None:
        if distinct := sorted(set(keys)):
            self._found[kind] += len(distinct)
            self._delete("looked_up", "key", distinct, f"place = 'service' AND kind = '{kind}'")
            self._writer.bulk.insert(
                "knowledge.looked_up", [("service", kind, key) for key in distinct]
            )

    def _delete(self, table: str, key: str, values: Iterable[str], also: str = "true") -> None:
        is_listed = f"{key} IN (SELECT unnest(?::VARCHAR[]))"
        self._connection.execute(
            f"DELETE FROM knowledge.{table} WHERE {is_listed} AND {also}", [list(values)]
        )

    def _finish(self) -> None:
        connection, services, sparql = self._connection, self._services, self._services.sparql
        self._mark("format", [_FORMAT])
        derive_types(connection, only=_SYNCED.format("entity"))
        if recorded_path(connection) is None:
            connection.execute("DELETE FROM knowledge.parts")
        count_parts(connection)
        urls = (services.wikidata.url, services.wikipedia_url, sparql and sparql.url)
        hosts = ", ".join(
            dict.fromkeys(
                urlsplit(url).netloc.rpartition("@")[2].removeprefix("{language}.")
                for url in urls
                if url
            )
        )
        connection.execute(
            "INSERT OR IGNORE INTO knowledge.about VALUES ('source', ?), ('complete', 'false')",
            [f"look-ups at {hosts}"],
        )
        earlier = None if self._refresh else about(connection, "oldest_answer")
        oldest = min(earlier or services.cache.oldest, services.cache.oldest)
        set_about(connection, synced=f"{now()}, from {hosts}", oldest_answer=oldest)
        forget_knowledge(connection)
        nouns = {"title": "titles", "text": "texts", "entity": "entities", "class": "classes"}
        counts = [
            count(self._found[k], k, plural) for k, plural in nouns.items() if k in self._found
        ]
        self._writer.changes.updated.clear()  # This says more than that its types have changed.
        self._writer.record("updated", "knowledge base", f"with {', '.join(counts) or 'demonyms'}")
