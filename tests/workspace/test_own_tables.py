import os

import pandas
import pytest

from elevant import ElevantError, InputError, QueryError

GENRES = pandas.DataFrame({"article_id": [0, 1], "genre": ["news", "a; b"], "year": [1996, 2001]})
ROWS = [("0", "news", 1996), ("1", "a; b", 2001)]
SLICE = "CREATE VIEW g AS SELECT case_id, genre AS slice FROM cases JOIN genres USING (article_id)"


def test_every_source_gives_the_same_table(frozen_sample, tmp_path):
    GENRES.to_parquet(tmp_path / "g[1].parquet")
    GENRES.to_csv(tmp_path / "plain.csv", index=False)
    GENRES.to_csv(tmp_path / "excel.csv", index=False, sep=";", encoding="utf-16")
    sources = [GENRES.set_index("article_id"), GENRES.astype({"article_id": float})]
    sources += [GENRES.to_dict("records"), *tmp_path.iterdir()]
    tables = {f"t{number}": source for number, source in enumerate(sources)}
    union = " UNION ALL ".join(f"FROM {name}" for name in tables)
    assert frozen_sample.query(union, tables=tables).rows == ROWS * len(tables)


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        ({"cases": GENRES}, "my_cases"),
        ({"order": GENRES}, "my_order"),
        ({'a"b': GENRES}, "cannot be the name"),
        ({"t": [1, 2]}, "Give a CSV"),
        ({"t": "absent.csv"}, "absent.csv"),
        (GENRES, "Name each table"),
    ],
)
def test_a_wrong_table_is_refused(frozen_sample, tables, said):
    with pytest.raises(ElevantError, match=said):
        frozen_sample.query("SELECT 1", tables=tables)


def test_a_frame_is_no_parameter(frozen_sample):
    with pytest.raises(QueryError, match="tables="):
        frozen_sample.query("FROM genres", {"genres": GENRES})


def test_a_stored_table_serves_a_slice(sample, cli):
    GENRES.to_csv("genres.csv", index=False)
    assert cli("add-table", "genres", "genres.csv").code == 0
    assert sample.add_table("genres", GENRES).unchanged == ["table genres"]
    assert sample.add_category(SLICE).added == ["slice g"]
    with pytest.raises(ElevantError, match="--replace"):
        sample.add_table("genres", GENRES[:1])
    with pytest.raises(InputError, match="a slice that reads genres would fail"):
        sample.add_table("genres", GENRES[["year"]], replace=True)
    assert "is read by g" in cli("remove", "table", "genres").err
    sample.add_table(
        "genres", GENRES.assign(genre="all", article_id=["curie", "other"]), replace=True
    )
    assert set(sample.results(slice="g", unknowns="required")["slice"]) == {"all", "(none)"}
    sample.remove_category("g")
    assert cli("remove", "table", "genres").code == 0
    with pytest.raises(QueryError):
        sample.query("FROM genres")


def test_sql_of_the_wrong_shape_is_shown_a_right_one(sample):
    with pytest.raises(InputError, match=r"SQL:1: (?s:.*)Write: CREATE VIEW"):
        sample.add_category("SELECT case_id FROM cases WHERE " + "true AND " * 50 + "true")


def test_a_pipe_is_refused_and_not_read_in_part(workspace, tmp_path):
    os.mkfifo(pipe := tmp_path / "kinds.csv")
    with pytest.raises(ElevantError, match="no regular file"):
        workspace.add_table("kinds", pipe)
