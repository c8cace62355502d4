-- Each experiment's score in each article, under each convention.
-- Grain: one row per (experiment_key, measure, entities, article_no) that has a verdict.
WITH counted AS (
    SELECT
        experiment_key,
        convention_no,
        article_no,
        sum(here.tp)::BIGINT AS tp,
        sum(here.fp)::BIGINT AS fp,
        sum(here.fn)::BIGINT AS fn
    FROM measure_counts
    WHERE here.tp + here.fp + here.fn > 0
    GROUP BY experiment_key, convention_no, article_no
)

SELECT conventions.measure, conventions.entities, counted.*, unnest(derived.ratios(tp, fp, fn))
FROM counted
INNER JOIN conventions USING (convention_no);
