"""Random articles go out through each writer and come back the same."""

import json
import random
from pathlib import Path

import pytest
from rdflib import Graph, Literal

from elevant import Article, Corpus, Mention
from elevant.ingest.sources import read_source
from elevant.loaders import WRITERS, parse_nif, parse_reference
from elevant.loaders.nif_terms import NIF
from support import marked, read_jsonl

PIECES = [
    "Ada",
    " ",
    "😀",
    "e\u0301",
    '"',
    '"""',
    "'",
    "\\",
    "\n",
    "\r\n",
    "\t",
    "\u2028",
    "\ufeff",
]
PIECES += ["東京", "<a>", "\x01", "[[x]]", "#", '"labels":']
REFERENCES = [None, "Q64", "AC/DC", "dewiki:Köln", "<NIL>", "<NO_MAPPING>", "QUANTITY", "D008107"]
REFERENCES += ["100% Love", 'Who? "X"', "http://dbpedia.org/resource/A_%26_B", "Unknown"]


def random_articles(rng, role):
    texts = ["".join(rng.choices(PIECES, k=rng.randrange(12))) for _ in range(8)]
    articles = []
    for number in rng.sample(range(100), 12):
        text, mentions = rng.choice(texts), []
        for position in range(rng.randrange(5)):
            mention = Mention(
                *sorted(rng.choices(range(len(text) + 1), k=2)), rng.choice(REFERENCES)
            )
            if role == "labels":
                mention.id, mention.parent = position, rng.choice([None, *range(position)])
                mention.optional, mention.coref = rng.random() < 0.3, rng.choice([None, True])
                mention.name, mention.types = rng.choice([(None, None), ("Né", ["Q5", "Q6"])])
            else:
                mention.confidence = rng.choice([None, 0.0, rng.random(), 1e-9])
                mention.candidates = rng.sample(REFERENCES[1:], rng.randrange(3))
            mentions.append(mention)
        span = rng.choice([None, (0, len(text) // 2)])
        links = rng.choice([[], [(0, len(text), "Paris")]])
        articles.append(
            Article(text, mentions, number, rng.choice([None, 'A "b"']), None, span, links)
        )
    return articles


def meaning(corpus):
    def entity(reference):
        return parse_reference("NIL" if reference is None else reference, corpus.reference_style)

    return [
        (
            a.id,
            a.title,
            a.text,
            a.evaluation_span or (0, len(a.text)),
            list(a.hyperlinks),
            *tuple(
                (
                    m.start,
                    m.end,
                    entity(m.reference),
                    m.confidence,
                    list(map(entity, m.candidates)),
                    m.id,
                    m.parent,
                    m.optional,
                    m.coref,
                    m.name,
                    list(m.types or ()),
                )
                for m in a.mentions
            ),
        )
        for a in corpus.articles
    ]


@pytest.mark.parametrize("role", ["labels", "predictions"])
@pytest.mark.parametrize("form", WRITERS)
def test_nothing_changes(form, role, tmp_path):
    for seed in range(20):
        corpus = Corpus("random", random_articles(random.Random(seed), role))
        (path := tmp_path / "written").write_bytes("".join(WRITERS[form](corpus, role)).encode())
        assert meaning(read_source(path, role)) == meaning(corpus), seed


def test_nif_survives_being_reordered_by_another_program(tmp_path):
    corpus = Corpus("random", random_articles(random.Random(0), "labels"))
    graph = Graph().parse(data="".join(WRITERS["nif"](corpus, "labels")), format="turtle")
    graph.serialize(path := tmp_path / "shuffled.nt", format="nt", encoding="utf-8")
    back = meaning(read_source(path, "labels"))
    assert [sorted(map(repr, a)) for a in back] == [sorted(map(repr, a)) for a in meaning(corpus)]


@pytest.mark.parametrize("form", WRITERS)
def test_exported_files_score_as_the_stored_ones(sample, form):
    sample.export_benchmark("sample", "gold", output_format=form)
    sample.export_experiment("prior", "run", output_format=form)
    sample.add_benchmark("sample", "gold", replace=True)
    sample.add_experiment("again", "run", benchmark="sample")
    query = "SELECT * EXCLUDE (experiment) FROM category_scores WHERE experiment = ? ORDER BY ALL"
    assert sample.query(query, ["again"]).rows == sample.query(query, ["prior"]).rows != []


@pytest.mark.parametrize("custom_kb", [False, True])
def test_every_spelling_of_nil_is_exported_as_elevants(workspace, custom_kb):
    article = marked("{A|Q1} {B|None} {C|-1} {D|NIL} {E|NIL7}")
    workspace.add_benchmark("b", [article], custom_kb=custom_kb)
    workspace.add_experiment("e", [article], benchmark="b")
    workspace.export_experiment("e", "e.b.linked_articles.jsonl")
    [line] = read_jsonl(Path("e.b.linked_articles.jsonl"))
    expected = ["Q1", "<NIL>", "<NIL>", "<NIL>", "NIL7"]
    assert [label["entity_id"] for label in line["labels"]] == expected
    assert [prediction["id"] for prediction in line["entity_mentions"]] == expected


@pytest.mark.parametrize("ascii_only", [False, True])
def test_long_strings_that_are_full_of_escapes(ascii_only):
    text = "".join(random.Random(0).choices(PIECES, k=9000))
    string = json.dumps(text) if ascii_only else Literal(text).n3()
    assert parse_nif(f"<d> <{NIF}isString> {string} .", "long").articles[0].text == text
