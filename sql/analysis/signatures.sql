-- What a benchmark's figures rest on: its content, the rules, and the knowledge base.
-- Grain: one row per benchmark.
WITH kb_facts AS (
    SELECT key || '=' || coalesce(value, '') AS fact FROM knowledge.about
    UNION ALL
    SELECT part || '=' || row_count FROM knowledge.parts
    UNION ALL
    SELECT type_id FROM knowledge.types
),

kb AS (
    SELECT
        (SELECT max(about.value) FILTER (about.key = 'date') FROM knowledge.about) AS kb_date,
        left(sha256(string_agg(fact, chr(10) ORDER BY fact)), 8) AS kb_hash
    FROM kb_facts
)

SELECT
    benchmarks.benchmark,
    left(benchmarks.content_hash, 12) AS benchmark_hash,
    left(workspace.rules_digest, 8) AS rules_hash,
    if(kb.kb_hash IS NULL, 'none', concat_ws('@', kb.kb_date, kb.kb_hash)) AS kb
FROM facts.benchmarks
CROSS JOIN facts.workspace
CROSS JOIN kb;
