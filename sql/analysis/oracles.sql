-- The chosen experiments that copy the labels: those whose linker has the word oracle in its name.
-- Grain: one row per experiment_key.
SELECT chosen.*
FROM chosen
INNER JOIN experiments USING (benchmark, experiment)
WHERE regexp_matches(lower(experiments.linker), '(^|[^a-z])oracle([^a-z]|$)');
