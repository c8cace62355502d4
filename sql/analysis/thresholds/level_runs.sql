-- Each experiment once for each level, from 0, under a key of its own. The steps of sql/scoring
-- read this in place of batch.
-- Grain: one row per (real_key, level), and per experiment_key.
WITH levels AS (
    SELECT experiment_key, benchmark_key, level FROM island_predictions
    UNION
    SELECT experiment_key, benchmark_key, 0 FROM chosen
)

SELECT
    row_number() OVER (ORDER BY levels.experiment_key, levels.level) AS experiment_key,
    levels.experiment_key AS real_key,
    levels.benchmark_key,
    levels.level
FROM levels;
