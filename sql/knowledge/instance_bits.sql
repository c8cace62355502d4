-- The types of the classes one P31 step away, for the entities from $1 to $2.
-- Grain: one row per entity_id that has a type, in their order.
WITH held AS (
    -- A correction may name an entity that the knowledge base lacks.
    SELECT entity_id FROM knowledge.entities
    WHERE entity_id BETWEEN $1 AND $2
)

-- As bytes, the bits are faster to group and to join.
SELECT type_edges.entity_id, bit_or(class_types.bits)::BLOB AS bits
FROM type_edges
INNER JOIN class_types USING (class_id)
SEMI JOIN held USING (entity_id)
WHERE type_edges.property = 'P31' AND type_edges.entity_id BETWEEN $1 AND $2
GROUP BY type_edges.entity_id
ORDER BY type_edges.entity_id;
