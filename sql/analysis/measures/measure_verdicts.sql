-- The verdicts under each convention that is asked for. The standard measure is that of `scores`.
-- Grain: one row per convention and mention that has a verdict.
SELECT * FROM set_verdicts
UNION ALL BY NAME
SELECT * FROM weak_verdicts
UNION ALL BY NAME
SELECT
    conventions.measure,
    conventions.entities,
    chosen_cases.experiment_key,
    chosen_cases.article_no,
    chosen_cases.start_char,
    chosen_cases.end_char,
    chosen_cases.is_tp,
    chosen_cases.is_fp,
    chosen_cases.is_fn
FROM chosen_cases
INNER JOIN conventions ON conventions.measure = 'standard'
WHERE chosen_cases.is_tp OR chosen_cases.is_fp OR chosen_cases.is_fn;
