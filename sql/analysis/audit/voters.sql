-- The experiments that have a say in an audit. An oracle copies the labels, so it has none.
-- Grain: one row per experiment_key.
WITH named AS (
    SELECT chosen.*, experiments.linker
    FROM chosen
    INNER JOIN experiments USING (benchmark, experiment)
)

SELECT * EXCLUDE (linker), min(linker) OVER (PARTITION BY lower(linker)) AS linker
FROM named
WHERE NOT regexp_matches(lower(linker), '(^|[^a-z])oracle([^a-z]|$)');
