-- Sums up each experiment, which also marks it as scored.
-- Grain: one row per experiment_key.
INSERT INTO derived.experiments BY NAME
WITH article_counts AS (
    SELECT experiment_key, count(*) AS articles
    FROM facts.covered_articles
    GROUP BY experiment_key
),

prediction_counts AS (
    SELECT
        experiment_key,
        count(*) AS predictions,
        count(*) FILTER (is_pending) AS pending_titles,
        count(*) FILTER (status = 'known' AND NOT is_pending) AS known_ids
    FROM batch_predictions
    GROUP BY experiment_key
),

case_counts AS (
    SELECT
        experiment_key,
        max(candidate_count) > 1 AS has_candidates,
        count(prediction_no) AS predictions,
        count(*) - count(label_no) AS strays,
        avg((prediction_no IS NULL)::INTEGER) FILTER (
            true_status = 'known' AND NOT (is_optional OR is_nested)
        ) AS skipped
    FROM pairs
    GROUP BY experiment_key
),

label_types AS (
    SELECT benchmark_key, list(DISTINCT type_id) AS types FROM own_types
    GROUP BY benchmark_key
),

predicted_types AS (
    SELECT experiment_key, list_distinct(flatten(list(types))) AS types FROM prediction_types
    GROUP BY experiment_key
),

other_links AS (
    SELECT
        pairs.experiment_key,
        count(*) AS links,
        count(*) FILTER (entities.is_in_kb OR pairs.is_nonexistent) AS links_in_kb
    FROM pairs
    INNER JOIN batch_entities AS entities ON pairs.predicted_entity = entities.entity_id
    WHERE NOT pairs.is_right AND pairs.predicted_literal_type IS NULL
    GROUP BY pairs.experiment_key
)

SELECT
    batch.experiment_key,
    coalesce(article_counts.articles, 0) AS articles,
    coalesce(prediction_counts.predictions, 0) AS predictions,
    coalesce(prediction_counts.pending_titles, 0) AS pending_titles,
    coalesce(prediction_counts.known_ids, 0) AS known_ids,
    coalesce(case_counts.has_candidates, FALSE) AS has_candidates,
    -- A system that was given the spans may abstain. One that misses many had to find them.
    if(
        case_counts.skipped <= 0.2
        AND case_counts.predictions > 0
        AND case_counts.strays <= greatest(0.05 * case_counts.predictions, 1),
        case_counts.strays,
        NULL
    ) AS stray_predictions,
    (stray_predictions = 0) IS TRUE AS has_given_mentions,
    (case_counts.skipped > 0) IS TRUE AS skips_labels,
    label_types.types AS own_types,
    predicted_types.types AS own_predicted_types,
    coalesce(other_links.links, 0) AS other_links,
    coalesce(other_links.links_in_kb, 0) AS other_links_in_kb
FROM batch
LEFT JOIN article_counts USING (experiment_key)
LEFT JOIN prediction_counts USING (experiment_key)
LEFT JOIN case_counts USING (experiment_key)
LEFT JOIN label_types USING (benchmark_key)
LEFT JOIN predicted_types USING (experiment_key)
LEFT JOIN other_links USING (experiment_key);
