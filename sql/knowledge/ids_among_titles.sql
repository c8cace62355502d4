-- What looks like a Wikipedia title is an id if the knowledge base has that id, and no such title.
-- Reads own_ids: the ids of the knowledge base that are not Wikidata's.
-- Grain: that of parsed_references.
UPDATE parsed_references
SET status = 'known', entity_id = found.id, language = NULL, title = NULL, capitalised_title = NULL
FROM (
    WITH pending AS (
        SELECT DISTINCT parsed.title, parsed.capitalised_title
        FROM parsed_references AS parsed
        ANTI JOIN knowledge.titles
            ON parsed.capitalised_title = titles.title AND titles.entity_id IS NOT NULL
    ),

    spelt AS (
        SELECT title, unnest([title, capitalised_title]) AS spelling FROM pending
    )

    SELECT spelt.title, arg_min(own_ids.id, (spelt.spelling != spelt.title, own_ids.id)) AS id
    FROM spelt
    INNER JOIN own_ids ON spelt.spelling = replace(own_ids.id, '_', ' ')
    GROUP BY spelt.title
) AS found
WHERE parsed_references.language = 'en' AND parsed_references.title = found.title;
