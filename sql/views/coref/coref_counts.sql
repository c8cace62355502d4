-- Each document's numerators and denominators. BLANC's halves are blanc_coref and blanc_noncoref.
-- Grain: one row per (experiment, benchmark, article_id, metric).
CREATE VIEW coref_counts AS
SELECT
    runs.experiment,
    runs.benchmark,
    articles.article_id,
    counts.* EXCLUDE (experiment_key, article_no)
FROM derived.coref_counts AS counts
INNER JOIN derived.all_runs AS runs USING (experiment_key)
INNER JOIN facts.articles USING (benchmark_key, article_no);
