-- The scores of eval_results.json, each under its path in that file.
-- Grain: one row per (experiment, benchmark, section, item).
WITH by_mention_type AS (
    SELECT
        *,
        if(mention_type IN ('nominal', 'pronominal'), 'coref', 'entity') AS family
    FROM mention_type_scores
),

counts AS (
    SELECT
        experiment,
        benchmark,
        'mention_types' AS section,
        coalesce(family || '_' || mention_type, family, 'all') AS item,
        sum(tp)::BIGINT AS tp,
        sum(fp)::BIGINT AS fp,
        sum(fn)::BIGINT AS fn,
        count(*) * -10 + min(position) AS position
    FROM by_mention_type
    GROUP BY
        GROUPING SETS (
            (experiment, benchmark),
            (experiment, benchmark, family),
            (experiment, benchmark, family, mention_type)
        )
    UNION ALL
    SELECT
        experiment, benchmark, 'entity_types', type_id, tp, fp, fn,
        if(type_id = 'OTHER', -1, position)
    FROM type_scores
    UNION ALL
    SELECT experiment, benchmark, 'error_categories', 'ner', tp, fp, fn, 0
    FROM detection_scores
),

with_ratios AS (
    SELECT *, unnest(derived.ratios(tp, fp, fn)) FROM counts
)

-- The format writes 0 for 0 of 0. A figure that is not available stays NULL.
SELECT
    experiment,
    benchmark,
    section,
    item,
    position,
    tp AS true_positives,
    fp AS false_positives,
    fn AS false_negatives,
    tp + fn AS ground_truth,
    coalesce(precision, 0 * fp) AS precision,
    coalesce(recall, 0 * fn) AS recall,
    coalesce(f1, 0 * fp) AS f1
FROM with_ratios;
