-- How many errors of each category the second experiment fixed, broke, and shares with the first.
-- Grain: one row per category that has an error.
SELECT
    error_changes.error_group,
    error_changes.category,
    count(*) FILTER (error_changes.is_fixed) AS fixed,
    count(*) FILTER (error_changes.is_broken) AS broken,
    count(*) FILTER (error_changes.is_shared) AS shared
FROM error_changes
LEFT JOIN categories USING (error_group, category)
WHERE error_changes.is_fixed OR error_changes.is_broken OR error_changes.is_shared
GROUP BY error_changes.error_group, error_changes.category, categories.position
ORDER BY categories.position ASC, error_changes.error_group DESC, error_changes.category ASC;
