import csv
import shlex
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import elevant
from support import SAMPLE, marked, write_kb


@pytest.mark.parametrize(
    ("command", "word"),
    [
        ("results --intervals", "Most popular entity"),
        ("results --by category", "metonymy"),
        ("results --by candidates", "candidate recall (%)"),
        ("compare prior context", "Context and coreference against Most popular entity on"),
        ("compare prior context --by type", "Person"),
        ("compare prior context --show changes", "fixed"),
        ("compare prior context --show overlap", "common to all"),
        ("audit -b sample", "2 of 2 linkers"),
        ("conventions prior", "weak, known"),
        ("gains", "Most popular entity on Sample"),
        ("curve", "precision (%)"),
    ],
)
def test_each_table_has_a_chart_and_fits_a_window(sample, cli, monkeypatch, command, word):
    monkeypatch.setenv("COLUMNS", "80")
    outcome = cli(*shlex.split(command), "--chart", "chart.svg")
    assert outcome.code == 0, outcome.err
    assert word in list(ElementTree.parse("chart.svg").getroot().itertext())
    assert max(map(len, outcome.out.splitlines())) <= 80


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("b/a.PDF", b"%PDF")])
def test_the_ending_picks_the_format_and_a_chart_is_reproducible(
    sample, cli, tmp_path, name, start
):
    contents = {
        (cli("results", "--chart", name).code, (tmp_path / name).read_bytes()) for _ in "ab"
    }
    [(code, content)] = contents
    assert (code, content[:4]) == (0, start)


def test_a_chart_is_written_though_the_reader_of_the_rows_leaves(sample, tmp_path):
    command = [sys.executable, "-u", "-m", "elevant", "results", "--chart", "a.svg"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert "Most popular entity" in (tmp_path / "a.svg").read_text()


def test_a_document_keeps_what_its_figures_are(sample, cli):
    latex = cli("results", "--measure", "weak", "--average", "macro", "--format", "latex").out
    assert latex.endswith("% Measure weak, known entities, macro average\n")
    latex = cli("compare", "context", "prior", "--format", "latex").out
    assert r"f1 & 84.0 & 52.6 & $-$31.3 & {[}$-$49.7, $-$13.4]" in latex


def test_gains_mark_the_categories_that_overlap_others(sample, cli):
    lines = cli("gains", "-e", "prior").out.splitlines()
    assert {line.split()[0] for line in lines if line.endswith("†")} == {"hyperlink"}


def test_another_ending_is_bad_usage(sample, cli):
    assert cli("results", "--chart", "a.gif").code == 2


@pytest.mark.parametrize(
    "command",
    ["results", "errors", "compare prior context", "audit -b sample", "gains", "sql 'FROM scores'"],
)
def test_each_table_can_carry_a_signature(sample, cli, command):
    start = sample.signature("sample").partition("|")[0]
    rows = cli(*shlex.split(command), "--signature", "--format", "json").json()
    assert {row["signature"].partition("|")[0] for row in rows} == {start}
    assert (
        f"\n% Signature: {start}|"
        in cli(*shlex.split(command), "--signature", "--format", "latex").out
    )


def test_a_signature_changes_with_what_the_figures_rest_on(sample, shared):
    signature = sample.signature("sample")
    assert signature.endswith(f"|version:{elevant.__version__}")
    [weak] = {row["signature"] for row in sample.results(measure="weak", signature=True)}
    assert "measure=weak" in weak
    assert "unknowns=required" in sample.signature("sample", unknowns="required")
    sample.load_kb(shared / "linking/kb")
    parts = zip(signature.split("|"), sample.signature("sample").split("|"), strict=True)
    assert [old == new for old, new in parts] == [True, True, False, True]


def test_a_kb_is_known_by_its_content_not_by_when_or_whence_it_was_loaded(sample, tmp_path):
    signature, copy = sample.signature("sample"), shutil.copytree(SAMPLE / "kb", tmp_path / "copy")
    sample.load_kb(copy)
    assert sample.signature("sample") == signature
    types = copy / "entity_types.tsv"
    types.write_text(types.read_text().replace("Q215627", "Q43229", 1))
    sample.load_kb(copy)
    assert sample.signature("sample") != signature


def test_former_ids_and_parents_are_part_of_a_kbs_content(workspace, tmp_path):
    workspace.add_benchmark("b", [marked("{Oslo|Q1}")])
    signatures = set()
    for successor, parent in (("Q2", "Q3"), ("Q3", "Q3"), ("Q3", "Q2")):
        former_ids = [("entity_id", "merged_into"), ("Q1", successor)]
        parents = [("entity_id", "parent_id"), ("Q4", parent)]
        workspace.load_kb(write_kb(tmp_path / "kb", former_ids=former_ids, parents=parents))
        signatures.add(workspace.signature("b"))
    assert len(signatures) == 3


def test_exported_files_can_carry_it(sample, tmp_path):
    sample.export(tmp_path, benchmark="^sample$", signature=True)
    for name in ("scores", "metonymy"):
        with (tmp_path / f"{name}.csv").open(encoding="utf-8") as file:
            assert {row["signature"] for row in csv.DictReader(file)} == {
                sample.signature("sample")
            }
