-- The labels to relabel, then the spans to add, each with the most linkers first. Among equals,
-- these go further down: a span that overlaps a label, a repeat of a row above, and a mention that
-- other linkers link differently.
-- Grain: one row per label or unlabelled span.
SELECT * EXCLUDE (is_repeat, dissenters, article_no, label_no)
FROM suspects
ORDER BY
    kind DESC,
    linkers DESC,
    overlapped_label IS NOT NULL ASC,
    is_repeat ASC,
    dissenters ASC,
    article_no ASC,
    start_char ASC,
    end_char ASC,
    label_no ASC,
    proposed_entity ASC;
