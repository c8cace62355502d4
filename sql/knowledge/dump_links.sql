-- How often articles link each text to each entity. A link to a page without one does not count.
-- Grain: one row per (text, entity_id).
CREATE TEMP TABLE link_counts AS
WITH links AS (
    SELECT language, unnest(articles.links) AS link FROM articles
)

SELECT language, link.text, link.target AS title, count(*) AS count
FROM links
GROUP BY ALL;

INSERT INTO knowledge.links
SELECT link_counts.text, titles.entity_id, sum(link_counts.count)
FROM link_counts
INNER JOIN knowledge.titles USING (language, title)
WHERE titles.entity_id IS NOT NULL
GROUP BY ALL
ORDER BY ALL;

DROP TABLE link_counts;
