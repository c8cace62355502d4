"""Each main loader's time and memory as a file grows. Run: python benchmarks/time_loaders.py

With --large it instead adds a million mentions, and an article of a million characters.
"""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import SHARED, verdict

from elevant import Article, Mention, Workspace
from elevant.ingest.sources import read_source
from elevant.loaders import write_elevant_jsonl, write_nif, write_simple_jsonl

REUTERS = SHARED / "formats/nif/Reuters-128.ttl"
SENTENCE = "Ann saw Zoë today . "
EACH = 10


def article(number: int, mentions: int = EACH) -> Article:
    starts = range(8, mentions * len(SENTENCE), len(SENTENCE))
    found = [Mention(start, start + 3, f"Q{(number + start) % 5000}") for start in starts]
    return Article(f"{SENTENCE * mentions}{number}", found, number)


def rows(pattern: str, given: Article) -> str:
    return "".join(pattern.format(a=given, m=mention) for mention in given.mentions)


def by_article(head: str, write: Callable[[Article], str]) -> Callable[[list[Article]], str]:
    return lambda articles: head + "".join(map(write, articles))


_AIDA = "Ann\nsaw\nZoë\tB\tZoë\t{m.reference}\ntoday\n.\n"
_HIPE = "Ann\tO\t_\nsaw\tO\t_\nZoë\tB-pers\t{m.reference}\ntoday\tO\t_\n.\tO\t_\n"
_IOB = "Ann\t\tO\nsaw\t\tO\nZoë\t{m.reference}\tB\ntoday\t\tO\n.\t\tO\n"
_SPAN = "{a.id}\t{m.start}\t{m.end}\t"
_XML = (
    "<annotation><wikiName>{m.reference}</wikiName><offset>{m.start}</offset>"
    "<length>3</length></annotation>\n"
)
FORMATS: dict[str, Callable[[list[Article]], str]] = {
    "elevant-jsonl": lambda articles: "".join(write_elevant_jsonl(articles, "predictions")),
    "simple-jsonl": lambda articles: "".join(write_simple_jsonl(articles, "predictions")),
    "nif": lambda articles: "".join(write_nif(articles)),
    "aida-conll": by_article("", lambda a: f"-DOCSTART- ({a.id})\n{rows(_AIDA, a)}"),
    "iob": by_article("", lambda a: rows(_IOB, a) + "\n"),
    "hipe": by_article(
        "TOKEN\tNE-COARSE-LIT\tNEL-LIT\n", lambda a: f"# document_id = {a.id}\n{rows(_HIPE, a)}"
    ),
    "pubtator": by_article(
        "", lambda a: f"{a.id}|t|{a.text}\n" + rows(_SPAN + "Zoë\tX\t{m.reference}\n", a)
    ),
    "neleval": by_article("", lambda a: rows(_SPAN + "{m.reference}\n", a)),
    "csv": by_article("id\tstart\tend\tentity\n", lambda a: rows(_SPAN + "{m.reference}\n", a)),
    "msnbc-xml": lambda articles: (
        by_article("<all>", lambda a: f'<document docName="{a.id}">{rows(_XML, a)}</document>')(
            articles
        )
        + "</all>"
    ),
    "inline": by_article("", lambda a: rows("Ann saw [[{m.reference}|Zoë]] today . ", a) + "\n"),
}


def measure_here(task: str, path: Path) -> None:
    """Print the CPU seconds, the seconds and the peak megabytes of a task."""
    import psutil
    import rdflib  # noqa: F401

    before = psutil.Process().memory_info().rss / 1e6
    cpu, wall = time.process_time(), time.perf_counter()
    if task == "read":
        read_source(path, "predictions")
    else:
        before = 0
        with TemporaryDirectory() as folder:
            Workspace(Path(folder, "w.duckdb")).add_benchmark("b", path)
    # Linux's ru_maxrss starts from the parent's, and this does not.
    status = Path("/proc/self/status")
    peak = (
        int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1e3
        if status.exists()
        else resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    )
    print(json.dumps([time.process_time() - cpu, time.perf_counter() - wall, peak - before]))


def measure(task: str, path: Path) -> list[float]:
    return list(json.loads(subprocess.check_output([sys.executable, __file__, task, path])))


def compare_sizes(path: Path) -> None:
    print("Reading 25,000 and 100,000 mentions. Linear growth is 4 times; 5 allows for noise.")
    for name, write in FORMATS.items():
        figures = []
        for mentions in (25_000, 100_000):
            path.write_text(write([article(n) for n in range(mentions // EACH)]), encoding="utf-8")
            figures.append(measure("read", path))
        (small, _, little), (large, _, much) = figures
        print(
            f"{name:14} {small:5.2f} s, {large:5.2f} s of CPU ({large / small:.1f} times)"
            f"   {little:4.0f} MB, {much:4.0f} MB ({much / little:.1f} times)"
            f"   {verdict(max(large / small, much / little), 5)}"
        )


def add_large(path: Path) -> None:
    for name, articles, each in (
        ("250,000 mentions", 25_000, EACH),
        ("1,000,000 mentions", 100_000, EACH),
        ("one article of 1,000,000 characters", 1, 50_000),
    ):
        with path.open("w", encoding="utf-8") as file:
            file.writelines(
                write_simple_jsonl((article(n, each) for n in range(articles)), "labels")
            )
        cpu, _, peak = measure("add", path)
        print(f"Adding {name}: {cpu:.1f} s of CPU, {peak:.0f} MB, {verdict(peak, 2000)}")


def main() -> None:
    if len(sys.argv) == 3:
        measure_here(sys.argv[1], Path(sys.argv[2]))
        return
    with TemporaryDirectory() as folder:
        (add_large if "--large" in sys.argv else compare_sizes)(Path(folder, "file"))
    if REUTERS.exists():
        for task, verb in (("read", "Reading"), ("add", "Adding to a new workspace")):
            cpu, wall, _ = measure(task, REUTERS)
            print(f"{verb}, Reuters-128.ttl: {wall:.2f} s, {cpu:.2f} s of CPU, {verdict(wall, 2)}")


if __name__ == "__main__":
    main()
