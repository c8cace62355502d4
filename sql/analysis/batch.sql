-- The chosen experiments in the shape that the steps of sql/scoring/mentions read, so that an
-- analysis sees the same labels and predictions as the scores do.
-- Grain: one row per experiment_key.
SELECT experiments.*
FROM facts.experiments
SEMI JOIN chosen USING (experiment_key);
