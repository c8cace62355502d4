-- The entity of each title: its page's own item, else the first one along its redirects.
-- Reads pages (language, title, page_id, entity_id, target), where a title may have several rows.
-- Grain: one row per (language, title).
INSERT INTO knowledge.titles
WITH RECURSIVE known AS MATERIALIZED (
    SELECT
        language,
        title,
        max(page_id) AS page_id,
        -- Wikipedia's own word, which comes with a page id, counts for more than Wikidata's.
        arg_max(entity_id, (coalesce(page_id, -1), entity_id)) FILTER (entity_id IS NOT NULL)
            AS entity_id,
        max(target) AS target
    FROM pages
    GROUP BY language, title
),

-- UNION drops what has been seen, so a loop of redirects ends.
followed AS (
    SELECT language, title, entity_id, target FROM known
    WHERE entity_id IS NULL AND target IS NOT NULL
    UNION
    SELECT followed.language, followed.title, known.entity_id, known.target
    FROM followed
    INNER JOIN known ON followed.language = known.language AND followed.target = known.title
    WHERE followed.entity_id IS NULL
),

arrived AS (
    SELECT language, title, entity_id FROM followed
    WHERE entity_id IS NOT NULL
)

SELECT language, title, coalesce(known.entity_id, arrived.entity_id), known.page_id
FROM known
LEFT JOIN arrived USING (language, title)
ORDER BY language, title;
