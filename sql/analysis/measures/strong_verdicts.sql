-- Strong match compares the set of (span, entity) of the labels with that of the predictions.
-- Grain: one row per member of either set.
SELECT
    experiment_key,
    article_no,
    start_char,
    end_char,
    is_known,
    NOT bool_or(is_label) AS is_fp,
    bool_and(is_label) AS is_fn
FROM plain_mentions
GROUP BY experiment_key, article_no, start_char, end_char, is_known, entity;
