-- The cases whose true entity is among the prediction's candidates, under any of its spellings.
-- Grain: one row per such case_id.
CREATE TEMP TABLE true_candidates AS
WITH spellings AS (
    SELECT
        reference_style,
        entity_id AS true_entity,
        list(reference) AS other_spellings
    FROM derived.entity_references
    WHERE reference != entity_id
    GROUP BY ALL
)

SELECT pairs.case_id
FROM facts.predictions
INNER JOIN batch USING (experiment_key)
INNER JOIN pairs USING (experiment_key, prediction_no)
LEFT JOIN spellings USING (reference_style, true_entity)
WHERE
    pairs.true_entity IS NOT NULL
    AND (
        list_contains(predictions.candidates, pairs.true_entity)
        OR list_has_any(predictions.candidates, spellings.other_spellings)
    );
