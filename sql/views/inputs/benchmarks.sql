-- The benchmarks in the workspace.
-- Grain: one row per benchmark.
CREATE VIEW benchmarks AS
SELECT
    given.benchmark,
    coalesce(given.title, given.benchmark) AS title,
    given.description,
    summed.articles,
    summed.labels - (
        SELECT count(*) FROM derived.left_out_labels
        WHERE left_out_labels.benchmark_key = given.benchmark_key
    ) AS labels,
    summed.words,
    given.content_hash
FROM facts.benchmarks AS given
INNER JOIN derived.benchmarks AS summed USING (benchmark_key);
