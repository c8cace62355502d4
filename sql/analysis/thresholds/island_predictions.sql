-- The predictions that may answer to a label, ranked on their island. Level 1 is the surest, or
-- those without a confidence.
-- Grain: one row per (experiment_key, prediction_no).
WITH labelled AS (
    SELECT benchmark_key, article_no, island, unnest(spans) AS span FROM label_islands
),

offered AS (
    SELECT
        experiment_key,
        prediction_no,
        benchmark_key,
        article_no,
        unnest([[start_char, end_char], [wide_start, wide_end]]) AS span
    FROM batch_predictions
),

landed AS (
    SELECT offered.experiment_key, offered.prediction_no, min(labelled.island) AS island
    FROM offered
    INNER JOIN labelled USING (benchmark_key, article_no, span)
    GROUP BY ALL
)

SELECT
    batch_predictions.*,
    landed.island,
    dense_rank() OVER (
        PARTITION BY experiment_key, landed.island
        ORDER BY batch_predictions.confidence DESC NULLS FIRST
    ) AS level
FROM batch_predictions
INNER JOIN landed USING (experiment_key, prediction_no);
