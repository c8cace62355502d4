"""Our figures beside those of ELEVANT's evaluator, on real benchmarks and outputs."""

import csv
import json

from elevant import Workspace


def leaves(node, path=()):
    if isinstance(node, dict):
        return {k: v for key, child in node.items() for k, v in leaves(child, (*path, key)).items()}
    return {path: node}


def test_every_exported_figure_agrees(collection, shared, cli, tmp_path):
    assert cli("export-results", tmp_path / "out", "--db", collection.path).code == 0
    expected = sorted((shared / "linking/expected/results").iterdir())
    assert len(expected) == 124
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [p.name for p in expected]
    for path in expected:
        ours = json.loads((tmp_path / "out" / path.name).read_text())
        assert leaves(ours) == leaves(json.loads(path.read_text())), path.name


def test_refined_on_kore50(collection, cli):
    arguments = ("-e", "refined", "-b", "kore50", "--format", "json", "--db", collection.path)
    [row] = cli("results", *arguments).json()
    assert (row["tp"], row["fp"], row["fn"]) == (91, 31, 52)


def test_older_release(shared, workspace, cli):
    rows = cli("evaluate", shared / "linking/older-release", "--format", "json").json()
    with (shared / "linking/expected/older-release.tsv").open() as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    assert {tuple(str(row[key]) for key in expected[0]) for row in rows} == {
        tuple(row.values()) for row in expected
    }


def test_kb_after_the_experiments_gives_the_same_figures(collection, shared, tmp_path):
    late = Workspace(tmp_path / "late.duckdb")
    changes = late.evaluate(shared / "linking/collection")
    late.load_kb(shared / "linking/kb")
    for by in (None, "category", "type", "mention-type"):
        for mode in ("ignored", "required"):
            assert (
                late.results(by, unknowns=mode).rows == collection.results(by, unknowns=mode).rows
            )

    warnings = "\n".join(changes.warnings)
    for fault in (
        '"QANTITY"',
        '"children" contradicts "parent"',
        "with a missing parent",
        "rss-500.benchmark.jsonl: 12 repeated texts",
        "reuters-128.benchmark.jsonl: 1 repeated text",
    ):
        assert fault in warnings
    assert "differs" not in warnings


def test_the_real_aida_text_takes_the_place_of_the_masked_one(shared, workspace):
    from elevant import Article, Mention

    workspace.evaluate(shared / "linking/collection/benchmarks/aida-conll-test.benchmark.jsonl")
    [(masked,)] = workspace.query("SELECT text FROM articles WHERE article_no = 0").rows
    real = masked.replace("*", "x")
    output = [Article(real, [Mention(9, 14, "Q170566")])]
    workspace.add_experiment("run", output, benchmark="aida-conll-test")
    assert workspace.query("SELECT text FROM articles WHERE article_no = 0").rows == [(real,)]
    assert workspace.query("SELECT tp, fp FROM scores").rows == [(1, 0)]
