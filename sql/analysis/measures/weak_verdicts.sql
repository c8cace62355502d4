-- Weak match: a label and a prediction pair up if their spans overlap and its ids are the
-- label's, and each is used once. Taking the pairs in the order in which their spans end gives the
-- most pairs possible. Each round takes the pairs that come first for both of their mentions.
-- Grain: one row per label, and per prediction without a partner.
WITH RECURSIVE numbered AS MATERIALIZED (
    SELECT *, row_number() OVER () AS mention_no
    FROM plain_mentions
    WHERE 'weak' IN (SELECT conventions.measure FROM conventions)
),

by_id AS (
    SELECT
        *,
        unnest(
            list_distinct(
                list_transform(
                    if(is_label, derived.ids(entity), derived.ids(own_ids)[:1]),
                    LAMBDA id: derived.bare_id(id)
                )
            )
        ) AS bare_id
    FROM numbered
),

possible AS (
    SELECT
        gold.mention_no AS gold_no,
        guess.mention_no AS guess_no,
        gold.start_char AS gold_start,
        guess.start_char AS guess_start,
        gold.end_char AS gold_end,
        guess.end_char AS guess_end,
        gold.entity AS gold_entity,
        guess.entity AS guess_entity
    FROM by_id AS gold
    INNER JOIN by_id AS guess USING (experiment_key, article_no, is_known, bare_id)
    WHERE
        gold.is_label AND NOT guess.is_label
        AND derived.is_among(guess.own_ids, gold.entity)
        AND (
            (gold.start_char < guess.end_char AND gold.end_char > guess.start_char)
            OR (gold.start_char = guess.start_char AND gold.end_char = guess.end_char)
        )
),

torn AS (
    SELECT mention_no FROM (SELECT unnest([gold_no, guess_no]) AS mention_no FROM possible) AS sides
    GROUP BY ALL
    HAVING count(*) > 1
),

marked AS (
    SELECT
        *,
        gold_no IN (SELECT torn.mention_no FROM torn)
        OR guess_no IN (SELECT torn.mention_no FROM torn) AS is_contested
    FROM possible
),

rounds AS (
    SELECT
        gold_no,
        guess_no,
        row_number() OVER (
            ORDER BY
                least(gold_end, guess_end), greatest(gold_end, guess_end),
                abs(gold_start - guess_start), gold_start, guess_start,
                gold_entity != guess_entity, gold_entity, guess_entity
        ) AS turn,
        FALSE AS is_taken
    FROM marked
    WHERE is_contested
    UNION ALL
    SELECT
        gold_no,
        guess_no,
        turn,
        turn = min(turn) OVER (PARTITION BY gold_no)
        AND turn = min(turn) OVER (PARTITION BY guess_no)
    FROM (
        SELECT * FROM rounds
        QUALIFY
            NOT bool_or(is_taken) OVER (PARTITION BY gold_no)
            AND NOT bool_or(is_taken) OVER (PARTITION BY guess_no)
    ) AS still_free
),

partnered AS (
    SELECT unnest([gold_no, guess_no]) AS mention_no FROM rounds
    WHERE is_taken
    UNION ALL
    SELECT unnest([gold_no, guess_no]) FROM marked
    WHERE NOT is_contested
)

SELECT
    numbered.experiment_key,
    numbered.article_no,
    numbered.start_char,
    numbered.end_char,
    numbered.is_known,
    NOT numbered.is_label AS is_fp,
    partnered.mention_no IS NULL AND numbered.is_label AS is_fn
FROM numbered
LEFT JOIN partnered USING (mention_no)
WHERE numbered.is_label OR partnered.mention_no IS NULL;
