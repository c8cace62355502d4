-- The mentions that each convention looks at. Labels and predictions are filtered separately to
-- known or unknown entities, and D2KB drops the predictions that are on no label's exact span.
-- Reads conventions, the (measure, entities) that are asked for.
-- Grain: one row per (measure, entities) and row of plain_mentions.
SELECT conventions.measure, conventions.entities, plain_mentions.*
FROM plain_mentions
CROSS JOIN conventions
WHERE
    conventions.entities IN ('all', if(plain_mentions.is_known, 'known', 'unknown'))
    AND (conventions.measure != 'd2kb' OR plain_mentions.is_on_label);
