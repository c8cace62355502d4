-- Kummerfeld and Klein's types but the first, for a table like derived.typed_mentions.
-- A cluster falls into pieces: its overlaps with the other side's, and each twinless mention.
-- The piece that holds its anchor, the first mention that is no pronoun, is free.
-- Grain: one row per (error_type, mention_id).
CREATE MACRO derived.piece_errors(members) AS TABLE
    WITH judged AS (
        SELECT
            mention_id,
            side,
            cluster_key,
            position,
            twin_cluster_key,
            mention_id = first_value(mention_id) OVER (
                PARTITION BY cluster_key ORDER BY is_pronoun, position
            ) AS is_anchor,
            -- Several twinless mentions, with only pronouns besides, are an entity of their own.
            twin_cluster_key IS NULL
            AND count(*) FILTER (twin_cluster_key IS NULL) OVER whole > 1
            AND bool_and(twin_cluster_key IS NULL OR is_pronoun) OVER whole AS is_in_lone_entity
        FROM query_table(members)
        WINDOW whole AS (PARTITION BY cluster_key)
    )

    SELECT
        CASE
            WHEN is_in_lone_entity THEN if(side = 'key', 'missing_entity', 'extra_entity')
            WHEN twin_cluster_key IS NULL THEN if(side = 'key', 'missing_mention', 'extra_mention')
            ELSE if(side = 'key', 'divided_entity', 'conflated_entities')
        END AS error_type,
        arg_min(mention_id, position) AS mention_id,
        count(*) AS mentions
    FROM judged
    GROUP BY
        side,
        cluster_key,
        twin_cluster_key,
        is_in_lone_entity,
        if(twin_cluster_key IS NULL AND NOT is_in_lone_entity, judged.mention_id, NULL)
    HAVING is_in_lone_entity OR NOT bool_or(is_anchor);
