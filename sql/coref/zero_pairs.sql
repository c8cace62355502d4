-- Zeros of one sentence that could be the same, weighed by how well their dependencies agree.
-- Grain: one row per (key_id, response_id).
CREATE TEMP TABLE zero_pairs AS
WITH zeros AS (
    SELECT
        mention_id,
        unit,
        side,
        empty_head,
        split_part(empty_head, ':', 1) AS sentence,
        list_distinct(dependencies) AS edges,
        list_distinct([split_part(edge, ':', 1) FOR edge IN dependencies]) AS parents
    FROM kept_mentions
    WHERE empty_head IS NOT NULL AND kept_mentions.zeros = 'dependent'
)

SELECT
    gold.mention_id AS key_id,
    found.mention_id AS response_id,
    20 * len(list_intersect(gold.edges, found.edges)) / (len(gold.edges) + len(found.edges))
    + 2 * len(list_intersect(gold.parents, found.parents)) / (len(gold.parents) + len(found.parents))
    -- Among equals, zeros in the same place go together.
    + if(gold.empty_head = found.empty_head, 1e-6, 0) AS similarity
FROM zeros AS gold
INNER JOIN zeros AS found USING (unit, sentence)
WHERE gold.side = 'key' AND found.side = 'response' AND list_has_any(gold.parents, found.parents);
