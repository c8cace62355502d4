-- Kummerfeld and Klein's seven types of error. Spans are corrected before the others are counted.
-- Grain: one row per (error_type, mention_id).
CREATE VIEW coref_error_types AS
SELECT * FROM derived.error_types(corrects_spans := TRUE);
