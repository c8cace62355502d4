-- Where a linker split one entity between ids (recall) or merged two under one (precision), and
-- where a missed or a spurious mention breaks a cluster. These are the wrong edges of a spanning
-- tree, in which a mention that both sides have takes the latest such mention as its antecedent.
-- Grain: one row per (scope, kind, case_id).
CREATE VIEW cluster_errors AS
WITH tree AS (
    SELECT
        *,
        struct_pack(case_id, article_id, text, twin_cluster_no) AS mention,
        coalesce(
            CASE
                WHEN twin_cluster_no IS NOT NULL
                    THEN
                        last_value(CASE
                            WHEN twin_cluster_no IS NULL THEN NULL
                            ELSE mention
                        END IGNORE NULLS)
                            OVER earlier
            END,
            last_value(mention) OVER earlier
        ) AS antecedent,
        first_value(twin_cluster_no) OVER earlier AS first_twin_cluster_no
    FROM cluster_members
    WINDOW earlier AS (
        PARTITION BY experiment_key, scope, part, side, cluster_no
        ORDER BY article_no, start_char, end_char, case_id
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
),

-- An edge is right if an earlier mention has the same twin cluster. Mostly the first one has.
edges AS (
    SELECT * FROM tree
    WHERE antecedent IS NOT NULL AND (twin_cluster_no = first_twin_cluster_no) IS NOT TRUE
    QUALIFY twin_cluster_no IS NULL OR row_number() OVER (
        PARTITION BY experiment_key, scope, part, side, cluster_no, twin_cluster_no
        ORDER BY article_no, start_char, end_char, case_id
    ) = 1
)

SELECT
    runs.experiment,
    runs.benchmark,
    edges.scope,
    CASE WHEN edges.side = 'key' THEN 'recall' ELSE 'precision' END AS kind,
    CASE
        WHEN edges.twin_cluster_no <> edges.antecedent.twin_cluster_no
            THEN CASE WHEN edges.side = 'key' THEN 'split' ELSE 'merged' END
        WHEN edges.side = 'key' THEN 'missed'
        ELSE 'spurious'
    END AS cause,
    edges.cluster_no AS entity,
    edges.cluster_name AS entity_name,
    edges.article_id,
    edges.text AS anaphor,
    edges.twin_cluster_no AS anaphor_entity,
    edges.antecedent.article_id AS antecedent_article_id,
    edges.antecedent.text AS antecedent,
    edges.antecedent.twin_cluster_no AS antecedent_entity,
    edges.case_id,
    edges.antecedent.case_id AS antecedent_case_id
FROM edges
INNER JOIN derived.runs USING (experiment_key);
