-- Experiments of either task, with their keys and their names.
-- Grain: one row per experiment_key.
CREATE VIEW derived.all_runs AS
SELECT
    experiments.experiment_key,
    experiments.benchmark_key,
    experiments.experiment,
    benchmarks.benchmark
FROM facts.experiments
INNER JOIN facts.benchmarks USING (benchmark_key);
