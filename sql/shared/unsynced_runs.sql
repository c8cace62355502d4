-- The runs of the baseline on mention texts that `kb sync` had not looked up. The knowledge base
-- then holds the labels' entities and hardly any others, which gives the answers away.
-- Grain: one row per experiment_key.
CREATE VIEW derived.unsynced_runs AS
SELECT experiment_key FROM facts.experiments
WHERE contains(versions, '"unsynced_texts":');
