-- The pairs of types and the user's categories, whose totals are spread evenly over the documents.
-- Grain: one row per (experiment, article_no, item).
WITH counted AS (
    SELECT experiment, benchmark, article_id, category, count(*) AS errors
    FROM coref_error_categories
    GROUP BY ALL
)

SELECT * FROM article_pair_counts
UNION ALL BY NAME
SELECT
    chosen.experiment,
    articles.article_no,
    'custom' AS kind,
    own.category,
    own.category AS item,
    2 AS position,
    coalesce(counted.errors, 0) AS errors,
    coalesce(own.total, 0) / count(*) OVER (PARTITION BY chosen.experiment, own.category) AS total
FROM coref_category_scores AS own
INNER JOIN chosen USING (experiment, benchmark)
INNER JOIN facts.articles USING (benchmark_key)
LEFT JOIN counted USING (experiment, benchmark, article_id, category);
