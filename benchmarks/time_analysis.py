"""`compare`, `audit` and the other analyses on the reference collection, as whole processes."""

import tempfile
from pathlib import Path

from measuring import ELEVANT, SHARED, compile_bytecode, repeated, run, verdict

PAIR = "compare wat refined__aida_ --benchmark"
#: On MSNBC, and on the benchmarks with the most articles and with the most labels.
TARGETED = [
    *(f"{PAIR} {name}" for name in ("msnbc", "rss-500", "wiki-fair-v2")),
    *(f"{PAIR} wiki-fair-v2 {more}" for more in ("--by category", "--by type", "--show fixed")),
    *(f"audit --benchmark {name}" for name in ("msnbc", "rss-500", "wiki-fair-v2")),
]
OTHERS = [
    "results",
    "results --intervals",
    "results --measure weak",
    "conventions wat --benchmark wiki-fair-v2",
    "gains --benchmark wiki-fair-v2",
    "results --intervals --signature --benchmark msnbc",
]


def main(db: Path) -> None:
    compile_bytecode()
    run([*ELEVANT, "kb", "load", SHARED / "linking/kb", "--db", db])
    run([*ELEVANT, "evaluate", SHARED / "linking/collection", "--db", db])
    for command in [*TARGETED, *OTHERS]:
        measure = repeated([*ELEVANT, *command.split(), "--db", db], 3)
        print(f"{command:68}{measure}  {verdict(measure.seconds, 1.5) * (command in TARGETED)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch) / "elevant.duckdb")
