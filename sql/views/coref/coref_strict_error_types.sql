-- Kummerfeld and Klein's types with no span corrected: a wrong span is missing and extra at once.
-- Grain: one row per (error_type, mention_id).
CREATE VIEW coref_strict_error_types AS
WITH uncorrected AS (  -- noqa: ST03
    SELECT * FROM derived.typed_mentions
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
FROM derived.piece_errors('uncorrected') AS found
INNER JOIN coref_mentions USING (mention_id);
