-- Puts each merged entity's present id in the place of its former one.
-- Grain: that of each table.
UPDATE knowledge.former_ids SET merged_into = later.merged_into
FROM knowledge.former_ids AS later
WHERE former_ids.merged_into = later.entity_id;

UPDATE knowledge.titles SET entity_id = former_ids.merged_into
FROM knowledge.former_ids
WHERE titles.entity_id = former_ids.entity_id;

UPDATE knowledge.aliases SET entity_id = former_ids.merged_into
FROM knowledge.former_ids
WHERE aliases.entity_id = former_ids.entity_id;

-- The links to both ids add up.
CREATE OR REPLACE TEMP TABLE merged_links AS
SELECT links.text, coalesce(former_ids.merged_into, links.entity_id), sum(links.count)
FROM knowledge.links
LEFT JOIN knowledge.former_ids USING (entity_id)
GROUP BY ALL;

DELETE FROM knowledge.links;

INSERT INTO knowledge.links SELECT * FROM merged_links;
