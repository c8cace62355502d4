-- A user's tree, whose view is read as "tree's choices", made whole and checked. A mention that
-- it leaves out takes the previous one. A faulty choice stops the query, so no count is wrong.
-- Grain: one row per anaphor_id.
WITH chosen AS (
    SELECT tree, anaphor_id, min(antecedent_id) AS antecedent_id, max(antecedent_id) AS other_id
    FROM "tree's choices"  -- noqa: RF05
    WHERE antecedent_id IS NOT NULL
    GROUP BY tree, anaphor_id
)

SELECT
    closest.anaphor_id,
    CASE
        WHEN chosen.anaphor_id IS NULL THEN closest.antecedent_id
        WHEN chosen.antecedent_id <> chosen.other_id
            THEN
                error(format(
                    'The tree {} gives mention {} several antecedents.',
                    chosen.tree,
                    chosen.anaphor_id
                ))
        WHEN antecedent.cluster_key = anaphor.cluster_key AND antecedent.position < anaphor.position
            THEN antecedent.mention_id
        ELSE error(format(
            'The tree {} gives mention {} an antecedent that is no earlier mention of its cluster.',
            chosen.tree,
            chosen.anaphor_id
        ))
    END AS antecedent_id
FROM closest
LEFT JOIN chosen ON closest.anaphor_id = chosen.anaphor_id
LEFT JOIN derived.coref_mentions AS anaphor ON chosen.anaphor_id = anaphor.mention_id
LEFT JOIN derived.coref_mentions AS antecedent ON chosen.antecedent_id = antecedent.mention_id;
