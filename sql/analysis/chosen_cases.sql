-- The cases of the chosen experiments. A mention has the same mention_key in each of them: its
-- label's number, or else its span.
-- Grain: one row per case_id, and per (experiment_key, mention_key).
SELECT
    case_traits.*,
    runs.benchmark_key,
    runs.benchmark,
    runs.experiment,
    coalesce(
        case_traits.label_no::VARCHAR,
        concat_ws(':', case_traits.article_no, case_traits.start_char, case_traits.end_char)
    ) AS mention_key
FROM case_traits
INNER JOIN derived.runs USING (experiment_key)
SEMI JOIN chosen USING (experiment_key);
