-- Zeros of one sentence that could be the same, weighed by how well their dependencies agree.
-- Grain: one row per (key_id, response_id).
CREATE TEMP TABLE zero_pairs AS
WITH zeros AS (
    SELECT
        mention_id,
        unit,
        side,
        (start_token, empty_head) AS place,
        split_part(empty_head, ':', 1) AS sentence,
        list_distinct(dependencies) AS edges,
        list_distinct([split_part(edge, ':', 1) FOR edge IN dependencies]) AS parents
    FROM kept_mentions
    WHERE empty_head IS NOT NULL AND kept_mentions.zeros = 'dependent'
),

weighed AS (
    SELECT
        gold.mention_id AS key_id,
        found.mention_id AS response_id,
        gold.place AS key_place,
        found.place AS response_place,
        20 * len(list_intersect(gold.edges, found.edges)) / len(gold.edges || found.edges)
        + 2 * len(list_intersect(gold.parents, found.parents)) / len(gold.parents || found.parents)
            AS weight
    FROM zeros AS gold
    INNER JOIN zeros AS found USING (unit, sentence)
    WHERE
        gold.side = 'key' AND found.side = 'response' AND list_has_any(gold.parents, found.parents)
)

SELECT
    key_id,
    response_id,
    -- Among equals, the first goes with the first, and the second with the second.
    weight - 1e-8 * abs(
        row_number() OVER (PARTITION BY key_id, weight ORDER BY response_place, response_id)
        - row_number() OVER (PARTITION BY response_id, weight ORDER BY key_place, key_id)
    ) AS similarity
FROM weighed;
