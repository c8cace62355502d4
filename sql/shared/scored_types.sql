-- The entity types that are scored: the knowledge base's, else the default list.
-- Grain: one row per type_id.
CREATE VIEW derived.scored_types AS
SELECT type_id, name, position FROM knowledge.types
UNION ALL
SELECT type_id, name, position FROM derived.default_types
WHERE NOT EXISTS (SELECT 1 FROM knowledge.types);
