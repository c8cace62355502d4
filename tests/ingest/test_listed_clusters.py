"""Coreference replies that list clusters, and so have no words to check against the key's."""

from elevant.core.documents import Document
from elevant.ingest.coref.repairs import Repairs, repaired
from elevant.ingest.sources import read_source

KEY = [Document(name=name, words=[name, "met", "her", "son"]) for name in ("Ann", "Sue")]


def replies(**by_name):
    lines = [{"custom_id": name, "output": reply} for name, reply in by_name.items()]
    return read_source(lines, "predictions")


def test_an_empty_answer_after_an_example():
    [response] = replies(Ann='Like {"clusters": [["Eve", "she"]]}: {"clusters": []}').documents
    assert not repaired(response, KEY[0], "next", repairs := Repairs()).mentions
    assert "an example or a draft" in "".join(repairs.warnings())
