"""Files as spreadsheets, data frames, taggers and people write them."""

import csv
import io
import json

import pandas
import pytest

from elevant import InputError
from elevant.ingest.sources import read_source
from elevant.ingest.suspects import find_suspects
from elevant.ingest.validation import output_warnings
from elevant.loaders import parse_reference
from support import spans

PREFIXES = (
    "@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .\n"
    "@prefix its: <http://www.w3.org/2005/11/its/rdf#> .\n"
)
WHOLE = ["doc_id", "start", "end", "entity", "article_text"]


def written(rows, **dialect):
    csv.writer(stream := io.StringIO(), **dialect).writerows(rows)
    return stream.getvalue()


def links(corpus):
    return [[(a.text[m.start : m.end], m.reference) for m in a.mentions] for a in corpus.articles]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
@pytest.mark.parametrize("text", ["  in Rome", '"Yes", Rome', "a\r\nRome", "a\nRome", '"a, Rome"'])
def test_a_table_from_a_csv_writer_keeps_its_texts(read, delimiter, quoting, text):
    start = text.index("Rome")
    rows = [WHOLE, ["d", start, start + 4, "Rome, Italy", text]]
    [article] = read(written(rows, delimiter=delimiter, quoting=quoting)).articles
    assert (article.text, article.mentions[0].reference) == (text, "Rome, Italy")


def test_rows_that_are_typed_with_spaces_below_a_header_without(read):
    assert links(read(",".join(WHOLE) + "\nd, 3, 7, R, in Rome")) == [[("Rome", "R")]]


def test_line_ends_within_a_cell_that_the_offsets_do_not_count(read):
    table = written([WHOLE, ["d", 2, 6, "R", "a\nRome."]], lineterminator="\n")
    assert links(read(table.replace("\n", "\r\n"))) == [[("Rome", "R")]]


def test_quotes_between_tabs_are_excels_only_if_all_commas_have_them(read):
    header = "\t".join(WHOLE)
    assert links(read(f'{header}\nd\t3\t7\t"A, b"\t"x, Rome"')) == [[("Rome", "A, b")]]
    assert links(read(f'{header}\nd\t4\t8\tA, b\t"x, Rome"')) == [[("Rome", "A, b")]]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "rows",
    [
        [['"', "", "O"], ["Rome", "Q220", "B"]],
        [["-DOCSTART- (1)"], ['"'], ["Rome", "B", "Rome", "Q220"]],
        [["TOKEN", "NE-COARSE-LIT", "NEL-LIT"], ['"', "O", "_"], ["Rome", "B-loc", "Q220"]],
    ],
)
def test_tokens_from_a_csv_writer(read, rows, quoting):
    corpus = read(written(rows, delimiter="\t", quoting=quoting))
    assert (corpus.articles[0].text, links(corpus)) == ('" Rome', [[("Rome", "Q220")]])


def test_a_table_of_both_sides(read):
    table = "doc,start,end,gold,predicted,score\nd,0,1,Q1,Q2,NA"
    found = [read(table, role).articles[0].mentions[0] for role in ("labels", "predictions")]
    assert [(m.reference, m.confidence) for m in found] == [("Q1", None), ("Q2", None)]
    with pytest.raises(InputError, match="swapped"):
        read("doc,start,end,predicted\nd,0,1,Q1")


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        ("doc,entity,start,end,link\nd,A,0,1,Q1", 'column "entity", not from "link"'),
        ("paper,start,end,entity\na,0,1,Q1\nb,0,1,Q1", 'as one article. If one of "paper"'),
        ("id,paper,start,end,entity\n1,a,0,1,Q1\n2,a,2,3,Q1", "an article of its own"),
    ],
)
def test_a_column_that_may_have_been_meant_is_named(read, table, warning):
    [found] = read(table).warnings
    assert warning in found


def test_a_table_for_each_article(tmp_path):
    (folder := tmp_path / "run").mkdir()
    (folder / "a.csv").write_text("start,end,entity\n")
    (folder / "b.csv").write_text("start,end,entity\n0,1,Q1\n")
    articles = read_source(folder, "predictions").articles
    assert [(a.id, len(a.mentions)) for a in articles] == [("a", 0), ("b", 1)]


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("in\tO\tO\nto\tO\tO\nBern\tB-LOC\tBern\n", [[("Bern", "Bern")]]),
        ("A\tQ1\tI\nB\tQ2\tI\nC\tQ2\tI\n", [[("A", "Q1"), ("B C", "Q2")]]),
        ("A\t\tI-PER\nB\t\tI-LOC\n", [[("A", None), ("B", None)]]),
        ("# id = a\n\nA\tQ1\tB\n\nB\tQ2\tB\n# id = b\nc\t\tO", [[("A", "Q1"), ("B", "Q2")], []]),
        (
            "-DOCSTART-\t\tO\n\nA\tQ1\tB\n\nB\tQ2\tB\n\n-DOCSTART-\t\tO\n\nc\t\tO",
            [[("A", "Q1"), ("B", "Q2")], []],
        ),
        (
            "TOKEN\tNE-COARSE-LIT\tNEL-LIT\nA\tB-loc\tQ1\n\nB\tB-loc\tQ2\n",
            [[("A", "Q1")], [("B", "Q2")]],
        ),
        (
            "-DOCSTART-\nA\tQ1\tB\n\nb\t\tO\n-DOCSTART- (2)\nC\tQ2\tB",
            [[("A", "Q1")], [("C", "Q2")]],
        ),
        ("\ufeff-DOCSTART- (1)\nA\tB\tA\tQ1\n" * 2, [[("A", "Q1")]] * 2),
    ],
)
def test_tagged_tokens(read, tagged, expected):
    assert links(read(tagged)) == expected


def test_an_i_tag_after_no_b_of_its_type_starts_a_mention(read):
    tagged = "A\tQ1\tB-PER\nB\tQ2\tI-LOC\nc\t\tO\nD\tQ3\tI-LOC\nE\tQ4\tB-LOC\nF\tQ5\tU-LOC\n"
    assert links(read(tagged)) == [
        [("A", "Q1"), ("B", "Q2"), ("D", "Q3"), ("E", "Q4"), ("F", "Q5")]
    ]
    assert links(read("-DOCSTART- (1)\nA\tB\tA\tQ1\nb\nC\tI\tC\tQ2")) == [
        [("A", "Q1"), ("C", "Q2")]
    ]


def test_json_lines_with_other_names(read):
    mention = {"start_char": 0, "end_char": 1, "entity_reference": "Q1", "mention": "A"}
    [article] = read(json.dumps({"doc_id": 0, "predictions": [mention]}), "predictions").articles
    assert (article.id, article.mentions[0].text) == (0, "A")


def test_nif_documents_that_differ_in_their_fragment(read):
    turtle = "".join(f'<http://x/c#{name}> nif:isString "a" .\n' for name in ("doc1", "char=0,1"))
    assert [a.id for a in read(PREFIXES + turtle).articles] == ["http://x/c", "http://x/c#doc1"]


def test_of_links_into_several_kbs_the_one_that_can_be_mapped_is_used(read):
    corpus = read(
        f'{PREFIXES}<d> nif:isString "a" . <m> nif:referenceContext <d> ; nif:beginIndex 0 ; '
        "nif:endIndex 1 ; its:taIdentRef <http://geo/1>, <http://dbpedia.org/resource/A> ."
    )
    assert (links(corpus), corpus.warnings) == ([[("a", "http://dbpedia.org/resource/A")]], [])


def test_a_nif_mention_without_a_place_is_not_passed_over(read):
    with pytest.raises(InputError, match=r":4: .* has no nif:referenceContext"):
        read(f'{PREFIXES}<d> nif:isString "a" .\n<d#char=0,1> its:taIdentRef <e> .')


def test_a_text_whose_own_labels_cannot_tell_keeps_its_crs_as_the_others_do(read, tmp_path):
    (texts := tmp_path / "texts").mkdir()
    for name in "def":
        (texts / name).write_bytes(b"a\r\nb")
    corpus = read("doc,start,end,entity,mention\nd,3,4,B,b\ne,0,1,A,a", texts=texts)
    assert [article.text for article in corpus.articles] == ["a\r\nb"] * 3


def test_a_docbin_whose_links_stand_in_a_span_group(read):
    from spacy.tokens import Doc, DocBin, Span
    from spacy.vocab import Vocab

    doc = Doc(Vocab(), ["😀", "Rome"])
    doc.ents, doc.spans["el"] = [Span(doc, 1, 2, "GPE")], [Span(doc, 1, 2, "GPE", kb_id="Q220")]
    assert links(read(DocBin(docs=[doc]).to_bytes())) == [[("Rome", "Q220")]]


@pytest.mark.parametrize(
    ("reference", "entity"),
    [
        ("https://en.wikipedia.org/wiki/AC/DC", "enwiki:AC/DC"),
        ("AC%2FDC", "enwiki:AC/DC"),
        ("http://de.dbpedia.org/resource/K%C3%B6ln", "dewiki:Köln"),
        ("https://en.wikipedia.org/wiki/Who?", "enwiki:Who?"),
        ("<http://dbpedia.org/resource/Paris>", "enwiki:Paris"),
        ("fr.wikipedia.org/wiki/Paris", "frwiki:Paris"),
        ("https://en.wikipedia.org/w/index.php?title=New+York&oldid=1", "enwiki:New York"),
        ("AT&amp;T", "enwiki:AT&T"),
        ("Moody&#39;s", "enwiki:Moody's"),
        ("R&B;", "enwiki:R&B;"),
        ("Mars_\\u0028band\\u0029", "enwiki:Mars (band)"),
        ("Q1 Tower", "enwiki:Q1 Tower"),
        ("http://www.wikidata.org/entity/Q64", "Q64"),
        ("https://www.wikidata.org/wiki/Q64#P31", "Q64"),
        ("http://wikidata.dbpedia.org/resource/Q64", "Q64"),
        ("wikidata:Q64", "Q64"),
        ("MESH:D008107", "MESH:D008107"),
        ("NIL007", None),
        ("http://en.wikipedia.org/wiki/*null*", None),
    ],
)
def test_references(reference, entity):
    assert parse_reference(reference, "titles").entity_id == entity


@pytest.mark.parametrize(
    "odd", ["NaN", "q90", "Q-1", "22989", "K%F6ln", "https://en.wikipedia.org/?curid=1"]
)
def test_what_is_unlikely_to_be_a_title_is_named(read, odd):
    [warning] = output_warnings(read(f"doc,start,end,entity\nd,0,1,{odd}"))
    assert warning.startswith(f'1 odd entity id, compared as text: "{odd}".')


@pytest.mark.parametrize("nothing", [None, float("nan"), "null", "N/A", "<NA>", -1])
def test_what_programs_write_for_no_value_is_nil(nothing):
    for style in ("titles", "verbatim", "joined"):
        assert parse_reference(f"{nothing}", style).status == "nil"
    assert parse_reference(f"enwiki:{nothing}", "titles").status == "pending"


def test_a_table_from_r(read):
    corpus = read(
        '"","doc","start","end","entity","rank"\n"1","a",0,3,NA,NA\n"2","b",NA,NA,NA,NA\n'
    )
    assert [(a.id, len(a.mentions)) for a in corpus.articles] == [("a", 1), ("b", 0)]
    reference = corpus.articles[0].mentions[0].reference
    assert parse_reference(reference, "titles").status == "nil"
    assert parse_reference(reference, "verbatim").entity_id == "NA"


def test_an_id_in_the_tag(read):
    assert links(read("New\tB-Q60\nYork\tI-Q60\nis\tO\n")) == [[("New York", "Q60")]]
    typed = "Bob\t\tB-Q5\nleft\t\tO\nRome\tQ220\tB-Q515\n"
    assert links(read(typed)) == [[("Bob", None), ("Rome", "Q220")]]


def test_a_column_named_entity_that_holds_the_mentions(read):
    table = "doc,start,end,entity,title\nd,0,3,Ada,Ada King\nd,4,7,Bob,Bob Dole\nd,8,10,Cy,Cy X\n"
    with pytest.raises(InputError, match=r'"entity" seems to hold .*\nPick the entity'):
        read(table)
    assert read(table, field="title").articles[0].mentions[0].reference == "Ada King"


def test_labels_of_several_articles_under_an_unknown_name(read):
    table = "abstract,start,end,entity\na,0,3,A\na,5,8,B\n"
    assert len(read(table).articles) == 1
    with pytest.raises(
        InputError, match=r':4: no column names the article.*\nIf one of "abstract"'
    ):
        read(table + "b,0,3,C\n")


def test_the_names_of_columns_in_json_are_no_header(read):
    frame = {"columns": ["doc", "start", "end", "entity"], "data": [["a", 0, 3, "A"]]}
    with pytest.raises(InputError, match="--select"):
        read(json.dumps(frame), "predictions")


def test_a_folders_first_file_may_have_no_mention(tmp_path):
    label = {"start": 0, "end": 3, "label": ["1984"]}
    for name, found in (("a", []), ("b", [label])):
        line = {"id": name, "text": "Ada", "entities": found}
        (tmp_path / f"{name}.json").write_text(json.dumps(line))
    assert read_source(tmp_path, "labels").reference_style == "joined"


def test_a_foreign_address_is_odd_only_among_wiki_references(read):
    table = "doc,start,end,entity\nd,0,1,http://kb/1\nd,2,3,"
    assert list(output_warnings(read(table + "NIL"))) == []
    assert '"http://kb/1"' in next(output_warnings(read(table + "Q1")))


def test_a_file_without_any_link_is_reported(read):
    assert "all are NIL" in next(output_warnings(read("A\tB-PER\nB\tB-PER\nC\tB-LOC\n")))


def test_the_names_of_tac_queries_show_an_exclusive_end(read, tmp_path):
    (tmp_path / "file.tab").write_text("q\tE0000001\tGPE\n")
    query = '<query id="q"><name>Rome</name><docid>d</docid><beg>3</beg><end>7</end></query>'
    assert "--exclusive-end" in find_suspects(read(f"<kbpentlink>{query}</kbpentlink>"))[0].message


def test_an_aida_line_whose_tabs_became_spaces(read):
    start = "-DOCSTART- (1 A)\nAda\tB\tAda\tAda\nNew York\n"
    assert links(read(start)) == [[("Ada", "Ada")]]
    with pytest.raises(InputError, match=":4: this line cannot be read"):
        read(start + "Rome    B   Rome    Rome\n")


def test_a_spreadsheet_and_a_model_have_their_own_words_for_nil(workspace):
    workspace.add_benchmark("b", [("a", 0, 4, "Q220")])
    run = [("a", 0, 4, "Q220"), ("a", 5, 9, "#N/A"), ("a", 10, 14, "unknown")]
    workspace.add_experiment("e", run, benchmark="b")
    assert workspace.query("SELECT tp, fp, fn FROM scores").rows == [(1, 0, 0)]


@pytest.mark.parametrize("orient", [None, "index", "table"])
def test_a_data_frame_as_to_json_writes_it(tmp_path, orient):
    rows = {"doc_id": ["a", "b"], "start": [0, 5], "end": [4, 9], "qid": ["Q220", None]}
    pandas.DataFrame(rows, index=[3, 8]).to_json(path := tmp_path / "run.json", orient=orient)
    corpus = read_source(path, "predictions")
    assert [article.id for article in corpus.articles] == ["a", "b"]
    assert spans(corpus) == [(0, 4, "Q220"), (5, 9, None)]


def test_the_index_of_a_data_frame_may_name_the_articles(read):
    frame = pandas.DataFrame({"start": 0, "end": 4, "qid": ["Q1", "Q2"]}, index=["a", "b"])
    with pytest.raises(InputError, match=r"its index may.\nAdd the column article_id"):
        read(frame.to_json())


@pytest.mark.parametrize("name", ["Response", "predictions", "GPT"])
def test_a_column_of_replies_is_picked_by_its_name(read, name):
    corpus = read(f"id,{name}\na,[[Rome]] is old\n", "predictions", field=name)
    assert links(corpus) == [[("Rome", "Rome")]]


def test_a_table_of_mentions_that_keeps_the_replies(read):
    row = {"doc_id": ["a"], "start": 0, "end": 4, "qid": "Q220", "output": '[["Rome", "Q220"]]'}
    assert spans(read(pandas.DataFrame(row).to_csv(index=False), "predictions")) == [(0, 4, "Q220")]


def test_a_table_of_replies_with_words_for_a_header(read):
    [document] = read("Doc ID,Generated Text\na,[Ann](#1) left\n", "predictions").documents
    assert (document.name, document.words) == ("a", ["Ann", "left"])


@pytest.mark.parametrize("reply", ["[Ann](#1) left", "[[Ann]] left"])
@pytest.mark.parametrize("before", ["# run 1", "```json"])
def test_lines_of_replies_are_not_read_as_plain_text(read, before, reply):
    with pytest.raises(InputError, match="lines of JSON follow"):
        read(f"{before}\n{json.dumps({'doc_id': 'a', 'output': reply})}\n", "predictions")
