-- The mentions that an experiment is scored on, of the key and of its response.
-- Grain: one row per mention_id.
CREATE VIEW coref_mentions AS
SELECT
    mentions.mention_id,
    runs.experiment,
    runs.benchmark,
    mentions.* EXCLUDE (mention_id, experiment_key, article_no)
FROM derived.coref_mentions AS mentions
INNER JOIN derived.all_runs AS runs USING (experiment_key);
