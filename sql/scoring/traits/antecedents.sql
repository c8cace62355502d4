-- For each coreference that has a prediction: whether the nearest earlier named root with the same
-- true entity has that prediction too. Earlier is by start, then end.
-- Grain: one row per case_id that has such a root.
CREATE TEMP TABLE antecedents AS
WITH roots AS (
    SELECT
        case_id,
        experiment_key,
        article_no,
        true_entity,
        prediction_no,
        predicted_entity,
        is_coreference,
        mention_type,
        -- One number that sorts by start, then end, then the order in the file.
        (start_char::HUGEINT << 64) + (end_char::HUGEINT << 32) + label_no AS place
    FROM pairs
    WHERE true_entity IS NOT NULL AND NOT is_nested
),

coreferences AS (
    SELECT * FROM roots
    WHERE is_coreference AND prediction_no IS NOT NULL
),

names AS (
    SELECT roots.* FROM roots
    SEMI JOIN coreferences USING (experiment_key, article_no, true_entity)
    WHERE roots.mention_type = 'named'
)

SELECT
    coreferences.case_id,
    coalesce(coreferences.predicted_entity = names.predicted_entity, FALSE) AS follows_antecedent
FROM coreferences
ASOF INNER JOIN names
    ON
        coreferences.experiment_key = names.experiment_key
        AND coreferences.article_no = names.article_no
        AND coreferences.true_entity = names.true_entity
        AND coreferences.place > names.place;
