-- The edges on the way from the entity $1 to all its classes.
-- Grain: one row per edge.
WITH RECURSIVE subclasses AS MATERIALIZED (
    SELECT entity_id, property, class_id FROM type_edges
    WHERE property = 'P279'
),

above AS (
    SELECT entity_id, property, class_id FROM type_edges
    WHERE property = 'P31' AND entity_id = $1
    UNION
    SELECT subclasses.entity_id, subclasses.property, subclasses.class_id
    FROM above
    INNER JOIN subclasses ON above.class_id = subclasses.entity_id
)

SELECT entity_id, property, class_id FROM above
ORDER BY entity_id, property, class_id;
