-- Whether the scored types are other than the default ones, and whether locations can be told.
-- Grain: one row.
CREATE VIEW derived.type_list AS
SELECT
    bool_or(scored.type_id IS NULL OR defaults.type_id IS NULL) AS is_custom,
    bool_or(scored.type_id = 'Q27096213') OR EXISTS (
        SELECT 1 FROM knowledge.entity_types
        WHERE entity_types.type_id = 'Q27096213'
    ) AS has_locations
FROM derived.scored_types AS scored
FULL JOIN derived.default_types AS defaults USING (type_id);
