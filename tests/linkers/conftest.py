import sys

import pytest
from stand_ins import TOKEN

from elevant import Workspace
from support import marked, write_kb

CITIES = [
    marked("{Berlin|Q64} is big.", id="a"),
    marked("🙂🙂 We left {Paris|Q90} for {Berlin|Q64}.", id="b"),
    marked("Nothing is here.", id="c"),
    marked("{Paris|Q830149}, Texas, is small.", id="d"),
]


@pytest.fixture(autouse=True)
def surroundings(monkeypatch, tmp_path):
    monkeypatch.setenv("GCUBE_TOKEN", TOKEN)
    monkeypatch.setenv("ELEVANT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture(scope="session")
def frozen_cities(built_once, tmp_path_factory):
    def fill(workspace):
        titles = [("Berlin", "Q64"), ("Berlin, Germany", "Q64"), ("Athens on the Spree", "Q64")]
        kb = write_kb(
            tmp_path_factory.mktemp("kb"),
            entities=[("entity_id", "name"), ("Q64", "Berlin"), ("Q90", "Paris")],
            titles=[("title", "entity_id"), *titles, ("Paris", "Q90")],
        )
        workspace.load_kb(kb)
        workspace.add_benchmark("cities", CITIES)

    return built_once("cities", fill)


@pytest.fixture
def cities(frozen_cities, db_path):
    """A workspace at the default path. Linking each city's name to its capital scores 3, 1, 1."""
    db_path.write_bytes(frozen_cities.path.read_bytes())
    return Workspace(db_path)


@pytest.fixture
def real(shared, built_once, db_path):
    """A workspace at the default path, with the reference KB and five benchmarks."""

    def fill(workspace):
        folder = shared / "linking/collection/benchmarks"
        names = ["kore50", "msnbc", "news-fair", "rss-500", "wiki-fair"]
        workspace.load_kb(shared / "linking/kb")
        workspace.evaluate(*(folder / f"{name}.benchmark.jsonl" for name in names))

    db_path.write_bytes(built_once("five-benchmarks", fill).path.read_bytes())
    return Workspace(db_path)
