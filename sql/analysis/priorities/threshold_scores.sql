-- Each experiment's score if only predictions with at least some confidence count. Below it an FP
-- is gone and a TP is an FN. A TP that a label has from those nested in it needs all of them. A
-- prediction without a confidence always counts. Of equally good thresholds the lowest is best.
-- Grain: one row per (experiment, benchmark, threshold).
WITH from_nested AS (
    SELECT
        chosen_cases.experiment_key,
        lineage.root_no AS label_no,
        min(chosen_cases.confidence) AS confidence
    FROM chosen_cases
    INNER JOIN lineage USING (benchmark_key, label_no)
    WHERE chosen_cases.counts AND NOT chosen_cases.is_optional
    GROUP BY ALL
),

steps AS (
    SELECT
        chosen_cases.experiment_key,
        if(chosen_cases.counts, chosen_cases.confidence, from_nested.confidence) AS threshold,
        count(*) FILTER (chosen_cases.is_tp) AS tp,
        count(*) FILTER (chosen_cases.is_fp) AS fp
    FROM chosen_cases
    LEFT JOIN from_nested USING (experiment_key, label_no)
    WHERE chosen_cases.is_tp OR chosen_cases.is_fp
    GROUP BY ALL
),

running AS (
    SELECT
        experiment_key,
        threshold,
        sum(tp) OVER downwards AS tp,
        sum(fp) OVER downwards AS fp
    FROM steps
    WINDOW downwards AS (PARTITION BY experiment_key ORDER BY threshold DESC NULLS FIRST)
),

counted AS (
    SELECT
        chosen.experiment,
        chosen.benchmark,
        running.threshold,
        running.tp::BIGINT AS tp,
        running.fp::BIGINT AS fp,
        (scores.tp + scores.fn - running.tp)::BIGINT AS fn
    FROM running
    INNER JOIN chosen USING (experiment_key)
    INNER JOIN scores USING (benchmark, experiment)
    WHERE running.threshold IS NOT NULL
),

scored AS (
    SELECT *, unnest(derived.ratios(tp, fp, fn)) FROM counted
)

SELECT
    *,
    row_number() OVER (PARTITION BY benchmark, experiment ORDER BY round(f1, 12) DESC, threshold)
    = 1 AS is_best
FROM scored
ORDER BY benchmark, experiment, threshold;
