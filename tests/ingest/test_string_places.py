"""Mentions without offsets: where they go, and what becomes of those that the text lacks."""

import json

import pytest
from sample_replies import ADA, BERN, LISTED, TEXT

from browsing import served
from elevant import Article, ElevantError, Mention
from elevant.core.records import NOWHERE
from elevant.ingest.string_places import placed


@pytest.mark.parametrize(
    ("text", "strings", "place", "starts"),
    [
        ("Berliner in Berlin, Berlin", ["Berlin", "Berlin"], "next", [12, 20]),
        ("Berliner in Berlin, Berlin", ["Berlin"], "all", [12, 20]),
        ("Berliner", ["Berlin", "Berlin", ""], "all", [NOWHERE, NOWHERE]),
        ("Ada King met King", ["King", "Ada King"], "next", [13, 0]),
        ("Ada King, Ada King, King", ["King", "Ada King"], "all", [20, 0, 10]),
        ("New York Times", ["New York", "New York Times"], "next", [0, 0]),
        ("Rome", ["Rome", "Rome"], "next", [0, 0]),
        ("us and US", ["US"], "all", [7]),
        ("JAPAN WINS", ["Japan"], "next", [0]),
        ("To New\nYork’s Cafe\u0301", [" New York's ", "Café"], "next", [3, 14]),
        ("他住在北京市", ["北京"], "next", [3]),
        ("C++ and C", ["C", "C++"], "next", [8, 0]),
    ],
)
def test_places_of_strings(text, strings, place, starts):
    mentions = [Mention(NOWHERE, NOWHERE, "Q1", string) for string in strings]
    assert [mention.start for mention in placed(text, mentions, place)] == starts


def test_strings_that_are_not_in_the_text(workspace, cli, tmp_path):
    gold = [Article(TEXT, [Mention(*ADA), Mention(*BERN)], "d", evaluation_span=(0, 70))]
    workspace.add_benchmark("b", gold)
    extra = [("Oslo", "O"), ("Oslo", "P"), ("Kiev<b>", "O")]
    listed = [LISTED[0], *({"mention": m, "entity": e, "score": 0.5} for m, e in extra)]
    (run := tmp_path / "run.jsonl").write_text(json.dumps({"id": "d", "predictions": listed}))
    assert "3 of 4 mentions not in the text" in cli("add-experiment", "e", run, "-b", "b").err
    workspace.export_experiment("e", tmp_path / "again.jsonl")
    workspace.add_experiment("again", tmp_path / "again.jsonl", benchmark="b")
    with pytest.raises(ElevantError, match="cannot hold a mention that is not in the text"):
        workspace.export_experiment("e", tmp_path / "run.ttl")

    assert workspace.query("SELECT DISTINCT tp, fp, fn FROM scores").rows == [(1, 3, 1)]
    for measure, false in (("strong", 3), ("weak", 3), ("mention", 2), ("d2kb", 0)):
        assert {row["fp"] for row in workspace.results(measure=measure)} == {false}
    assert not list(workspace.audit(benchmark="b"))
    query = "SELECT text FROM predictions WHERE start_char IS NULL AND experiment = 'e' ORDER BY 1"
    assert workspace.query(query).rows == [("Kiev<b>",), ("Oslo",), ("Oslo",)]

    workspace.remove_experiment("again")
    errors = [row for row in workspace.errors() if row["is_fp"]]
    assert {(row["start_char"], row["category"]) for row in errors} == {(None, "false_other")}
    assert "[Oslo] (not in the text)" in cli("errors").out
    assert "[Oslo] (not in the text)" in cli("errors", "--format", "csv").out
    with served(workspace) as site:
        assert "(not in the text)" in site.get("/-/mentions?benchmark=b&experiment=e").text
        page = site.get(f"/-/article?benchmark=b&experiment=e&case={errors[0]['case_id']}").text
        assert "Not in the text:" in page and "Kiev&lt;b&gt;</span>" in page
        assert all(f'id="case-{row["case_id"]}"' in page for row in errors)
