-- Each experiment's verdicts in each article, by entity type, where the type can be scored.
-- Grain: one row per (experiment_key, article_no, item) that has a verdict.
SELECT
    chosen_cases.benchmark,
    chosen_cases.experiment,
    chosen_cases.article_no,
    listed.type_id AS item,
    listed.type AS name,
    listed.position,
    count(*) FILTER (type_cases.is_tp) AS tp,
    count(*) FILTER (type_cases.is_fp) AS fp,
    count(*) FILTER (type_cases.is_fn) AS fn
FROM type_cases
INNER JOIN chosen_cases USING (case_id)
INNER JOIN type_scores AS listed USING (benchmark, experiment, type_id)
WHERE listed.note IS NULL
GROUP BY ALL;
