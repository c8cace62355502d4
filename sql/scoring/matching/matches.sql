-- Labels paired with predictions. A label takes the prediction that answers to its own span, else
-- the one that answers to its widened span. A prediction stands alone if neither of its spans is
-- a label's own or widened span, and it lies inside the evaluation span.
-- Grain: one row per case_id.
CREATE TEMP TABLE matches AS
WITH labelled AS (
    SELECT
        batch.experiment_key,
        labels.benchmark_key,
        labels.article_no,
        labels.label_no,
        coalesce(exact.prediction_no, widened.prediction_no) AS prediction_no
    FROM batch_labels AS labels
    INNER JOIN batch USING (benchmark_key)
    LEFT JOIN answers AS exact USING (experiment_key, article_no, start_char, end_char)
    LEFT JOIN answers AS widened
        ON
            batch.experiment_key = widened.experiment_key
            AND labels.article_no = widened.article_no
            AND labels.wide_start = widened.start_char
            AND labels.wide_end = widened.end_char
),

labelled_spans AS (
    SELECT benchmark_key, article_no, start_char, end_char FROM batch_labels
    UNION
    SELECT benchmark_key, article_no, wide_start, wide_end FROM batch_labels
),

unlabelled AS (
    SELECT
        predictions.experiment_key,
        predictions.benchmark_key,
        predictions.article_no,
        predictions.prediction_no
    FROM batch_predictions AS predictions
    INNER JOIN facts.articles USING (benchmark_key, article_no)
    ANTI JOIN labelled_spans AS exact USING (benchmark_key, article_no, start_char, end_char)
    ANTI JOIN labelled_spans AS widened
        ON
            predictions.benchmark_key = widened.benchmark_key
            AND predictions.article_no = widened.article_no
            AND predictions.wide_start = widened.start_char
            AND predictions.wide_end = widened.end_char
    WHERE
        predictions.start_char >= articles.evaluation_start
        AND predictions.end_char <= coalesce(articles.evaluation_end, predictions.end_char)
),

both_kinds AS (
    SELECT * FROM labelled
    UNION ALL BY NAME
    SELECT * FROM unlabelled
)

SELECT
    -- Made of stored keys alone, so that a rebuild keeps it.
    experiment_key::BIGINT * 100000000 + coalesce(label_no, 50000000 + prediction_no) AS case_id,
    *
FROM both_kinds;
