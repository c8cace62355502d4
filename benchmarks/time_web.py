"""The web app in Chromium: the reference collection, ten times that, and huge benchmarks."""

import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from measuring import ELEVANT, ROOT, SHARED, compile_bytecode, run, verdict
from playwright.sync_api import Browser, Page, sync_playwright
from time_scale import copy_collection, write_generated

sys.path.insert(0, str(ROOT / "docs"))
from make_screenshots import launch, running

# From the start of the navigation to the first frame after its scripts have run.
USABLE = """addEventListener("DOMContentLoaded", () =>
    requestAnimationFrame(() => setTimeout(() => (window.usable = performance.now() / 1000))))"""
TRANSFERS = """[...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource")].map((entry) => entry.transferSize)"""
SERVED = """performance.getEntriesByType("navigation")
    .map((entry) => (entry.responseEnd - entry.requestStart) / 1000)[0]"""
NEARLY_EMPTY = "/-/assets/page.js"
IN_VIEW = "rows => rows.filter((row) => row.getBoundingClientRect().bottom <= innerHeight).length"
# No two visits are of one experiment, so that none finds its answer remembered.
LISTED = [
    f"copy0_{name}" for name in ("wat", "baseline", "ambiverse", "neural_el", "refined__aida_")
]


class Timing(NamedTuple):
    usable: float
    #: Of that, from the request to the last byte of the page.
    served: float


def new_tab(browser: Browser, url: str) -> Page:
    """Its process is running, and its cache is empty."""
    tab = browser.new_page(viewport={"width": 1440, "height": 900})
    tab.add_init_script(USABLE)
    tab.goto(url + NEARLY_EMPTY)
    tab.wait_for_timeout(1000)
    return tab


def seconds(tab: Page, url: str) -> Timing:
    reply = tab.goto(url)
    if reply is None or not reply.ok:
        raise SystemExit(f"{url} failed.")
    timing = Timing(tab.wait_for_function("window.usable").json_value(), tab.evaluate(SERVED))
    # A reader pauses too, and the browser finishes drawing.
    tab.wait_for_timeout(500)
    return timing


def report(name: str, times: Sequence[Timing], limit: float | None = None) -> None:
    usable, served = map(median, zip(*times, strict=True))
    judged = "" if limit is None else verdict(usable, limit)
    print(f"{name:32}{usable:6.2f} s, of which the server {served:.2f} s  {judged}")


def time_results(browser: Browser, url: str, db: Path, limit: float) -> None:
    def visit(before: Callable[[], object]) -> Timing:
        with new_tab(browser, url) as tab:
            before()
            return seconds(tab, url)

    # A new time on the file makes the server forget all that it has worked out.
    report("  results, just after a write", [visit(lambda: os.utime(db)) for _ in range(5)], limit)
    report("  results", [visit(tuple) for _ in range(5)], limit)


def time_collection(browser: Browser, url: str) -> None:
    with new_tab(browser, url) as tab:
        seconds(tab, url)
        sizes = tab.evaluate(TRANSFERS)
        rows = tab.eval_on_selector_all("tr[data-experiment]", IN_VIEW)
        print(f"  {len(sizes)} requests, {verdict(len(sizes), 10)}")
        print(f"  {sum(sizes) / 1000:.0f} KB, {verdict(sum(sizes) / 1000, 400)}")
        print(f"  {rows} rows in view, target 15: {'met' if rows >= 15 else 'MISSED'}")
        report("  a page of plain text", [seconds(tab, url + NEARLY_EMPTY) for _ in range(5)])
        for name, address in (
            ("mention list", "mentions?benchmark=msnbc&category=partial_name"),
            ("mention list of all errors", "mentions?benchmark=news-fair"),
            ("article", "article?benchmark=msnbc-updated&category=partial_name"),
            ("long article", "article?benchmark=wiki-fair"),
        ):
            urls = [f"{url}/-/{address}&experiment={experiment}" for experiment in LISTED]
            report(f"  {name}", [seconds(tab, url) for url in urls], 0.2)


def time_many_articles(browser: Browser, folder: Path) -> None:
    """The first visit of each page, with two experiments."""
    output = (folder / "run.large.linked_articles.jsonl").read_text(encoding="utf-8")
    other = output.replace('"Q1', '"Q2')
    (folder / "other.large.linked_articles.jsonl").write_text(other, encoding="utf-8")
    one = "benchmark=large&experiment=run"
    two = f"{one}&experiment=other"
    of_one = ("mentions", "article", "gains", "slices", "candidates", "conventions", "clusters")
    addresses = [
        *(f"{page}?benchmark=large" for page in ("benchmark", "audit")),
        *(f"{page}?{one}" for page in of_one),
        *(f"{page}?{two}" for page in ("article", "compare", "overlap", "changes")),
        f"changes?{two}&show=shared",
    ]
    with running("serve", db := loaded(folder)) as url, new_tab(browser, url) as tab:
        time_results(browser, url, db, 2)
        for address in addresses:
            os.utime(db)
            name = address.replace(two, "two").replace(one, "one").removesuffix("?benchmark=large")
            report(f"  {name}", [seconds(tab, f"{url}/-/{address}")], 2)


def loaded(folder: Path) -> Path:
    db = folder / "elevant.duckdb"
    run([*ELEVANT, "kb", "load", SHARED / "linking/kb", "--db", db])
    run([*ELEVANT, "evaluate", folder, "--db", db])
    return db


def main(scratch: Path, browser: Browser) -> None:
    print("124 experiments")
    with running("serve", db := loaded(copy_collection(scratch / "124", 1))) as url:
        time_results(browser, url, db, 0.6)
        time_collection(browser, url)
    print("1,240 experiments")
    with running("serve", db := loaded(copy_collection(scratch / "1240", 10))) as url:
        time_results(browser, url, db, 1.5)
    print("An article of 1,000,000 characters")
    db = loaded(write_generated(scratch / "long", 1, 22_000))
    with running("serve", db) as url, new_tab(browser, url) as tab:
        article = f"{url}/-/article?benchmark=large&experiment=run"
        report("  first part", [seconds(tab, article)])
        report("  later parts", [seconds(tab, f"{article}&part={n}") for n in range(5, 26, 5)])
    print("200,000 articles")
    time_many_articles(browser, write_generated(scratch / "many", 200_000, 1))


if __name__ == "__main__":
    compile_bytecode()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        main(Path(folder), launch(playwright))
