-- Each resolver's scores. Counts are added up over the documents before they are divided.
-- Grain: one row per (experiment, benchmark, metric).
CREATE VIEW coref_scores AS
WITH counts AS (  -- noqa: ST03
    SELECT experiment_key AS unit, * FROM derived.coref_counts
)

SELECT
    runs.experiment,
    runs.benchmark,
    figures.* EXCLUDE (unit),
    rules.match,
    rules.singletons
FROM derived.cluster_figures('counts') AS figures
INNER JOIN derived.all_runs AS runs ON figures.unit = runs.experiment_key
INNER JOIN facts.coref_experiments AS rules USING (experiment_key)
ORDER BY runs.benchmark, runs.experiment, derived.metric_position(figures.metric);
