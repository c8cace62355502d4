-- The types of the entities from $1 to $2: those of the classes one P31 step away, adjusted.
-- Grain: one row per (entity_id, type_id).
WITH held AS (
    -- A correction may name an entity that the knowledge base lacks.
    SELECT entity_id FROM knowledge.entities
    WHERE entity_id BETWEEN $1 AND $2
),

instances AS (
    SELECT type_edges.entity_id, bit_or(class_types.bits) AS bits
    FROM type_edges
    INNER JOIN class_types USING (class_id)
    SEMI JOIN held USING (entity_id)
    WHERE type_edges.property = 'P31' AND type_edges.entity_id BETWEEN $1 AND $2
    GROUP BY type_edges.entity_id
),

-- Many entities have the same types, so each combination is adjusted once.
combinations AS (
    SELECT DISTINCT bits FROM instances
),

reached AS (
    SELECT combinations.bits, type_bits.type_id
    FROM combinations
    INNER JOIN type_bits ON get_bit(combinations.bits, type_bits.place) = 1
),

overruled AS (
    SELECT reached.bits, adjustments.type_id
    FROM reached
    INNER JOIN knowledge.adjustments ON reached.type_id = adjustments.other_id
    WHERE adjustments.rule = 'unless'
),

adjusted AS (
    SELECT bits, type_id
    FROM reached
    ANTI JOIN overruled USING (bits, type_id)
)

SELECT instances.entity_id, adjusted.type_id
FROM instances
INNER JOIN adjusted USING (bits);
