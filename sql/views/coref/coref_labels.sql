-- The mentions of the coreference keys as the files gave them, singletons and repeats included.
-- Grain: one row per (benchmark, label_no).
CREATE VIEW coref_labels AS
SELECT
    benchmarks.benchmark,
    articles.article_id,
    mentions.cluster_id,
    mentions.start_token,
    mentions.end_token,
    mentions.text,
    mentions.reference,
    mentions.mention_no AS label_no
FROM facts.coref_mentions AS mentions
INNER JOIN facts.benchmarks USING (benchmark_key)
INNER JOIN facts.articles USING (benchmark_key, article_no)
WHERE mentions.experiment_key IS NULL;
