-- Each experiment's score: a link is right if its span and its entity are.
-- Grain: one row per (experiment, benchmark).
CREATE VIEW scores AS
WITH counted AS (
    SELECT
        experiment_key,
        count(*) FILTER (is_tp) AS tp,
        count(*) FILTER (is_fp) AS fp,
        count(*) FILTER (is_fn) AS fn
    FROM case_traits
    GROUP BY experiment_key
),

figures AS (
    SELECT
        runs.experiment,
        runs.benchmark,
        coalesce(counted.tp, 0) AS tp,
        coalesce(counted.fp, 0) AS fp,
        coalesce(counted.fn, 0) AS fn
    FROM derived.runs
    LEFT JOIN counted USING (experiment_key)
)

SELECT *, unnest(derived.ratios(tp, fp, fn))
FROM figures;
