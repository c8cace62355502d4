-- Whether the scored types are other than the default ones.
-- Grain: one row.
CREATE VIEW derived.type_list AS
SELECT bool_or(scored.type_id IS NULL OR defaults.type_id IS NULL) AS is_custom
FROM derived.scored_types AS scored
FULL JOIN derived.default_types AS defaults USING (type_id);
