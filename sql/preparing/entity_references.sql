-- Resolves Wikipedia titles to entities. Ids proper pass through, unless they were merged.
-- Reads parsed_references, the references that have not been seen before.
-- Grain: one row per (reference_style, reference).
INSERT INTO derived.entity_references BY NAME
WITH looked_up AS (
    SELECT
        parsed.reference_style,
        parsed.reference,
        CASE
            WHEN parsed.title IS NULL THEN parsed.status
            WHEN coalesce(as_given.entity_id, capitalised.entity_id) IS NOT NULL THEN 'known'
            WHEN coalesce(as_given.title, capitalised.title) IS NOT NULL THEN 'unmapped'
            -- Only a complete knowledge base can say that a title which it lacks does not exist.
            WHEN complete_languages.language IS NOT NULL THEN 'unmapped'
            ELSE 'pending'
        END AS status,
        coalesce(as_given.entity_id, capitalised.entity_id, parsed.entity_id) AS entity_id
    FROM parsed_references AS parsed
    LEFT JOIN knowledge.titles AS as_given
        ON parsed.language = as_given.language AND parsed.title = as_given.title
    LEFT JOIN knowledge.titles AS capitalised
        ON parsed.language = capitalised.language AND parsed.capitalised_title = capitalised.title
    LEFT JOIN knowledge.complete_languages ON parsed.language = complete_languages.language
)

SELECT
    looked_up.reference_style,
    looked_up.reference,
    looked_up.status,
    if(
        looked_up.status IN ('known', 'pending'),
        coalesce(former_ids.merged_into, looked_up.entity_id),
        NULL
    ) AS entity_id
FROM looked_up
LEFT JOIN knowledge.former_ids USING (entity_id);
