-- The right entity was predicted on the wrong span. Out of all detections, true and false.
-- Example: [Chancellor Merkel] spoke. The entity is right, but only "Merkel" is labelled.
-- Needs: text
CREATE VIEW false_wrong_span AS
SELECT case_id, fits_wrong_span AND NOT fits_unknown_label AS is_error
FROM entity_cases
WHERE is_detection_tp OR is_detection_fp;
