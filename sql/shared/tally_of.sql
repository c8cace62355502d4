-- The TP, FP and FN of known entities, of unknown ones, or of all.
CREATE MACRO derived.tally_of(entities, known, unknown) AS CASE entities
    WHEN 'known' THEN known
    WHEN 'unknown' THEN unknown
    ELSE { 'tp': known.tp + unknown.tp, 'fp': known.fp + unknown.fp, 'fn': known.fn + unknown.fn }
END;
