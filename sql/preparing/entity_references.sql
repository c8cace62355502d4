-- Resolves Wikipedia titles to entities. Ids proper pass through, unless they were merged.
-- Reads parsed_references: each id or title of the references that have not been seen before.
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
        coalesce(as_given.entity_id, capitalised.entity_id, parsed.entity_id) AS entity_id,
        coalesce(as_given.page_id, capitalised.page_id) AS page_id,
        if(regexp_full_match(parsed.entity_id, 'Q[0-9]+'), 'wikidata', parsed.language) AS notation
    FROM parsed_references AS parsed
    LEFT JOIN knowledge.titles AS as_given
        ON parsed.language = as_given.language AND parsed.title = as_given.title
    LEFT JOIN knowledge.titles AS capitalised
        ON parsed.language = capitalised.language AND parsed.capitalised_title = capitalised.title
    LEFT JOIN knowledge.complete_languages ON parsed.language = complete_languages.language
),

listed AS (
    SELECT entity_id FROM knowledge.entities
    UNION
    SELECT entity_id FROM knowledge.entity_types
    UNION
    SELECT entity_id FROM knowledge.former_ids
    UNION
    SELECT entity_id FROM knowledge.parents
    UNION
    SELECT parent_id FROM knowledge.parents
),

unlisted AS (
    SELECT DISTINCT looked_up.entity_id FROM looked_up
    ANTI JOIN listed USING (entity_id)
    WHERE looked_up.status = 'known' AND looked_up.notation IS NULL
),

shortened AS (
    SELECT entity_id, derived.short_id(entity_id) AS id FROM listed
),

-- The knowledge base may write an id with a prefix that the file leaves out, or the reverse, or
-- as an OBO address.
respelt AS (
    SELECT unlisted.entity_id, min(shortened.entity_id) AS kb_id
    FROM unlisted
    INNER JOIN shortened ON derived.bare_id(unlisted.entity_id) = derived.bare_id(shortened.id)
    WHERE derived.is_same_id(unlisted.entity_id, shortened.id)
    GROUP BY unlisted.entity_id
    HAVING count(*) = 1
),

former_ids AS (
    SELECT *, derived.short_id(merged_into) AS successor FROM knowledge.former_ids
),

parts AS (
    SELECT
        looked_up.* EXCLUDE (entity_id),
        coalesce(former_ids.successor, looked_up.entity_id) AS id,
        coalesce(former_ids.merged_into, respelt.kb_id, looked_up.entity_id) AS kb_id,
        derived.id_prefix(id) AS prefix,
        derived.bare_id(id) AS bare_id
    FROM looked_up
    LEFT JOIN respelt USING (entity_id)
    LEFT JOIN former_ids ON coalesce(respelt.kb_id, looked_up.entity_id) = former_ids.entity_id
),

gathered AS (
    SELECT
        reference_style,
        reference,
        list(status) AS statuses,
        list(id) FILTER (status IN ('known', 'pending')) AS entity_ids,
        list(id) AS named_ids,
        list(kb_id) FILTER (status = 'known') AS kb_ids,
        list(bare_id) AS bare_ids,
        if(bool_and(prefix != ''), list(prefix || bare_id), NULL) AS prefixed_ids,
        bool_or(status = 'unmapped' AND id IS NOT NULL AND page_id IS NULL) AS is_nonexistent,
        min(notation) AS notation
    FROM parts
    GROUP BY reference_style, reference
)

SELECT
    reference_style,
    reference,
    coalesce(
        list_filter(['pending', 'known', 'unmapped'], LAMBDA status: status IN statuses)[1], 'nil'
    ) AS status,
    derived.joined_ids(entity_ids) AS entity_id,
    derived.joined_ids(named_ids) AS named_id,
    derived.joined_ids(bare_ids) AS bare_key,
    derived.joined_ids(prefixed_ids) AS prefixed_key,
    list_distinct(kb_ids) AS kb_ids,
    is_nonexistent,
    notation
FROM gathered;
