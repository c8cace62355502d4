-- Where a response repeats a span that the key lacks, the official scorer counts distinct spans
-- for the metric mentions, and distinct pairs of spans for BLANC. These are those denominators.
-- Grain: one row per (unit, metric).
CREATE TEMP TABLE repeat_totals AS
WITH repeating AS (
    SELECT unit
    FROM matched_mentions
    WHERE side = 'response' AND twin_id IS NULL
    GROUP BY unit, span
    HAVING count(*) > 1
),

spans AS (
    SELECT
        unit,
        cluster_no,
        if(twin_id IS NULL, span, twin_id::VARCHAR) AS item,
        count(*) AS copies,
        count(*) OVER (PARTITION BY unit, item) AS homes
    FROM matched_mentions
    SEMI JOIN repeating USING (unit)
    WHERE side = 'response'
    GROUP BY unit, cluster_no, item
),

clusters AS (
    SELECT
        unit,
        derived.pairs_among(count(*)) AS inner_pairs,
        derived.pairs_among(count(*) FILTER (homes = 1)) AS private_pairs
    FROM spans
    GROUP BY unit, cluster_no
),

-- Two spans that meet in several clusters are one link.
meetings AS (
    SELECT one.unit, count(*) - count(DISTINCT [one.item, other.item]) AS surplus
    FROM spans AS one
    INNER JOIN spans AS other USING (unit, cluster_no)
    WHERE one.homes > 1 AND other.homes > 1 AND one.item < other.item
    GROUP BY one.unit
),

-- A span is a link with itself if a cluster repeats it, and a non-link if two clusters have it.
items AS (
    SELECT
        unit,
        count(DISTINCT item) AS items,
        count(DISTINCT item) FILTER (copies > 1) AS own_links,
        count(DISTINCT item) FILTER (homes > 1) AS own_non_links
    FROM spans
    GROUP BY unit
)

SELECT
    unit,
    unnest(['mentions', 'blanc_coref', 'blanc_noncoref']) AS metric,
    unnest([
        items.items,
        sum(inner_pairs) - coalesce(surplus, 0) + own_links,
        derived.pairs_among(items.items) - sum(private_pairs) + own_non_links
    ]) AS precision_denominator
FROM clusters
INNER JOIN items USING (unit)
LEFT JOIN meetings USING (unit)
GROUP BY unit, items.items, surplus, own_links, own_non_links;
