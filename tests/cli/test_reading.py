"""results, errors, sql and export, and results as frames."""

import csv
from pathlib import Path

import pytest

from elevant import QueryError
from support import marked


@pytest.fixture
def formula(workspace):
    workspace.add_benchmark("b", [marked("{=SUM(A1)|Q1} and {Paris|Q90}")])
    output = [marked("=SUM(A1) and {Paris|Q90}")]
    workspace.add_experiment("run", output, benchmark="b", linking_seconds=0.4)
    return workspace


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_results_for_programs_and_for_people(formula, cli):
    [row] = cli("results", "--format", "json").json()
    assert (row["tp"], row["fp"], row["fn"], row["f1"]) == (1, 0, 1, pytest.approx(2 / 3))
    shown = cli("results", "--speed").out.splitlines()[2].split()
    assert shown == ["run", "b", "1", "0", "1", "100.0", "50.0", "66.7", "2.5"]


def test_the_best_in_bold_is_no_oracle(sample, cli):
    assert cli("link", "oracle", "-b", "sample").code == 0
    for more in ([], ["--intervals"]):
        lines = cli("results", "-b", "^sample$", "--format", "latex", *more).out.splitlines()
        assert any(line.startswith("oracle") for line in lines)
        assert [line.split()[0] for line in lines if "textbf" in line] == ["Context"]


def test_a_partial_run_is_warned_of_once(workspace, cli):
    workspace.add_benchmark("b", [marked("{Paris|Q90}"), marked("{Rome|Q220}")])
    Path("run.jsonl").write_text('{"text": "Rome", "entity_mentions": []}')
    assert cli("add-experiment", "run", "run.jsonl", "-b", "b").err.count("covers 1 of 2") == 1


def test_a_mode_that_does_not_exist_is_our_own_error(formula):
    with pytest.raises(QueryError, match="Choose from: ignored, required"):
        formula.query("FROM scores", unknowns="require")


def test_filters_and_modes(sample, cli):
    ignored, required = (
        cli("results", "-e", "^pri", "--unknowns", mode, "--format", "json").json()
        for mode in ("ignored", "required")
    )
    assert [row["experiment"] for row in ignored] == ["prior"]
    assert required[0]["fn"] > ignored[0]["fn"]
    assert "no experiment matches" in cli("results", "-e", "nobody").err
    assert "no regular expression" in cli("results", "-e", "(").err
    assert cli("results", "--by", "type", "--intervals").code == 2


@pytest.mark.parametrize("by", ["category", "group", "type", "mention-type", "detection"])
def test_a_breakdown_fits_the_window(sample, cli, monkeypatch, by):
    monkeypatch.setenv("COLUMNS", "60")
    shown = cli("results", "--by", by, "-b", "^sample$").out
    assert "prior" in shown
    assert max(map(len, shown.splitlines())) <= 60


def test_errors_in_context(sample, cli):
    rows = cli("errors", "-c", "metonymy", "--format", "json").json()
    assert len(rows) == len(sample.query("FROM errors WHERE category = 'metonymy'")) > 0
    assert "Brazil beat [Germany] in the final" in cli("errors", "-c", "metonymy").out
    assert "this lists 2 of" in cli("errors", "--limit", 2).err
    assert "Did you mean metonymy?" in cli("errors", "-c", "metonomy").err


def test_sql_only_reads(sample, cli):
    assert cli("sql", "SELECT 1 AS n", "--format", "csv").out == "n\n1\n"
    for query in ("DROP VIEW scores", "SELECT 1; SELECT 2", "FROM nowhere"):
        outcome = cli("sql", query)
        assert (outcome.code, outcome.out, outcome.err[:6]) == (1, "", "Error:")


def test_export_has_each_error_and_each_score(sample, cli, tmp_path):
    assert cli("export", "out", "-e", "prior").code == 0
    for row in sample.results("category", experiment="prior"):
        assert len(read_csv(tmp_path / f"out/{row['category']}.csv")) == (row["errors"] or 0)
    [written], [score] = read_csv(tmp_path / "out/scores.csv"), sample.results(experiment="prior")
    assert float(written["f1"]) == score["f1"]


@pytest.mark.parametrize(("flags", "text"), [([], "'=SUM(A1)"), (["--raw"], "=SUM(A1)")])
def test_a_formula_stays_text_unless_raw(formula, cli, tmp_path, flags, text):
    cli("export", "out", *flags)
    assert [row["text"] for row in read_csv(tmp_path / "out/undetected_other.csv")] == [text]
    assert f",{text}," in cli("errors", "--format", "csv", *flags).out


def test_frames_hold_raw_values_and_outlive_the_file(formula):
    errors = formula.errors()
    formula.path.unlink()
    assert errors.to_pandas()["text"].tolist() == ["=SUM(A1)"]
    assert errors.to_arrow().to_pylist() == list(errors)


@pytest.mark.parametrize("command", ["export", "export-results"])
def test_an_export_of_nothing_spares_the_earlier_one(sample, cli, tmp_path, command):
    cli(command, "out")
    before = {file: file.read_bytes() for file in tmp_path.glob("out/*")}
    mistyped = cli(command, "out", "--experiment", "pior")
    assert (mistyped.code, "No experiment matches" in mistyped.err) == (1, True)
    assert {file: file.read_bytes() for file in tmp_path.glob("out/*")} == before != {}


def test_groups_stand_in_the_order_of_their_categories(sample):
    groups = [row["error_group"] for row in sample.results(by="group", experiment="prior")]
    assert groups == ["undetected", "false_detection", "wrong_disambiguation"]


@pytest.mark.parametrize("flag", ["--speed", "--intervals"])
def test_scores_stay_one_line_an_experiment_in_80_columns(sample, cli, monkeypatch, flag):
    monkeypatch.setenv("COLUMNS", "80")
    sample.rename_experiment("prior", "dbpedia_spotlight")
    lines = cli("results", "--task", "linking", flag).out.splitlines()
    assert any(line.startswith("dbpedia_spotlight  sample") for line in lines)
