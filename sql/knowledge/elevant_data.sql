-- Fills the knowledge base from ELEVANT's mappings, each a view of keys and values under its name.
-- Grain: that of each table.
INSERT INTO knowledge.entities
WITH facts AS (
    SELECT key, value AS name, NULL AS sitelinks FROM qid_to_label
    UNION ALL
    SELECT key, NULL, value::INTEGER FROM qid_to_sitelinks
)

SELECT key, nullif(max(name), ''), max(sitelinks) FROM facts
GROUP BY key
ORDER BY key;

INSERT INTO knowledge.aliases
SELECT value, key FROM qid_to_label
WHERE value != ''
UNION
SELECT value, key FROM qid_to_aliases
UNION
SELECT key, value FROM alias_to_qids
UNION
SELECT key, value FROM label_to_qids
ORDER BY ALL;

-- Only the entities that are tied for the top are known, and not how often they are linked.
INSERT INTO knowledge.links
SELECT DISTINCT key, value, 1 FROM hyperlink_to_most_popular_candidates
ORDER BY ALL;

-- ELEVANT stores the types as they are before the adjustments.
INSERT INTO knowledge.entity_types
WITH reached AS (
    SELECT given.key AS entity_id, coalesce(type_roots.type_id, given.value) AS type_id
    FROM qid_to_whitelist_types AS given
    LEFT JOIN type_roots ON given.value = type_roots.class_id
    UNION
    SELECT key, 'QUANTITY' FROM quantity
    UNION
    SELECT key, 'DATETIME' FROM datetime
),

overruled AS (
    SELECT reached.entity_id, adjustments.type_id
    FROM reached
    INNER JOIN knowledge.adjustments ON reached.type_id = adjustments.other_id
    WHERE adjustments.rule = 'unless'
)

SELECT entity_id, type_id FROM reached
ANTI JOIN overruled USING (entity_id, type_id)
ORDER BY ALL;

CREATE TEMP VIEW pages AS
SELECT 'en' AS language, key AS title, NULL::BIGINT AS page_id, value AS entity_id, NULL AS target
FROM wikipedia_name_to_qid
WHERE value != ''
UNION ALL
SELECT 'en', key, NULL, NULL, value FROM redirects
UNION ALL
SELECT 'en', value, key::BIGINT, NULL, NULL FROM wikipedia_id_to_title;
