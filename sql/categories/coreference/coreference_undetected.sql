-- A pronoun or description that refers to an entity was not detected. Out of the labelled
-- coreferences.
-- Example: Einstein left, and [he] never returned. Nothing is predicted.
CREATE VIEW coreference_undetected AS
SELECT case_id, is_undetected AS is_error
FROM required_coreferences;
