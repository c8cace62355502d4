-- The errors of the chosen resolvers. Two make the same error if both miss, or both wrongly make,
-- a link between the same two spans.
-- Grain: one row per error_id.
SELECT
    *,
    kind AS error_group,
    concat_ws(
        ':', article_no, kind, anaphor_start, anaphor_end, antecedent_start, antecedent_end
    ) AS mention_key
FROM chosen_edges
WHERE is_error;
