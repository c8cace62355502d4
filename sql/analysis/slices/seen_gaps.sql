-- The benchmarks whose labels cannot be set against the `training_labels`: one side has titles that
-- have not been looked up, and the other has Wikidata's ids. All would look unseen.
-- Grain: one row per such benchmark_key.
WITH notations AS (
    SELECT
        benchmarks.benchmark_key,
        benchmarks.benchmark,
        bool_or(refs.status = 'pending') AS has_titles,
        bool_or(refs.notation = 'wikidata') AS has_ids
    FROM facts.labels
    INNER JOIN facts.benchmarks USING (benchmark_key)
    INNER JOIN derived.entity_references AS refs USING (reference_style, reference)
    GROUP BY ALL
),

trained AS (SELECT * FROM notations SEMI JOIN training_labels USING (benchmark))

SELECT tested.benchmark_key, 'a look-up of the Wikipedia titles' AS wanted
FROM notations AS tested
CROSS JOIN trained
WHERE
    tested.benchmark != trained.benchmark
    AND ((tested.has_titles AND trained.has_ids) OR (tested.has_ids AND trained.has_titles));
