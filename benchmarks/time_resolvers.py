"""The resolvers on OntoGUM, as whole processes, and on one document at two lengths."""

import gzip
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from measuring import ELEVANT, SHARED, Measure, compile_bytecode, repeated, run, verdict

ONTOGUM = SHARED / "coreference/ontogum"
SCORES = (
    "SELECT experiment, round(100 * f1, 2) AS conll FROM coref_scores "
    "WHERE metric = 'conll' ORDER BY experiment"
)


def one_document(path: Path, times: int) -> Path:
    """All of dev, that many times over, with each document's entities kept apart."""
    text = gzip.decompress((ONTOGUM / "dev.conll.gz").read_bytes()).decode()
    lines = ["#begin document (long); part 000"]
    for number, document in enumerate(text.split("#begin document")[1:] * times, start=1):
        for line in document.split("#end document")[0].split("\n")[1:-1]:
            columns, tab, labels = line.rpartition("\t")
            lines.append(columns + tab + re.sub(r"\d+", rf"\g<0>{number:04}", labels))
    path.write_text("\n".join([*lines, "#end document\n"]), encoding="utf-8")
    return path


def main(folder: Path) -> None:
    compile_bytecode()
    db, model = folder / "elevant.duckdb", folder / "pair.json"
    options = {"multigraph": [], "pair": ["--model", str(model)]}

    def workspace_of(name: str, path: Path) -> Path:
        run([*ELEVANT, "add-benchmark", name, path, "--db", folder / f"{name}.duckdb"])
        return folder / f"{name}.duckdb"

    def resolving(resolver: str, workspace: Path, times: int) -> Measure:
        command = ["coref", "resolve", resolver, "-b", workspace.stem, *options[resolver]]
        return repeated([*ELEVANT, *command, "--db", db], times, lambda: shutil.copy(workspace, db))

    train = workspace_of("train", ONTOGUM / "train.conll.gz")
    training = run(
        [*ELEVANT, "coref", "train", "pair", "-b", "train", "--model", model, "--db", train]
    )
    targets = f"{verdict(training.seconds, 60)}, memory {verdict(training.megabytes, 2048)}"
    print(f"training                {training}  {targets}")

    dev = workspace_of("dev", ONTOGUM / "dev.conll.gz")
    for resolver, limit in (("multigraph", 4), ("pair", 12)):
        measure = resolving(resolver, dev, 3)
        print(f"{resolver + ' on dev':24}{measure}  {verdict(measure.seconds, limit)}", flush=True)
        subprocess.run([*ELEVANT, "sql", SCORES, "--format", "csv", "--db", db], check=True)

    short, long = (workspace_of(f"x{n}", one_document(folder / f"{n}.conll", n)) for n in (1, 10))
    for resolver in options:
        once, tenfold = resolving(resolver, short, 1), resolving(resolver, long, 1)
        ratio = tenfold.seconds / once.seconds
        print(f"{resolver + ', 28k words':24}{once}")
        print(f"{resolver + ', 281k words':24}{tenfold}  {ratio:.1f} times, {verdict(ratio, 12)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
