-- How many of each experiment's errors no other makes, and how many all make.
-- Grain: one row per experiment.
SELECT
    chosen.place,
    chosen.benchmark,
    chosen.experiment,
    count(error_changes.mention_key) AS errors,
    count(*) FILTER (error_changes.is_unique) AS only_here,
    count(*) FILTER (error_changes.is_common) AS common
FROM chosen
LEFT JOIN error_changes USING (place)
GROUP BY chosen.place, chosen.benchmark, chosen.experiment;
