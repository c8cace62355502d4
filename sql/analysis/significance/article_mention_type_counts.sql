-- Each experiment's verdicts in each article, by type of mention.
-- Grain: one row per (experiment_key, article_no, item) that has a verdict.
SELECT
    chosen_cases.benchmark,
    chosen_cases.experiment,
    chosen_cases.article_no,
    chosen_cases.mention_type AS item,
    listed.position,
    count(*) FILTER (chosen_cases.is_tp) AS tp,
    count(*) FILTER (chosen_cases.is_fp) AS fp,
    count(*) FILTER (chosen_cases.is_fn) AS fn
FROM chosen_cases
INNER JOIN mention_type_scores AS listed USING (benchmark, experiment, mention_type)
WHERE chosen_cases.is_tp OR chosen_cases.is_fp OR chosen_cases.is_fn
GROUP BY ALL;
