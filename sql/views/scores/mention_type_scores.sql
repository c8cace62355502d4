-- Each experiment's score on each type of mention. The five types add up to its score.
-- Grain: one row per (experiment, benchmark, mention_type).
CREATE VIEW mention_type_scores AS
WITH mention_types (mention_type, position) AS (
    VALUES ('named', 0), ('non_named', 1), ('unknown', 2), ('nominal', 3), ('pronominal', 4)
),

counted AS (
    SELECT
        experiment_key,
        mention_type,
        count(*) FILTER (is_tp) AS tp,
        count(*) FILTER (is_fp) AS fp,
        count(*) FILTER (is_fn) AS fn
    FROM case_traits
    GROUP BY ALL
),

figures AS (
    SELECT
        runs.experiment,
        runs.benchmark,
        mention_types.mention_type,
        coalesce(counted.tp, 0) AS tp,
        coalesce(counted.fp, 0) AS fp,
        coalesce(counted.fn, 0) AS fn,
        mention_types.position
    FROM derived.runs
    CROSS JOIN mention_types
    LEFT JOIN counted USING (experiment_key, mention_type)
)

SELECT * EXCLUDE (position), unnest(derived.ratios(tp, fp, fn)), position
FROM figures;
