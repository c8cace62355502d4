-- Each experiment's score on each type of entity. An entity may have several types.
-- Grain: one row per (experiment, benchmark, type_id).
CREATE VIEW type_scores AS
WITH counted AS (
    SELECT
        experiment_key,
        type_id,
        count(*) FILTER (is_tp) AS tp,
        count(*) FILTER (is_fp) AS fp,
        count(*) FILTER (is_fn) AS fn
    FROM type_cases
    GROUP BY ALL
),

listed AS (
    SELECT type_id, name, position FROM derived.scored_types
    UNION ALL
    SELECT 'OTHER', 'Other', 1000000
),

-- A type that only the benchmark file knows has labels, but no prediction can be sorted into it.
slots AS (
    SELECT runs.experiment_key, listed.*, TRUE AS is_listed
    FROM derived.runs
    CROSS JOIN listed
    UNION ALL
    SELECT counted.experiment_key, counted.type_id, counted.type_id AS name, 999999, FALSE
    FROM counted
    ANTI JOIN listed USING (type_id)
),

figures AS (
    SELECT
        runs.experiment,
        runs.benchmark,
        slots.name AS type,
        slots.type_id,
        -- Without types from the knowledge base, every FP would land in Other.
        untyped.need IS NULL AND slots.is_listed AS has_fp,
        untyped.need IS NULL OR (summed.has_types AND NOT type_list.is_custom) AS has_tp,
        if(has_tp, coalesce(counted.tp, 0), NULL) AS tp,
        if(has_fp, coalesce(counted.fp, 0), NULL) AS fp,
        if(has_tp, coalesce(counted.fn, 0), NULL) AS fn,
        slots.position
    FROM slots
    INNER JOIN derived.runs USING (experiment_key)
    INNER JOIN derived.benchmarks AS summed USING (benchmark_key)
    CROSS JOIN derived.type_list
    LEFT JOIN counted USING (experiment_key, type_id)
    LEFT JOIN derived.missing_needs AS untyped
        ON slots.experiment_key = untyped.experiment_key AND untyped.need = 'entity_types'
)

SELECT
    * EXCLUDE (has_fp, has_tp, position),
    unnest(derived.ratios(tp, fp, fn)),
    if(has_fp, NULL, 'not available: needs a KB with entity types') AS note,
    position
FROM figures;
