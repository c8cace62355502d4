-- The zeros that were paired, and then mentions of the same tokens.
-- Grain: one row per key_id.
CREATE TEMP TABLE equal_pairs AS
WITH unpaired AS (
    SELECT mention_id, unit, side, span, match, coalesce(empty_head, head_token::VARCHAR) AS head
    FROM kept_mentions
    WHERE mention_id NOT IN (SELECT unnest([key_id, response_id]) FROM zero_pairs)
)

SELECT key_id, response_id FROM zero_pairs
UNION ALL
SELECT gold.mention_id AS key_id, found.mention_id AS response_id
FROM unpaired AS gold
INNER JOIN unpaired AS found USING (unit, span)
WHERE
    gold.side = 'key' AND found.side = 'response'
    -- Heads can only disagree where both files mark them.
    AND (gold.match <> 'head' OR (gold.head = found.head) IS NOT FALSE);
