-- The experiments that copy the labels: those whose linker has the word oracle in its name.
-- Grain: one row per experiment_key.
CREATE VIEW derived.oracles AS
SELECT all_runs.*
FROM derived.all_runs
INNER JOIN facts.experiments AS given USING (experiment_key)
WHERE regexp_matches(lower(coalesce(given.linker, given.experiment)), '(^|[^a-z])oracle([^a-z]|$)');
