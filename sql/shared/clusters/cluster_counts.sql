-- Each metric's numerators and denominators. Recall is counted on the key's side, and precision
-- in the same way on the response's. CEAF's numerators are NULL: they need an assignment.
-- Reads a table of cluster_overlaps.
-- Grain: one row per (unit, metric).
CREATE MACRO derived.cluster_counts(overlaps_table) AS TABLE
    WITH clusters AS (
        SELECT
            unit,
            part,
            side,
            size,
            coalesce(sum(shared) FILTER (twin_size IS NOT NULL), 0)::bigint AS twinned
        FROM query_table(overlaps_table)
        GROUP BY unit, part, side, cluster_no, size
    ),

    by_part AS (
        SELECT
            unit,
            side,
            count(*) AS clusters,
            sum(size)::bigint AS mentions,
            sum(twinned)::bigint AS twins,
            sum(derived.pairs_among(size)) AS links,
            sum(derived.pairs_among(twinned)) AS linked_twins
        FROM clusters
        GROUP BY unit, part, side
    ),

    wholes AS (
        SELECT
            unit,
            side,
            sum(clusters) AS clusters,
            sum(mentions) AS mentions,
            sum(twins) AS twins,
            sum(links) AS links,
            sum(derived.pairs_among(by_part.mentions)) AS pairs,
            sum(derived.pairs_among(by_part.twins)) AS twin_pairs,
            -- Pairs of twinned mentions that a side puts in a cluster, twice if both do.
            sum(sum(linked_twins)) OVER (PARTITION BY unit) AS linked_twins
        FROM by_part
        GROUP BY unit, side
    ),

    in_common AS (
        SELECT
            unit,
            side,
            sum(shared - 1) AS muc,
            fsum(shared * shared / size) AS bcub,
            fsum(CASE
                WHEN size = 1 THEN (twin_size = 1)::integer
                ELSE shared * (shared - 1) / (size - 1)
            END) AS lea,
            sum(derived.pairs_among(shared)) AS shared_links
        FROM query_table(overlaps_table)
        WHERE twin_size IS NOT NULL
        GROUP BY unit, side
    ),

    by_side AS (
        SELECT
            unit,
            side,
            unnest(
                [
                    { 'metric': 'mentions', 'share': twins, 'whole': mentions },
                    { 'metric': 'muc', 'share': muc, 'whole': mentions - clusters },
                    { 'metric': 'bcub', 'share': bcub, 'whole': mentions },
                    { 'metric': 'ceafm', 'share': NULL, 'whole': mentions },
                    { 'metric': 'ceafe', 'share': NULL, 'whole': clusters },
                    { 'metric': 'lea', 'share': lea, 'whole': mentions },
                    { 'metric': 'blanc_coref', 'share': shared_links, 'whole': links },
                    {
                        'metric': 'blanc_noncoref',
                        'share': twin_pairs - linked_twins + shared_links,
                        'whole': pairs - links
                    }
                ],
                recursive := TRUE
            )
        FROM wholes
        LEFT JOIN in_common USING (unit, side)
    )

    SELECT
        unit,
        metric,
        CASE
            WHEN metric LIKE 'ceaf_' THEN NULL
            ELSE coalesce(max(share) FILTER (side = 'key'), 0)
        END
            AS recall_numerator,
        coalesce(max(whole) FILTER (side = 'key'), 0)::bigint AS recall_denominator,
        CASE
            WHEN metric LIKE 'ceaf_' THEN NULL
            ELSE coalesce(max(share) FILTER (side = 'response'), 0)
        END
            AS precision_numerator,
        coalesce(max(whole) FILTER (side = 'response'), 0)::bigint AS precision_denominator
    FROM by_side
    GROUP BY unit, metric;
