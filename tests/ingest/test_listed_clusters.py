"""Coreference replies that list clusters, and so have no words to check against the key's."""

import pytest

from elevant import InputError
from elevant.core.documents import Document
from elevant.ingest.coref.document_pairs import pair_generated
from elevant.ingest.coref.repairs import Repairs, repaired
from elevant.ingest.sources import read_source

KEY = [Document(name=name, words=[name, "met", "her", "son"]) for name in ("Ann", "Sue")]
LISTED = '{"clusters": [[[0, 0], [2, 2]]]}'


def replies(**by_name):
    lines = [{"custom_id": name, "output": reply} for name, reply in by_name.items()]
    return read_source(lines, "predictions")


def test_an_empty_answer_after_an_example():
    [response] = replies(Ann='Like {"clusters": [["Eve", "she"]]}: {"clusters": []}').documents
    assert not repaired(response, KEY[0], "next", repairs := Repairs()).mentions
    assert "an example or a draft" in "".join(repairs.warnings())


def test_replies_with_other_names_are_not_paired_by_order():
    with pytest.raises(InputError, match=r'the key has no document "r2".*\nGive each .* "Ann"'):
        pair_generated(replies(r2=LISTED, r1=LISTED), KEY)


def test_a_key_without_names_is_numbered_from_0():
    key = [Document(words=document.words) for document in KEY]
    assert pair_generated(replies(**{"1": LISTED, "0": LISTED}), key) == [1, 0]
