-- Kummerfeld and Klein's types with no span corrected: a wrong span is missing and extra at once.
-- Grain: one row per (error_type, mention_id).
CREATE VIEW coref_strict_error_types AS
SELECT * FROM derived.error_types(corrects_spans := FALSE);
