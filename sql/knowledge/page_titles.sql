-- An English Wikipedia title for each of $ids.
-- Grain: one row per entity_id.
-- Redirects are not marked, so the title that is most like the entity's name is taken.
SELECT
    titles.entity_id,
    first(
        titles.title
        ORDER BY starts_with(titles.title, entities.name) DESC, length(titles.title), titles.title
    ) AS title
FROM knowledge.titles
LEFT JOIN knowledge.entities USING (entity_id)
WHERE titles.language = 'en' AND titles.entity_id IN (SELECT unnest($ids::VARCHAR[]))
GROUP BY titles.entity_id;
