-- Each experiment's own and common errors beside its score, and the ideal combination's score.
-- Grain: one row per experiment, and one for the combination.
WITH united AS (
    SELECT overlap_counts.*, scores.tp, scores.fp, scores.fn
    FROM overlap_counts
    INNER JOIN scores USING (benchmark, experiment)
    UNION ALL BY NAME
    SELECT *, 'ideal combination' AS experiment FROM ideal_combination
)

SELECT
    experiment,
    errors,
    only_here AS "unique",
    common,
    tp,
    fp,
    fn,
    unnest(derived.ratios(tp, fp, fn))
FROM united
ORDER BY place NULLS LAST;
