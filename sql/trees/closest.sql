-- The antecedent is the previous mention of the cluster.
-- Grain: one row per anaphor_id.
CREATE VIEW closest AS
SELECT
    mention_id AS anaphor_id,
    lag(mention_id) OVER (PARTITION BY cluster_key ORDER BY position) AS antecedent_id
FROM coref_mentions
QUALIFY position > 1;
