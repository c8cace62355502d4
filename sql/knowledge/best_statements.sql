-- The statements of the best rank: an entity's preferred ones for a property if it has any, else
-- its normal ones. A preferred "no value" hides the normal ones too.
-- Grain: one row per such statement that has a value.
CREATE OR REPLACE TEMP VIEW best_statements AS
WITH preferred AS NOT MATERIALIZED (
    SELECT entity_id, property, value FROM knowledge.statements
    WHERE rank = 'preferred'
)

SELECT entity_id, property, value FROM preferred
WHERE value IS NOT NULL
UNION ALL
SELECT entity_id, property, value
FROM knowledge.statements
ANTI JOIN preferred USING (entity_id, property)
WHERE rank = 'normal' AND value IS NOT NULL;
