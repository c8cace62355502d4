"""`evaluate` on the 124 reference experiments, beside plain json.loads of the same files."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from measuring import ELEVANT, SHARED, Measure, compile_bytecode, repeated, run, typical, verdict

COLLECTION = SHARED / "linking/collection"
LARGEST = (
    COLLECTION / "evaluation-results/refined/refined__aida_.wiki-fair-v2.linked_articles.jsonl"
)
BASELINE = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            json.loads(line)
"""


def main(folder: Path) -> None:
    compile_bytecode()
    db, full = folder / "elevant.duckdb", folder / "full.duckdb"
    os.environ["ELEVANT_CACHE"] = str(cache := folder / "cache")

    def evaluate() -> Measure:
        db.unlink(missing_ok=True)
        return run([*ELEVANT, "evaluate", COLLECTION, "--db", db])

    # In turns, so that a change in the machine's speed meets all alike.
    turns = []
    for _ in range(5):
        shutil.rmtree(cache, ignore_errors=True)
        turns.append((run([sys.executable, "-c", BASELINE, COLLECTION]), evaluate(), evaluate()))
    baseline, first, later = map(typical, zip(*turns, strict=True))
    print(f"json.loads              {baseline}")
    for name, measure in (("evaluate, empty cache", first), ("evaluate", later)):
        ratio = measure.seconds / baseline.seconds
        targets = f"{verdict(ratio, 13)}, {verdict(ratio, 6.5)}"
        print(f"{name:24}{measure}  {ratio:.1f} times that, {targets}")

    run([*ELEVANT, "kb", "load", SHARED / "linking/kb", "--db", db])
    shutil.copyfile(db, full)
    another = shutil.copyfile(LARGEST, folder / "another.wiki-fair-v2.linked_articles.jsonl")
    add = repeated(
        [*ELEVANT, "evaluate", another, "--db", db], before=lambda: shutil.copy(full, db)
    )
    print(f"one more experiment     {add}  {verdict(add.seconds, 1.5)}")
    for options in ([], ["--by", "category"], ["--by", "type"]):
        results = repeated([*ELEVANT, "results", *options, "--db", full])
        print(f"{' '.join(['results', *options]):24}{results}  {verdict(results.seconds, 1)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
