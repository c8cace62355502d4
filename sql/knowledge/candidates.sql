-- The entities that each text in the list $1 can stand for: by a link, an alias or the name.
-- Grain: one row per (text, entity_id).
WITH wanted AS (
    SELECT unnest($1::VARCHAR[]) AS text
),

evidence AS (
    SELECT text, entity_id, count AS links, FALSE AS is_alias
    FROM knowledge.links
    SEMI JOIN wanted USING (text)
    UNION ALL
    SELECT text, entity_id, 0, TRUE
    FROM knowledge.aliases
    SEMI JOIN wanted USING (text)
    UNION ALL
    SELECT entities.name, entities.entity_id, 0, TRUE
    FROM knowledge.entities
    SEMI JOIN wanted ON entities.name = wanted.text
)

SELECT
    evidence.text,
    evidence.entity_id,
    any_value(entities.name) AS name,
    max(evidence.links) AS links,
    coalesce(max(entities.sitelinks), 0) AS sitelinks,
    bool_or(evidence.is_alias) AS is_alias,
    coalesce(bool_or(entities.name = evidence.text), FALSE) AS is_name
FROM evidence
LEFT JOIN knowledge.entities USING (entity_id)
GROUP BY evidence.text, evidence.entity_id;
