"""What the workspace's knowledge base holds."""

from elevant.errors import WorkspaceError
from elevant.reader import Reader
from elevant.result import Result
from elevant.wording import quoted

_SUMMARY = """
WITH parts (part, position) AS (
    SELECT unnest(listed), generate_subscripts(listed, 1) FROM (
        SELECT ['entities', 'sitelinks', 'aliases', 'types', 'entity_types', 'titles', 'links',
            'demonyms'] AS listed
    )
)
SELECT key, value FROM (
    SELECT key, value, 0 AS position FROM knowledge.about
    UNION ALL
    SELECT part,
        coalesce(row_count::VARCHAR, if(part = 'types', 'the default 29', 'not available')),
        position
    FROM parts LEFT JOIN knowledge.parts AS held USING (part)
)
ORDER BY position, key DESC
"""

_ENTITY = """
SELECT key, value FROM (
    SELECT 'name' AS key, name AS value, 0 AS position FROM knowledge.entities WHERE entity_id = $id
    UNION ALL
    SELECT 'sitelinks', sitelinks::VARCHAR, 1 FROM knowledge.entities WHERE entity_id = $id
    UNION ALL
    SELECT 'type', coalesce(name || ' (' || type_id || ')', type_id), 2
    FROM knowledge.entity_types LEFT JOIN derived.scored_types USING (type_id) WHERE entity_id = $id
    UNION ALL
    SELECT 'title', language || 'wiki:' || title, 3 FROM knowledge.titles WHERE entity_id = $id
    UNION ALL
    SELECT 'alias', text, 4 FROM knowledge.aliases WHERE entity_id = $id
)
WHERE value IS NOT NULL
ORDER BY position, value
"""


def kb_info(reader: Reader, entity: str | None) -> Result:
    if entity is None:
        return reader.query(_SUMMARY)
    facts = reader.query(_ENTITY, {"id": entity})
    if not facts.rows:
        hint = "Give an id, such as Q64. `elevant kb info` shows what is loaded."
        raise WorkspaceError(f"The knowledge base has nothing on {quoted(entity)}.", hint)
    return facts
