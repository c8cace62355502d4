"""When two references name the same entity: several ids, prefixes, numbers, NIL and titles."""

from pathlib import Path

import pytest

from elevant import Article, Mention
from elevant.kb import installation
from elevant.loaders import parse_reference, split_reference
from scenes import by_scene
from support import counts, marked, write_jsonl, write_kb

#: A label's reference, a prediction's, and whether that is right.
PAIRS = [
    ("MESH:D1", "D1", True),
    ("D1", "mesh:D1", True),
    ("NCBI Gene:7", "ncbigene:7", True),
    ("MESH:7", "OMIM:7", False),
    ("MESH:D1", "MESH:d1", False),
    ("Alien: Covenant", "Covenant", False),
    ("http://a.org/7", "//a.org/7", False),
    (["D1", "D2"], ["D2", "D1"], True),
    (["D1", "D2"], "MESH:D2", True),
    (["D1", "D2"], ["D2", "D3"], False),
    ("D1", ["D1", "D2"], False),
    ("D1", ["D1", "NIL"], True),
    ("D1", ["D1", "D1"], True),
    ("Paris, Texas", "Paris", False),
]


def articles(references):
    return [Article(f"word {n}", [Mention(0, 4, given)], n) for n, given in enumerate(references)]


def test_a_prediction_is_right_if_all_its_ids_are_the_labels(workspace):
    workspace.add_benchmark("b", articles(pair[0] for pair in PAIRS), custom_kb=True)
    workspace.add_experiment("run", articles(pair[1] for pair in PAIRS), benchmark="b")
    right = workspace.query("SELECT is_tp FROM cases ORDER BY article_no").rows
    assert [(*pair[:2], found) for pair, (found,) in zip(PAIRS, right, strict=True)] == PAIRS
    for measure in ("strong", "weak", "d2kb"):
        [row] = workspace.results(measure=measure)
        assert (row["tp"], row["fp"], row["fn"]) == counts(workspace, "run") == (7, 7, 7)
    [row] = workspace.results(measure="c2kb")
    assert (row["tp"], row["fp"], row["fn"]) == (10, 7, 7)


def test_prefixes_need_no_option_and_hold_for_repeats_and_candidates(workspace):
    labels = [
        Mention(0, 3, "NCBI Gene:7124"),
        Mention(4, 7, "MESH:D010297"),
        Mention(4, 7, "D010297"),
    ]
    predictions = [
        Mention(0, 3, "7124"),
        Mention(4, 7, "D000001", candidates=["D000001", "mesh:D010297"]),
    ]
    workspace.add_benchmark("b", [Article("TNF AAA", labels)])
    workspace.add_experiment("run", [Article("TNF AAA", predictions)], benchmark="b")
    assert counts(workspace, "run") == (1, 1, 1)
    assert [row["text"] for row in workspace.errors("multiple_candidates")] == ["AAA"]


def test_a_set_of_ids_counts_once_whichever_of_them_have_prefixes(workspace):
    def repeated(start, end):
        sets = (["D1", "OMIM:7"], ["MESH:D1", "OMIM:7"], ["MESH:D1", "7"])
        return [Article("TNF AAA", [Mention(start, end, ids) for ids in sets])]

    workspace.add_benchmark("b", repeated(0, 3), custom_kb=True)
    workspace.add_experiment("run", repeated(4, 7), benchmark="b")
    assert counts(workspace, "run") == (0, 1, 1)


@pytest.mark.parametrize("most_copied", [100, 0], ids=["copied", "in its own file"])
def test_the_kb_is_asked_under_its_own_spelling(workspace, tmp_path, monkeypatch, most_copied):
    monkeypatch.setattr(installation, "MOST_COPIED_ROWS", most_copied)
    names = [
        ("entity_id", "name"),
        ("MESH:D1", "Fever"),
        ("D2", "Cough"),
        ("A:3", "a"),
        ("B:3", "b"),
    ]
    workspace.load_kb(write_kb(tmp_path / "kb", entities=names))
    gold = articles(["D1", "mesh:D2", ["D1", "D2"], "3"])
    workspace.add_benchmark("b", gold, custom_kb=True)
    workspace.add_experiment("run", articles(["MESH:D1", "OMIM:D2", "D2", "B:3"]), benchmark="b")
    assert workspace.query("SELECT true_name, is_tp FROM cases ORDER BY article_no").rows == [
        ("Fever", True),
        ("Cough", False),
        ("Cough | Fever", True),
        (None, True),
    ]


def test_a_merged_id_is_followed_under_any_spelling(workspace, tmp_path):
    merged = [("entity_id", "merged_into"), ("MESH:D8", "MESH:D2")]
    workspace.load_kb(write_kb(tmp_path / "kb", former_ids=merged))
    workspace.add_benchmark("b", articles(["D2"] * 3), custom_kb=True)
    workspace.add_experiment("run", articles(["MESH:D8", "D8", "OMIM:D8"]), benchmark="b")
    assert counts(workspace, "run") == (2, 1, 1)


@pytest.mark.parametrize(
    ("written", "ids"),
    [
        ("D1|D2+D3,D4; D5", ["D1", "D2", "D3", "D4", "D5"]),
        ("p|SUB|R|12|C", ["p|SUB|R|12|C"]),
        (
            "NCBI Gene:7,dbSNP:c|SUB|G|IVS4+1|A,dbSNP:8",
            ["NCBI Gene:7", "dbSNP:c|SUB|G|IVS4+1|A", "dbSNP:8"],
        ),
        ("c|DEL|12,14|;HGVS:c.1+2del", ["c|DEL|12,14|", "HGVS:c.1+2del"]),
    ],
)
def test_pubtator_joins_ids_but_not_within_a_variant(written, ids):
    assert split_reference(written, "joined") == ids


@pytest.mark.parametrize("ending", ["jsonl", "ttl", "benchmark.jsonl"])
def test_several_ids_survive_an_export(workspace, ending):
    Path("gold.txt").write_text("1|t|Cold and flu\n1\t0\t12\tCold and flu\tDisease\tD1|D2|-1\n")
    workspace.add_benchmark("b", "gold.txt")
    workspace.export_benchmark("b", f"again.{ending}")
    workspace.add_benchmark("again", f"again.{ending}", custom_kb=True)
    assert workspace.query("SELECT entity_id FROM labels").rows == [("D1 | D2",)] * 2


@pytest.mark.parametrize(
    ("labels", "predictions", "expected"),
    [
        (["672", "7157"], ["672.0", "7157.0"], (2, 0, 0)),
        (["672", "7157"], ["NCBIGene:672.0", "7157.0"], (2, 0, 0)),
        (["672.0", "7157.0"], ["672", "7157"], (2, 0, 0)),
        (["250", "250.0", "401.9"], ["250.0", "250.0", "401.9"], (2, 1, 1)),
        (["250.0", "401.9"], ["250.0", None], (1, 0, 1)),
    ],
)
def test_a_data_frames_floats_are_whole_numbers(workspace, labels, predictions, expected):
    workspace.add_benchmark("b", articles(labels), custom_kb=True)
    workspace.add_experiment("run", articles(predictions), benchmark="b")
    assert counts(workspace, "run") == expected


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("http://example.org/NIL/ana_1", "nil"),
        ("https://example.org/kb/NIL", "nil"),
        ("http://example.org/NILE/1", "known"),
        ("http://NIL/1", "known"),
    ],
)
def test_an_address_with_the_segment_nil_is_nil(address, status):
    assert parse_reference(address, "titles").status == status


TITLES = {
    "about": [("key", "value"), ("complete", "true")],
    "titles": [("title", "entity_id", "page_id"), ("Oslo", "Q1", 1), ("New page", "", 2)],
}
TEXT = "{a|%s} {b|%s} {c|%s} {d|%s} {e|%s} %s"
GOLD = [marked(TEXT % ("Oslo", "Oslo", "NIL", "Gone", "Oslo", "f"))]
OUTPUT = [marked(TEXT % ("Oslo", "oslo_(city)", "Made up", "Gone", "New page", "{f|#1}"))]


def test_an_invented_title_is_wrong_with_or_without_a_kb(workspace, tmp_path):
    workspace.add_benchmark("b", GOLD)
    workspace.add_experiment("run", OUTPUT, benchmark="b")
    assert counts(workspace, "run", "required") == (2, 4, 3)
    listed = "SELECT errors, total FROM category_scores WHERE category = 'nonexistent_entity'"
    assert workspace.query(listed).rows == [(None, None)]

    workspace.load_kb(write_kb(tmp_path / "kb", **TITLES))
    assert counts(workspace, "run", "required") == (2, 4, 3)
    assert counts(workspace, "run") == (1, 4, 2)
    assert workspace.query(listed).rows == [(3, 5)]
    invented = [row["predicted_reference"] for row in workspace.errors("nonexistent_entity")]
    assert invented == ["oslo_(city)", "Made up", "#1"]
    assert workspace.query("SELECT count_if(is_unmapped) FROM predictions").rows == [(0,)]
    [strong] = workspace.results(measure="strong", unknowns="required")
    assert (strong["tp"], strong["fp"], strong["fn"]) == (2, 4, 3)

    workspace.export_experiment("run", "again.b.linked_articles.jsonl")
    workspace.add_experiment("again", "again.b.linked_articles.jsonl", benchmark="b")
    assert counts(workspace, "again") == (1, 4, 2)


def test_references_stay_as_written_whatever_kb_is_loaded(workspace, tmp_path):
    workspace.load_kb(write_kb(tmp_path / "kb", **TITLES))
    address = "https://en.wikipedia.org/wiki/Oslo"
    labels = [{"start_char": 0, "end_char": 1, "entity_reference": address}]
    workspace.add_benchmark(
        "b", write_jsonl(tmp_path / "g.jsonl", [{"text": "a", "labels": labels}])
    )
    workspace.add_experiment("run", [marked("{a|wd:Q2}")], benchmark="b")
    workspace.add_experiment("best", [marked("{a|Q1}")], benchmark="b", linker="An oracle")
    for view in ("cases", "errors"):
        query = f"SELECT experiment, true_entity, true_reference, predicted_reference FROM {view}"
        assert by_scene(workspace, query)["run"] == [("Q1", address, "wd:Q2")]
    oracles = workspace.query("SELECT experiment, is_oracle FROM experiments").rows
    assert dict(oracles) == {"run": False, "best": True}
