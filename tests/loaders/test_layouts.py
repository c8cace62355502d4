"""The same two mentions in each of the layouts that benchmarks and systems write today."""

import json

import duckdb
import pytest

from elevant import InputError
from support import counts, jsonl, spans

TEXT = "Ada left Paris."
BOTH = [(0, 3, "Ada Lovelace"), (9, 14, "Paris")]
SHORT = [{"start": s, "end": e, "entity": entity} for s, e, entity in BOTH]
SIMPLE = [{"start_char": s, "end_char": e, "entity_reference": entity} for s, e, entity in BOTH]
REL = [[s, e - s, TEXT[s:e], entity, 0.5, 0.9, "PER"] for s, e, entity in BOTH]
ZELDA = (
    "-DOCSTART-\n\n# id=d1\nAda\tB-1\tB-Ada Lovelace\nleft\tO\tO\nParis\tB-2\tB-Paris\n#\tO\tO\n"
)
BIOC = """<?xml version="1.0"?><!DOCTYPE collection SYSTEM "BioC.dtd">
<collection><document><id>d1</id><infon key="year">1999</infon>
<passage><offset>0</offset><text>Ada left</text></passage>
<passage><offset>9</offset><sentence><offset>9</offset><text>Paris.</text>
<annotation id="1"><infon key="type">City</infon><infon key="MESH">D1|D2</infon>
<infon key="score">0.5</infon><infon key="by">Bo</infon>
<location offset="9" length="5"/><text>Paris</text></annotation></sentence></passage>
</document></collection>"""
BIOC_JSON = {
    "id": "d1",
    "infons": {"year": "1999"},
    "passages": [
        {"offset": 0, "text": "Ada left"},
        {
            "offset": 9,
            "text": "Paris.",
            "annotations": [
                {
                    "infons": {
                        "type": "City",
                        "identifier": "MESH:D1,MESH:D2",
                        "score": 0.5,
                        "by": "Bo",
                    },
                    "text": "Paris",
                    "locations": [{"offset": 9, "length": 5}],
                }
            ],
        },
    ],
}
BIGBIO = {
    "id": "0",
    "document_id": "d1",
    "year": "1999",
    "passages": [
        {"type": "title", "text": ["Ada left"], "offsets": [[0, 8]]},
        {"type": "abstract", "text": ["Paris."], "offsets": [[9, 15]]},
    ],
    "entities": [
        {
            "type": "City",
            "text": ["Paris"],
            "offsets": [[9, 14]],
            "normalized": [{"db_name": "MESH", "db_id": name} for name in ("D1", "MESH:D2")],
            "score": 0.5,
            "by": "Bo",
        }
    ],
    "relations": [],
}


def parquet(tmp_path, content):
    (tmp_path / "in.json").write_text(content)
    duckdb.read_json(str(tmp_path / "in.json")).write_parquet(str(tmp_path / "out"))
    return (tmp_path / "out").read_bytes()


LAYOUTS = {
    "short keys": jsonl({"id": "d1", "entities": SHORT}),
    "short keys in our list": jsonl({"id": "d1", "predictions": SHORT}),
    "capitals": jsonl(
        {"DocID": "d1", "Mentions": [{k.upper(): v for k, v in m.items()} for m in SHORT]}
    ),
    "lengths": jsonl(
        {"doc": "d1", "found": [{"offset": s, "length": e - s, "title": t} for s, e, t in BOTH]}
    ),
    "pairs": jsonl({"id": "d1", "links": [{"span": [s, e], "entity": t} for s, e, t in BOTH]}),
    "beside tokens": jsonl({"id": "d1", "tokens": [{"start": 0, "end": 3}], "spans": SHORT}),
    "beside labels": jsonl({"id": "d1", "gold": SHORT[:1], "predicted": SHORT}),
    "array": json.dumps([{"id": "d1", "predictions": SIMPLE}], indent=2),
    "array on a line": json.dumps([{"id": "d1", "predictions": SIMPLE}]),
    "indented": json.dumps({"id": "d1", "entities": SHORT}, indent=1),
    "nan": jsonl({"id": "d1", "predictions": [m | {"confidence": float("nan")} for m in SIMPLE]}),
    "a mention a line": jsonl(*({"doc_id": "d1"} | mention for mention in SHORT)),
    "beside an article's own entity": jsonl({"id": "d1", "qid": "Q5", "entities": SHORT}),
    "naist": jsonl(
        {"id": "d1", "entities": [{"start": s, "end": e, "label": [t]} for s, e, t in BOTH]}
    ),
    "zelda": jsonl(
        {"id": "d1", "index": [m[:2] for m in BOTH], "wikipedia_titles": [m[2] for m in BOTH]}
    ),
    "zelda's conll": ZELDA,
    "relik": jsonl({"id": "d1", "spans": [[*m, TEXT[m[0] : m[1]]] for m in BOTH], "triplets": []}),
    "rel": json.dumps({"d1": REL}, indent=1),
    "rel in a line": jsonl({"id": "d1", "entities": REL}),
    "mewsli": "docid\tposition\tlength\tqid\nd1\t0\t3\tAda Lovelace\nd1\t9\t5\tParis\n",
}
SAVED = {
    "as it is": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "padded": lambda text: "\n" + text.replace("\n", " \n") + "\n\n",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_however_it_is_saved(read, name):
    for save in SAVED.values():
        corpus = read(save(LAYOUTS[name]), "predictions")
        assert spans(corpus) == BOTH
        assert [article.id for article in corpus.articles] == ["d1"]
        assert corpus.warnings == []


@pytest.mark.parametrize("name", ["short keys", "a mention a line", "zelda"])
def test_parquet(read, tmp_path, name):
    packed = parquet(tmp_path, LAYOUTS[name])
    assert spans(read(packed)) == BOTH
    with pytest.raises(InputError, match="damaged or cut short"):
        read(packed[:-20])


@pytest.mark.parametrize(
    ("content", "ids"),
    [(jsonl(SHORT, [], SHORT), [None] * 3), (jsonl({"a": SHORT, "b": [], "c": SHORT}), [*"abc"])],
)
def test_bare_lists_are_articles(read, content, ids):
    articles = read(content, "predictions").articles
    assert [(a.id, len(a.mentions)) for a in articles] == list(zip(ids, (2, 0, 2), strict=True))


@pytest.mark.parametrize("key", ["qid", "answer", "context_left", "input", "normalized", "offsets"])
def test_an_attribute_does_not_make_another_format(read, key):
    line = {"id": 1, "text": TEXT, "labels": [SIMPLE[0] | {key: "x"}], "entity": "Q1"}
    assert read(jsonl(line)).input_format == "simple-jsonl"


def test_kilt_s_gold_is_not_read_beside_an_added_answer(read):
    gold = [{"answer": "G", "provenance": [{"title": "G"}]}]
    content = jsonl({"id": 1, "input": "[START_ENT] b [END_ENT]", "output": gold, "pred": "P"})
    corpus = read(content, "predictions")
    [mention] = corpus.articles[0].mentions
    assert (mention.reference, mention.candidates, corpus.warnings) == ("P", (), [])
    assert spans(read(content, "predictions", field="output")) == [(0, 1, "G")]


def test_replies_of_rel_a_line_each(read):
    corpus = read(jsonl([], REL, REL[1:]), "predictions")
    assert [len(article.mentions) for article in corpus.articles] == [0, 2, 1]


def test_relik_s_candidates_are_those_of_the_windows_that_hold_the_entity(read):
    windows = [[{"text": t, "id": 1} for t in w] for w in (["Ada Lovelace", "A"], ["B", "Paris"])]
    line = {"text": TEXT, "tokens": ["Ada"], "spans": BOTH, "triplets": []}
    [article] = read(jsonl(line | {"candidates": {"span": [windows]}}), "predictions").articles
    assert [m.candidates for m in article.mentions] == [["Ada Lovelace", "A"], ["B", "Paris"]]
    assert article.attributes is None


def test_naist_s_numbers_are_ids(read):
    corpus = read(jsonl({"text": TEXT, "entities": [{"start": 0, "end": 3, "label": ["1984"]}]}))
    assert (spans(corpus), corpus.reference_style) == ([(0, 3, "1984")], "joined")


@pytest.mark.parametrize(
    "line",
    [
        {"id": 1, "input": "Ada left [START_ENT] Paris [END_ENT] .", "output": [{"answer": "P"}]},
        {
            "id": 1,
            "meta": {"left_context": "Ada left", "mention": "Paris", "right_context": "."},
            "output": [{"provenance": [{"title": "P"}]}],
        },
        {"query_id": 1, "context_left": "Ada left ", "mention": "Paris", "context_right": "."}
        | {"label": "A city.", "label_id": 5, "label_title": "P"},
        {"id": 1, "text": "Ada left Paris .", "start": 9, "end": 14, "mention": "Paris"}
        | {"gold_id": "P"},
    ],
)
def test_a_line_that_is_one_mention(read, line):
    corpus = read(jsonl(line))
    assert [(a.id, a.text, a.attributes) for a in corpus.articles] == [
        ("1", "Ada left Paris .", None)
    ]
    assert (spans(corpus), corpus.warnings) == ([(9, 14, "P")], [])


@pytest.mark.parametrize(
    "content",
    [
        'id,prediction\nm1,"[""Rome"", ""Paris""]"\n',
        "id,entity,candidates\nm1,Rome,Rome|Paris\n",
        jsonl({"id": "m1", "predictions": ["Rome", "Paris"]}),
        jsonl({"id": "m1", "predictions": [{"text": t, "score": 1} for t in ("Rome", "Paris")]}),
        jsonl({"id": "m1", "prediction": [{"entity": t, "score": 1} for t in ("Rome", "Paris")]}),
        jsonl({"query_id": "m1", "candidates": [{"title": t} for t in ("Rome", "Paris")]}),
        jsonl(
            {
                "id": "m1",
                "output": [
                    {"answer": "", "provenance": [{"title": t} for t in ("Rome", "Rome", "Paris")]}
                ],
            }
        ),
    ],
)
def test_an_id_and_a_ranked_list(read, content):
    corpus = read(content, "predictions")
    [article] = corpus.articles
    assert (corpus.names_labels, article.id) == (True, "m1")
    assert [(m.reference, m.candidates) for m in article.mentions] == [("Rome", ["Rome", "Paris"])]
    with pytest.raises(InputError):
        read(content, "labels")


@pytest.mark.parametrize(
    "line",
    [
        {"context_left": "", "mention": "Paris", "context_right": "", "Wikipedia_title": "Paris"},
        {"id": 1, "text": "Paris", "start": 0, "end": 5, "mention": "Paris", "gold_id": "Paris"},
    ],
)
def test_a_ranked_list_that_is_added_to_a_gold_line(read, line):
    content = jsonl(line | {"predictions": ["Rome", "Paris"]})
    assert spans(read(content)) == [(0, 5, "Paris")]
    [mention] = read(content, "predictions").articles[0].mentions
    assert (mention.reference, mention.candidates) == ("Rome", ["Rome", "Paris"])


def test_zelda_s_i_tag_of_another_entity_starts_a_mention(read):
    corpus = read("-DOCSTART-\nAtlanta\tB-1\tB-Atlanta\nGA\tI-2\tI-Georgia\n")
    assert spans(corpus) == [(0, 7, "Atlanta"), (8, 10, "Georgia")]


def test_ids_name_labels_or_the_articles_that_have_one(workspace, tmp_path):
    (gold := tmp_path / "gold.csv").write_text(
        "doc_id,mention_id,start,end,entity\na,m1,0,3,A\na,m2,9,14,B\nb,m3,4,6,C\n"
    )
    workspace.add_benchmark("gold", gold)
    for name, rows, right in (
        ("labels", "m2,B\nm3,X\n", (1, 1, 2)),
        ("articles", "b,C", (1, 0, 2)),
    ):
        (run := tmp_path / "run.csv").write_text(f"id,prediction\n{rows}")
        workspace.add_experiment(name, run, benchmark="gold")
        assert counts(workspace, name) == right
    for rows, message in (("a,A", '"a" names 2 mentions'), ("m1,A\nm9,B", '"m9" names 0')):
        run.write_text(f"id,prediction\n{rows}")
        with pytest.raises(InputError, match=message):
            workspace.add_experiment("refused", run, benchmark="gold")


@pytest.mark.parametrize(
    "content",
    [BIOC, json.dumps({"documents": [BIOC_JSON]}, indent=1), jsonl(BIOC_JSON), jsonl(BIGBIO)],
    ids=["xml", "json", "json lines", "bigbio"],
)
def test_passages(read, content):
    for save in SAVED.values():
        corpus = read(save(content), "predictions")
        [article] = corpus.articles
        [mention] = article.mentions
        assert (article.id, article.text, article.attributes) == ("d1", TEXT, {"year": "1999"})
        assert spans(corpus) == [(9, 14, '["MESH:D1", "MESH:D2"]')]
        assert (mention.tag, mention.confidence, mention.attributes) == ("City", 0.5, {"by": "Bo"})


@pytest.mark.parametrize("anchor", ["Paris", ""])
def test_a_passage_s_offset_that_counts_xml_s_escapes(read, anchor):
    slipped = BIOC.replace("Ada left", "Ada&apos;left").replace("<offset>9", "<offset>14")
    [article] = read(slipped.replace(">Paris<", f">{anchor}<")).articles
    assert article.text == "Ada'left Paris."
    assert read(slipped.replace('offset="9"', 'offset="14"')).articles[0].text[14:] == "Paris."


def test_a_dtd_is_never_read(read, tmp_path):
    (dtd := tmp_path / "own.dtd").write_text('<!ENTITY city "Paris">')
    with pytest.raises(InputError, match="XML entities"):
        read(BIOC.replace("BioC.dtd", str(dtd)).replace("Paris.", "&city;."))


def test_pubtator_s_rows_without_texts(read):
    corpus = read("d1\t9\t14\tParis\tCity\tD1\t0.5\n", "predictions")
    assert (spans(corpus), corpus.has_inclusive_ends) == ([(9, 14, "D1")], False)
    assert corpus.articles[0].mentions[0].confidence == 0.5
    assert read("d1\t9\t13\tParis\tNA\tCity\n").input_format == "neleval"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (jsonl({"entities": SHORT, "found": SHORT}), 'any of "entities", "found"'),
        (jsonl({"gold": SHORT}), "swapped"),
        (jsonl({"ents": [{"start": 0, "end": 3, "gold": "A"}]}), "swapped"),
        (jsonl({"entities": [{"start": 0, "end": 3, "label": "PER"}]}), "types such as"),
        (jsonl({"entities": [{"start": "x", "end": 3, "qid": "Q1"}]}), r"entities\[0\].start`"),
        (jsonl({"entities": SHORT}, {"id": 2}), ':2: this line has no list "entities"'),
        (jsonl({"index": [[0, 3]], "wikipedia_titles": []}), "the same length"),
        (jsonl({"id": 1, "input": "Who?", "output": [{"answer": "A"}]}), "marks no mention"),
        (
            jsonl({"predictions": [SIMPLE[0] | {"candidates": [["A", "x", 1]]}]}),
            "is no title",
        ),
        (json.dumps([{"entities": SHORT}] * 2, indent=1)[:-30], ":26: this is not valid JSON"),
        (BIOC.replace("MESH", "note"), "--field"),
        (
            BIOC.replace("<offset>9", "<offset>2").replace("Paris.", "Rome"),
            "before the one before it has ended",
        ),
        # Each of these is taken for a format in which it has no mention.
        (jsonl({"predictions": [], "entities": SHORT}), '"entities" lists mentions'),
        (jsonl({"text": TEXT, "evaluation_span": [0, 15], "x": {"y": BOTH}}), '"x" lists'),
        ("-DOCSTART- (1)\nAda B-PER\nleft O\n", ":2: .* looks like a mention"),
        ('<d><document docName="a"><m offset="0"/></document></d>', "looks like a mention"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "predictions")


def test_a_system_may_find_nothing(read):
    assert spans(read(jsonl({"labels": SIMPLE, "predictions": []}), "predictions")) == []


def test_fields_are_picked(read):
    both = jsonl({"entities": [m | {"guess": "X"} for m in SHORT], "found": SHORT[:1]})
    assert spans(read(both, "predictions", field="found")) == BOTH[:1]
    one = jsonl({"entities": [m | {"guess": "X"} for m in SHORT], "answers": ["Y", "Z"]})
    assert [m[2] for m in spans(read(one, "predictions", field="guess"))] == ["X", "X"]
    assert [m[2] for m in spans(read(one, "predictions", field="answers"))] == ["Y", "Z"]
