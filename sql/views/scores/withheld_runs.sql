-- The experiments with so many undecided links that they get no score, and what would decide them.
-- Grain: one row per experiment_key.
CREATE VIEW withheld_runs AS
SELECT
    experiment_key,
    titles > 0 AS is_for_titles,
    list_concat(
        CASE WHEN titles > 0 THEN ['a look-up of the Wikipedia titles'] ELSE [] END,
        CASE WHEN literals > 0 THEN ['a KB with entity types'] ELSE [] END
    ) AS wishes,
    array_to_string(wishes, ' and ') AS wanted,
    'not available: needs ' || wanted AS note
FROM undecided_runs
WHERE is_withheld;
