-- Labels and predictions as other scorers see them: each label stands for itself, nested or
-- optional, and no span is widened. All unknown entities are the one entity NIL, and so is a date
-- or a quantity that has no id. Predictions outside the labelled part of a text are left out.
-- A right prediction is spelt as its label is, since ids may differ in prefixes and still be right.
-- Grain: one row per (experiment_key, is_label, article_no, start_char, end_char, entity).
WITH right_links AS (
    SELECT
        experiment_key,
        prediction_no,
        arg_min_null(
            cases.true_entity,
            (cases.true_entity IS DISTINCT FROM cases.predicted_entity, cases.true_entity)
        ) AS true_entity
    FROM chosen_cases AS cases
    INNER JOIN batch_predictions AS given USING (experiment_key, prediction_no)
    WHERE
        cases.is_right
        AND (
            cases.true_entity IS NULL
            OR (cases.start_char = given.start_char AND cases.end_char = given.end_char)
        )
    GROUP BY ALL
),

both_sides AS (
    SELECT
        chosen.experiment_key,
        TRUE AS is_label,
        batch_labels.article_no,
        batch_labels.start_char,
        batch_labels.end_char,
        batch_labels.entity_id,
        batch_labels.entity_id AS own_ids
    FROM batch_labels
    INNER JOIN chosen USING (benchmark_key)
    UNION ALL
    SELECT
        given.experiment_key,
        FALSE,
        given.article_no,
        given.start_char,
        given.end_char,
        if(right_links.prediction_no IS NULL, given.entity_id, right_links.true_entity),
        given.entity_id
    FROM batch_predictions AS given
    INNER JOIN facts.articles USING (benchmark_key, article_no)
    LEFT JOIN right_links USING (experiment_key, prediction_no)
    WHERE derived.is_evaluated(start_char, end_char, evaluation_start, evaluation_end)
),

named AS (
    SELECT
        *,
        entity_id IS NOT NULL AND entity_id NOT IN ('QUANTITY', 'DATETIME') AS is_known,
        if(is_known, entity_id, 'NIL') AS entity
    FROM both_sides
)

SELECT
    experiment_key,
    is_label,
    article_no,
    start_char,
    end_char,
    is_known,
    entity,
    if(is_known, min(own_ids), 'NIL') AS own_ids
FROM named
GROUP BY experiment_key, is_label, article_no, start_char, end_char, is_known, entity;
