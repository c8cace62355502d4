-- The errors of the chosen experiments. Two experiments make the same error if both are wrong on
-- one label, or on one span that has no label, whatever each of them predicts there.
-- Grain: one row per (experiment, mention_key).
SELECT
    errors.*,
    chosen_cases.mention_key
FROM errors
INNER JOIN chosen_cases USING (case_id)
WHERE errors.benchmark IN (SELECT chosen.benchmark FROM chosen);
