-- What each category needs. A user's category needs what the categories that it reads need.
-- It is a table, made again whenever the categories change, so that no query pays for recursion.
-- Grain: one row per (category, need).
CREATE OR REPLACE TABLE derived.category_needs AS
WITH RECURSIVE inherited AS (
    SELECT category, unnest(needs) AS need FROM derived.builtin_categories
    UNION
    SELECT custom.category, inherited.need
    FROM facts.custom_categories AS custom
    INNER JOIN inherited ON list_contains(custom.depends_on, inherited.category)
    WHERE custom.kind = 'linking'
)

SELECT * FROM inherited;

COMMENT ON COLUMN derived.category_needs.category IS 'A built-in category, or one of the user''s.';
COMMENT ON COLUMN derived.category_needs.need IS 'A need, as in derived.missing_needs.';
