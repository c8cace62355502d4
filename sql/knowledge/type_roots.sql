-- The classes whose instances have a type: the scored ones, those that count as one of them, real
-- numbers and points in time.
-- Grain: one row per (class_id, type_id).
CREATE OR REPLACE TEMP VIEW type_roots AS
SELECT type_id AS class_id, type_id FROM knowledge.types
UNION
SELECT adjustments.type_id, adjustments.other_id
FROM knowledge.adjustments
SEMI JOIN knowledge.types ON adjustments.other_id = types.type_id
WHERE adjustments.rule = 'counts_as'
UNION
SELECT 'Q12916', 'QUANTITY'
UNION
SELECT 'Q186408', 'DATETIME';
