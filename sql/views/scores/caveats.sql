-- What a reader must know before trusting an experiment's figures.
-- Grain: one row per (experiment, benchmark, kind).
CREATE VIEW caveats AS
WITH summed AS (
    SELECT
        runs.*,
        output.articles AS covered_articles,
        gold.articles,
        gold.labels,
        undecided_runs.* EXCLUDE (experiment_key),
        gold.labels_in_kb / nullif(gold.known_ids + gold.pending_titles, 0) AS labels_in_kb,
        output.other_links_in_kb / nullif(output.other_links, 0) AS other_links_in_kb,
        output.pending_titles + gold.pending_titles AS pending_titles,
        output.known_ids + gold.known_ids AS known_ids
    FROM derived.runs
    INNER JOIN derived.experiments AS output USING (experiment_key)
    INNER JOIN derived.benchmarks AS gold USING (benchmark_key)
    LEFT JOIN undecided_runs USING (experiment_key)
)

SELECT
    experiment,
    benchmark,
    'partial' AS kind,
    format(
        'covers {} of {} articles; the labels of the others count as missed',
        covered_articles,
        articles
    ) AS caveat
FROM summed
WHERE covered_articles < articles
UNION ALL
SELECT
    experiment,
    benchmark,
    'no_labels',
    'can only be wrong: the benchmark links no mention to an entity'
FROM summed
WHERE labels = 0
UNION ALL
SELECT
    experiment,
    benchmark,
    'provisional',
    format(
        'is provisional: {} not looked up, and so can match no id. '
        || 'Look titles up with `elevant kb sync` or `elevant kb load`',
        if(pending_titles = 1, '1 Wikipedia title is', pending_titles || ' Wikipedia titles are')
    )
FROM summed
WHERE pending_titles > 0 AND (known_ids > 0 OR titles > 0) AND is_withheld IS NOT TRUE
UNION ALL
SELECT
    experiment,
    benchmark,
    'thin_kb',
    format(
        'has unreliable types and categories: the KB knows {:.0f}% of the {} entities. '
        || 'Look the others up with `elevant kb sync`, or `elevant kb load` a KB that has them',
        floor(100 * CASE WHEN labels_in_kb < 0.8 THEN labels_in_kb ELSE other_links_in_kb END),
        CASE WHEN labels_in_kb < 0.8 THEN 'labelled' ELSE 'wrongly predicted' END
    )
FROM summed
WHERE
    least(labels_in_kb, other_links_in_kb) < 0.8
    AND EXISTS (
        SELECT 1 FROM knowledge.parts
        WHERE parts.part IN ('entities', 'entity_types')
    )
UNION ALL
SELECT
    experiment,
    benchmark,
    'undecided',
    format(
        'has no score: its F1 is between {:.1f} and {:.1f}, since {} of its links cannot be judged '
        || '({}). Decide them with `elevant kb sync` or `elevant kb load`',
        100 * lowest_f1,
        100 * highest_f1,
        titles + literals,
        concat_ws(
            '; ',
            CASE WHEN titles > 0 THEN 'Wikipedia titles that are not looked up' END,
            CASE WHEN literals > 0 THEN 'dates or quantities, which take entity types' END
        )
    )
FROM summed
WHERE is_withheld
UNION ALL
SELECT
    experiment,
    benchmark,
    'unsynced_texts',
    'has no score: the KB had not looked up all its mention texts, and so favoured the labels'' '
    || 'entities. Run `elevant kb sync`, with --send-texts for a benchmark of your own, and link '
    || 'again with --replace'
FROM derived.runs
SEMI JOIN derived.unsynced_runs USING (experiment_key)
UNION ALL
SELECT
    experiment,
    benchmark,
    'untyped_literals',
    format(
        'links {} dates or quantities. They count as FP until `elevant kb sync` or '
        || '`elevant kb load` gives entity types',
        literals
    )
FROM summed
WHERE literals > 0 AND NOT is_withheld
UNION ALL
SELECT
    experiment,
    benchmark,
    'kb_file_missing',
    'may lack names, types and titles: the KB''s file was missing when it was scored. '
    || 'Name it with `elevant kb load FILE`'
FROM summed
WHERE EXISTS (
    SELECT 1 FROM knowledge.full_file
    WHERE full_file.is_missed
);
