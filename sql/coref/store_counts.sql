-- Stores CEAF's pairings, and the counts of every document of the key, with mentions or without.
-- Grain: one row per (experiment_key, article_no, metric).
INSERT INTO derived.coref_alignments BY NAME
SELECT
    derived.run_of(unit) AS experiment_key,
    derived.place_in_run(unit) AS article_no,
    * EXCLUDE (unit, part)
FROM ceaf_pairs;

INSERT INTO derived.coref_counts BY NAME
WITH wanted AS (
    SELECT
        coref_batch.experiment_key,
        articles.article_no,
        derived.id_in_run(coref_batch.experiment_key, articles.article_no) AS unit,
        unnest([
            'mentions', 'muc', 'bcub', 'ceafm', 'ceafe', 'lea', 'blanc_coref', 'blanc_noncoref'
        ]) AS metric
    FROM coref_batch
    INNER JOIN facts.articles USING (benchmark_key)
),

ceaf AS (
    SELECT unit, metric, fsum(similarity) AS numerator
    FROM ceaf_pairs
    GROUP BY unit, metric
)

SELECT
    wanted.experiment_key,
    wanted.article_no,
    wanted.metric,
    coalesce(counts.recall_numerator, ceaf.numerator, 0) AS recall_numerator,
    coalesce(counts.recall_denominator, 0) AS recall_denominator,
    coalesce(counts.precision_numerator, ceaf.numerator, 0) AS precision_numerator,
    coalesce(repeat_totals.precision_denominator, counts.precision_denominator, 0)
        AS precision_denominator
FROM wanted
LEFT JOIN derived.cluster_counts('overlapping') AS counts USING (unit, metric)
LEFT JOIN ceaf USING (unit, metric)
LEFT JOIN repeat_totals USING (unit, metric)
ORDER BY wanted.experiment_key, wanted.article_no, wanted.metric;
