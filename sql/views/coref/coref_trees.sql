-- The spanning trees, built in and the user's own.
-- Grain: one row per tree.
CREATE VIEW coref_trees AS
SELECT tree, description, TRUE AS is_builtin
FROM builtin_tree_list
UNION ALL
SELECT category, description, FALSE
FROM facts.custom_categories
WHERE kind = 'tree';
