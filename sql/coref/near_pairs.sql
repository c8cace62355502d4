-- Mentions that may be matched although they differ, weighed by the share of the key's nodes that
-- the response has. Partial: it lies inside the key's mention and holds its head. Head: same head.
-- Grain: one row per (key_id, response_id).
CREATE TEMP TABLE near_pairs AS
WITH offers AS (
    SELECT
        mention_id,
        unit,
        nodes,
        unnest(if(match = 'head', [head], nodes)) AS head,
        start_token,
        end_token
    FROM unpaired_mentions
    WHERE side = 'response'
)

SELECT
    gold.mention_id AS key_id,
    found.mention_id AS response_id,
    len(list_intersect(gold.nodes, found.nodes)) / len(gold.nodes)
    -- Ties go to the earlier start, then to the earlier end, on either side.
    - 1e-8 * (
        dense_rank() OVER (PARTITION BY gold.mention_id ORDER BY found.start_token, found.end_token)
        + dense_rank() OVER (
            PARTITION BY found.mention_id ORDER BY gold.start_token, gold.end_token
        )
    ) AS similarity
FROM unpaired_mentions AS gold
INNER JOIN offers AS found USING (unit, head)
WHERE gold.side = 'key' AND (gold.match = 'head' OR list_has_all(gold.nodes, found.nodes));
