-- The experiments with a coreference response, and the rules that they are scored by.
-- Grain: one row per (experiment, benchmark).
CREATE VIEW coref_experiments AS
SELECT
    runs.experiment,
    runs.benchmark,
    experiments.title,
    experiments.linker,
    experiments.coverage,
    given.match,
    given.singletons,
    given.zeros,
    given.has_links,
    CASE WHEN given.has_links THEN 'system_output' ELSE 'accessibility' END AS precision_tree,
    scored.missing_types IS NULL AS has_types,
    nullif(
        concat_ws(
            '; ',
            CASE
                WHEN NOT given.has_links
                    THEN
                        'the resolver''s links are not known, so precision errors follow the tree '
                        || 'accessibility. To use its links, add it again with --antecedents'
            END,
            scored.missing_types
        ),
        ''
    ) AS note
FROM derived.all_runs AS runs
INNER JOIN facts.coref_experiments AS given USING (experiment_key)
INNER JOIN derived.coref_experiments AS scored USING (experiment_key)
INNER JOIN experiments USING (experiment, benchmark);
