-- Each case's value of the attribute in `asked`: its label's, or else its article's, or else its
-- prediction's. A table gives an article the value that its labels share, which may well describe
-- only those, so a prediction without a label then keeps its own.
-- Grain: one row per case_id.
WITH of_labels AS (
    SELECT benchmark_key, article_no, label_no, labels.attributes ->> asked.pointer AS value
    FROM facts.labels CROSS JOIN asked
    WHERE value != ''
),

of_articles AS (
    SELECT
        article_values.*,
        bool_and(of_labels.value = article_values.value) AS is_from_labels
    FROM article_values
    LEFT JOIN of_labels USING (benchmark_key, article_no)
    GROUP BY ALL
),

of_predictions AS (
    SELECT experiment_key, prediction_no, predictions.attributes ->> asked.pointer AS value
    FROM facts.predictions CROSS JOIN asked
    WHERE value != ''
)

SELECT
    cases.case_id,
    coalesce(
        of_labels.value,
        CASE WHEN label_no IS NULL AND of_articles.is_from_labels THEN of_predictions.value END,
        of_articles.value,
        of_predictions.value
    ) AS value
FROM derived.cases
INNER JOIN derived.runs USING (experiment_key)
LEFT JOIN of_articles USING (benchmark_key, article_no)
LEFT JOIN of_labels USING (benchmark_key, article_no, label_no)
LEFT JOIN of_predictions USING (experiment_key, prediction_no);
