"""Where a figure is missing, the command says for whom, why, and what to do."""

import pytest

from elevant.kb import installation
from elevant.questions.unavailable import cure
from support import marked, write_kb

OSLO = " ".join(["{Oslo|Q1}"] * 3)
OBO = """[Term]
id: X:1
name: color

[Term]
id: X:2
name: red
synonym: "color" BROAD []
synonym: "hue" BROAD []
is_a: X:1

[Term]
id: X:3
name: blue
synonym: "hue" BROAD []
is_a: X:1
"""


@pytest.fixture(scope="module")
def ask(built_once):
    def fill(workspace):
        workspace.add_benchmark("b", [marked(f"{OSLO} is far")])
        for name, markup in (
            ("ids", f"{OSLO} is far"),
            ("titles", f"{OSLO.replace('Q1', 'Oslo')} is far"),
            ("stray", f"{OSLO} is {{far|Q2}}"),
            ("sparse", "Oslo Oslo {Oslo|Q1} {is|Q3} {far|Q2}"),
        ):
            workspace.add_experiment(name, [marked(markup)], benchmark="b")

    return "--db", built_once("explanations", fill).path


def test_a_category_that_is_not_available_names_the_runs_the_reason_and_the_cure(ask, cli):
    said = cli("errors", "-c", "rare", "-e", "ids|stray", *ask).err
    assert "rare is not available for ids and stray on b: it needs a KB with link counts." in said
    assert "`elevant kb load`" in said and "no such errors" not in said
    said = cli("errors", "-c", "candidates", "-e", "ids", *ask).err
    assert "are not available for ids on b" in said and '"candidates"' in said
    assert "kb" not in said


def test_what_the_kb_lacks_is_said_once(ask, cli):
    said = cli("results", "--by", "category", "-e", "ids", *ask).err
    assert said.count("a KB with") == 1
    assert "rare and disambiguation_other are not available for ids on b" in said


def test_titles_need_a_look_up_and_not_another_kb(ask, cli):
    said = cli("errors", "-c", "nonexistent_entity", *ask).err
    assert "for titles on b: it needs a look-up of the Wikipedia titles. `elevant kb sync`" in said


def test_a_run_without_a_score_does_not_read_as_perfect(ask, cli):
    for options in ([], ["-c", "wrong_disambiguation"]):
        said = cli("errors", "-e", "titles", *options, *ask).err
        assert "may lack errors of titles on b" in said and "no such errors" not in said
    assert "no such errors" in cli("errors", "-e", "titles", "-c", "undetected", *ask).err
    assert "no such errors" in cli("errors", "-e", "ids", *ask).err
    said = cli("errors", "-e", "idz", *ask).err
    assert 'matches --experiment "idz"' in said and "no such errors" not in said


@pytest.mark.parametrize(
    ("experiments", "reason"),
    [
        ("ids", None),
        ("sparse", None),
        ("stray", "stray on b has 1 prediction on no label"),
        ("ids|sparse", "the spans of sparse on b are not the labels'"),
    ],
)
def test_a_missing_accuracy_is_explained_unless_nobody_expects_it(ask, cli, experiments, reason):
    shown = cli("results", "-e", experiments, *ask)
    assert ("accuracy" in shown.out) == (experiments == "ids")
    assert reason in shown.err if reason else "accuracy" not in shown.err


def test_a_loaded_folder_is_counted(workspace, cli, tmp_path):
    entities = [("entity_id", "name"), ("A", "Ant"), ("B", "Bee")]
    folder = write_kb(tmp_path / "kb", entities=entities, demonyms=[("text",), ("Swiss",)])
    assert "the KB has 2 entities and 1 demonym." in cli("kb", "load", folder).err


@pytest.mark.parametrize("is_large", [False, True])
def test_an_ontology_is_asked_about_by_name(workspace, cli, tmp_path, monkeypatch, is_large):
    if is_large:
        monkeypatch.setattr(installation, "MOST_COPIED_ROWS", 0)
    (tmp_path / "colors.obo").write_text(OBO)
    workspace.load_kb("colors.obo")
    assert workspace.kb_info("Color").rows[0] == ("id", "X:1")
    assert workspace.kb_info("colors").rows == workspace.kb_info().rows
    assert "X:2, X:3" in cli("kb", "info", "hue").err


def test_the_plain_list_of_errors_marks_near_misses(workspace, cli, tmp_path):
    (tmp_path / "colors.obo").write_text(OBO)
    workspace.load_kb("colors.obo")
    workspace.add_benchmark("b", [marked("{aa|X:2} {bb|X:2} {cc|X:2}")], custom_kb=True)
    workspace.add_experiment("e", [marked("{aa|X:1} {bb|X:3} {cc|X:9}")], benchmark="b")
    assert [row["near_miss"] for row in cli("errors", "--format", "json").json()] == [
        *("too_general", "sibling", None)
    ]
    assert "wrong_disambiguation (near miss: sibling)" in cli("errors").out
    assert "near miss" not in cli("errors", "-c", "sibling").out


def test_a_warning_about_a_linked_output_names_the_experiment(sample):
    changes = sample.link(lambda text: [(1, 2, "Q1")], benchmark="sample", name="g")
    assert changes.warnings
    assert all(warning.startswith("g on sample") for warning in changes.warnings)


def test_each_need_that_can_be_missing_has_a_cure(sample):
    wishes = sample.query("SELECT wanted FROM derived.needs WHERE wanted IS NOT NULL").rows
    assert len(wishes) > 10
    assert [wanted for (wanted,) in wishes if not cure(wanted)] == []
