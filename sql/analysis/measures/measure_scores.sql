-- Each experiment's score under each convention. A macro score is the mean over all articles of
-- precision, recall and F1, each apart, where 0 of 0 is 0. An article with no label and no
-- prediction scores 0 in macro, as in neleval, and 1 in macro-gerbil.
-- Undecided titles leave no measure of links a score; undecided literals only the standard one.
-- Grain: one row per (experiment_key, measure, entities, average).
WITH alike AS (
    SELECT
        experiment_key, convention_no, tp, fp, fn,
        count(*) AS times, derived.ratios(tp, fp, fn) AS own
    FROM article_measure_scores
    GROUP BY experiment_key, convention_no, tp, fp, fn
),

totals AS (
    SELECT
        chosen.experiment_key,
        chosen.experiment,
        chosen.benchmark,
        conventions.measure,
        conventions.entities,
        summed.articles,
        summed.articles - coalesce(sum(times), 0) AS empty_articles,
        coalesce(sum(times * alike.tp), 0)::BIGINT AS tp,
        coalesce(sum(times * alike.fp), 0)::BIGINT AS fp,
        coalesce(sum(times * alike.fn), 0)::BIGINT AS fn,
        -- Summed in a fixed order, so that the last digit is the same each time.
        coalesce(sum(times * alike.own.precision ORDER BY alike.own, times), 0) AS precisions,
        coalesce(sum(times * alike.own.recall ORDER BY alike.own, times), 0) AS recalls,
        coalesce(sum(times * alike.own.f1 ORDER BY alike.own, times), 0) AS f1s
    FROM chosen
    INNER JOIN derived.benchmarks AS summed USING (benchmark_key)
    CROSS JOIN conventions
    LEFT JOIN alike USING (experiment_key, convention_no)
    GROUP BY
        chosen.experiment_key,
        chosen.experiment,
        chosen.benchmark,
        conventions.measure,
        conventions.entities,
        summed.articles
),

noted AS (
    SELECT
        totals.*,
        CASE
            WHEN totals.measure = 'mention' THEN NULL
            WHEN totals.measure = 'standard' OR withheld_runs.is_for_titles THEN withheld_runs.note
        END AS note
    FROM totals
    LEFT JOIN withheld_runs USING (experiment_key)
)

SELECT
    experiment,
    benchmark,
    measure,
    entities,
    average,
    if(note IS NULL, tp, NULL) AS tp,
    if(note IS NULL, fp, NULL) AS fp,
    if(note IS NULL, fn, NULL) AS fn,
    unnest(
        CASE
            WHEN note IS NOT NULL THEN NULL
            WHEN average = 'micro' THEN derived.ratios(noted.tp, noted.fp, noted.fn)
            ELSE {
                'precision': (precisions + empty_score * empty_articles) / articles,
                'recall': (recalls + empty_score * empty_articles) / articles,
                'f1': (f1s + empty_score * empty_articles) / articles
            }
        END
    ),
    note
FROM noted
CROSS JOIN averages;
