-- All that the dumps say of titles. Reads what was taken from them: page_facts, articles, items.
-- Grain: one row per page and dump that knows it.
CREATE TEMP VIEW pages AS
WITH facts AS (
    SELECT language, page_id, title, entity_id, target FROM page_facts
    UNION ALL
    SELECT language, page_id, title, NULL, target FROM articles
),

joined AS (
    SELECT
        language,
        max(title) AS title,
        page_id,
        max(entity_id) AS entity_id,
        max(target) AS target
    FROM facts
    GROUP BY language, page_id
)

SELECT language, title, page_id, entity_id, target FROM joined
WHERE title IS NOT NULL
UNION ALL
SELECT 'en', title, NULL, entity_id, NULL FROM items
WHERE title IS NOT NULL;
