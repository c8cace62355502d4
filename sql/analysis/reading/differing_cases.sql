-- The cases for which the other experiment has none with the same span, prediction and verdict.
-- Reads shown_cases: the rows of case_traits of two experiments.
-- Grain: one row per case_id.
SELECT unnest(list(case_id)) AS case_id, article_no, start_char, end_char
FROM shown_cases
WHERE label_no IS NOT NULL OR is_fp
GROUP BY article_no, label_no, start_char, end_char, predicted_entity, is_tp, is_fp, is_fn
HAVING min(experiment_key) = max(experiment_key);
