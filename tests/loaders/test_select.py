"""Any layout, read by a query."""

import json
import re

import duckdb
import pytest

from elevant import InputError
from loopback import Reply, serving
from support import counts, marked

OWN = json.dumps([{"doc": "d1", "at": {"places": [[9, 14]], "answers": ["01-02-03"]}, "n": 7}])
QUERY = """SELECT doc AS article_id,
    unnest("at".places)[1] AS start, unnest("at".places)[2] AS "end",
    unnest("at".answers) AS entity, n FROM input; -- done"""
FLAT = 'SELECT d AS article_id, a AS start, a + n AS "end", title AS entity FROM input'


def rows(corpus):
    return [(a.id, m.start, m.end, m.reference) for a in corpus.articles for m in a.mentions]


def test_a_query_or_its_file(read, tmp_path):
    (saved := tmp_path / "from here.sql").write_text(f"\ufeff{QUERY}", encoding="utf-8")
    for select in (QUERY, saved, str(saved)):
        corpus = read(OWN, select=select)
        assert rows(corpus) == [("d1", 9, 14, "01-02-03")]
        assert corpus.articles[0].mentions[0].attributes == {"n": 7}


def test_an_unknown_layout_is_shown_with_a_query_that_reads_it(read):
    with pytest.raises(InputError, match=r'unnest\("at".answers\) \(text\)') as refusal:
        read(OWN)
    query = re.search("(?s)SELECT.*FROM input", refusal.value.hint)[0]
    assert rows(read(OWN, select=query)) == [("d1", 9, 14, "01-02-03")]


def test_a_pivot_is_one_query(read):
    long = "d,part,v\na,start,9\na,end,14\n"
    query = "SELECT *, 'A' AS entity, d AS doc FROM (PIVOT input ON part USING first(v))"
    assert rows(read(long, select=query)) == [("a", 9, 14, "A")]


def test_csv_and_parquet(read, tmp_path):
    right = [("007", 9, 14, "250.10")]
    assert rows(read("\ufeffd;a;n;title\r\n \n;;;\r007;9;5;250.10\r\n", select=FLAT)) == right
    with pytest.raises(InputError, match=":3: this row has 5 cells"):
        read("d,a,n,title\nx,0,1,A\n" + "y,0,1,Paris, Texas\n" * 9, select=FLAT)
    duckdb.sql("SELECT '007' d, 9 a, 5 n, '250.10' title").write_parquet(str(tmp_path / "p"))
    assert rows(read((tmp_path / "p").read_bytes(), select=FLAT)) == right


@pytest.mark.parametrize("documents", [1, 300])
def test_an_object_of_documents_has_a_row_for_each(read, documents):
    content = json.dumps({f"d{n}": {"a": n, "n": 1, "title": "A"} for n in range(documents)})
    found = rows(read(content, select=FLAT.replace("d AS", "key AS")))
    assert found == [(f"d{n}", n, n + 1, "A") for n in range(documents)]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT nothing FROM input", r"(?s)the query fails.*The table input has: doc \(text\)"),
        ("SELECT doc FROM input", "no column for the entity"),
        ("SELECT doc, 'A' AS entity FROM input", "no columns for a start and an end"),
        (QUERY.replace("input", "input WHERE false"), "gives no row"),
        (QUERY.replace("[1]", "[1] / 2"), r'\(selected rows\):1: the start is "4.5"'),
        ("missing.sql", "No such file"),
    ],
)
def test_refusals(read, query, message):
    with pytest.raises(InputError, match=message):
        read(OWN, select=query)


def test_a_query_neither_writes_nor_reads_a_file_nor_reaches_a_server(read, tmp_path):
    (other := tmp_path / "other.csv").write_text("start,end,entity\n0,1,A\n")
    written = tmp_path / "written"
    with serving(lambda asked: Reply(other.read_bytes())) as server:
        for query in (
            f"COPY (FROM input) TO '{written}'",
            f"COPY (PIVOT input ON n) TO '{written}'",
            f"COPY (FROM input) TO '{written}'; {QUERY}",
            f"ATTACH '{written}'; {QUERY}",
            f"SET enable_external_access = true; FROM '{other}'",
            f"FROM '{other}'",
            f"FROM read_csv('{server.url}/other.csv')",
        ):
            with pytest.raises(InputError, match=r"--select takes|input alone"):
                read(OWN, select=query)
        assert not server.requests and not written.exists()


def test_the_query_suggested_for_a_benchmark_keeps_its_texts(workspace, tmp_path):
    found = {"starts": [0], "ends": [4], "entity_names": ["Q1"]}
    documents = {name: {"sentence": f"Oslo {name}", "found": found} for name in "ab"}
    (tmp_path / "gold.json").write_text(json.dumps(documents))
    with pytest.raises(InputError) as refused:
        workspace.add_benchmark("b", "gold.json")
    query = re.search(r"(?s)SELECT.*FROM input", refused.value.hint)[0]
    workspace.add_benchmark("b", "gold.json", select=query)
    assert workspace.query("SELECT text FROM articles ORDER BY 1")["text"] == ["Oslo a", "Oslo b"]


def test_an_outputs_own_copy_of_the_labels_is_neither_suggested_nor_scored(workspace, tmp_path):
    document = {"starts": [0], "ends": [4], "entity_names": ["Q1"], "predict_entity_names": ["Q2"]}
    (tmp_path / "run.json").write_text(json.dumps({name: {"found": document} for name in "ab"}))
    workspace.add_benchmark("b", [marked(f"{{Oslo|Q1}} {name}", id=name) for name in "ab"])
    with pytest.raises(InputError) as refused:
        workspace.add_experiment("run", "run.json", benchmark="b")
    query = re.search(r"(?s)SELECT.*FROM input", refused.value.hint)[0]
    workspace.add_experiment("run", "run.json", benchmark="b", select=query)
    assert counts(workspace, "run") == (0, 2, 2)

    copy = query.replace("predict_entity_names", "entity_names")
    with pytest.raises(InputError, match=r"copy of the labels.*predict_entity_names"):
        workspace.add_experiment("copy", "run.json", benchmark="b", select=copy)
    said = f"-- Not predict_entity_names.\n{copy}"
    workspace.add_experiment("copy", "run.json", benchmark="b", select=said)
