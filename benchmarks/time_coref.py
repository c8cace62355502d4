"""Scoring coreference beside scorch, finding errors, and one very large document.

scorch is installed from PyPI into a virtual environment of its own. To keep that between runs,
name a folder for it.
"""

import gzip
import json
import random
import shlex
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from measuring import ELEVANT, SHARED, Command, compile_bytecode, repeated, run, typical, verdict

DATA = SHARED / "coreference"
SCORCH = "scorch==0.2.0"
ENTITIES = 20_000
ERRORS_SCRIPT = """
import sys
from elevant import Workspace

workspace, data = Workspace(sys.argv[1]), sys.argv[2]
workspace.add_benchmark("dev", f"{data}/ontogum/dev.conll.gz")
for name in ("multigraph", "pair"):
    output, links = (f"{data}/cort/{name}.dev.{ending}" for ending in ("conll.gz", "antecedents"))
    workspace.add_experiment(name, output, benchmark="dev", antecedents=links)
print(workspace.query("FROM coref_errors").rows)
"""


def in_turn(*commands: Command) -> Command:
    return ["sh", "-c", " && ".join(shlex.join(map(str, command)) for command in commands)]


def five_times(name: str, folder: Path) -> Path:
    text = gzip.decompress((DATA / f"litbank/{name}.conll.gz").read_bytes()).decode()
    copies = (text.replace("#begin document (", f"#begin document (copy{n}_") for n in range(5))
    (folder / f"{name}.conll").write_text("".join(copies), encoding="utf-8")
    return folder / f"{name}.conll"


def beside_scorch(folder: Path, home: Path) -> None:
    if not (home / "bin/scorch").exists():
        venv.create(home, with_pip=True)
        subprocess.run([home / "bin/pip", "install", "--quiet", SCORCH], check=True)
    files = [five_times(name, folder) for name in ("key", "synthetic")]
    converted = [file.with_suffix("") for file in files]
    conversions: list[Command] = []
    for file, target in zip(files, converted, strict=True):
        target.mkdir()
        conversions.append([home / "bin/python", "-m", "scorch.conll", file, target])
    scorch = in_turn(*conversions, [home / "bin/scorch", *converted])
    pairs = [(run(scorch), run([*ELEVANT, "score", *files])) for _ in range(5)]
    theirs, ours = map(typical, zip(*pairs, strict=True))
    ratio = ours.seconds / theirs.seconds
    print(f"scorch, 100 documents      {theirs}")
    print(f"score, 100 documents       {ours}  {ratio:.2f} of that, {verdict(ratio, 0.5)}")


def errors_on_ontogum(folder: Path) -> None:
    db = folder / "errors.duckdb"
    commands: list[Command] = [["add-benchmark", "dev", DATA / "ontogum/dev.conll.gz"]]
    for name in ("multigraph", "pair"):
        stem = DATA / f"cort/{name}.dev"
        links = ["--antecedents", f"{stem}.antecedents"]
        commands.append(["add-experiment", name, f"{stem}.conll.gz", "-b", "dev", *links])
    commands.append(["errors", "--format", "csv"])
    ways: dict[str, Command] = {
        "one script": [sys.executable, "-c", ERRORS_SCRIPT, db, DATA],
        "four commands": in_turn(*([*ELEVANT, *command, "--db", db] for command in commands)),
    }
    for way, whole in ways.items():
        measure = repeated(whole, 3, lambda: db.unlink(missing_ok=True))
        print(f"{'OntoGUM, ' + way:27}{measure}  {verdict(measure.seconds, 4)}")


def large_document(folder: Path) -> None:
    """The response moves a third of the mentions, which joins most entities into one group."""
    draw, words = random.Random(1), 3 * ENTITIES
    key = [word // 3 for word in range(words)]
    response = [draw.randrange(ENTITIES) if draw.random() < 1 / 3 else entity for entity in key]
    for name, entities in (("large-key", key), ("large-response", response)):
        clusters: list[list[list[int]]] = [[] for _ in range(ENTITIES)]
        for word, entity in enumerate(entities):
            clusters[entity].append([word, word])
        line = {"doc_key": "large", "sentences": [["word"] * words], "clusters": clusters}
        (folder / name).write_text(json.dumps(line), encoding="utf-8")
    measure = repeated([*ELEVANT, "score", folder / "large-key", folder / "large-response"], 3)
    targets = f"{verdict(measure.seconds, 10)}, memory {verdict(measure.megabytes, 1024)}"
    print(f"score, {ENTITIES:,} entities     {measure}  {targets}")


if __name__ == "__main__":
    compile_bytecode()
    with tempfile.TemporaryDirectory() as scratch:
        beside_scorch(Path(scratch), Path(sys.argv[1] if sys.argv[1:] else f"{scratch}/scorch"))
        errors_on_ontogum(Path(scratch))
        large_document(Path(scratch))
