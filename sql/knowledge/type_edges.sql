-- The edges along which types are found: Wikidata's, corrected. Only Wikidata's can be removed.
-- Grain: one row per best statement or correction. An edge may repeat.
CREATE OR REPLACE TEMP VIEW type_edges AS
WITH removed AS (
    SELECT entity_id, property, value FROM knowledge.corrections
    WHERE action = 'remove'
)

SELECT entity_id, property, value AS class_id
FROM best_statements
ANTI JOIN removed USING (entity_id, property, value)
WHERE property IN ('P31', 'P279')
UNION ALL
SELECT entity_id, property, value FROM knowledge.corrections
WHERE action = 'add';
