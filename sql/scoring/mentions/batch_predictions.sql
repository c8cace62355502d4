-- The predictions being scored, with their entities resolved. Of two on one span the later stays.
-- Grain: one row per (experiment_key, prediction_no), and per span of an experiment's article.
CREATE TEMP TABLE batch_predictions AS
WITH given AS (
    SELECT
        predictions.* EXCLUDE (anchor, candidates, tag),
        batch.benchmark_key,
        batch.reference_style,
        list_unique(predictions.candidates) AS candidate_count
    FROM facts.predictions
    INNER JOIN batch USING (experiment_key)
    ANTI JOIN derived.left_out_predictions USING (experiment_key, prediction_no)
),

latest AS (
    SELECT
        experiment_key,
        max(prediction_no) AS prediction_no
    FROM given
    GROUP BY experiment_key, article_no, start_char, end_char
)

SELECT
    given.* EXCLUDE (reference_style, reference),
    refs.entity_id,
    refs.status = 'pending' AS is_pending,
    if(refs.status = 'pending', 'known', coalesce(refs.status, 'nil')) AS status,
    spans.text,
    spans.wide_start,
    spans.wide_end,
    spans.is_lowercased,
    spans.is_pronoun,
    spans.is_description
FROM given
SEMI JOIN latest USING (experiment_key, prediction_no)
LEFT JOIN derived.entity_references AS refs USING (reference_style, reference)
INNER JOIN derived.spans USING (benchmark_key, article_no, start_char, end_char);
