-- The antecedent is the one that the resolver chose. For precision only.
-- Grain: one row per anaphor_id.
CREATE VIEW system_output AS
SELECT mention_id AS anaphor_id, linked_to AS antecedent_id
FROM coref_mentions
WHERE linked_to IS NOT NULL;
