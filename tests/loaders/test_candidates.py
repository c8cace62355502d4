"""Candidates and their scores, as files write them."""

import numpy
import pandas
import pytest

from support import jsonl, spans

SHORT = {"start": 0, "end": 3, "entity": "Ada Lovelace"}
SIMPLE = {"start_char": 0, "end_char": 3, "entity_reference": "Ada Lovelace"}


@pytest.mark.parametrize(
    "given",
    [
        {"candidates": ["A", "B"], "candidate_scores": [0.1, 0.9]},
        {"candidates": ["A", "B"], "scores": [0.1, 0.9]},
        {"candidates": [["A", 0.1], ["B", 0.9]]},
        {"candidates": {"A": 0.1, "B": 0.9}},
        {"candidates": [{"id": "A", "score": 0.1}, {"id": "B", "score": 0.9}]},
    ],
)
def test_candidates_with_scores(read, given):
    for line in (
        {"predictions": [SIMPLE | given]},
        {"entities": [{"start": 0, "end": 3} | given]},
        SHORT | given,
    ):
        [mention] = read(jsonl(line), "predictions").articles[0].mentions
        assert (mention.candidates, mention.candidate_scores) == (["A", "B"], [0.1, 0.9])
        assert mention.reference == ("B" if "entities" in line else "Ada Lovelace")
        assert mention.attributes is None


def as_csv(**cells):
    row = {"doc": "d", "start": 0, "end": 3} | cells
    return pandas.DataFrame([row]).to_csv(index=False)


@pytest.mark.parametrize("printed", [list, tuple, numpy.array, lambda v: list(numpy.array(v))])
def test_lists_as_a_data_frame_prints_them(read, printed):
    names, scores = [f"King's {n}" for n in range(30)], [n / 4 - 2 for n in range(30)]
    content = as_csv(candidates=printed(names), scores=printed(scores))
    [mention] = read(content, "predictions").articles[0].mentions
    assert (mention.candidates, mention.candidate_scores) == (names, scores)
    assert mention.reference == "King's 29"
    assert spans(read(as_csv(entity=printed(["D1", "D2"])))) == [(0, 3, '["D1", "D2"]')]


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        ({"entity": [["B", 0.9], ["A", 0.1]]}, ["B", "A"]),
        ({"entity": {"A": 0.1, "B": 0.9}}, ["A", "B"]),
        ({"entity": {"id": "B", "score": 0.9}}, ["B"]),
        ({"predictions": ["B", "A"]}, ["B", "A"]),
    ],
)
def test_a_ranking_in_the_place_of_a_rows_entity(read, cells, names):
    for content in (as_csv(**cells), jsonl({"doc": "d", "start": 0, "end": 3} | cells)):
        [mention] = read(content, "predictions").articles[0].mentions
        assert (mention.reference, mention.candidates) == ("B", names)


def test_objects_in_the_place_of_a_labels_entity_are_its_ids(read):
    content = as_csv(entity=[{"id": "D1"}, {"id": "D2"}])
    assert spans(read(content)) == [(0, 3, '["D1", "D2"]')]
