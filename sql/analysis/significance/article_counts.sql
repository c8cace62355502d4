-- Each experiment's verdicts in each article. Tests of significance resample these rows.
-- Grain: one row per (experiment_key, article_no) that has a case.
SELECT
    benchmark,
    experiment,
    article_no,
    '' AS item,
    0 AS position,
    count(*) FILTER (is_tp) AS tp,
    count(*) FILTER (is_fp) AS fp,
    count(*) FILTER (is_fn) AS fn
FROM chosen_cases
GROUP BY benchmark, experiment, article_no;
