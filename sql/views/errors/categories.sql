-- The error categories, built in and the user's own.
-- Grain: one row per category.
CREATE VIEW categories AS
SELECT error_group, category, description, example, is_disjoint, position
FROM derived.builtin_categories
UNION ALL
SELECT 'custom', category, description, NULL, FALSE, 1000 + row_number() OVER (ORDER BY category)
FROM facts.custom_categories
WHERE kind = 'linking';
