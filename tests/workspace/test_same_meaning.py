"""Ways to say the same thing, which must give the same figures."""

import json

import pandas
import pytest
from coref_support import conll

import elevant
from support import counts, marked, write_jsonl

GOLD = [("a", 0, 5, 7), ("b", 0, 5, 3)]


def frame(*entities):
    return pandas.DataFrame({"article_id": ["a", "b"], "start": 0, "end": 5, "entity": entities})


def test_ranked_rows_and_candidates_in_the_place_of_the_entity():
    scorer = elevant.Scorer(GOLD)
    for output in (
        [("a", 0, 5, 7, 0.9), ("a", 0, 5, 8, 0.1), ("b", 0, 5, 3, 1.0)],
        frame([(8, 0.1), (7, 0.9)], [(3, 0.9), (9, 0.1)]),
        frame({8: 0.1, 7: 0.9}, {3: 0.9, 9: 0.1}),
        frame([7, 8], [3, 9]),
    ):
        figures = scorer(output)
        assert [figures[name] for name in ("f1", "mrr", "recall_at_1")] == [1, 1, 1]
    assert elevant.score([7, 3], [[7, 8], 3])["mrr"] == 1


def test_minus_one_is_nil_in_a_column_of_floats():
    assert elevant.score(GOLD, frame(7, -1.0))["fp"] == 0
    assert elevant.score(frame(7, -1.0), frame(7, None))["f1"] == 1


@pytest.mark.parametrize("names", [("persons", "places"), ("draft", "final")])
def test_a_reply_with_several_lists_in_one_object(workspace, tmp_path, names):
    gold = [marked("{Ada|Q1} left {Paris|Q2}", id="a")]
    ada, paris = ({"mention": m, "entity": e} for m, e in (("Ada", "Q1"), ("Paris", "Q2")))
    lists = (
        ([ada], [paris])
        if "places" in names
        else ([ada, ada, ada | {"entity": "Q9"}], [ada, paris])
    )
    reply = json.dumps(dict(zip(names, lists, strict=True)))
    write_jsonl(tmp_path / "run.jsonl", [{"id": "a", "response": f"Here: {reply}"}])
    assert workspace.score(gold, "run.jsonl")["f1"] == [1]


def test_a_second_list_of_clusters_is_read_too(workspace, tmp_path):
    key = conll(tmp_path / "key.conll", d="Ann/(0) met her/(0) son/(1) . He/(1) left")
    reply = '[["Ann", "her"]] and [["son", "He"]]'
    write_jsonl(tmp_path / "run.jsonl", [{"id": "d", "response": reply}])
    assert set(workspace.score(key, "run.jsonl")["f1"]) == {1}


def test_ranks_survive_nif_and_attributes_survive_conllu(workspace, tmp_path):
    workspace.add_benchmark("b", [marked("{Ada|Q1}", id="a")])
    workspace.add_experiment("run", [("a", 0, 3, [("Q8", 0.1), ("Q1", 0.9)])], benchmark="b")
    workspace.export_experiment("run", "run.ttl")
    workspace.add_experiment("again", "run.ttl", benchmark="b")
    assert workspace.query("SELECT mrr FROM ranking_scores").rows == [(1,), (1,)]

    line = {
        "doc_key": "d",
        "genre": "news",
        "sentences": [["A", "b"]],
        "clusters": [[[0, 0], [1, 1]]],
    }
    write_jsonl(tmp_path / "key.jsonl", [line])
    workspace.add_benchmark("key", "key.jsonl")
    workspace.write_coref("key.conllu", benchmark="key")
    workspace.add_benchmark("written", "key.conllu")
    genres = "SELECT attributes ->> 'genre' FROM articles WHERE benchmark != 'b'"
    assert workspace.query(genres).rows == [("news",), ("news",)]


@pytest.mark.parametrize("custom_kb", [False, True])
def test_several_ids_survive_elevants_format(workspace, custom_kb):
    gold = marked('{a|["Q1", "Q3"]} {b|["Q1", "Q3"]} {c|Q1}')
    output = marked('{a|Q3} {b|["Q3", "Q1"]} {c|["Q1", "Q2"]}')
    workspace.add_benchmark("b", [gold], custom_kb=custom_kb)
    workspace.add_experiment("run", [output], benchmark="b")
    workspace.export_benchmark("b", "gold.jsonl", output_format="elevant-jsonl")
    workspace.export_experiment("run", "run.jsonl", output_format="elevant-jsonl")
    [again] = workspace.score("gold.jsonl", "run.jsonl")
    assert (again["tp"], again["fp"], again["fn"]) == counts(workspace, "run") == (2, 1, 1)
