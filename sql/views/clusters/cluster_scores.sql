-- How well a linker groups mentions, whatever the ids: within each article, and across the
-- benchmark. CEAF and the CoNLL score need an assignment: `elevant coref clusters` adds them.
-- Grain: one row per (experiment, benchmark, scope, metric).
CREATE VIEW cluster_scores AS
WITH members AS (  -- noqa: ST03
    SELECT struct_pack(experiment_key, scope) AS unit, part, side, cluster_no, twin_cluster_no
    FROM cluster_members
),

overlapping AS (  -- noqa: ST03
    SELECT * FROM derived.cluster_overlaps('members')
),

counts AS (  -- noqa: ST03
    SELECT * FROM derived.cluster_counts('overlapping')
    WHERE metric NOT LIKE 'ceaf_'
)

SELECT runs.experiment, runs.benchmark, figures.unit.scope, figures.* EXCLUDE (unit)
FROM derived.cluster_figures('counts') AS figures
INNER JOIN derived.runs ON figures.unit.experiment_key = runs.experiment_key;
