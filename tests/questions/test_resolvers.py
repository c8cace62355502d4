"""results, errors, export and compare on coreference experiments."""

import csv
from xml.etree import ElementTree

import pytest
from coref_support import conll

from elevant.questions import plots
from support import SAMPLE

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


def test_the_chart_unites_rare_pairs_and_loses_no_error(resolved):
    rows = resolved.results("type", experiment="pair")
    bars = plots.of_results(rows).bars["pair on dev: recall errors"]
    assert [bar.label for bar in bars][::7] == ["NOM-NOM", "others"]
    [(found, most)] = resolved.query(
        "SELECT recall_numerator, recall_denominator FROM coref_scores "
        "WHERE experiment = 'pair' AND metric = 'muc'"
    ).rows
    assert (sum(b.value for b in bars), sum(b.maximum for b in bars)) == (most - found, most)


@pytest.mark.filterwarnings("ignore:.*too few to tell")
@pytest.mark.parametrize("tree", [None, "closest"])
def test_a_breakdown_compares_the_rates_of_results(resolved, tree):
    shown = resolved.results("type", tree=tree)
    rates = {(row["experiment"], row["kind"], row["category"]): row["rate"] for row in shown}
    rows = list(resolved.compare(*PAIR, by="type", tree=tree))
    assert {(row["kind"], row["category"]) for row in rows} == {key[1:] for key in rates}
    for row in rows:
        assert [row["a"], row["b"]] == [rates.get((n, row["kind"], row["category"])) for n in PAIR]


@pytest.fixture(scope="module")
def small(built_once, tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    whole, other = "Ann/(0) saw her/(0) and Bo/(1) him/(1)", "Cy/(0) and he/(0)"
    responses = {
        "partial": {"d": whole},
        "empty": {"d": "Ann saw her and Bo him", "e": "Cy and he"},
        "twice": {"d": "Ann/(0) saw/(0)(0) her and/(1)(1)(1) Bo/(1) him", "e": other},
        "once": {"d": "Ann/(0) saw/(0) her and/(1) Bo/(1) him", "e": other},
    }

    def fill(workspace):
        workspace.add_benchmark("x", conll(folder / "key", d=whole, e=other))
        for name, documents in responses.items():
            workspace.add_experiment(name, conll(folder / name, **documents), benchmark="x")

    return built_once("small-resolvers", fill)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("pair", [("partial", "empty"), ("twice", "once"), ("once", "twice")])
def test_missing_empty_and_repeating_responses_compare(small, pair):
    f1 = {(row["experiment"], row["metric"]): row["f1"] for row in small.results()}
    for row in small.compare(*pair):
        assert [row["a"], row["b"]] == pytest.approx([f1[name, row["metric"]] for name in pair])
    fixed, broken, shared = (
        len(small.compare(*pair, show=s)) for s in ("fixed", "broken", "shared")
    )
    assert [fixed + shared, broken + shared] == [len(small.errors(experiment=n)) for n in pair]


def test_resolvers_stand_side_by_side(small, cli):
    shown = cli("results", "--by", "type", "-e", "empty|partial", "--db", small.path).out
    assert [line.split() for line in shown.splitlines() if line.startswith("all")] == [
        ["all", "3", "(100.0%)", "1", "(33.3%)"],
        ["all", "-", "0", "(0.0%)"],
    ]
    latex = cli("results", "-e", "empty|partial", "--format", "latex", "--db", small.path).out
    assert latex.count(r"\textbf") == 8 and "% Coreference: F1 %" in latex.splitlines()


def test_one_tree_makes_resolvers_with_and_without_links_comparable(sample, cli, tmp_path):
    response = SAMPLE / "coref/constructed.conll"
    sample.add_experiment("bare", response, benchmark="sample-coref")
    for command in (["compare", "constructed", "bare"], ["results", "--by", "type"]):
        assert "Choose the tree accessibility for all" in cli(*command).err
    outcome = cli("compare", "constructed", "bare", "--tree", "accessibility")
    assert "--tree" not in outcome.err
    assert outcome.out.splitlines()[-1].split()[:3] == ["all", "0", "0"]


@pytest.mark.filterwarnings("ignore:.*too few to tell")
def test_the_users_categories_are_compared_too(sample, tmp_path):
    (tmp_path / "near.sql").write_text(
        "CREATE VIEW near AS SELECT error_id FROM coref_errors WHERE sentence_distance <= 1"
    )
    sample.add_category(tmp_path / "near.sql")
    *_, row = sample.compare("constructed", "constructed", by="category")
    [(rate,)] = sample.query("SELECT rate FROM coref_category_scores").rows
    assert (row["category"], row["a"], row["p_value"]) == ("near", pytest.approx(rate), 1)
    assert 0 < rate < 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("compare once twice --by mention-type", "is no linking experiment"),
        ("gains", "This is for linkers"),
        ("export-results out", "these are resolvers"),
    ],
)
def test_what_is_for_linkers_says_so(small, cli, command, message):
    outcome = cli(*command.split(), "--db", small.path)
    assert (outcome.code, outcome.out, message in outcome.err) == (1, "", True)


def test_an_export_of_results_names_the_resolvers_that_it_leaves_out(sample, cli):
    said = cli("export-results", "out").err
    assert "constructed on sample-coref: left out" in said
    assert "Wrote 2 files" in said
