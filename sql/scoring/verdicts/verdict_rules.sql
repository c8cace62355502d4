-- The verdict on a case that counts, for the link and for the detection, in both modes.
-- Grain: one row per (label_kind, prediction_kind, unknowns).
CREATE TEMP TABLE verdict_rules AS
WITH rules (
    label_kind, prediction_kind, link_ignored, link_required, detection_ignored, detection_required
) AS (
    VALUES
    ('none', 'known', 'FP', 'FP', 'FP', 'FP'),
    ('none', 'unknown', '-', 'FP', '-', 'FP'),
    ('known', 'none', 'FN', 'FN', 'FN', 'FN'),
    ('known', 'same', 'TP', 'TP', 'TP', 'TP'),
    ('known', 'known', 'FP FN', 'FP FN', 'TP', 'TP'),
    ('known', 'unknown', 'FN', 'FP FN', 'FN', 'TP'),
    ('unknown', 'none', '-', 'FN', '-', 'FN'),
    ('unknown', 'known', 'FP', 'FP FN', 'FP', 'TP'),
    ('unknown', 'unknown', '-', 'TP', '-', 'TP'),
    ('optional known', 'none', '-', '-', '-', '-'),
    ('optional known', 'same', '-', '-', '-', '-'),
    ('optional known', 'known', 'FP', 'FP', '-', '-'),
    ('optional known', 'unknown', '-', 'FP', '-', '-'),
    ('optional unknown', 'none', '-', '-', '-', '-'),
    ('optional unknown', 'known', 'FP', 'FP', 'FP', '-'),
    ('optional unknown', 'unknown', '-', '-', '-', '-')
),

by_mode AS (
    SELECT
        label_kind,
        prediction_kind,
        FALSE AS unknowns_required,
        link_ignored AS link,
        detection_ignored AS detection
    FROM rules
    UNION ALL
    SELECT label_kind, prediction_kind, TRUE, link_required, detection_required
    FROM rules
)

SELECT
    label_kind,
    prediction_kind,
    unknowns_required,
    contains(link, 'TP') AS is_tp,
    contains(link, 'FP') AS is_fp,
    contains(link, 'FN') AS is_fn,
    detection = 'TP' AS is_detection_tp,
    detection = 'FP' AS is_detection_fp,
    detection = 'FN' AS is_detection_fn
FROM by_mode;
