"""What is removed or replaced is gone from the file's bytes, and all else stays."""

import random
import shutil

import duckdb
import pytest
import wikis

from elevant import Article, Mention, Workspace
from elevant.kb import installation
from loopback import serving
from support import SAMPLE, marked, write_kb

SECRET = "Zebulon Quixley"
# Text this long and this random is stored as it is, and not compressed out of sight.
FILLER = random.Random(0).randbytes(10_000).hex()
OWN_OBJECTS = """
CREATE SCHEMA mine; CREATE TYPE mood AS ENUM ('good', 'bad'); CREATE SEQUENCE mine.ids START 5;
CREATE MACRO twice(x) AS 2 * x; CREATE MACRO all_scores() AS TABLE FROM scores;
CREATE TABLE mine.notes (
    id INTEGER PRIMARY KEY DEFAULT nextval('mine.ids'), "how so" mood, double_id AS (twice(id))
);
CREATE MACRO mine.is_id(x) AS x > 0;
CREATE TABLE mine.a_tag (note INTEGER REFERENCES mine.notes (id) CHECK (mine.is_id(note)));
CREATE TABLE thread (id INTEGER PRIMARY KEY, parent INTEGER REFERENCES thread (id));
INSERT INTO mine.notes ("how so") VALUES ('bad'); INSERT INTO mine.a_tag VALUES (5);
INSERT INTO thread VALUES (2, NULL); INSERT INTO thread VALUES (1, 2);
CREATE INDEX by_note ON mine.a_tag (note); CREATE VIEW best AS SELECT twice(max(tp)) FROM scores;
CREATE TABLE gone (x INTEGER); CREATE VIEW broken AS FROM gone; DROP TABLE gone;
COMMENT ON TABLE thread IS 'a'; COMMENT ON COLUMN thread.id IS 'b'; COMMENT ON VIEW best IS 'c';
"""


def traces(workspace, secret=SECRET):
    """Whether the bytes have it, and the tables that have it, which compression could hide."""
    with duckdb.connect(workspace.path, read_only=True) as connection:
        names = connection.sql("SELECT schema_name || '.' || table_name FROM duckdb_tables()")
        return ["bytes"] * (secret.encode() in workspace.path.read_bytes()) + [
            name
            for (name,) in names.fetchall()
            if connection.execute(
                f"FROM {name} AS t WHERE t::VARCHAR LIKE ?", [f"%{secret}%"]
            ).fetchall()
        ]


def add_secret(workspace):
    articles = [marked(f"{FILLER} {{{SECRET}|enwiki:{SECRET}}} met {{Paris|Q90}}.", title=SECRET)]
    workspace.add_benchmark("ward", articles)
    return articles


@pytest.mark.parametrize("how", ["remove", "replace"])
def test_a_benchmarks_texts_are_gone(how, sample):
    articles = add_secret(sample)
    assert {"bytes", "facts.articles"} <= set(traces(sample, FILLER[:64]))
    if how == "remove":
        sample.add_experiment("run", articles, benchmark="ward")
        sample.remove_benchmark("ward", with_experiments=True)
    else:
        sample.add_benchmark("ward", [marked("{Paris|Q90}")], replace=True)
    assert traces(sample) == traces(sample, FILLER[:64]) == traces(sample, "Quixley") == []


def test_an_experiments_mentions_are_gone(workspace):
    workspace.add_benchmark("bare", [Article(None, [Mention(0, 4, "Q1")], id="a")])
    said = Mention(5, 5 + len(SECRET), SECRET, text=SECRET)
    workspace.add_experiment("run", [Article(None, [said], id="a")], benchmark="bare")
    assert {"bytes", "derived.spans", "derived.entity_references"} <= set(traces(workspace))
    workspace.remove_experiment("run")
    assert traces(workspace) == []


@pytest.mark.parametrize("source", ["sync", "file"])
def test_what_was_looked_up_is_gone(source, workspace, tmp_path, monkeypatch):
    wikis.add_mentions(workspace)
    add_secret(workspace)
    if source == "file":
        monkeypatch.setattr(installation, "MOST_COPIED_ROWS", 0)
        links = [("text", "entity_id", "count"), (SECRET, "Q1", 1), ("Paris", "Q90", 1)]
        workspace.load_kb(write_kb(tmp_path / "kb", links=links))
    else:
        with serving(wikis.answer) as server:
            workspace.sync_kb(
                wikidata_url=f"{server.url}/wikidata",
                wikipedia_url=f"{server.url}/{{language}}",
                sparql_url=f"{server.url}/sparql",
                cache=tmp_path,
                send_texts=True,
            )
    figures = wikis.figures(workspace)
    assert "knowledge.looked_up" in traces(workspace)
    workspace.remove_benchmark("ward")
    assert traces(workspace) == []
    with duckdb.connect(workspace.path) as connection:
        connection.execute("UPDATE facts.workspace SET rules_digest = 'to be scored again'")
    assert wikis.figures(workspace) == figures


def test_all_that_is_the_users_stays_and_no_key_comes_again(sample, tmp_path):
    (tmp_path / "mine.sql").write_text("CREATE VIEW odd AS SELECT case_id FROM cases")
    sample.add_category(tmp_path / "mine.sql")
    with duckdb.connect(sample.path) as connection:
        connection.execute(OWN_OBJECTS)
    queries = [
        *("FROM mine.notes, mine.a_tag, thread, best", "FROM all_scores()", "FROM odd"),
        *(f"SELECT sql, comment FROM duckdb_{kind}()" for kind in ("views", "indexes")),
        "SELECT sql, comment FROM duckdb_tables() WHERE database_name = 'elevant'",
        "SELECT table_name, column_name, comment FROM duckdb_columns() WHERE comment IS NOT NULL",
    ]
    before = [sample.query(f"{query} ORDER BY ALL").rows for query in queries]
    output, keys = SAMPLE / "prior.sample.linked_articles.jsonl", []
    for _ in range(2):
        sample.add_experiment("new", output, benchmark="sample")
        keys += sample.query("SELECT max(experiment_key) FROM facts.experiments").rows
        sample.remove_experiment("new")
    assert keys[0] < keys[1]
    assert [sample.query(f"{query} ORDER BY ALL").rows for query in queries] == before
    with duckdb.connect(sample.path) as connection:
        added = connection.execute("INSERT INTO mine.notes DEFAULT VALUES RETURNING id > 5")
        assert added.fetchall() == [(True,)]


@pytest.mark.parametrize("change", ["load", "build", "types"])
def test_a_kb_file_that_another_workspace_uses_stays(change, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(installation, "MOST_COPIED_ROWS", 0)
    other = Workspace(shutil.copyfile(workspace.path, tmp_path / "other.duckdb"))
    dumps, types = wikis.write_dumps(tmp_path / "dumps"), tmp_path / "types.toml"
    types.write_text('[types]\nQ5 = "Human"')
    first = (
        workspace.load_kb(SAMPLE / "kb") if change == "load" else workspace.build_kb(dumps, jobs=1)
    )
    [file] = tmp_path.glob("db/*.kb/*.duckdb")
    other.load_kb(file)
    if change == "load":
        second = workspace.load_kb(SAMPLE / "kb")
    else:
        second = workspace.build_kb(dumps if change == "build" else (), types=types, jobs=1)
    assert other.export_kb(tmp_path / "whole", whole=True)
    assert [note[:11] for note in first.notes] == ["the KB has "] * (change == "load")
    assert f"{file} is kept. Delete it if" in str(second.notes)
