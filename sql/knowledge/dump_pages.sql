-- All that the dumps say of titles. Reads what was taken from them: page_facts, articles, items.
-- Grain: one row per page and dump that knows it.
CREATE TEMP TABLE pages AS
WITH titled AS (
    SELECT language, page_id, title FROM page_facts
    WHERE title IS NOT NULL
    UNION ALL
    SELECT language, page_id, title FROM articles
),

described AS (
    SELECT language, page_id, entity_id, target FROM page_facts
    WHERE title IS NULL
    UNION ALL
    SELECT language, page_id, NULL, target FROM articles
    WHERE target IS NOT NULL
)

SELECT titled.language, titled.title, titled.page_id, described.entity_id, described.target
FROM titled
LEFT JOIN described USING (language, page_id)
UNION ALL
SELECT 'en', title, NULL, entity_id, NULL FROM items
WHERE title IS NOT NULL;
