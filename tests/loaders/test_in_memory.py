import numpy
import pandas
import polars
import pyarrow
import pytest

from elevant import Article, InputError, Mention
from elevant.ingest.options import Options
from elevant.ingest.sides import read_gold
from elevant.ingest.sources import read_source

TEXT = "Paris is in Texas."
ROWS = [("a", 0, 5, 90), ("a", 12, 17, None)]
COLUMNS = ["article_id", "start", "end", "entity"]
FRAME = pandas.DataFrame(ROWS, columns=COLUMNS)
SPANS = [row[1:] for row in ROWS]
OURS = [{"start_char": s, "end_char": e, "entity_reference": x} for s, e, x in SPANS]


def mentions(source, role="labels", **options):
    corpus = read_source(source, role, Options(**options))
    return [m for article in corpus.articles for m in article.mentions]


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        iter(ROWS),
        [SPANS],
        {"a": SPANS},
        {numpy.int64(4): SPANS},
        numpy.array([[7, 0, 5, 90], [7, 12, 17, -1]]),
        FRAME,
        FRAME.convert_dtypes(),
        FRAME.set_index(["article_id", "start"]),
        FRAME.itertuples(index=False),
        FRAME[COLUMNS[::-1]].itertuples(),
        FRAME[COLUMNS[::-1]].to_records(index=False),
        numpy.array([[7, 0, 5, 90, 0.5], [7, 12, 17, numpy.nan, 0.5]]),
        polars.DataFrame(ROWS, schema=COLUMNS, orient="row"),
        polars.DataFrame(ROWS, schema=COLUMNS, orient="row").to_dict(),
        FRAME.to_dict("list"),
        FRAME.to_dict("records"),
        pyarrow.Table.from_pandas(FRAME),
        [{"text": TEXT, "labels": OURS}],
        {"text": TEXT, "labels": SPANS},
        [{"text": TEXT, "entities": SPANS}],
        [[], OURS],
        {"a": OURS},
        [Article(TEXT, [Mention(*span) for span in SPANS])],
    ],
)
def test_every_shape_gives_the_same_labels(source):
    corpus = read_source(source, "labels")
    found = [m for article in corpus.articles for m in article.mentions]
    # The benchmark drops the ".0" that a gap gives a column of numbers.
    assert [(m.start, m.end, m.reference and m.reference.removesuffix(".0")) for m in found] == [
        (0, 5, "90"),
        (12, 17, None),
    ]
    assert (corpus.source, corpus.reference_style) == ("records", "joined")


def test_docs_give_their_texts_and_links():
    import spacy
    from spacy.tokens import Span

    doc = spacy.blank("en")(TEXT)
    doc.ents = [Span(doc, 0, 1, "GPE", kb_id="Q90"), Span(doc, 3, 4, "GPE")]
    assert read_source([doc], "labels").articles[0].text == TEXT
    for source in (doc, [doc], [doc.ents]):
        found = [(m.start, m.end, m.reference) for m in mentions(source)]
        assert found == [(0, 5, "Q90"), (12, 17, None)]


@pytest.mark.parametrize("scored", [[(3, 0.25), (8, 0.75)], {3: 0.25, 8: numpy.float32(0.75)}])
def test_the_best_candidate_is_the_prediction(scored):
    frame = pandas.DataFrame({"doc_id": ["a"], "start": [0], "end": [5], "candidates": [scored]})
    in_article = [Article(None, [Mention(0, 5, 8, candidates=scored)])]
    for source in ([("a", 0, 5, scored)], frame, in_article):
        [found] = mentions(source, "predictions")
        assert (found.reference, found.candidates) == ("8", ["3", "8"])
        assert found.candidate_scores == [0.25, 0.75]


@pytest.mark.parametrize("make", [pandas.DataFrame, polars.DataFrame])
@pytest.mark.parametrize(
    "cells", [{"entity": [[3, 8]], "scores": [[0.25, 0.75]]}, {"entity": [{"id": 8, "score": 0.5}]}]
)
def test_a_frames_lists_and_objects(make, cells):
    frame = make({"doc_id": ["a"], "start": [0], "end": [5]} | cells)
    assert mentions(frame, "predictions")[0].reference == "8"


def test_an_array_of_texts():
    [found] = mentions(numpy.array([("a", 0, 5, "Q90", 0.5)]), "predictions")
    assert (found.start, found.end, found.reference, found.confidence) == (0, 5, "Q90", 0.5)


@pytest.mark.parametrize(
    "targets",
    [
        pandas.Series([None, 2], dtype="Int64"),
        polars.Series([None, 2]),
        numpy.array([numpy.nan, 2], dtype="float32"),
        list(numpy.array([-1, 2])),
    ],
)
def test_an_entity_for_each_mention(targets):
    articles = read_gold(targets, Options(), Options()).corpus.articles
    assert [article.mentions[0].reference for article in articles] == [None, "2"]


def test_a_frames_column_can_be_picked():
    assert mentions(FRAME.assign(mine="Q1"), "predictions", field="mine")[0].reference == "Q1"


def test_lines_without_a_mention_are_read():
    for key in ("predictions", "entities"):
        corpus = read_source([{"id": "a", key: []}], "predictions")
        assert [(a.id, a.mentions) for a in corpus.articles] == [("a", [])]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (7, "no path and no list"),
        ([(0, 5, "Q90")], "records:1: [0, 5, 'Q90'] is no (article, start, end, entity)"),
        ([("a", 0, 5, "Q1"), (0, 5, "Q90", 0.5)], "records:2"),
        ([("a", 0.5, 5, "Q1")], "is no (article"),
        ([[(0, 5, "Q1")], "Q2"], "records:2: 'Q2' is no list of mentions"),
        (["Q1", "Q2"], "is no list of mentions"),
        ([[[(0, 1), (2, 3, 4)]]], "is no (first token, last token)"),
        ([{"from": 0, "to": 5}], '"from", "to"'),
        (pandas.DataFrame({"a": [1]}), "name no mentions"),
        ([object()], "type object"),
    ],
)
def test_a_wrong_shape_is_shown_a_right_one(source, said):
    with pytest.raises(InputError) as caught:
        read_source(source, "labels")
    assert said in caught.value.problem
    assert '[("doc1", 0, 5, "Q90"), ...]' in caught.value.hint


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ([("a", 0, 5, -100)], "padding"),
        (FRAME.assign(entity=[3, -100]), "padding"),
        ([("a", 0, 5, 0.5)], "0.5 is no entity"),
        ({"Q1", "Q2"}, "a set of entities has no order"),
        ([("a", 0, 5, True)], "True is no entity"),
        ([[(3, 1)]], "is no span"),
        ([[(0, 10**12)]], "is no span"),
        (
            [{"mentions": [{"start": 0, "end": 5, "reference": "Q1", "confidense": 1}]}],
            "confidense",
        ),
    ],
)
def test_a_wrong_value_is_named(source, said):
    with pytest.raises(InputError, match=said):
        read_source(source, "labels")
