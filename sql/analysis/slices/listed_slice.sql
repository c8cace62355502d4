-- The slice whose mentions are being listed. A list gives this step in the place of this file.
-- Grain: one row.
SELECT NULL::varchar AS name;
