-- What each linker says a mention is: the entity that more of its runs predict than any other.
-- A linker whose runs are split evenly between entities says nothing.
-- Grain: one row per (linker, mention_key) at most.
WITH tallied AS (
    SELECT
        voters.linker,
        chosen_cases.mention_key,
        chosen_cases.predicted_entity,
        bool_or(chosen_cases.is_fp) AS is_against,
        min(chosen_cases.case_id) AS case_id,
        count(*) AS runs
    FROM chosen_cases
    INNER JOIN voters USING (experiment_key)
    WHERE chosen_cases.predicted_status = 'known'
    GROUP BY ALL
),

leading_entities AS (
    SELECT * FROM tallied
    QUALIFY runs = max(runs) OVER (PARTITION BY linker, mention_key)
)

SELECT * FROM leading_entities
QUALIFY count(*) OVER (PARTITION BY linker, mention_key) = 1;
