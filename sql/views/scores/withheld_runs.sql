-- The experiments with so many undecided links that they get no score, and what would decide them.
-- So are the unsynced_runs, which no measure of links may score, as with undecided titles.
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
ANTI JOIN derived.unsynced_runs USING (experiment_key)
WHERE is_withheld
UNION ALL
SELECT
    experiment_key,
    TRUE AS is_for_titles,
    ['a new run after `elevant kb sync`'] AS wishes,
    wishes[1] AS wanted,
    'not available: needs ' || wanted AS note
FROM derived.unsynced_runs;
