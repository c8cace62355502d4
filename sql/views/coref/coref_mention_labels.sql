-- ICE's label for each mention of a response, and for each mention of the key that it lacks.
-- The antecedent is the resolver's own choice where that is known, else the previous mention.
-- Grain: one row per mention_id.
CREATE VIEW coref_mention_labels AS
SELECT
    mention.mention_id,
    mention.experiment,
    mention.benchmark,
    mention.article_id,
    mention.side,
    mention.start_token,
    mention.end_token,
    mention.text,
    CASE
        WHEN mention.side = 'key' THEN 'false_negative'
        WHEN mention.twin_id IS NULL THEN 'false_positive'
        WHEN opening.twin_id = twin.cluster_key THEN 'correct'
        WHEN mention.position = 1 THEN 'invalid_cluster_start'
        WHEN antecedent.twin_id IS NULL THEN 'hallucinated_head'
        WHEN antecedent.twin_cluster_no <> mention.twin_cluster_no THEN 'foreign_cluster_head'
        ELSE 'correct'
    END AS label
FROM coref_mentions AS mention
INNER JOIN derived.coref_mentions AS opening ON mention.cluster_key = opening.mention_id
LEFT JOIN closest ON mention.mention_id = closest.anaphor_id
LEFT JOIN derived.coref_mentions AS twin ON mention.twin_id = twin.mention_id
LEFT JOIN derived.coref_mentions AS antecedent
    ON coalesce(mention.linked_to, closest.antecedent_id) = antecedent.mention_id
WHERE mention.side = 'response' OR mention.twin_id IS NULL;
