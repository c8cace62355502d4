-- What a benchmark's figures rest on: its content, the rules, and the knowledge base. A knowledge
-- base is known by its content, wherever and whenever it was loaded. One that is a file of its own
-- is too large for that, and is known by its source, date, types and sizes.
-- Grain: one row per benchmark.
WITH kb_rows AS (
    SELECT concat_ws('|', 'entity', entity_id, name, sitelinks) AS fact FROM knowledge.entities
    UNION ALL
    SELECT concat_ws('|', 'alias', text, entity_id) FROM knowledge.aliases
    UNION ALL
    SELECT concat_ws('|', 'typed', entity_id, type_id) FROM knowledge.entity_types
    UNION ALL
    SELECT concat_ws('|', 'title', language, title, entity_id, page_id) FROM knowledge.titles
    UNION ALL
    SELECT concat_ws('|', 'link', text, entity_id, count) FROM knowledge.links
    UNION ALL
    SELECT concat_ws('|', 'former', entity_id, merged_into) FROM knowledge.former_ids
    UNION ALL
    SELECT concat_ws('|', 'parent', entity_id, parent_id) FROM knowledge.parents
),

kb_facts AS (
    SELECT fact FROM kb_rows
    WHERE NOT EXISTS (SELECT 1 FROM knowledge.full_file)
    UNION ALL
    SELECT concat_ws('|', key, value) FROM knowledge.about
    WHERE
        key = 'complete'
        OR (key IN ('source', 'date', 'synced') AND EXISTS (SELECT 1 FROM knowledge.full_file))
    UNION ALL
    SELECT concat_ws('|', 'size', part, row_count) FROM knowledge.parts
    UNION ALL
    SELECT concat_ws('|', 'type', type_id) FROM knowledge.types
    UNION ALL
    SELECT concat_ws('|', 'demonym', text) FROM knowledge.demonyms
),

kb AS (
    SELECT
        (SELECT max(about.value) FILTER (about.key = 'date') FROM knowledge.about) AS kb_date,
        left(sha256(string_agg(fact, chr(10) ORDER BY fact)), 8) AS kb_hash
    FROM kb_facts
)

SELECT
    benchmarks.benchmark,
    left(benchmarks.content_hash, 12) AS benchmark_hash,
    benchmarks.match,
    left(workspace.rules_digest, 8) AS rules_hash,
    if(kb.kb_hash IS NULL, 'none', concat_ws('@', kb.kb_date, kb.kb_hash)) AS kb
FROM facts.benchmarks
CROSS JOIN facts.workspace
CROSS JOIN kb;
