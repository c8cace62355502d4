-- Each resolver's scores on each document.
-- Grain: one row per (experiment, benchmark, article_id, metric).
CREATE VIEW coref_article_scores AS
WITH counts AS (  -- noqa: ST03
    SELECT 100000000 * experiment_key::BIGINT + article_no AS unit, * FROM derived.coref_counts
)

SELECT
    runs.experiment,
    runs.benchmark,
    articles.article_id,
    figures.* EXCLUDE (unit),
    rules.match,
    rules.singletons
FROM derived.cluster_figures('counts') AS figures
INNER JOIN derived.all_runs AS runs ON figures.unit // 100000000 = runs.experiment_key
INNER JOIN facts.coref_experiments AS rules USING (experiment_key)
INNER JOIN facts.articles
    ON
        runs.benchmark_key = articles.benchmark_key
        AND figures.unit % 100000000 = articles.article_no;
