-- The view cluster_scores with CEAF and the CoNLL score, for overlapping and its ceaf_pairs.
-- Grain: one row per (experiment, benchmark, scope, metric).
WITH ceaf AS (
    SELECT unit, metric, fsum(similarity) AS numerator
    FROM ceaf_pairs
    GROUP BY unit, metric
),

counts AS (  -- noqa: ST03
    SELECT
        unit,
        metric,
        coalesce(recall_numerator, ceaf.numerator, 0) AS recall_numerator,
        recall_denominator,
        coalesce(precision_numerator, ceaf.numerator, 0) AS precision_numerator,
        precision_denominator
    FROM derived.cluster_counts('overlapping')
    LEFT JOIN ceaf USING (unit, metric)
)

SELECT runs.experiment, runs.benchmark, figures.unit.scope, figures.* EXCLUDE (unit)
FROM derived.cluster_figures('counts') AS figures
INNER JOIN derived.runs ON figures.unit.experiment_key = runs.experiment_key
ORDER BY
    runs.benchmark, runs.experiment, figures.unit.scope, derived.metric_position(figures.metric);
