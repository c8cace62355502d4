"""Ten times the reference collection, a million mentions, and a million-character article."""

import json
import random
import shutil
import tempfile
from pathlib import Path
from typing import Any

from measuring import ELEVANT, SHARED, Measure, compile_bytecode, repeated, run, verdict

COLLECTION = SHARED / "linking/collection"
WORDS = ["the", "of", "near", "met", "and", "said", "über", "in", "was", "that", "from", "café"]


def copy_collection(folder: Path, times: int) -> Path:
    """Each experiment under several names."""
    shutil.copytree(COLLECTION / "benchmarks", folder)
    for output in COLLECTION.rglob("*.linked_articles.jsonl"):
        for number in range(times):
            (folder / f"copy{number}_{output.name}").symlink_to(output)
    return folder


def write_generated(folder: Path, articles: int, mentions_each: int) -> Path:
    """A benchmark, and an output that misses, mislinks or misplaces three mentions in ten."""
    chance = random.Random(0)
    folder.mkdir()
    with (
        (folder / "large.benchmark.jsonl").open("w", encoding="utf-8") as benchmark,
        (folder / "run.large.linked_articles.jsonl").open("w", encoding="utf-8") as output,
    ):
        for number in range(articles):
            text, labels, predictions = _article(chance, mentions_each, articles * mentions_each)
            article = {"id": number, "text": text}
            print(json.dumps(article | {"labels": labels}), file=benchmark)
            print(json.dumps(article | {"entity_mentions": predictions}), file=output)
    return folder


def _article(chance: random.Random, mentions: int, in_all: int) -> tuple[str, list[Any], list[Any]]:
    parts: list[str] = []
    labels, predictions, length = [], [], 0
    for number in range(mentions):
        entity = chance.randrange(1, in_all // 5 + 2)
        before, name = " ".join(chance.choices(WORDS, k=8)) + " ", f"Place {entity}"
        start, end = length + len(before), length + len(before) + len(name)
        parts += [before, name, ". "]
        length = end + 2
        labels.append({"id": number, "span": [start, end], "entity_id": f"Q{entity}", "name": name})
        fault = chance.randrange(10)
        if fault != 0:
            span = [start, start + 5 if fault == 1 else end]
            predictions.append({"span": span, "id": f"Q{entity + (fault == 2)}"})
    return "".join(parts), labels, predictions


def evaluate(folder: Path) -> Measure:
    return run([*ELEVANT, "evaluate", folder, "--db", folder / "elevant.duckdb"])


def report_growth(names: tuple[str, str], small: Measure, large: Measure) -> None:
    growth = large.seconds / small.seconds
    print(f"{names[0]:28}{small}")
    print(f"{names[1]:28}{large}  {growth:.1f} times that, {verdict(growth, 10)}", end="; ")
    print(f"memory {verdict(large.megabytes, 2000)}")


def time_many_experiments(scratch: Path) -> None:
    small, large = copy_collection(scratch / "124", 1), copy_collection(scratch / "1240", 10)
    report_growth(("124 experiments", "1,240 experiments"), evaluate(small), evaluate(large))
    full, db = large / "elevant.duckdb", scratch / "one-more.duckdb"
    run([*ELEVANT, "kb", "load", SHARED / "linking/kb", "--db", full])
    largest = max(COLLECTION.rglob("*.linked_articles.jsonl"), key=lambda path: path.stat().st_size)
    add = repeated(
        [*ELEVANT, "evaluate", largest, "--db", db], 3, before=lambda: shutil.copyfile(full, db)
    )
    print(f"{'  one more':28}{add}  {verdict(add.seconds, 4)}")
    print(f"{'  results':28}{repeated([*ELEVANT, 'results', '--db', full], 3)}")


def time_many_mentions(scratch: Path) -> None:
    small = write_generated(scratch / "100k", 2_000, 50)
    large = write_generated(scratch / "1m", 20_000, 50)
    report_growth(("100,000 mentions", "1,000,000 mentions"), evaluate(small), evaluate(large))


def time_long_article(scratch: Path) -> None:
    small = write_generated(scratch / "short", 1, 2_200)
    large = write_generated(scratch / "long", 1, 22_000)
    report_growth(("100,000 characters", "1,000,000 characters"), evaluate(small), evaluate(large))


if __name__ == "__main__":
    compile_bytecode()
    for part in (time_many_experiments, time_many_mentions, time_long_article):
        with tempfile.TemporaryDirectory() as folder:
            part(Path(folder))
