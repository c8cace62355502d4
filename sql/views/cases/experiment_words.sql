-- The words in the evaluation spans: the "out of" of most false detections.
-- Grain: one row per (experiment, benchmark).
CREATE VIEW experiment_words AS
SELECT
    runs.experiment,
    runs.benchmark,
    summed.words,
    summed.lowercased_words,
    summed.words - summed.lowercased_words AS capitalised_words
FROM derived.runs
INNER JOIN derived.benchmarks AS summed USING (benchmark_key);
