-- The TP, FP and FN on each span under each convention, beside those of the standard measure, which
-- is that of `scores`, and of strong match. A convention keeps the labels and the predictions of
-- known entities, of unknown ones, or all. D2KB is strong match on the spans that have a label,
-- and mention compares the sets of spans.
-- Reads conventions, the (measure, entities) that are asked for.
-- Grain: one row per (measure, entities, experiment_key, article_no, start_char, end_char).
WITH plain_verdicts AS (
    SELECT 'strong' AS basis, * FROM strong_verdicts
    UNION ALL BY NAME
    SELECT 'weak' AS basis, * FROM weak_verdicts
    UNION ALL BY NAME
    SELECT 'c2kb' AS basis, * FROM c2kb_verdicts
),

verdicts AS (
    SELECT *, NOT is_fp AND NOT is_fn AS is_tp FROM plain_verdicts
    UNION ALL BY NAME
    SELECT
        'standard' AS basis, experiment_key, article_no, start_char, end_char, is_tp, is_fp, is_fn
    FROM chosen_cases
    WHERE 'standard' IN (SELECT conventions.measure FROM conventions)
),

spans AS (
    SELECT
        experiment_key,
        article_no,
        start_char,
        end_char,
        bool_or(basis = 'strong' AND NOT is_fp) AS has_label,
        derived.tally(basis = 'standard', is_tp, is_fp, is_fn) AS standard,
        derived.tally(basis = 'strong' AND is_known, is_tp, is_fp, is_fn) AS strong_known,
        derived.tally(basis = 'strong' AND NOT is_known, is_tp, is_fp, is_fn) AS strong_unknown,
        derived.tally(basis = 'weak' AND is_known, is_tp, is_fp, is_fn) AS weak_known,
        derived.tally(basis = 'weak' AND NOT is_known, is_tp, is_fp, is_fn) AS weak_unknown,
        derived.tally(basis = 'c2kb' AND is_known, is_tp, is_fp, is_fn) AS c2kb_known,
        derived.tally(basis = 'c2kb' AND NOT is_known, is_tp, is_fp, is_fn) AS c2kb_unknown
    FROM verdicts
    GROUP BY experiment_key, article_no, start_char, end_char
),

kept AS (
    SELECT *, derived.tally_of(entities, strong_known, strong_unknown) AS strong
    FROM spans
    CROSS JOIN conventions
)

SELECT
    experiment_key,
    article_no,
    start_char,
    end_char,
    convention_no,
    measure,
    entities,
    standard,
    strong,
    CASE
        WHEN measure = 'standard' THEN standard
        WHEN measure = 'weak' THEN derived.tally_of(entities, weak_known, weak_unknown)
        WHEN measure = 'c2kb' THEN derived.tally_of(entities, c2kb_known, c2kb_unknown)
        WHEN measure = 'd2kb' AND NOT has_label THEN { 'tp': 0, 'fp': 0, 'fn': 0 }
        WHEN measure = 'mention'
            THEN {
                'tp': (strong.tp + strong.fn > 0 AND strong.tp + strong.fp > 0)::INTEGER,
                'fp': (strong.tp + strong.fn = 0 AND strong.fp > 0)::INTEGER,
                'fn': (strong.tp + strong.fp = 0 AND strong.fn > 0)::INTEGER
            }
        ELSE strong
    END AS here
FROM kept;
