-- The verdicts of a system that takes, for each mention, the best answer that any of the chosen
-- experiments gives, where saying nothing is an answer too. A tree of labels is one mention, as
-- its readings exclude each other.
-- Grain: one row.
WITH roots AS (
    SELECT DISTINCT benchmark_key, label_no, root_no FROM lineage
),

given_answers AS (
    SELECT
        chosen_cases.experiment_key,
        coalesce(roots.root_no::VARCHAR, chosen_cases.mention_key) AS mention_key,
        count(*) FILTER (chosen_cases.is_tp) AS tp,
        count(*) FILTER (chosen_cases.is_fp) AS fp,
        count(*) FILTER (chosen_cases.is_fn) AS fn
    FROM chosen_cases
    LEFT JOIN roots USING (benchmark_key, label_no)
    GROUP BY ALL
),

best AS (
    SELECT * FROM given_answers
    QUALIFY
        row_number() OVER (PARTITION BY mention_key ORDER BY tp DESC, fp + fn ASC, fn ASC) = 1
        -- On a span that some experiment has no case for, that one is rightly silent.
        AND count(*) OVER (PARTITION BY mention_key)
        = (SELECT count(DISTINCT chosen.experiment_key) FROM chosen)
)

SELECT
    coalesce(sum(tp), 0)::BIGINT AS tp,
    coalesce(sum(fp), 0)::BIGINT AS fp,
    coalesce(sum(fn), 0)::BIGINT AS fn
FROM best;
