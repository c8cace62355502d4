-- What each experiment lacks of the things that some rules need. A figure that rests on one of
-- them is not available, which is not the same as zero.
-- Grain: one row per (experiment_key, need) that is missing.
CREATE VIEW derived.missing_needs AS
WITH kb AS (
    SELECT
        coalesce(list(part), []) AS parts,
        exists(SELECT full_file.path FROM knowledge.full_file) AS is_large
    FROM knowledge.parts
),

sent AS (
    SELECT key AS text FROM knowledge.looked_up
    WHERE place = 'service' AND kind = 'text'
),

-- Where the candidates come from `kb sync`, a text that it has not sent has none yet.
unsent AS (
    SELECT DISTINCT
        benchmark_key,
        'its mention texts looked up by `elevant kb sync'
        || CASE WHEN benchmarks.is_published THEN '`' ELSE ' --send-texts`' END AS wanted
    FROM derived.spans
    INNER JOIN facts.benchmarks USING (benchmark_key)
    SEMI JOIN facts.labels USING (benchmark_key, article_no, start_char, end_char)
    ANTI JOIN knowledge.aliases USING (text)
    ANTI JOIN sent USING (text)
    CROSS JOIN kb
    WHERE
        spans.text IS NOT NULL
        AND NOT list_contains(kb.parts, 'links')
        AND EXISTS (
            SELECT any_sent.text FROM sent AS any_sent
            UNION ALL
            SELECT about.key FROM knowledge.about
            WHERE about.key = 'synced' AND 'aliases' NOT IN (SELECT parts.part FROM knowledge.parts)
        )
),

-- An ontology says nothing of Wikidata's entities, nor Wikidata of an ontology's.
foreign_kb AS (
    SELECT
        benchmarks.benchmark_key,
        unnest(['parents', 'aliases', 'link_counts', 'popularity', 'ambiguity', 'top_entities'])
            AS need,
        'a KB with the benchmark''s entities' AS wanted
    FROM derived.benchmarks
    CROSS JOIN kb
    WHERE
        benchmarks.labels_in_kb = 0 AND benchmarks.known_ids > 0
        AND list_contains(kb.parts, 'entities')
)

SELECT
    runs.experiment_key,
    needs.need,
    coalesce(
        foreign_kb.wanted,
        CASE WHEN needs.need IN ('top_entities', 'aliases', 'ambiguity') THEN unsent.wanted END,
        needs.wanted
    ) AS wanted
FROM derived.runs
INNER JOIN derived.benchmarks USING (benchmark_key)
INNER JOIN derived.experiments USING (experiment_key)
LEFT JOIN unsent USING (benchmark_key)
CROSS JOIN kb
CROSS JOIN derived.type_list
CROSS JOIN derived.needs
LEFT JOIN foreign_kb USING (benchmark_key, need)
WHERE foreign_kb.wanted IS NOT NULL OR NOT CASE needs.need
    WHEN 'text' THEN benchmarks.has_text
    WHEN 'candidates' THEN experiments.has_candidates
    WHEN 'names' THEN benchmarks.has_names OR list_contains(kb.parts, 'names')
    WHEN 'titles' THEN experiments.pending_titles = 0
    WHEN 'entity_types' THEN list_contains(kb.parts, 'entity_types')
    WHEN 'locations' THEN list_contains(kb.parts, 'entity_types') AND type_list.has_locations
    WHEN 'demonyms' THEN list_contains(kb.parts, 'demonyms')
    WHEN 'aliases' THEN list_contains(kb.parts, 'aliases') AND unsent.wanted IS NULL
    WHEN 'parents' THEN list_contains(kb.parts, 'parents')
    WHEN 'link_counts' THEN list_contains(kb.parts, 'links')
    -- Of a large knowledge base's links, the workspace holds too few to add them up.
    WHEN 'popularity'
        THEN
            list_contains(kb.parts, 'sitelinks')
            OR (list_contains(kb.parts, 'links') AND NOT kb.is_large)
    WHEN 'ambiguity'
        THEN
            list_contains(kb.parts, 'links')
            OR (list_contains(kb.parts, 'aliases') AND unsent.wanted IS NULL)
    WHEN 'top_entities'
        THEN
            list_contains(kb.parts, 'links')
            OR (list_has_all(kb.parts, ['aliases', 'sitelinks']) AND unsent.wanted IS NULL)
END;
