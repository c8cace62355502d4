-- The prediction that answers to each span. A prediction answers to its own span and to its
-- widened span. Those that get there by their widened span win, and among them the last.
-- Grain: one row per (experiment_key, article_no, start_char, end_char).
CREATE TEMP TABLE answers AS
WITH offers AS (
    SELECT
        experiment_key,
        article_no,
        wide_start AS start_char,
        wide_end AS end_char,
        prediction_no,
        TRUE AS is_widened
    FROM batch_predictions
    UNION ALL
    SELECT experiment_key, article_no, start_char, end_char, prediction_no, FALSE
    FROM batch_predictions
    WHERE start_char != wide_start OR end_char != wide_end
)

SELECT
    experiment_key,
    article_no,
    start_char,
    end_char,
    coalesce(max(prediction_no) FILTER (is_widened), max(prediction_no)) AS prediction_no
FROM offers
GROUP BY ALL;
