-- Each experiment's score if its output had only the predictions with at least some confidence.
-- A prediction without a confidence always stays. Of equally good thresholds the lowest is best.
-- Grain: one row per (experiment, benchmark, threshold) at which a verdict changes.
WITH running AS (
    SELECT
        experiment_key,
        threshold,
        sum(sum(tp)) OVER downwards AS tp,
        sum(sum(fp)) OVER downwards AS fp,
        sum(sum(fn)) OVER downwards AS fn
    FROM threshold_steps
    WHERE [threshold_steps.tp, threshold_steps.fp, threshold_steps.fn] != [0, 0, 0]
    GROUP BY experiment_key, threshold
    WINDOW downwards AS (PARTITION BY experiment_key ORDER BY threshold DESC NULLS FIRST)
),

counted AS (
    SELECT
        chosen.experiment,
        chosen.benchmark,
        running.threshold,
        running.tp::BIGINT AS tp,
        running.fp::BIGINT AS fp,
        running.fn::BIGINT AS fn
    FROM running
    INNER JOIN chosen USING (experiment_key)
    WHERE running.threshold IS NOT NULL
),

scored AS (
    SELECT *, unnest(derived.ratios(tp, fp, fn)) FROM counted
)

SELECT
    *,
    row_number() OVER (PARTITION BY benchmark, experiment ORDER BY round(f1, 12) DESC, threshold)
    = 1 AS is_best
FROM scored
ORDER BY benchmark, experiment, threshold;
