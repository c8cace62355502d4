-- Each mention with its twin: the mention of the other side that counts as the same.
-- Grain: one row per mention_id.
CREATE TEMP TABLE matched_mentions AS
WITH pairs AS (
    SELECT key_id, response_id FROM equal_pairs
    UNION ALL
    SELECT key_id, response_id FROM near_pairs
),

twins AS (
    SELECT unnest([key_id, response_id]) AS mention_id, unnest([response_id, key_id]) AS twin_id
    FROM pairs
)

SELECT
    kept_mentions.mention_id,
    kept_mentions.unit,
    0 AS part,
    kept_mentions.side,
    kept_mentions.cluster_no,
    kept_mentions.span,
    twins.twin_id,
    twin.cluster_no AS twin_cluster_no
FROM kept_mentions
LEFT JOIN twins ON kept_mentions.mention_id = twins.mention_id
LEFT JOIN kept_mentions AS twin ON twins.twin_id = twin.mention_id;
