-- The top entities of each labelled text: those that Wikipedia links it to most often. A
-- knowledge base without link counts gives the aliases' entities with the most sitelinks.
-- Grain: one row per text that has any.
CREATE TEMP TABLE top_entities AS
WITH popularity AS (
    SELECT links.text, links.entity_id, links.count AS weight
    FROM knowledge.links
    UNION ALL
    SELECT aliases.text, aliases.entity_id, coalesce(entities.sitelinks, 0)
    FROM knowledge.aliases
    LEFT JOIN knowledge.entities USING (entity_id)
    WHERE
        'links' NOT IN (SELECT parts.part FROM knowledge.parts)
        AND 'sitelinks' IN (SELECT parts.part FROM knowledge.parts)
),

most_popular AS (
    SELECT popularity.text, popularity.entity_id
    FROM popularity
    SEMI JOIN batch_labels USING (text)
    QUALIFY popularity.weight = max(popularity.weight) OVER (PARTITION BY popularity.text)
)

SELECT
    most_popular.text,
    list(most_popular.entity_id) AS entity_ids,
    count(locations.entity_id) > 0 AS has_location
FROM most_popular
LEFT JOIN knowledge.entity_types AS locations
    ON most_popular.entity_id = locations.entity_id AND locations.type_id = 'Q27096213'
GROUP BY most_popular.text;
