"""Whatever stops a write, the workspace holds its old state or its new one, and stays usable."""

import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest

from killing import exit_code, start
from support import SAMPLE, write_kb

OUTPUT = SAMPLE / "prior.sample.linked_articles.jsonl"
WRITES = {
    "evaluate": ["evaluate", "again.sample.linked_articles.jsonl"],
    "kb load": ["kb", "load", "kb"],
    "category add": ["category", "add", "mine.sql"],
    "rename": ["rename", "benchmark", "sample", "other"],
    "remove": ["remove", "benchmark", "sample", "--with-experiments"],
}


@pytest.fixture
def inputs(sample, tmp_path):
    shutil.copy(OUTPUT, tmp_path / "again.sample.linked_articles.jsonl")
    write_kb(tmp_path / "kb", entities=[("entity_id", "name"), ("Q90", "Lutetia")])
    (tmp_path / "mine.sql").write_text("CREATE VIEW mine AS SELECT case_id FROM cases")


def state(workspace):
    """The size of every table, and what the views make of them."""
    tables = "SELECT schema_name || '.' || table_name FROM duckdb_tables() WHERE database_name = $1"
    with workspace._reading() as reader:
        names = [name for (name,) in reader.query(tables, ["elevant"]).rows]
        sizes = [f"SELECT '{name}', count(*) FROM {name}" for name in names]
        queries = [" UNION ALL ".join(sizes), "FROM category_scores", "FROM entities"]
        return [reader.query(f"{query} ORDER BY ALL").rows for query in queries]


def leftovers(workspace):
    return {path.name for path in workspace.path.parent.iterdir()} - {
        "elevant.duckdb",
        "elevant.duckdb.lock",
    }


@pytest.mark.parametrize("name", WRITES)
def test_kill_9(name, inputs, sample):
    content, old = sample.path.read_bytes(), state(sample)
    exit_code(start("--version"))  # The first process also waits for the fork server.
    began = time.monotonic()
    assert exit_code(start(*WRITES[name])) == 0
    seconds, new = time.monotonic() - began, state(sample)
    assert new != old

    chance = random.Random(name)
    for moment in [chance.uniform(0, seconds), chance.uniform(seconds / 2, seconds), "os.rename"]:
        sample.path.write_bytes(content)
        code = exit_code(start(*WRITES[name], killed=moment))
        assert state(sample) in (old, new)
    assert (code, state(sample)) == (-signal.SIGKILL, old)
    assert exit_code(start(*WRITES[name])) == 0
    assert (state(sample), leftovers(sample)) == (new, set())


def test_a_first_write_that_is_killed_leaves_no_workspace(cli, db_path):
    assert exit_code(start("demo", "--no-serve", killed="os.rename")) == -signal.SIGKILL
    assert "There is no workspace" in cli("results").err
    assert cli("demo", "--no-serve").code == 0


def test_writers_at_once_take_turns(sample):
    writers = [start("rename", "experiment", name, f"{name}2") for name in ("prior", "context")]
    writers.append(start("rename", "benchmark", "sample", "sample2"))
    assert [exit_code(writer) for writer in writers] == [0, 0, 0]
    listed = "SELECT experiment FROM scores WHERE benchmark = 'sample2'"
    assert {("context2",), ("prior2",)} <= set(sample.query(listed).rows)


def assert_refused(workspace, prefix=(), **options):
    before = workspace.path.read_bytes()
    command = [*prefix, sys.executable, "-m", "elevant", *WRITES["evaluate"]]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 1
    assert "Error: Cannot write db/elevant.duckdb" in done.stderr
    assert "Traceback" not in done.stderr
    assert (workspace.path.read_bytes() == before, leftovers(workspace)) == (True, set())


@pytest.mark.parametrize("room", [0.5, 1], ids=["while copying", "while saving"])
def test_a_full_disk(room, inputs, sample, cli):
    """A cap on file size fails a write as a full disk does, and needs no disk of its own."""
    cap = int(sample.path.stat().st_size * room)
    assert_refused(sample, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (cap, cap)))
    assert cli(*WRITES["evaluate"]).code == 0


def test_a_read_only_folder(inputs, sample):
    # Root may write anywhere, unless it gives up that right.
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    sample.path.parent.chmod(0o555)
    try:
        assert_refused(sample, as_user)
        command = [*as_user, sys.executable, "-m", "elevant", "results"]
        assert "prior" in subprocess.run(command, capture_output=True, text=True).stdout
    finally:
        sample.path.parent.chmod(0o755)
