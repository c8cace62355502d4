-- Stores each scored mention with its twin and its attributes. Errors are views on these rows.
-- Grain: one row per mention_id.
INSERT INTO derived.coref_mentions BY NAME
WITH placed AS (
    SELECT
        kept_mentions.*,
        matched_mentions.twin_id,
        matched_mentions.twin_cluster_no,
        first_value(mention_id) OVER in_order AS cluster_key,
        row_number() OVER in_order AS position,
        count(*) OVER (PARTITION BY unit, side, cluster_no) AS cluster_size
    FROM kept_mentions
    INNER JOIN matched_mentions USING (mention_id, unit, side, cluster_no)
    WINDOW in_order AS (
        PARTITION BY unit, side, cluster_no ORDER BY start_token, end_token, mention_id
    )
)

SELECT
    placed.mention_id,
    placed.experiment_key,
    placed.article_no,
    articles.article_id,
    placed.side,
    placed.cluster_key,
    placed.cluster_no,
    placed.cluster_id,
    placed.cluster_size,
    placed.position,
    placed.start_token,
    placed.end_token,
    placed.tokens,
    placed.text,
    placed.twin_id,
    placed.twin_cluster_no,
    placed.twin_id IS NOT NULL
    AND placed.position
    > min(placed.position) OVER (PARTITION BY placed.cluster_key, placed.twin_cluster_no)
        AS is_attached,
    antecedent.mention_id AS linked_to,
    placed.link_score,
    placed.link_rules,
    described_mentions.* EXCLUDE (mention_id)
FROM placed
INNER JOIN facts.articles USING (benchmark_key, article_no)
INNER JOIN described_mentions USING (mention_id)
LEFT JOIN kept_mentions AS antecedent
    ON placed.mention_id - placed.mention_no + placed.antecedent_no = antecedent.mention_id
ORDER BY placed.unit, placed.side, placed.start_token, placed.end_token, placed.mention_id;
