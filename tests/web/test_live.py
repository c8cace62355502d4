"""Writing while the server runs."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from browsing import cells
from elevant.web import live
from support import SAMPLE

OUTPUT = SAMPLE / "prior.sample.linked_articles.jsonl"
PATHS = [
    "/",
    "/-/mentions?benchmark=sample&experiment=prior",
    "/-/article?benchmark=sample&experiment=prior&category=rare",
    "/elevant/scores.json",
    "/with_unknowns/errors?_facet=category",
]


def elsewhere(*arguments):
    subprocess.run([sys.executable, "-m", "elevant", *arguments], check=True, capture_output=True)


def test_writes_under_load_show_at_once_and_fail_no_request(site, tmp_path):
    (tmp_path / "c.sql").write_text("-- All.\nCREATE VIEW every AS SELECT case_id FROM cases;")
    done = threading.Event()

    def browse(path):
        statuses = []
        while not done.wait(0.05):
            statuses.append(site.get(path).status_code)
        return statuses

    with ThreadPoolExecutor(len(PATHS)) as visitors:
        statuses = visitors.map(browse, PATHS)
        try:
            elsewhere("add-experiment", "late", OUTPUT, "--benchmark", "sample")
            assert cells(site.page("/"), "late", "sample")
            assert len(site.ok("/elevant/scores.json").json()["rows"]) == 3
            site.workspace.add_category(tmp_path / "c.sql")
            assert "category.every" in cells(site.page("/"), "late", "sample")
            assert site.ok("/with_unknowns/every.json").json()["rows"]
            site.workspace.remove_category("every")
            assert site.get("/elevant/every").status_code == 404
        finally:
            done.set()
    assert [set(seen) for seen in statuses] == [{200}] * len(PATHS)


def test_the_last_state_stands_while_a_program_holds_the_file(site):
    for path in PATHS:
        site.ok(path)
    site.workspace.add_experiment("late", OUTPUT, benchmark="sample")
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    command = [sys.executable, "-c", hold, site.workspace.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert not site.page("/").all("tr", data_experiment="late")
        assert len(site.ok("/elevant/scores.json").json()["rows"]) == 2
        holder.communicate(b"\n")
    assert cells(site.page("/"), "late", "sample")


@pytest.mark.parametrize("holds_file", [False, True])
def test_where_an_open_file_cannot_be_replaced_an_idle_server_holds_none(
    site, monkeypatch, holds_file
):
    monkeypatch.setattr(live, "HOLDS_FILE", holds_file)
    site.ok("/")
    site.ok("/elevant/scores.json")
    command = [sys.executable, "-c", "import duckdb; duckdb.connect('db/elevant.duckdb')"]
    assert subprocess.run(command, capture_output=True).returncode == holds_file
