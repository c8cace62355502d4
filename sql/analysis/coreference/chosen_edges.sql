-- The edges of the chosen resolvers under one tree, with the pair of types as their category.
-- Reads tree_edges: the rows of coref_edges of the default trees, or of the one that is asked for.
-- Grain: one row per error_id.
SELECT
    tree_edges.*,
    articles.article_no,
    coalesce(tree_edges.anaphor_type || '-' || tree_edges.antecedent_type, 'untyped') AS category
FROM tree_edges
SEMI JOIN chosen USING (benchmark, experiment)
INNER JOIN articles USING (benchmark, article_id);
