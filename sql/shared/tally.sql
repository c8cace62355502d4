-- An aggregate: the TP, FP and FN among the rows that are taken.
CREATE MACRO derived.tally(is_taken, is_tp, is_fp, is_fn) AS {
    'tp': count(*) FILTER (is_taken AND is_tp),
    'fp': count(*) FILTER (is_taken AND is_fp),
    'fn': count(*) FILTER (is_taken AND is_fn)
};
