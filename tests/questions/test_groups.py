"""Groups of runs on several benchmarks: the pivot, and the comparison."""

import shutil
import subprocess
from random import Random
from statistics import mean, stdev

import numpy as np
import pytest
from scipy import stats

from browsing import served
from elevant import Article, ElevantError, Mention, Workspace
from elevant.core.records import Metadata
from elevant.ingest.benchmarks import store_benchmark
from elevant.ingest.sources import read_source
from elevant.questions import bootstrap

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SEEDS, BENCHMARKS = ["s1", "s2", "s3"], ["a", "b"]
AWKWARD = "[a]_b & 50% #1 {x} ~^$ é"


def articles(skill=None, seed=""):
    """The labels, or a run that links this share of them rightly. The last article has none."""
    chance = Random(seed)
    return [
        Article(
            "Paris and New York",
            [
                Mention(*span, "Q1" if skill is None or chance.random() < skill else "Q2")
                for span in [(0, 5), (10, 18)][: (n < 39) * (1 + n % 2)]
                if skill is None or chance.random() < 0.9
            ],
            id=n,
            attributes={"genre": "news" if n % 3 else "blog"} if skill is None else None,
        )
        for n in range(40)
    ]


@pytest.fixture(scope="module")
def seeds(frozen_sample, built_once):
    def fill(workspace):
        shutil.copyfile(frozen_sample.path, workspace.path)
        for on in BENCHMARKS:
            workspace.add_benchmark(on, articles(), title=AWKWARD if on == "b" else None)
            workspace.add_experiment("base", articles(0.4, on), benchmark=on, linker=AWKWARD)
            for name in SEEDS:
                workspace.add_experiment(name, articles(0.8, name + on), benchmark=on, group="ours")
        silent = [Article(article.text, [], id=article.id) for article in articles()]
        workspace.add_experiment("silent", silent, benchmark="a")

    return built_once("seeds", fill)


def figures(workspace, figure="f1", **options):
    rows = workspace.results(benchmark="^[ab]$", **options)
    return {(r["experiment"], r["benchmark"], r.get("slice")): r[figure] for r in rows}


@pytest.mark.parametrize(
    ("metric", "options"),
    [
        ("f1", {}),
        ("fn", {}),
        ("precision", {"measure": "d2kb", "average": "macro"}),
        ("accuracy", {"by": "rank"}),
        ("recall", {"slice": "genre"}),
    ],
)
def test_the_pivot_has_means_deviations_and_macro_averages(seeds, metric, options):
    single = figures(seeds, metric, **options)
    pivot = list(seeds.results(experiment="ours|base", pivot=True, metric=metric, **options))
    assert len(pivot) == (4 if "slice" in options else 2)
    for ours, base in zip(pivot[::2], pivot[1::2], strict=True):
        part = ours.get("slice")
        assert (ours["linker"], base["linker"], base["a:sd"]) == ("ours", AWKWARD, None)
        for on in BENCHMARKS:
            values = [single[name, on, part] for name in SEEDS]
            assert (ours[on], ours[f"{on}:sd"]) == pytest.approx((mean(values), stdev(values)))
            assert (base[on], ours[f"{on}:runs"]) == (single["base", on, part], 3)
        own = [mean(single[name, on, part] for on in BENCHMARKS) for name in SEEDS]
        average = ours["average of 2 shared"], ours["average of 2 shared:sd"]
        assert average == pytest.approx((mean(own), stdev(own)))


def test_a_missing_figure_is_not_a_missing_benchmark(seeds, cli):
    def printed(*words):
        return cli("results", "--pivot", *words, "--db", seeds.path).out

    lacking = printed("--metric", "precision", "-b", "^[ab]$")
    assert "share no" not in lacking and "average" in lacking
    assert "where all have a figure: a." in printed("-b", "^[ab]$")
    assert "share no benchmark" in printed("-e", "ours|prior")


def test_resolvers_are_pivoted_by_the_conll_score(seeds):
    scores = {row["metric"]: row for row in seeds.results(task="coreference")}
    for metric, value in {
        None: scores["conll"]["f1"],
        "muc.recall": scores["muc"]["recall"],
    }.items():
        pivot = seeds.results(task="coreference", pivot=True, metric=metric)
        assert value in [row["average of 1 shared"] for row in pivot]
    with pytest.raises(ElevantError, match="Did you mean muc"):
        seeds.results(task="coreference", pivot=True, metric="mucc")


def test_resolvers_are_averaged_over_data_sets_and_compared_by_slice(workspace, tmp_path):
    def clusters(name, skill=1):
        chance, path = Random(name), tmp_path / f"{name}.conllu"
        lines = []
        for n in range(12):
            lines += [f"# newdoc id = d{n}", "# global.Entity = eid-etype-head-other"]
            lines += [f"# sent_id = {n}"]
            for word in range(1, 7):
                entity = f"e{n}x{word % 2 if chance.random() < skill else 2}"
                lines.append(f"{word}\tit\tit\tPRON\t_\t_\t0\troot\t_\tEntity=({entity}-x-1)")
            lines.append("")
        path.write_text("\n".join([*lines, ""]))
        return path

    for on in BENCHMARKS:
        key = read_source(clusters(on), "labels")
        for n, document in enumerate(key.documents):
            document.attributes = {"genre": "news" if n % 3 else "blog"}
        with workspace._writing() as writer:
            store_benchmark(writer, on, key, Metadata())
        for name, group in (("base", None), ("s1", "ours"), ("s2", "ours")):
            workspace.add_experiment(name, clusters(name + on, 0.6), benchmark=on, group=group)
    for options in ({"metric": "mor"}, {}, {"slice": "genre"}):
        metric, rows = options.get("metric", "conll"), workspace.results(slice=options.get("slice"))
        expected = {
            part: mean(
                r["f1"]
                for r in rows
                if (r["metric"], r.get("slice")) == (metric, part) and r["experiment"] != "base"
            )
            for part in {row.get("slice") for row in rows}
        }
        pivot = workspace.results(experiment="ours", pivot=True, **options)
        assert {r.get("slice"): r["average of 2 shared"] for r in pivot} == pytest.approx(expected)
    tested = workspace.compare("base", "ours", slice="genre")
    averages = {row["slice"]: row["b"] for row in tested if row["benchmark"] == "(average)"}
    assert len(averages) == 2 and averages == pytest.approx(expected)


def test_a_run_keeps_its_group_until_it_is_taken_out(seeds, db_path):
    workspace = Workspace(shutil.copyfile(seeds.path, db_path))
    workspace.add_experiment("s1", articles(0.5), benchmark="a", replace=True)
    assert not any("group" in caveat for caveat in workspace.results(pivot=True).caveats)
    workspace.add_experiment("s1", articles(0.5), benchmark="a", group="")
    [ours] = pivot = workspace.results(experiment="ours", pivot=True)
    assert "the group ours has 2 runs on a, 3 runs on b." in pivot.caveats
    assert ours["average of 2 shared:sd"] is None
    average = list(workspace.compare("base", "ours"))[-1]
    assert average["b"] == pytest.approx(ours["average of 2 shared"])
    workspace.rename_experiment("base", "ours")
    assert any("write group:ours" in c for c in workspace.compare("s2", "ours").caveats)
    assert list(workspace.compare("ours", "group:ours"))[-1] == average


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"slice": "genre"},
        {"slice": "length"},
        {"measure": "weak"},
        {"measure": "c2kb", "average": "macro-gerbil"},
        {"average": "macro"},
    ],
)
def test_a_comparison_has_the_figures_of_the_results(seeds, options):
    single = figures(seeds, **options)
    rows = [row for row in seeds.compare("base", "ours", **options) if row["metric"] == "f1"]
    assert {row["benchmark"] for row in rows} == {*BENCHMARKS, "(average)"}
    for row in rows:
        over = [row["benchmark"]] if row["benchmark"] in BENCHMARKS else BENCHMARKS
        for side, names in (("a", ["base"]), ("b", SEEDS)):
            expected = mean(single[name, on, row.get("slice")] for name in names for on in over)
            assert row[side] == pytest.approx(expected)
        assert row["ci_low"] < row["difference"] < row["ci_high"]
        assert row["p_uncorrected"] <= row["p_value"]


def test_benchmarks_are_resampled_each_apart(seeds):
    rows = [row for row in seeds.compare("base", "s1") if row["metric"] == "f1"]
    alone = list(seeds.compare("base", "s1", benchmark="b"))[-1]
    assert (rows[1]["ci_low"], rows[1]["p_uncorrected"]) == (alone["ci_low"], alone["p_value"])
    a, b, average = (row["ci_high"] - row["ci_low"] for row in rows)
    assert average == pytest.approx(np.hypot(a, b) / 2, rel=0.05)


def test_the_spread_of_the_runs_widens_the_interval(seeds):
    """The runs' luck alone gives Welch's p, and it is added to the luck of the articles."""
    a, b = np.array([0.70, 0.72, 0.75]), np.array([0.76, 0.80, 0.77, 0.83])
    luck = bootstrap.luck_of_runs([stats.sem(a[:, None]), stats.sem(b[:, None])], [3, 4])
    p = bootstrap.as_extreme(b.mean() - a.mean(), luck).item()
    assert p == pytest.approx(stats.ttest_ind(a, b, equal_var=False).pvalue, abs=0.005)

    single, row = figures(seeds), list(seeds.compare("silent", "ours"))[-1]
    by_seeds = stats.t.ppf(0.975, 2) * stats.sem([single[name, "a", None] for name in SEEDS])
    assert (row["ci_high"] - row["ci_low"]) / 2 > by_seeds


@pytest.mark.parametrize(
    ("words", "help"),
    [
        ("s1 ours", "both sides"),
        ("base our", "Did you mean ours?"),
        ("base ours --show fixed", "Name one of its runs"),
        ("base s1 -b a -b b --show fixed", "one benchmark"),
        ("silent ours -b b", "no experiment silent on b"),
        ("base ours --slice genre --by type", "does not go with"),
    ],
)
def test_what_cannot_be_compared_is_refused(seeds, cli, words, help):
    outcome = cli("compare", *words.split(), "--db", seeds.path)
    assert outcome.code in (1, 2) and help in " ".join(outcome.err.replace("│", " ").split())


def test_a_group_that_is_worse_fails(seeds, cli):
    worse, better = (
        cli("compare", *names, "--fail-if-worse", "--db", seeds.path)
        for names in (["ours", "base"], ["base", "ours"])
    )
    assert (worse.code, better.code) == (3, 0) and "(average) f1" in worse.err


def test_each_number_of_a_group_leads_on(seeds):
    with served(seeds) as site:
        pivot = site.page("/", view="pivot", experiment="ours|base").one("tbody")
        assert [len(row.all("td", "best")) for row in pivot.all("tr")] == [3, 0]
        runs = site.csv(pivot.all("a")[0]["href"], format="csv")
        assert sorted((r["experiment"], r["benchmark"]) for r in runs) == [(s, "a") for s in SEEDS]
        pair = "benchmark=a&benchmark=b&experiment=base&experiment=group:ours"
        for address in (f"/-/compare?{pair}&slice=genre", "/?view=pivot&slice=genre&benchmark=^a$"):
            links = {a["href"] for a in site.page(address).one("tbody").all("a")}
            assert len(links) > 3 and all(site.ok(link) for link in links)


def test_latex_compiles_the_tables(seeds, cli, pdflatex, tmp_path):
    commands = [
        *("results", "results --pivot", "results --pivot -e ours|base --signature"),
        *("results --pivot --slice genre", "results --pivot --task coreference --metric bcub"),
        *("results --by rank", "results --by category -b ^a$", "results --slice length"),
        *("results --intervals -b ^a$", "results --task coreference", "conventions base -b b"),
        *("compare ours base", "compare base s1 -b b --slice genre"),
    ]
    tables = [cli(*c.split(), "--format", "latex", "--db", seeds.path).out for c in commands]
    with served(seeds) as site:
        tables += [site.ok(path, format="latex").text for path in ("/", "/-/coreference")]
    assert all(r"\toprule" in table for table in tables)
    assert r"\textbf" in tables[2] and r"$\pm$" in tables[2]
    head = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    paper = "\n\n".join([head, *tables, r"\end{document}"])
    (tmp_path / "paper.tex").write_text(paper, encoding="utf-8")
    command = [pdflatex, "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-1500:]


def test_an_interval_stays_within_what_two_scores_can_differ_by(workspace):
    workspace.add_benchmark("a", articles())
    for name, skill, group in (("s1", 0.1, "ours"), ("s2", 0.9, "ours"), ("base", 0.5, None)):
        workspace.add_experiment(name, articles(skill, name), benchmark="a", group=group)
    row = workspace.compare("base", "ours")[-1]
    assert (row["ci_low"], row["ci_high"]) == (-1, 1)


def test_the_query_of_intervals_has_the_counts_of_every_benchmark(seeds):
    result = seeds.results(intervals=True, experiment="^s1$")
    summed = seeds.query(f"SELECT benchmark, sum(tp) FROM ({result.sql}) GROUP BY 1 ORDER BY 1")
    assert summed.rows == [(row["benchmark"], row["tp"]) for row in result]
