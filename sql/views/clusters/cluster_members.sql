-- A linker's output as a clustering: the mentions that count, on each side, by their entity.
-- An unknown entity is told by its reference, such as NIL7, and is alone if it has none.
-- Grain: one row per (scope, side, case_id).
CREATE VIEW cluster_members AS
WITH clustered AS (
    SELECT
        cases.case_id,
        cases.experiment_key,
        cases.article_no,
        cases.article_id,
        cases.start_char,
        cases.end_char,
        cases.text,
        cases.true_name,
        cases.predicted_name,
        CASE
            WHEN NOT (cases.is_tp OR cases.is_fn) THEN NULL
            WHEN cases.true_entity IS NOT NULL THEN cases.true_entity
            WHEN cases.true_status = 'unmapped' OR derived.names_a_nil(labels.reference)
                THEN labels.reference
            ELSE concat('NIL of case ', cases.case_id)
        END AS true_cluster,
        CASE
            WHEN NOT (cases.is_tp OR cases.is_fp) THEN NULL
            WHEN cases.predicted_entity IS NOT NULL THEN cases.predicted_entity
            WHEN cases.predicted_status = 'unmapped' OR derived.names_a_nil(predictions.reference)
                THEN predictions.reference
            ELSE concat('NIL of case ', cases.case_id)
        END AS predicted_cluster
    FROM case_traits AS cases
    INNER JOIN facts.experiments USING (experiment_key)
    LEFT JOIN facts.labels USING (benchmark_key, label_no)
    LEFT JOIN facts.predictions USING (experiment_key, prediction_no)
)

SELECT
    clustered.* EXCLUDE (true_name, predicted_name, true_cluster, predicted_cluster),
    scopes.scope,
    sides.side,
    CASE WHEN scopes.scope = 'article' THEN clustered.article_no ELSE -1 END AS part,
    CASE WHEN sides.side = 'key' THEN true_cluster ELSE predicted_cluster END AS cluster_no,
    CASE WHEN sides.side = 'key' THEN true_name ELSE predicted_name END AS cluster_name,
    CASE WHEN sides.side = 'key' THEN predicted_cluster ELSE true_cluster END AS twin_cluster_no
FROM clustered
CROSS JOIN (VALUES ('article'), ('benchmark')) AS scopes (scope)
CROSS JOIN (VALUES ('key'), ('response')) AS sides (side)
WHERE cluster_no IS NOT NULL;
