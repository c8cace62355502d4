-- Twinless mentions that are the same but for their bounds: equal once a leading "the", a trailing
-- "'s" and single signs are trimmed; or else the only two twinless ones with their head.
-- Grain: one row per mention_id.
CREATE VIEW derived.span_errors AS
WITH twinless AS (
    SELECT
        *,
        regexp_extract(text, '(?i)^((the|[^\pL ]) )*') AS opening,
        regexp_extract(text[len(opening) + 1:], '(?i)( ([''’]s|[^\pL ]))*$') AS ending,
        start_token + len(string_split(opening, ' ')) - 1 AS core_start,
        end_token - len(string_split(ending, ' ')) + 1 AS core_end
    FROM derived.typed_mentions
    WHERE twin_cluster_key IS NULL AND end_token > start_token
),

by_core AS (
    SELECT
        min(mention_id) FILTER (side = 'key') AS key_id,
        min(mention_id) FILTER (side = 'response') AS response_id
    FROM twinless
    GROUP BY experiment_key, article_id, core_start, core_end
    HAVING min(side) <> max(side)
),

pairs AS (
    SELECT key_id, response_id FROM by_core
    UNION ALL
    SELECT min(mention_id), max(mention_id)
    FROM twinless
    WHERE
        head_token IS NOT NULL
        AND mention_id NOT IN (SELECT unnest([key_id, response_id]) FROM by_core)
    GROUP BY experiment_key, article_id, head_token
    HAVING count(*) = 2 AND min(side) <> max(side)
)

SELECT unnest([key_id, response_id]) AS mention_id, unnest([response_id, key_id]) AS twin_id
FROM pairs;
