-- Kummerfeld and Klein's seven types of error. Spans are corrected before the others are counted.
-- Grain: one row per (error_type, mention_id).
CREATE VIEW coref_error_types AS
WITH corrected AS (
    SELECT
        own.* REPLACE (coalesce(own.twin_cluster_key, twin.cluster_key) AS twin_cluster_key),
        twin.side = 'key' AS is_span_error
    FROM derived.typed_mentions AS own
    LEFT JOIN derived.span_errors USING (mention_id)
    LEFT JOIN derived.coref_mentions AS twin ON span_errors.twin_id = twin.mention_id
),

found AS (
    SELECT 'span_error' AS error_type, mention_id, 1 AS mentions
    FROM corrected
    WHERE is_span_error
    UNION ALL
    SELECT * FROM derived.piece_errors('corrected')
)

SELECT
    experiment,
    benchmark,
    article_id,
    found.error_type,
    side,
    cluster_id,
    start_token,
    end_token,
    text,
    found.mentions,
    mention_id
FROM found
INNER JOIN coref_mentions USING (mention_id);
