"""results, errors, export and compare on coreference experiments."""

import csv
from xml.etree import ElementTree

import pytest

PAIR = "multigraph", "pair"


@pytest.fixture(scope="module")
def resolved(shared, built_once):
    def fill(workspace):
        folder = shared / "coreference"
        workspace.add_benchmark("dev", folder / "ontogum/dev.conll.gz")
        for name in PAIR:
            output, links = (
                folder / f"cort/{name}.dev.{end}" for end in ("conll.gz", "antecedents")
            )
            workspace.add_experiment(name, output, benchmark="dev", antecedents=links)

    return built_once("two-resolvers", fill)


def test_results_say_which_rules_applied(resolved, cli):
    outcome = cli("results", "--format", "json", "--db", resolved.path)
    assert outcome.json() == list(resolved.query("FROM coref_scores"))
    assert "--match exact and --singletons keep" in outcome.err
    assert "conll" in cli("results", "--db", resolved.path).out


def test_the_resampled_metrics_are_those_of_the_scores(resolved):
    f1 = {(row["experiment"], row["metric"]): row["f1"] for row in resolved.results()}
    rows = list(resolved.compare(*PAIR))
    assert len(rows) == 8
    for row in rows:
        assert (row["a"], row["b"]) == pytest.approx([f1[name, row["metric"]] for name in PAIR])
        assert row["ci_low"] < row["difference"] < row["ci_high"]
    assert {row["p_value"] for row in resolved.compare("pair", "pair")} == {1}
    assert resolved.results(intervals=True).rows[1][-2] == pytest.approx(rows[-1]["p_value"])


def test_fixed_broken_and_shared_add_up_to_the_errors(resolved):
    fixed, broken, shared = (
        len(resolved.compare(*PAIR, show=s)) for s in ("fixed", "broken", "shared")
    )
    a, b = (len(resolved.errors(experiment=f"^{name}$")) for name in PAIR)
    assert (fixed + shared, broken + shared) == (a, b)
    assert min(fixed, broken, shared) > 0
    overlap = resolved.compare(*PAIR, show="overlap").rows
    assert [row[1:4] for row in overlap] == [(a, fixed, shared), (b, broken, shared)]


def test_errors_by_types_are_counted_listed_and_drawn(resolved, cli):
    options = "-e", "pair", "--db", resolved.path
    rows = cli("results", "--by", "type", *options, "--format", "json", "--chart", "a.svg").json()
    [row] = (r for r in rows if (r["kind"], r["category"]) == ("recall", "NOM-NAM"))
    listed = cli("errors", "--kind", "recall", "-c", "NOM-NAM", *options, "--format", "json").json()
    assert 0 < len(listed) == row["errors"] <= row["maximum"]
    texts = list(ElementTree.parse("a.svg").getroot().itertext())
    assert {"most possible", f"{row['errors']} of {row['maximum']}"} <= set(texts)
    assert f"[{listed[0]['anaphor']}]" in cli("errors", "-c", "NOM-NAM", *options).out
    assert {row["tree"] for row in resolved.errors(tree="closest")} == {"closest"}


def test_export(resolved, tmp_path):
    assert "scores.csv" not in [path.name for path in resolved.export(tmp_path)]
    with (tmp_path / "coref_errors.csv").open(encoding="utf-8", newline="") as file:
        assert len(list(csv.DictReader(file))) == len(resolved.query("FROM coref_errors"))


def test_what_is_for_linkers_says_so(resolved, cli):
    outcome = cli("compare", *PAIR, "--by", "type", "--db", resolved.path)
    assert (outcome.code, "is no linking experiment" in outcome.err) == (1, True)
