-- The predictions of each island down to each level. The steps of sql/scoring read this in place
-- of batch_predictions.
-- Grain: one row per (experiment_key, prediction_no).
SELECT
    level_runs.experiment_key,
    island_predictions.* EXCLUDE (experiment_key)
FROM level_runs
INNER JOIN island_predictions
    ON
        level_runs.real_key = island_predictions.experiment_key
        AND level_runs.level >= island_predictions.level;
