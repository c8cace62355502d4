-- How well each experiment finds mentions, whatever it links them to. Coreference is left out.
-- Grain: one row per (experiment, benchmark).
CREATE VIEW detection_scores AS
WITH counted AS (
    SELECT
        experiment_key,
        count(*) FILTER (is_detection_tp) AS tp,
        count(*) FILTER (is_detection_fp) AS fp,
        count(*) FILTER (is_detection_fn) AS fn
    FROM case_traits
    WHERE NOT is_coreference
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
