-- The categories that an experiment lacks something for, and what that is.
-- Grain: one row per (experiment_key, category) that is not available.
CREATE VIEW unavailable_categories AS
WITH lacking AS (
    SELECT experiment_key, need, wanted FROM derived.missing_needs
    UNION ALL
    SELECT experiment_key, 'links', unnest(wishes) FROM withheld_runs
),

wishes AS (
    SELECT DISTINCT lacking.experiment_key, category_needs.category, lacking.wanted
    FROM derived.category_needs
    INNER JOIN lacking USING (need)
)

SELECT
    experiment_key,
    category,
    -- "a KB with" is said once, and last.
    'not available: needs ' || concat_ws(
        ' and ',
        string_agg(wanted, ' and ' ORDER BY wanted) FILTER (NOT starts_with(wanted, 'a KB with ')),
        'a KB with ' || regexp_replace(
            string_agg(replace(wanted, 'a KB with ', ''), ', ' ORDER BY wanted)
            FILTER (starts_with(wanted, 'a KB with ')),
            ', ([^,]*)$',
            ' and \1'
        )
    ) AS note
FROM wishes
GROUP BY ALL;
