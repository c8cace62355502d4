-- What the user's view, `own_rows`, says of each case. A case with several slices gets them all as
-- one, so that the slices still add up to the score.
-- Grain: one row per case_id.
SELECT case_id, string_agg(value, ' + ' ORDER BY value) AS value
FROM (SELECT DISTINCT case_id::bigint AS case_id, slice::varchar AS value FROM own_rows) AS given
WHERE value != ''
GROUP BY case_id;
