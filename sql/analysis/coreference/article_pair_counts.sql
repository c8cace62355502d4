-- Each resolver's errors in each document, by kind and pair of types, beside the most possible.
-- Grain: one row per (experiment, article_no, item) that has an edge.
SELECT
    experiment,
    article_no,
    kind,
    category,
    kind || ' ' || category AS item,
    if(kind = 'recall', 0, 1) AS position,
    count(*) FILTER (is_error) AS errors,
    count(*) AS total
FROM chosen_edges
GROUP BY experiment, article_no, kind, category;
