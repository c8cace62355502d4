-- An entity has a type if one P31 step, and then any number of P279 steps, lead to it.
-- Grain: one row per (entity_id, type_id).
WITH RECURSIVE subclasses AS MATERIALIZED (
    SELECT entity_id, class_id FROM type_edges
    WHERE property = 'P279'
),

-- From the few types down to their many classes. UNION drops what has been seen, so a cycle ends.
class_types AS (
    SELECT class_id, type_id FROM type_roots
    UNION
    SELECT subclasses.entity_id, class_types.type_id
    FROM class_types
    INNER JOIN subclasses USING (class_id)
),

reached AS (
    SELECT DISTINCT type_edges.entity_id, class_types.type_id
    FROM type_edges
    INNER JOIN class_types USING (class_id)
    WHERE type_edges.property = 'P31'
),

overruled AS (
    SELECT reached.entity_id, adjustments.type_id
    FROM reached
    INNER JOIN knowledge.adjustments ON reached.type_id = adjustments.other_id
    WHERE adjustments.rule = 'unless'
)

SELECT entity_id, type_id
FROM reached
ANTI JOIN overruled USING (entity_id, type_id)
-- A correction may name an entity that the knowledge base lacks.
SEMI JOIN knowledge.entities USING (entity_id);
