"""Categories that users add as views."""

import csv

import duckdb
import pytest

from support import marked

ACRONYMS = """\
-- Acronyms: two to five capitals.
CREATE VIEW acronyms AS
SELECT case_id, is_fp OR is_fn AS is_error
FROM cases
WHERE regexp_full_match(text, '[A-Z]{2,5}');
"""
GOLD = [marked("{LSU|Q1} beat {UCLA|Q2} and {ZZ|<NIL>} in {Ohio|Q3}.")]
RUN = [marked("{LSU|Q9} beat {UCLA|Q2} and ZZ in Ohio.")]


@pytest.fixture
def add(cli, tmp_path):
    def run(source, *options):
        (tmp_path / "mine.sql").write_bytes(source.encode())
        return cli("category", "add", "mine.sql", *options)

    return run


@pytest.fixture
def games(workspace):
    workspace.add_benchmark("games", GOLD)
    workspace.add_experiment("past", RUN, benchmark="games")
    return workspace


def figures(workspace, category, unknowns="ignored"):
    query = "SELECT experiment, errors, total FROM category_scores WHERE category = ? ORDER BY ALL"
    return workspace.query(query, [category], unknowns=unknowns).rows


def test_it_appears_wherever_the_built_in_ones_do(games, add, cli, tmp_path):
    assert add("\ufeff" + ACRONYMS.replace("\n", "\r\n")).code == 0
    games.add_experiment("future", GOLD, benchmark="games")

    assert figures(games, "acronyms") == [("future", 0, 3), ("past", 1, 3)]
    assert figures(games, "acronyms", "required") == [("future", 0, 3), ("past", 2, 3)]
    assert "acronyms" in cli("results", "--by", "category").out
    assert [
        r["text"] for r in cli("errors", "--category", "acronyms", "--format", "json").json()
    ] == ["LSU"]
    assert {
        "error_group": "custom",
        "category": "acronyms",
        "description": "Acronyms: two to five capitals.",
    } in cli("category", "list", "--format", "json").json()
    assert cli("category", "show", "acronyms").out == ACRONYMS
    assert cli("export", "out").code == 0
    with (tmp_path / "out/acronyms.csv").open(encoding="utf-8-sig") as file:
        assert [row["text"] for row in csv.DictReader(file)] == ["LSU"]
    assert games.query("SELECT count(*) FROM errors WHERE text = 'LSU'").rows == [(1,)]


def test_repeated_cases_no_is_error_and_a_total_of_its_own(games, add):
    source = """
        CREATE VIEW twice AS SELECT case_id FROM cases UNION ALL SELECT case_id FROM cases;
        CREATE VIEW twice_total AS SELECT experiment, benchmark, 50 AS total FROM experiments;
    """
    assert add(source).code == 0
    assert figures(games, "twice") == [("past", 2, 50)]


def test_replacing_and_removing(games, add, cli):
    add(ACRONYMS)
    assert "Unchanged" in add(ACRONYMS).err
    longer = ACRONYMS.replace("{2,5}", "{4,5}")
    assert "--replace" in add(longer).err
    assert add(longer, "--replace").code == 0
    assert figures(games, "acronyms") == [("past", 0, 1)]

    assert add("CREATE VIEW again AS SELECT case_id FROM acronyms").code == 0
    assert "is read by again" in cli("category", "remove", "acronyms").err
    assert "built in" in cli("category", "remove", "metonymy").err
    assert [cli("category", "remove", name).code for name in ("again", "acronyms")] == [0, 0]
    assert figures(games, "acronyms") == []
    assert "acronyms" not in {name for (name,) in games.query("SHOW TABLES").rows}


def test_it_can_read_a_table_of_the_users(games, add):
    with duckdb.connect(games.path) as connection:
        connection.execute("CREATE TABLE states AS SELECT 'Ohio' AS text")
    assert add("CREATE VIEW state AS SELECT case_id FROM cases JOIN states USING (text)").code == 0
    assert figures(games, "state", "required") == [("past", 1, 1)]


def test_one_that_fails_on_later_data_is_named_and_can_be_removed(workspace, add, cli):
    assert add("CREATE VIEW big AS SELECT case_id FROM cases WHERE text::INTEGER > 9").code == 0
    workspace.add_benchmark("games", GOLD)
    workspace.add_experiment("past", RUN, benchmark="games")
    assert "Your category big fails" in cli("results", "--by", "category").err
    assert cli("category", "remove", "big").code == 0
    assert cli("results", "--by", "category").code == 0


VIEW = "-- Mine.\nCREATE VIEW mine AS\n"
FAULTS = [
    (VIEW + "SELECT case_id\nFROM cases\nWHERE text = = 1", 5, "syntax error"),
    (VIEW + "SELECT case_id\nFROM cases WHERE text = 'open", 4, "never closed"),
    (VIEW + "SELECT case_id\nFROM casez", 4, "cases"),
    (VIEW + "SELECT case_id FROM cases\nWHERE txet = 'a'", 4, '"text"'),
    (VIEW + "SELECT text FROM cases", 2, "no case_id"),
    (VIEW + "SELECT 7 AS case_id", 2, "no case's"),
    (VIEW + "SELECT case_id, text AS is_error FROM cases", 2, "not true or false"),
    (VIEW + "SELECT case_id FROM cases WHERE text::INTEGER > 1", 2, "convert"),
    (VIEW + "SELECT case_id FROM with_unknowns.cases", 3, "Write just cases"),
    (VIEW + "SELECT case_id FROM error_categories", 3, "made from this view"),
    (VIEW + "SELECT case_id FROM read_csv('mine.sql')", 3, "reads only the workspace"),
    (VIEW + "SELECT case_id FROM cases;\nDROP VIEW cases", 4, "no CREATE VIEW"),
    (VIEW + "SELECT case_id FROM cases;\nCREATE VIEW b AS FROM cases", 4, "one view too many"),
    ("SELECT case_id FROM cases", 1, "CREATE VIEW my_category"),
    ("CREATE VIEW metonymy AS SELECT case_id FROM cases", 1, "in use"),
    ('CREATE VIEW "../up" AS SELECT case_id FROM cases', 1, "cannot name a category"),
    ("-- Only a comment.", 1, "no statement"),
]


@pytest.mark.parametrize(("source", "line", "words"), FAULTS, ids=[f[2] for f in FAULTS])
def test_a_faulty_one_is_refused_with_its_line_and_changes_nothing(
    source, line, words, sample, add
):
    before = sample.path.read_bytes()
    outcome = add(source)
    assert outcome.code == 1
    assert f"mine.sql:{line}: " in outcome.err
    assert words in outcome.err
    assert sample.path.read_bytes() == before
