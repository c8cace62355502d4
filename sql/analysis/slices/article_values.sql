-- Each article's value of the attribute in `asked`, or NULL. An empty text is no value.
-- Grain: one row per (benchmark_key, article_no).
SELECT
    articles.benchmark_key,
    articles.article_no,
    nullif(articles.attributes ->> asked.pointer, '') AS value
FROM facts.articles
CROSS JOIN asked;
