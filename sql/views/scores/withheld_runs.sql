-- The experiments with so many undecided links that they get no score, and what would decide them.
-- Grain: one row per experiment_key.
CREATE VIEW withheld_runs AS
SELECT
    experiment_key,
    titles > 0 AS is_for_titles,
    list_concat(
        if(titles > 0, ['a look-up of the Wikipedia titles'], []),
        if(literals > 0, ['a KB with entity types'], [])
    ) AS wishes,
    array_to_string(wishes, ' and ') AS wanted,
    'not available: needs ' || wanted AS note
FROM undecided_runs
WHERE is_withheld;
