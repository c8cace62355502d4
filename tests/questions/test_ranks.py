import csv
import math
from random import Random

import ir_measures
import pytest

from browsing import served
from elevant import Article, ElevantError, Mention
from support import write_kb

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
IDS = [f"Q{n}" for n in range(1, 31)]


def one_each(mentions):
    return [Article("Paris is big", [m] if m else [], id=n) for n, m in enumerate(mentions)]


def guess(entity, candidates=(), scores=None, **fields):
    return Mention(0, 5, entity, candidates=candidates, candidate_scores=scores, **fields)


def random_run(seed, truths):
    """Every other seed has scores, and then its lists are in no order."""
    chance, run = Random(seed), []
    for truth in truths:
        found = chance.sample(IDS, chance.randint(2, 25))
        scores = [n / 7 for n in chance.sample(range(-99, 99), len(found))] if seed % 2 else None
        chosen = chance.choice([truth, None, found[0]])
        run.append(guess(chosen, found, scores) if chance.random() < 0.9 else None)
    return run


TRUTHS = Random(0).choices(IDS, k=120)
#: Each prediction for a label of Q1, and the rank of Q1.
HAND = [
    ([guess("Q2", ["Q2", "Q3", "Q1"], [0.5, 0.1, 0.5])], 2),
    ([guess("Q1", ["Q1", "Q2", "Q3"], [-9, -2, -1])], 3),
    ([guess("Q2", ["Q2", "enwiki:Paris", "Q1"])], 2),
    ([guess("Q3", rank=1), guess("Q1", rank=3), guess("Q2", rank=2)], 3),
    ([guess("Q2", ["Q3", "Q1"], [1, 2], rank=1), guess("Q4", rank=2)], 1),
    ([guess(None, ["Q1", "Q2"])], 1),
    ([guess("Q1", ["Q2", "Q3"])], None),
    ([], None),
]


@pytest.fixture(scope="module")
def ranked(built_once):
    def fill(workspace):
        titles = [("language", "title", "entity_id"), ("en", "Paris", "Q1")]
        workspace.load_kb(write_kb(workspace.path.with_suffix(".kb"), titles=titles))
        workspace.add_benchmark("random", one_each(map(guess, TRUTHS)))
        for seed in range(2):
            run = one_each(random_run(seed, TRUTHS))
            workspace.add_experiment(f"seed{seed}", run, benchmark="random")
        by_id = [guess(t, sorted(Random(n).sample(IDS, 9))) for n, t in enumerate(TRUTHS)]
        workspace.add_experiment("by_id", one_each(by_id), benchmark="random")
        workspace.add_benchmark("hand", one_each([guess("Q1")] * len(HAND) + [guess(None)]))
        run = [Article(None, m, id=n) for n, m in enumerate([*(m for m, _ in HAND), [guess(None)]])]
        workspace.add_experiment("hand", run, benchmark="hand")
        far = [guess("Q1", ["Q1", "Q2"], [0.1, 0.9])] * (len(HAND) + 1)
        workspace.add_experiment("distances", one_each(far), benchmark="hand")
        astray = [guess("Q1")] * len(HAND) + [Mention(9, 12, "Q2")]
        workspace.add_experiment("astray", one_each(astray), benchmark="hand")

    return built_once("ranks", fill)


@pytest.mark.parametrize("seed", range(2))
def test_the_figures_are_those_of_ir_measures(ranked, seed):
    qrels = {str(n): {truth: 1} for n, truth in enumerate(TRUTHS)}
    run = {
        str(n): dict(zip(m.candidates, map(float, scores), strict=True))
        for n, m in enumerate(random_run(seed, TRUTHS))
        if m
        for scores in [m.candidate_scores or range(len(m.candidates), 0, -1)]
    }
    measures = {f"recall_at_{k}": ir_measures.R @ k for k in (1, 5, 10, 17)}
    measures |= {"mrr": ir_measures.RR, "retrieved": ir_measures.R @ 1000}
    theirs = ir_measures.calc_aggregate(measures.values(), qrels, run)
    [ours] = ranked.results("rank", experiment=f"seed{seed}", k=[17, 1, 5, 10])
    assert {name: ours[name] for name in measures} == pytest.approx(
        {name: theirs[measure] for name, measure in measures.items()}
    )
    [view] = ranked.query("FROM ranking_scores WHERE experiment = ?", [f"seed{seed}"])
    assert view.items() <= ours.items()


def test_a_language_models_choices_give_the_published_figures(shared, workspace):
    folder = shared / "disambiguation/chatel"
    with (folder / "expected.tsv").open() as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    assert len(expected) == 3
    for row in expected:
        name, labels = row["set"], int(row["labels"])
        workspace.add_benchmark(name, folder / f"{name}.gold.jsonl.gz")
        workspace.add_experiment("chatel", folder / f"{name}.run.jsonl.gz", benchmark=name)
        [score], [ranks] = (workspace.results(by, benchmark=name) for by in (None, "rank"))
        assert all(score[count] == int(row[count]) for count in ("tp", "fp", "fn"))
        assert (ranks["labels"], ranks["accuracy"]) == (labels, int(row["tp"]) / labels)
        assert ranks["mrr"] == pytest.approx(float(row["mrr"]), abs=1e-6)
        for k in (1, 5, 10):
            assert ranks[f"recall_at_{k}"] == int(row[f"hits_at_{k}"]) / labels


def test_scores_ties_spellings_and_rivals_give_the_rank(ranked):
    query = "SELECT true_rank FROM cases WHERE experiment = 'hand' ORDER BY article_no"
    assert [rank for (rank,) in ranked.query(query).rows] == [r for _, r in HAND] + [None]
    [row] = result = ranked.results("rank", experiment="^hand$")
    assert (row["accuracy"], row["retrieved"]) == (2 / 8, 6 / 8)
    assert row["accuracy_if_retrieved"] == 1 / 6
    assert "count as not retrieved: 1 of hand on hand" in result.notes[0]
    assert result.chart.lines["hand"][0].points == [(1, 25), (2, 50), (3, 75)]


def test_unknown_entities_count_in_the_accuracy_alone(ranked):
    [row] = ranked.results("rank", experiment="^hand$", unknowns="required")
    assert (row["labels"], row["accuracy"], row["recall_at_1"]) == (9, 3 / 9, 2 / 8)


def test_lists_that_are_no_ranking_give_no_ranks(ranked):
    astray, by_id = ranked.results("rank", experiment="by_id|astray")
    assert (astray["accuracy"], astray["mrr"], astray["retrieved"]) == (1, None, None)
    assert (by_id["mrr"], by_id["recall_at_1"]) == (None, None) and by_id["retrieved"] > 0
    assert "alphabetical" in by_id["note"] and "several candidates" in astray["note"]
    [caveat] = [c for c in ranked.results("rank").caveats if "lowest score" in c]
    assert caveat.startswith("distances on hand")


def test_a_score_that_is_no_number_ranks_last_and_a_missing_one_is_refused(workspace):
    workspace.add_benchmark("b", [Article("Oslo", [Mention(0, 4, "Q1")])])

    def run(scores):
        found = Mention(0, 4, "Q2", candidates=["Q1", "Q2", "Q3"], candidate_scores=scores)
        return [Article("Oslo", [found])]

    for name, score in (("nan", math.nan), ("masked", -math.inf)):
        workspace.add_experiment(name, run([score, -1, -2]), benchmark="b")
    assert workspace.query("SELECT true_rank FROM cases").rows == [(3,), (3,)]
    with pytest.raises(ElevantError, match="scores"):
        workspace.add_experiment("bad", run([1]), benchmark="b")


@pytest.mark.parametrize("words", ["--k 3", "--by rank --k 0", "--by rank --k 1,x", "--metric mrr"])
def test_bad_usage(ranked, cli, words):
    assert cli("results", *words.split(), "--db", ranked.path).code == 2


def test_accuracy_leads_where_the_mentions_are_given(ranked, cli):
    for name, third in (("^hand$", "accuracy"), ("hand|astray", "tp")):
        assert cli("results", "-e", name, "--db", ranked.path).out.split()[2] == third
    with served(ranked) as site:
        given, skipping, astray = (
            [
                th["data-column"]
                for th in site.page("/", experiment=name).one("tr", "heads").all("th")
            ]
            for name in ("distances", "^hand$", "astray")
        )
        assert given[0] == "accuracy" and "mrr" in given and "accuracy" not in astray
        detection = {"error_group.undetected", "error_group.false_detection"}
        assert [len(detection & set(shown)) for shown in (given, skipping, astray)] == [0, 1, 2]

        table = site.page("/-/ranks", benchmark="random", experiment="seed1").one("tbody")
        links = [row.one("a") for row in table.all("tr") if "reciprocal" not in row.text]
        assert len(links) == 6
        for link in links:
            good, bad = (
                len(site.csv(link["href"], show=show, format="csv"))
                for show in ("avoided", "errors")
            )
            assert link.text.strip() == f"{100 * good / (good + bad):.1f}"


@pytest.mark.parametrize(("predicted", "recall"), [("Q1", 1), ("Q2", 0)])
def test_rising_scores_are_distances_if_the_first_is_predicted(workspace, predicted, recall):
    listed = {"candidates": ["Q1", "Q2"], "candidate_scores": [0.2, 1.4]}
    workspace.add_benchmark("b", [Article(f"Ab {n}", [Mention(0, 2, "Q1")]) for n in range(30)])
    run = [Article(f"Ab {n}", [Mention(0, 2, predicted, **listed)]) for n in range(30)]
    warnings = workspace.add_experiment("e", run, benchmark="b").warnings
    reading = "taken for distances" if predicted == "Q1" else "the last is taken for the best"
    assert reading in "".join(warnings)
    assert workspace.results(by="rank")["recall_at_1"] == [recall]
