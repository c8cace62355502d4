-- The mentions that are left for partial or head matching. A node is a token or an empty node.
-- Where the file marks no head, the caller fills in the one of the key's trees.
-- Grain: one row per mention_id.
CREATE TEMP TABLE unpaired_mentions AS
SELECT
    mention_id,
    unit,
    benchmark_key,
    article_no,
    side,
    match,
    start_token,
    end_token,
    tokens,
    coalesce(tokens, range(start_token, end_token))::VARCHAR[] || coalesce(empty_nodes, [])
        AS nodes,
    coalesce(empty_head, head_token::VARCHAR) AS head
FROM kept_mentions
WHERE
    match <> 'exact'
    AND mention_id NOT IN (SELECT unnest([key_id, response_id]) FROM equal_pairs);
