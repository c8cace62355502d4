-- Each error with who else makes it. Of two experiments, the first one's own errors are those
-- that the second fixed, and the second one's own are those that it broke. An error that all make
-- is shown as the last one makes it.
-- Reads chosen_errors, the errors of the task in hand, and chosen.place, which counts from 1.
-- Grain: one row per (experiment, mention_key).
WITH counted AS (
    SELECT
        chosen_errors.*,
        chosen.place,
        count(DISTINCT chosen.place) OVER (PARTITION BY chosen_errors.mention_key) AS made_by,
        (SELECT max(each_run.place) FROM chosen AS each_run) AS compared
    FROM chosen_errors
    INNER JOIN chosen USING (benchmark, experiment)
)

SELECT
    *,
    made_by = 1 AS is_unique,
    made_by = compared AS is_common,
    is_unique AND place = 1 AS is_fixed,
    is_unique AND place = 2 AS is_broken,
    is_common AND place = compared AS is_shared
FROM counted;
