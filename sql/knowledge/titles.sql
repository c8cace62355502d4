-- The entity of each title: its page's own item, else the first one along its redirects.
-- Reads pages (language, title, page_id, entity_id, target), where a title may have several rows.
-- Each step is stored, and none aggregates text, so that all of them can spill to disk.
-- Grain: one row per (language, title).
CREATE TEMP TABLE known AS
SELECT
    language,
    title,
    max(page_id) OVER same_title AS page_id,
    entity_id,
    target
FROM pages
WINDOW same_title AS (PARTITION BY language, title)
-- Wikipedia's own word, which comes with a page id, counts for more than Wikidata's.
QUALIFY row_number() OVER (
    PARTITION BY language, title
    ORDER BY entity_id IS NULL, target IS NULL, -pages.page_id, entity_id, target
) = 1;

-- Nearly every redirect ends here.
CREATE TEMP TABLE first_steps AS
SELECT redirects.language, redirects.title, known.entity_id, known.target
FROM known AS redirects
INNER JOIN known ON redirects.language = known.language AND redirects.target = known.title
WHERE redirects.entity_id IS NULL;

-- The few pages that lie two or more steps along a chain. A recursive query cannot spill.
CREATE TEMP TABLE later AS
SELECT known.language, known.title, known.entity_id, known.target
FROM known
SEMI JOIN first_steps
    ON
        known.language = first_steps.language
        AND known.title = first_steps.target
        AND first_steps.entity_id IS NULL;

INSERT INTO first_steps
-- UNION drops what has been seen, so a loop of redirects ends.
WITH RECURSIVE followed AS (
    SELECT language, title, entity_id, target FROM first_steps
    WHERE entity_id IS NULL AND target IS NOT NULL
    UNION
    SELECT followed.language, followed.title, later.entity_id, later.target
    FROM followed
    INNER JOIN later ON followed.language = later.language AND followed.target = later.title
    WHERE followed.entity_id IS NULL
)

SELECT language, title, entity_id, target FROM followed
WHERE entity_id IS NOT NULL;

CREATE TEMP TABLE resolved AS
SELECT known.language, known.title, coalesce(known.entity_id, first_steps.entity_id), known.page_id
FROM known
LEFT JOIN first_steps
    ON
        known.language = first_steps.language
        AND known.title = first_steps.title
        AND first_steps.entity_id IS NOT NULL;

INSERT INTO knowledge.titles
SELECT * FROM resolved
ORDER BY language, title;

DROP TABLE known;
DROP TABLE first_steps;
DROP TABLE later;
DROP TABLE resolved;
