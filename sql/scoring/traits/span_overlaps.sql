-- Each possible false detection with each root label that it overlaps, its own included.
-- Spans meet through blocks of 64 characters, so that a long article is not compared all to all.
-- Grain: one row per (case_id, root_case_id).
CREATE TEMP TABLE span_overlaps AS
WITH blocks AS (
    SELECT
        case_id,
        experiment_key,
        article_no,
        start_char,
        end_char,
        label_no IS NOT NULL AS is_root,
        -- Only these can be a detection FP, in either mode.
        prediction_no IS NOT NULL AND true_entity IS NULL AS may_be_false,
        unnest(range(start_char // 64, end_char // 64 + 1)) AS block
    FROM pairs
    WHERE NOT is_nested
)

SELECT
    detection.case_id,
    root.case_id AS root_case_id,
    detection.start_char = root.start_char AND detection.end_char = root.end_char AS is_same_span,
    detection.start_char >= root.start_char AND detection.end_char <= root.end_char AS is_inside
FROM blocks AS detection
INNER JOIN blocks AS root USING (experiment_key, article_no, block)
WHERE
    detection.may_be_false
    AND root.is_root
    AND detection.start_char < root.end_char
    AND root.start_char < detection.end_char
    -- Two spans can share several blocks. The one where the overlap starts stands for them all.
    AND detection.block = greatest(detection.start_char, root.start_char) // 64;
