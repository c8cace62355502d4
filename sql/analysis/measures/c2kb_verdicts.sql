-- C2KB compares the set of single ids that an article's labels have with that of its predictions.
-- A verdict stands at the first label with the id, or else at the first prediction.
-- Grain: one row per member of either set.
WITH single_ids AS (
    SELECT *, unnest(derived.ids(own_ids)) AS id
    FROM plain_mentions
    WHERE 'c2kb' IN (SELECT conventions.measure FROM conventions)
),

split_ids AS (
    SELECT *, derived.bare_id(id) AS bare_id, nullif(derived.id_prefix(id), '') AS prefix
    FROM single_ids
),

-- An id without a prefix takes one that it has elsewhere in its article, a label's first.
namesakes AS (
    SELECT
        experiment_key,
        article_no,
        is_known,
        bare_id,
        coalesce(min(prefix) FILTER (is_label), min(prefix)) AS prefix
    FROM split_ids
    WHERE prefix IS NOT NULL
    GROUP BY ALL
),

members AS (
    SELECT
        experiment_key,
        article_no,
        is_known,
        NOT bool_or(is_label) AS is_fp,
        bool_and(is_label) AS is_fn,
        min({ 'is_prediction': NOT is_label, 'start_char': start_char, 'end_char': end_char })
            AS earliest
    FROM split_ids
    LEFT JOIN namesakes USING (experiment_key, article_no, is_known, bare_id)
    GROUP BY
        experiment_key, article_no, is_known, bare_id, coalesce(split_ids.prefix, namesakes.prefix)
)

SELECT * EXCLUDE (earliest), earliest.start_char, earliest.end_char FROM members;
