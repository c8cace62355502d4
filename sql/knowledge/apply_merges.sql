-- Puts each merged entity's present id in the place of its former one.
-- Grain: that of each table.
UPDATE knowledge.merges SET merged_into = later.merged_into
FROM knowledge.merges AS later
WHERE merges.merged_into = later.entity_id;

UPDATE knowledge.titles SET entity_id = merges.merged_into
FROM knowledge.merges
WHERE titles.entity_id = merges.entity_id;

UPDATE knowledge.aliases SET entity_id = merges.merged_into
FROM knowledge.merges
WHERE aliases.entity_id = merges.entity_id;

-- The links to both ids add up.
CREATE OR REPLACE TEMP TABLE merged_links AS
SELECT links.text, coalesce(merges.merged_into, links.entity_id), sum(links.count)
FROM knowledge.links
LEFT JOIN knowledge.merges USING (entity_id)
GROUP BY ALL;

DELETE FROM knowledge.links;

INSERT INTO knowledge.links SELECT * FROM merged_links;
