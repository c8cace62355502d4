-- The root labels that a false detection overlaps, and whether one lies properly inside.
-- Grain: one row per (case_id, unknowns_required) with such an overlap.
CREATE TEMP TABLE undetected_traits AS
SELECT
    span_overlaps.root_case_id AS case_id,
    verdicts.unknowns_required,
    bool_or(span_overlaps.is_inside AND NOT span_overlaps.is_same_span) AS contains_false_detection
FROM span_overlaps
INNER JOIN verdicts USING (case_id)
WHERE verdicts.is_detection_fp
GROUP BY ALL;
