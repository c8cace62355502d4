-- The tokens and sentences of the articles that have a coreference key.
-- Grain: one row per (benchmark, article_id).
CREATE VIEW coref_documents AS
WITH counted AS (
    SELECT benchmark_key, article_no, count(*) AS mentions, count(DISTINCT cluster_no) AS entities
    FROM facts.coref_mentions
    WHERE experiment_key IS NULL
    GROUP BY benchmark_key, article_no
)

SELECT
    benchmarks.benchmark,
    articles.article_id,
    documents.article_no,
    documents.name,
    len(documents.words) AS tokens,
    coalesce(counted.mentions, 0) AS mentions,
    coalesce(counted.entities, 0) AS entities,
    documents.words,
    documents.sentence_starts,
    documents.word_starts,
    documents.word_ends
FROM facts.coref_documents AS documents
INNER JOIN facts.benchmarks USING (benchmark_key)
INNER JOIN facts.articles USING (benchmark_key, article_no)
LEFT JOIN counted USING (benchmark_key, article_no);
