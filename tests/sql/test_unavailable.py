"""A figure that may be false is not given."""

from pathlib import Path

import pytest

from browsing import served
from elevant import Article, Mention, Workspace, WorkspaceError
from support import counts, marked, write_kb

TITLES = [("title", "entity_id"), ("Oslo", "Q1"), ("Riga", "Q2")]


def linked(references):
    return [marked(f"{{Oslo|{given}}} {n}") for n, given in enumerate(references)]


@pytest.fixture
def undecided(workspace):
    workspace.add_benchmark("b", linked(["Q1", "Q1", "Q1", "Q1"]))
    output = linked(["Oslo", "Riga", "Q1", "Q2"])
    for article in output:
        article.mentions[0].confidence, article.mentions[0].candidates = 0.5, ["Oslo", "Riga"]
    workspace.add_experiment("titles", output, benchmark="b")
    workspace.add_experiment("ids", linked(["Q1", "Q1", "Q1", "Q2"]), benchmark="b")
    return workspace


def test_titles_against_ids_have_no_score_until_a_kb_decides(undecided: Workspace, cli, tmp_path):
    outcome = cli("results")
    assert "not available" in outcome.out
    assert "between 25.0 and 75.0" in outcome.err and "elevant kb sync" in outcome.err
    assert counts(undecided, "titles") == (None, None, None)
    assert counts(undecided, "ids") == (3, 1, 1)
    assert [row["predicted_entity"] for row in undecided.errors(experiment="titles")] == ["Q2"]

    undecided.load_kb(write_kb(tmp_path / "kb", titles=TITLES))
    assert counts(undecided, "titles") == (2, 2, 2)
    assert not undecided.query("FROM caveats").rows


def test_no_view_and_no_analysis_has_a_figure_for_them(undecided: Workspace):
    def rows(by=None, **options):
        return list(undecided.results(by, experiment="titles", **options))

    Path("all.sql").write_text("CREATE VIEW every_error AS SELECT case_id FROM errors")
    undecided.add_category("all.sql")
    without = [*rows("mention-type"), *rows("type"), *rows(average="macro"), *rows(intervals=True)]
    without += [row for measure in ("strong", "weak", "c2kb") for row in rows(measure=measure)]
    assert {row["f1"] for row in without} == {None}
    assert rows("candidates")[0]["candidate_recall"] is None
    assert rows("detection")[0]["f1"] == rows(measure="mention")[0]["f1"] == 1
    groups = {row["error_group"]: row["errors"] for row in rows("group")}
    assert groups == {"undetected": 0, "false_detection": 0, "wrong_disambiguation": None}
    counted = {row["error_group"] for row in rows("category") if row["errors"] is not None}
    assert counted == {"undetected", "false_detection", "coreference"}
    for question in (
        lambda: undecided.compare("ids", "titles"),
        lambda: undecided.conventions("titles"),
        lambda: undecided.curve(experiment="titles"),
        lambda: undecided.gains(experiment="titles"),
    ):
        with pytest.raises(WorkspaceError, match="titles on b has no score"):
            question()
    assert {row["experiment"] for row in undecided.gains()} == {"ids"}


@pytest.mark.parametrize(("right", "is_given"), [(98, False), (99, True)])
def test_a_doubt_of_up_to_one_point_is_a_caveat(workspace, right, is_given):
    workspace.add_benchmark("b", linked(["Q1"] * (right + 1)))
    workspace.add_experiment("run", linked(["Q1"] * right + ["Oslo"]), benchmark="b")
    assert counts(workspace, "run") == ((right, 1, 1) if is_given else (None, None, None))
    kinds = workspace.query("SELECT kind FROM caveats").rows
    assert kinds == [("provisional" if is_given else "undecided",)]


@pytest.mark.parametrize(
    ("label", "prediction", "expected"),
    [
        ("Oslo", "Q1", None),
        ("dewiki:Köln", "Cologne", None),
        ("DATETIME", "Q2013", None),
        ("Oslo", "Riga", 1),
        ("MESH:D010297", "Riga", 1),
        ("NIL", "Riga", 1),
    ],
)
def test_which_pairs_are_undecided(workspace, label, prediction, expected):
    workspace.add_benchmark("b", linked([label, "Q5"]))
    workspace.add_experiment("run", linked([prediction, "Q5"]), benchmark="b")
    assert counts(workspace, "run")[1] == expected


def test_the_rest_of_a_group_is_not_available_without_its_siblings(workspace):
    workspace.add_benchmark("b", linked(["Q1"]))
    workspace.add_experiment("run", linked(["Q2"]), benchmark="b")
    figures = {row["category"]: row for row in workspace.results("category")}
    assert figures["disambiguation_other"]["errors"] is None
    assert "demonyms" in figures["disambiguation_other"]["note"]
    assert figures["undetected_other"]["errors"] == 0
    assert [row["category"] for row in workspace.errors()] == ["wrong_disambiguation"]


def test_a_users_category_is_not_available_without_one_that_it_names(workspace):
    workspace.add_benchmark("b", linked(["Q1"]))
    workspace.add_experiment("run", linked(["Q2"]), benchmark="b")
    Path("own.sql").write_text("CREATE VIEW own AS FROM errors WHERE category = 'metonymy'")
    workspace.add_category("own.sql")
    assert workspace.query("SELECT errors FROM category_scores WHERE category = 'own'").rows == [
        (None,)
    ]


def test_candidate_recall_counts_labels_that_look_like_coreference(workspace):
    text = "the xx met Adele"
    workspace.add_benchmark("b", [Article(text, [Mention(0, 6, "Q1"), Mention(11, 16, "Q2")])])
    output = [Mention(0, 6, "Q8", candidates=["Q8", "Q9"]), Mention(11, 16, "Q2")]
    workspace.add_experiment("run", [Article(text, output)], benchmark="b")
    [row] = workspace.results("candidates")
    assert (row["labels"], row["candidate_recall"]) == (2, 0.5)


def typed(*mentions):
    placed = [
        Mention(2 * n, 2 * n + 1, entity, tag=tag) for n, (entity, tag) in enumerate(mentions)
    ]
    return [Article("A B C D", placed)]


@pytest.mark.parametrize("has_kb", [False, True], ids=["no KB", "a KB of other entities"])
@pytest.mark.parametrize(
    ("tags", "false_positives"),
    [
        (["chemical", "cell_line", "cell_line", "Gene"], {"Chemical": 0, "CellLine": 1, "Gene": 1}),
        (["CHEM", "CellLine", "CHEM", "CHEM"], {"Chemical": None, "CellLine": 0, "CHEM": 2}),
        ([None] * 4, {"Chemical": None, "CellLine": None}),
    ],
    ids=["the same types", "another scheme", "no types"],
)
def test_a_file_is_scored_by_its_own_types(workspace, tmp_path, has_kb, tags, false_positives):
    if has_kb:
        types = [("entity_id", "type_id"), ("Q1", "Q215627")]
        workspace.load_kb(write_kb(tmp_path / "kb", entity_types=types))
    gold = typed(("D1", "Chemical"), ("C1", "CellLine"), ("D2", "Chemical"))
    workspace.add_benchmark("b", gold, custom_kb=True)
    output = typed(*zip(["D1", "C1", "C9", "G1"], tags, strict=True))
    workspace.add_experiment("run", output, benchmark="b")
    rows = {row["type"]: row for row in workspace.results("type") if row["type_id"] != "OTHER"}
    assert {name: row["fp"] for name, row in rows.items()} == false_positives
    assert (rows["Chemical"]["recall"], rows["CellLine"]["recall"]) == (0.5, 1)


def test_a_kb_that_types_the_entities_goes_before_the_files_types(workspace, tmp_path):
    types = [("entity_id", "type_id"), ("Q1", "Q215627")]
    workspace.load_kb(write_kb(tmp_path / "kb", entity_types=types))
    workspace.add_benchmark("b", typed(("Q1", "pers")))
    workspace.add_experiment("run", typed(("Q1", "pers")), benchmark="b")
    assert [row["type_id"] for row in workspace.results("type") if row["tp"]] == ["Q215627"]


@pytest.mark.filterwarnings("ignore")
def test_errors_that_cannot_be_told_are_not_said_to_be_absent(undecided: Workspace):
    undecided.add_experiment("unsure", linked(["Oslo"] * 4), benchmark="b")
    undecided.add_experiment("right", linked(["Q1"] * 4), benchmark="b")
    assert not undecided.errors(experiment="unsure").notes
    assert undecided.errors(experiment="right").notes == ["there are no such errors."]
    for name in ("candidates", "near_miss", "rare"):
        fixed = undecided.compare("ids", "right", show="fixed", category=name)
        for listed in (undecided.errors(name, experiment="ids"), fixed):
            assert (len(listed), listed.notes) == (0, [])
            assert "not available for ids" in listed.caveats[0]
    group = undecided.errors("wrong_disambiguation", experiment="ids")
    assert (len(group), group.caveats) == (1, [])
    with served(undecided) as site:
        page = site.page("/-/mentions?benchmark=b&experiment=ids&category=candidates")
    assert "several candidates" in page.text


def test_an_export_of_both_modes_warns_of_a_score_that_only_one_withholds(workspace, tmp_path):
    # Among 200 unknown entities, the undecided link moves F1 by less than a point.
    workspace.add_benchmark("b", linked(["Q1", "Q1", *["NIL"] * 200]))
    workspace.add_experiment("run", linked(["Q1", "Oslo", *["NIL"] * 200]), benchmark="b")
    with pytest.warns(UserWarning) as said:
        workspace.export_results(tmp_path / "out")
    assert any("has no score" in str(warning.message) for warning in said)
