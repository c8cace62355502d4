-- The errors of the three groups that their categories add up to.
-- Grain: one row per (experiment, benchmark, error_group).
CREATE VIEW error_group_scores AS
WITH counted AS (
    SELECT
        experiment_key,
        'undetected' AS error_group,
        count(*) FILTER (is_detection_fn) AS errors,
        count(*) AS total
    FROM required_mentions
    GROUP BY experiment_key
    UNION ALL
    SELECT experiment_key, 'false_detection', count(*) FILTER (is_detection_fp), NULL
    FROM entity_cases
    GROUP BY experiment_key
    UNION ALL
    SELECT experiment_key, 'wrong_disambiguation', count(*) FILTER (is_wrong), count(*)
    FROM disambiguations
    GROUP BY experiment_key
),

error_groups (error_group) AS (
    VALUES ('undetected'), ('false_detection'), ('wrong_disambiguation')
),

figures AS (
    SELECT
        runs.experiment,
        runs.benchmark,
        error_groups.error_group,
        coalesce(counted.errors, 0) AS errors,
        if(
            error_groups.error_group = 'false_detection',
            experiment_words.words,
            coalesce(counted.total, 0)
        ) AS total
    FROM derived.runs
    CROSS JOIN error_groups
    INNER JOIN experiment_words USING (experiment, benchmark)
    LEFT JOIN counted USING (experiment_key, error_group)
)

SELECT *, errors / nullif(total, 0) AS rate
FROM figures;
