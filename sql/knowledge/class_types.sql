-- The types that any number of P279 steps lead to from each class. The search runs from the few
-- types down to their many classes. UNION drops what has been seen, so a cycle ends.
-- Grain: one row per class_id that has a type.
-- A set of types is a string of bits, which is far cheaper to unite than a list. It fills whole
-- bytes, so that each bit keeps its place in a BLOB.
CREATE OR REPLACE TEMP TABLE type_bits AS
SELECT
    type_id,
    (row_number() OVER (ORDER BY type_id) - 1)::INTEGER AS place,
    set_bit(bitstring('0', (8 * ceil(count(*) OVER () / 8))::INTEGER), place, 1) AS bit
FROM type_roots
GROUP BY type_id;

CREATE OR REPLACE TEMP TABLE class_types AS
WITH RECURSIVE subclasses AS MATERIALIZED (
    SELECT entity_id, class_id FROM type_edges
    WHERE property = 'P279'
),

below AS (
    SELECT class_id, type_id FROM type_roots
    UNION
    SELECT subclasses.entity_id, below.type_id
    FROM below
    INNER JOIN subclasses USING (class_id)
)

SELECT below.class_id, bit_or(type_bits.bit) AS bits
FROM below
INNER JOIN type_bits USING (type_id)
GROUP BY below.class_id;
