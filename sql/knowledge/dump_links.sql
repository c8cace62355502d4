-- How often articles link each text to each entity. A link to a page without one does not count.
-- Grain: one row per (text, entity_id).
INSERT INTO knowledge.links
WITH links AS (
    SELECT language, unnest(articles.links) AS link FROM articles
)

SELECT links.link.text, titles.entity_id, count(*)
FROM links
INNER JOIN knowledge.titles ON links.language = titles.language AND links.link.target = titles.title
WHERE titles.entity_id IS NOT NULL
GROUP BY ALL
ORDER BY ALL;
