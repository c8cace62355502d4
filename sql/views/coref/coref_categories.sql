-- The user's own categories of coreference errors.
-- Grain: one row per category.
CREATE VIEW coref_categories AS
SELECT category, description
FROM facts.custom_categories
WHERE kind = 'coreference';
