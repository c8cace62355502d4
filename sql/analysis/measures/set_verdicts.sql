-- The measures that compare two sets. Strong and D2KB take sets of (span, entity), C2KB the set of
-- entities in each article, and mention the set of spans. A verdict stands at the first mention
-- that it is about.
-- Grain: one row per member of either set.
WITH members AS (
    SELECT
        measure,
        entities,
        experiment_key,
        article_no,
        bool_or(is_label) AS in_labels,
        bool_or(NOT is_label) AS in_predictions,
        first([start_char, end_char] ORDER BY is_label DESC, start_char ASC, end_char ASC) AS span
    FROM kept_mentions
    WHERE measure IN ('strong', 'd2kb', 'c2kb', 'mention')
    GROUP BY
        measure,
        entities,
        experiment_key,
        article_no,
        if(measure = 'c2kb', NULL, start_char),
        if(measure = 'c2kb', NULL, end_char),
        if(measure = 'mention', NULL, entity)
)

SELECT
    * EXCLUDE (in_labels, in_predictions, span),
    span[1] AS start_char,
    span[2] AS end_char,
    in_labels AND in_predictions AS is_tp,
    NOT in_labels AS is_fp,
    NOT in_predictions AS is_fn
FROM members;
