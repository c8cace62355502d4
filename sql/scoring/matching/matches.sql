-- Every label with the prediction that it takes, if any, and every prediction that stands alone.
-- A prediction that no label takes is dropped if its label took one with the same entity, or if it
-- lies in the text but outside the evaluation span.
-- Grain: one row per case_id.
CREATE TEMP TABLE matches AS
WITH labelled AS (
    SELECT
        batch.experiment_key,
        labels.benchmark_key,
        labels.article_no,
        labels.label_no,
        taken_offers.prediction_no,
        taken_offers.is_right IS TRUE AS is_right
    FROM batch_labels AS labels
    INNER JOIN batch USING (benchmark_key)
    LEFT JOIN taken_offers USING (experiment_key, label_no)
),

repeats AS (
    SELECT offers.experiment_key, offers.prediction_no
    FROM offers
    INNER JOIN taken_offers AS taken USING (experiment_key, label_no)
    WHERE
        offers.is_own_label
        AND offers.prediction_no != taken.prediction_no
        AND (
            coalesce(offers.entity_id, taken.entity_id) IS NULL
            OR (
                derived.is_among(offers.entity_id, taken.entity_id)
                AND derived.is_among(taken.entity_id, offers.entity_id)
            )
        )
),

unlabelled AS (
    SELECT
        predictions.experiment_key,
        predictions.benchmark_key,
        predictions.article_no,
        predictions.prediction_no,
        FALSE AS is_right
    FROM batch_predictions AS predictions
    ANTI JOIN taken_offers USING (experiment_key, prediction_no)
    ANTI JOIN repeats USING (experiment_key, prediction_no)
    INNER JOIN facts.articles USING (benchmark_key, article_no)
    WHERE derived.is_evaluated(start_char, end_char, evaluation_start, evaluation_end)
),

both_kinds AS (
    SELECT * FROM labelled
    UNION ALL BY NAME
    SELECT * FROM unlabelled
)

SELECT
    -- Made of stored keys alone, so that a rebuild keeps it.
    derived.id_in_run(experiment_key, coalesce(label_no, derived.output_place(prediction_no)))
        AS case_id,
    *
FROM both_kinds;
