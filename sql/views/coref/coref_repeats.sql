-- The spans that a response gives more than once.
-- Grain: one row per (experiment, benchmark, mention_no).
CREATE VIEW coref_repeats AS
SELECT
    runs.experiment,
    runs.benchmark,
    articles.article_id,
    mentions.start_token,
    mentions.end_token,
    min(mentions.text) AS text,
    count(*) AS copies,
    list(mentions.cluster_id ORDER BY mentions.mention_no) AS cluster_ids,
    min(mentions.mention_no) AS mention_no
FROM facts.coref_mentions AS mentions
INNER JOIN derived.all_runs AS runs USING (experiment_key, benchmark_key)
INNER JOIN facts.articles USING (benchmark_key, article_no)
GROUP BY
    runs.experiment, runs.benchmark, articles.article_id, mentions.start_token,
    mentions.end_token, mentions.tokens, mentions.empty_nodes
HAVING count(*) > 1;
