-- The errors of the chosen resolvers. Two make the same error if both miss, or both wrongly make,
-- a link between the same two spans. Where spans repeat, such links are paired off in order.
-- Grain: one row per error_id, and per (experiment, benchmark, mention_key).
WITH placed AS (
    SELECT
        *,
        concat_ws(
            ':', article_no, kind, anaphor_start, anaphor_end, antecedent_start, antecedent_end
        ) AS spans
    FROM chosen_edges
    WHERE is_error
)

SELECT
    * EXCLUDE (spans),
    kind AS error_group,
    spans || ':' || row_number() OVER (PARTITION BY experiment, benchmark, spans ORDER BY error_id)
        AS mention_key
FROM placed;
