"""A large KB stays in its file, and gives the figures that it would give inside the workspace."""

import shutil

import duckdb
import pytest
import wikis
from wikis import figures, rows

from elevant import InputError, Workspace
from elevant.kb import zones
from elevant.kb.full_file import writing_kb_file
from elevant.kb.zones import rows_near
from support import marked, write_kb

pytestmark = pytest.mark.usefixtures("any_kb_is_large")


def test_only_touched_rows_are_copied_whichever_comes_first(
    mentions, frozen_empty, frozen_built, built_figures, kb_file, tmp_path
):
    mentions.load_kb(kb_file)
    early = Workspace(shutil.copyfile(frozen_empty.path, tmp_path / "early.duckdb"))
    early.load_kb(kb_file)
    assert rows(early, "entities") == set()
    wikis.add_mentions(early)
    assert figures(early) == figures(mentions) == built_figures
    assert rows(early, "entities") == rows(mentions, "entities") < rows(frozen_built, "entities")
    assert {text for text, *_ in rows(early, "links")} == {"Paris"}


def test_candidates_and_info_search_the_whole_file(workspace, frozen_built, kb_file):
    workspace.load_kb(kb_file)
    found = workspace._kb().candidates(["Paris", "R&D", "city", "nothing"])
    assert found == frozen_built._kb().candidates(["Paris", "R&D", "city"])
    assert [(one.entity_id, one.links) for one in found.by_text["Paris"]] == [
        ("Q90", 3),
        ("Q91", 1),
    ]
    assert workspace.kb_info("Lutetia").rows == frozen_built.kb_info("Lutetia").rows
    assert dict(workspace.kb_info().rows)["entities"] == str(len(wikis.ITEMS))


def test_without_its_file_a_workspace_warns_and_later_catches_up(mentions, kb_file, tmp_path):
    file = shutil.copyfile(kb_file, tmp_path / "kb.duckdb")
    mentions.load_kb(file)
    file.rename(tmp_path / "away")
    output = [marked(wikis.PREDICTED.replace("Q45", "Q577"))]
    assert "is missing" in mentions.add_experiment("b", output, benchmark="tiny").warnings[0]
    assert "is missing" in mentions._kb().candidates(["Paris"]).warnings[0]
    assert dict(mentions.kb_info().rows)["file"].endswith("(missing)")
    (tmp_path / "away").rename(file)
    assert mentions.add_experiment("c", output, benchmark="tiny").warnings == []
    query = "SELECT experiment FROM cases WHERE predicted_name = 'year' ORDER BY ALL"
    assert mentions.query(query).rows == [("b",), ("c",)]


def test_the_file_moves_with_the_workspace_and_a_failed_load_leaves_none(workspace, tmp_path):
    for name in ("Old", "New"):
        workspace.load_kb(write_kb(tmp_path / "kb", entities=[("entity_id", "name"), ("Q1", name)]))
    with pytest.raises(InputError):
        workspace.load_kb(write_kb(tmp_path / "kb", entities=[("entity_id", "name"), ("", "x")]))
    moved = Workspace((tmp_path / "db").rename(tmp_path / "moved") / "elevant.duckdb")
    assert moved.kb_info("Q1").rows == [("name", "New")]
    assert len(list(tmp_path.glob("moved/*.kb/*"))) == 2


def test_an_exported_slice_gives_the_same_figures(mentions, built_figures, kb_file, cli, tmp_path):
    mentions.load_kb(kb_file)
    assert cli("kb", "export", "slice").code == cli("kb", "export", "all", "--whole").code == 0
    assert "--replace" in cli("kb", "export", "slice", "--whole").err
    for folder, complete, entities in [("slice", "false", 10), ("all", "true", len(wikis.ITEMS))]:
        mentions.load_kb(tmp_path / folder)
        assert figures(mentions) == built_figures
        summary = dict(mentions.kb_info().rows)
        assert (summary["complete"], summary["entities"]) == (complete, str(entities))


def test_other_types_leave_the_file_of_another_workspace_alone(workspace, kb_file, tmp_path):
    theirs = shutil.copy(kb_file, tmp_path)
    workspace.load_kb(theirs)
    (tmp_path / "types.toml").write_text('[types]\nQ5 = "Human"\nQ27096213 = "Place"')
    assert "lack Person" in workspace.build_kb(types="types.toml").warnings[0]
    assert [file.read_bytes() for file in tmp_path.glob("built-*")] == [kb_file.read_bytes()]
    assert ("type", "Human (Q5)") in workspace.kb_info("Q42").rows


def test_zones_find_the_rows_that_a_scan_finds(tmp_path):
    with writing_kb_file(tmp_path / "kb.duckdb") as connection:
        connection.execute(
            "INSERT INTO knowledge.entity_types "
            "SELECT 'Q' || i // 3, i % 3 FROM range(30000) AS t (i) ORDER BY ALL"
        )
    with duckdb.connect(tmp_path / "kb.duckdb") as connection:
        # The rows of this one lie on both sides of a zone's end.
        [(split,)] = connection.execute("SELECT min(greatest) FROM zones").fetchall()
        keys = [split, "Q9999", "Q0", "Q5000", "A", "é"]

        def search():
            near = rows_near(connection, "kb", "entity_types", keys)
            query = f"SELECT count(*) FILTER (entity_id IN ?), count(*) FROM {near}"
            return connection.execute(query, [keys]).fetchone()

        assert search() == (12, 3 * 256 + 30000 % 256)
        connection.execute("DELETE FROM knowledge.entity_types WHERE entity_id LIKE 'Q3%'")
        assert search() == (12, 30000 - 3 * 1111)
        connection.execute("DROP TABLE zones")
        assert search()[0] == 12


def test_a_damaged_file_is_named(mentions, kb_file, cli, tmp_path):
    file, content = shutil.copyfile(kb_file, tmp_path / "kb.duckdb"), kb_file.read_bytes()
    with duckdb.connect(file) as connection:
        assert "held open" in cli("kb", "load", file).err
        [(block,)] = connection.execute(
            "SELECT max(block_id) FROM pragma_storage_info('knowledge.entities')"
        ).fetchall()
    mentions.load_kb(file)
    before, place = mentions.path.read_bytes(), 2**18 * block + 20_000
    for damaged in (content[:place], content[:place] + b"xx" + content[place + 2 :]):
        file.write_bytes(damaged)
        for outcome in (cli("kb", "load", file), cli("kb", "info", "Q577")):
            assert "kb.duckdb: this KB's file is corrupt or cut short" in outcome.err
        with pytest.raises(InputError, match="corrupt or cut short"):
            mentions.add_benchmark("more", [marked("{year|Q577}")])
    assert mentions.path.read_bytes() == before


def test_a_workspace_is_not_a_kb(workspace, frozen_built):
    with pytest.raises(InputError, match="not a knowledge base"):
        workspace.load_kb(frozen_built.path)


def test_a_file_of_a_newer_format_is_refused(mentions, kb_file, cli, tmp_path):
    file = shutil.copyfile(kb_file, tmp_path / "kb.duckdb")
    mentions.load_kb(file)
    with duckdb.connect(file) as connection:
        assert connection.execute("SELECT format_version FROM kb_file").fetchall() == [(2,)]
        connection.execute("UPDATE kb_file SET format_version = 3; DROP SCHEMA knowledge CASCADE")
    before = mentions.path.read_bytes()
    for outcome in (cli("kb", "load", file), cli("kb", "info", "Q90")):
        assert outcome.code == 1
        assert "has format 3, which is newer than this elevant's 2" in outcome.err
        assert "Upgrade elevant" in outcome.err
    assert mentions.path.read_bytes() == before
    assert cli("kb", "load", kb_file).code == 0


def test_the_reference_figures_hold(collection, shared, workspace, monkeypatch):
    monkeypatch.setattr(zones, "_LARGEST_SHARE", 2)
    workspace.load_kb(shared / "linking/kb")
    workspace.evaluate(*sorted((shared / "linking/collection").rglob("*kore50.*.jsonl")))
    assert rows(workspace, "full_file")
    for scores in ("category_scores", "type_scores"):
        query = f"FROM {scores} WHERE benchmark = 'kore50' ORDER BY ALL"
        assert workspace.query(query).rows == collection.query(query).rows != []


def test_score_finds_the_file_of_a_workspace_that_has_moved(workspace, tmp_path):
    workspace.load_kb(write_kb(tmp_path / "kb", titles=[("title", "entity_id"), ("Oslo", "Q1")]))
    moved = Workspace((tmp_path / "db").rename(tmp_path / "moved") / "elevant.duckdb")
    assert moved.score([marked("{Oslo|Q1}")], [marked("{Oslo|Oslo}")])["tp"] == [1]
    assert len(list(tmp_path.glob("moved/*.kb/*"))) == 1
