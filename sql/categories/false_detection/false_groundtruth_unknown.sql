-- A name was linked to an entity although its true entity is unknown. Out of these errors and the
-- other unknown labels that are not lowercased.
-- Example: The cafe [Curie] opens at six. It is in no knowledge base; Marie Curie is predicted.
-- Needs: text
CREATE VIEW false_groundtruth_unknown AS
SELECT case_id, fits_unknown_label AS is_error
FROM entity_cases
WHERE fits_unknown_label OR (true_status IN ('nil', 'unmapped') AND NOT is_lowercased);
