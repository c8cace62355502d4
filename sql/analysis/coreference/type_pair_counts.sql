-- Errors by the types of anaphor and antecedent, beside the most that are possible.
-- Grain: one row per (experiment, benchmark, kind, category).
SELECT
    experiment,
    benchmark,
    kind,
    tree,
    category,
    anaphor_type,
    antecedent_type,
    count(*) FILTER (is_error) AS errors,
    count(*) AS maximum,
    errors / maximum AS rate
FROM chosen_edges
GROUP BY experiment, benchmark, kind, tree, category, anaphor_type, antecedent_type;
