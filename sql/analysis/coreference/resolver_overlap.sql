-- Each resolver's own and common errors, beside its CoNLL score.
-- Grain: one row per experiment.
SELECT
    overlap_counts.experiment,
    overlap_counts.errors,
    overlap_counts.only_here AS "unique",
    overlap_counts.common,
    coref_scores.f1
FROM overlap_counts
INNER JOIN coref_scores USING (benchmark, experiment)
WHERE coref_scores.metric = 'conll'
ORDER BY overlap_counts.place;
