-- The types of each entity in the table instance_bits, adjusted.
-- Grain: one row per (entity_id, type_id).
-- Many entities have the same types, so each combination is adjusted once.
CREATE OR REPLACE TEMP TABLE combinations AS
WITH reached AS (
    SELECT found.bits, type_bits.type_id
    FROM (SELECT DISTINCT instance_bits.bits FROM instance_bits) AS found
    INNER JOIN type_bits ON get_bit(found.bits::BIT, type_bits.place) = 1
),

overruled AS (
    SELECT reached.bits, adjustments.type_id
    FROM reached
    INNER JOIN knowledge.adjustments ON reached.type_id = adjustments.other_id
    WHERE adjustments.rule = 'unless'
)

SELECT bits, list(type_id) AS type_ids
FROM reached
ANTI JOIN overruled USING (bits, type_id)
GROUP BY bits;

INSERT INTO knowledge.entity_types
SELECT instance_bits.entity_id, unnest(combinations.type_ids)
FROM instance_bits
INNER JOIN combinations USING (bits);

DROP TABLE combinations;
