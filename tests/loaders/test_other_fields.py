"""The fields that a format gives no meaning, which are kept as attributes."""

import pytest

from elevant import Article, Corpus, Mention
from elevant.loaders import WRITERS
from support import jsonl

TEXT = "Ada left Paris."
SHORT = {"start": 0, "end": 3, "entity": "Ada Lovelace"}
SIMPLE = {"start_char": 0, "end_char": 3, "entity_reference": "Ada Lovelace"}
MORE = {"meta": {"genre": "news"}, "unset": None}


@pytest.mark.parametrize(
    "line",
    [
        {"labels": [SIMPLE | {"hard": True}]},
        {"entities": [SHORT | {"hard": True}]},
        {"labels": [{"span": [0, 3], "entity_id": "Q1", "hard": True}], "sections": [[[0, 1], ""]]},
        {"mentions": [{"start": 0, "length": 3, "wiki_name": "A", "hard": True}]},
    ],
)
def test_other_keys_are_attributes(read, line):
    [article] = read(jsonl({"text": TEXT} | MORE | line)).articles
    assert article.attributes == {"meta.genre": "news"}
    assert article.mentions[0].attributes == {"hard": True}


def test_a_column_that_never_changes_in_an_article_describes_it(read):
    rows = "a,0,1,A,news,x\na,2,3,B,news,y\nb,,,,blog,\n"
    articles = read(f"doc,start,end,entity,genre,hard\n{rows}").articles
    assert [a.attributes for a in articles] == [{"genre": "news"}, {"genre": "blog"}]
    assert [m.attributes["hard"] for m in articles[0].mentions] == ["x", "y"]


@pytest.mark.parametrize("role", ["labels", "predictions"])
@pytest.mark.parametrize("name", ["simple-jsonl", "elevant-jsonl"])
def test_attributes_and_scores_are_written(read, name, role):
    fields = {"text": "x", "start": 1, "span": [1, 2], "a.b": False}
    mention = Mention(0, 3, "Q1", candidates=["Q1", "Q2"], attributes=fields)
    mention.candidate_scores = [2.5, -1.0] if role == "predictions" else None
    written = WRITERS[name](Corpus("", [Article(TEXT, [mention], attributes=fields)]), role)
    [article] = read("".join(written), role).articles
    assert article.attributes == article.mentions[0].attributes == fields
    assert article.mentions[0].candidate_scores == mention.candidate_scores


def test_a_false_detection_keeps_its_own_value_of_a_column(workspace, tmp_path):
    (tmp_path / "gold.csv").write_text("doc,start,end,entity,kind,genre\na,0,3,Q1,person,news\n")
    (tmp_path / "run.csv").write_text("doc,start,end,entity,kind\na,0,3,Q1,x\na,9,14,Q2,place\n")
    workspace.add_benchmark("b", "gold.csv")
    workspace.add_experiment("e", "run.csv", benchmark="b")

    def sliced(name):
        return {row["slice"]: (row["tp"], row["fp"]) for row in workspace.results(slice=name)}

    assert sliced("attributes.kind") == {"person": (1, 0), "place": (0, 1)}
    assert sliced("genre") == {"news": (1, 1)}
