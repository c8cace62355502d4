-- One experiment under each convention, with the number of mentions that account for the gap.
-- Grain: one row per (measure, entities).
WITH gaps AS (
    SELECT measure, entities, count(*) AS mentions
    FROM measure_counts
    WHERE here != standard
    GROUP BY ALL
)

SELECT
    micro.* EXCLUDE (average, note),
    macro.precision AS macro_precision,
    macro.recall AS macro_recall,
    macro.f1 AS macro_f1,
    gerbil.f1 AS gerbil_macro_f1,
    coalesce(gaps.mentions, 0) AS mentions,
    convention_names.known_as
FROM conventions
INNER JOIN convention_names USING (measure, entities)
INNER JOIN measure_scores AS micro USING (measure, entities)
INNER JOIN measure_scores AS macro USING (measure, entities)
INNER JOIN measure_scores AS gerbil USING (measure, entities)
LEFT JOIN gaps USING (measure, entities)
WHERE micro.average = 'micro' AND macro.average = 'macro' AND gerbil.average = 'macro-gerbil'
ORDER BY conventions.convention_no;
