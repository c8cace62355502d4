-- The experiments that link entities: all but those that only resolve coreference.
-- Grain: one row per experiment_key.
CREATE VIEW derived.runs AS
SELECT all_runs.*
FROM derived.all_runs
ANTI JOIN facts.coref_experiments AS resolved
    ON all_runs.experiment_key = resolved.experiment_key AND NOT resolved.links_entities;
