-- Errors by the types of anaphor and antecedent, beside the most that are possible.
-- Grain: one row per (experiment, benchmark, kind, anaphor_type, antecedent_type).
CREATE VIEW coref_type_errors AS
SELECT
    experiment,
    benchmark,
    kind,
    tree,
    anaphor_type,
    antecedent_type,
    count(*) FILTER (is_error) AS errors,
    count(*) AS maximum,
    errors / maximum AS rate
FROM coref_edges
WHERE is_default AND tree IN ('accessibility', 'system_output')
GROUP BY experiment, benchmark, kind, tree, anaphor_type, antecedent_type;
