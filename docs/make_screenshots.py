"""Takes the README's pictures from the bundled sample. Needs chromium on the PATH."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

IMAGES = Path(__file__).parent / "images"
# Without these Chromium calls home.
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The first three cost each new window two seconds. The list replaces Playwright's.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
    "OptimizationHints,Translate,MediaRouter,LensOverlay,HttpsUpgrades,PaintHolding,RenderDocument",
]


def launch(playwright: Playwright, chromium: str | None = None) -> Browser:
    path = chromium or shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path, args=_FLAGS)


@contextmanager
def running(command: str, db: Path) -> Iterator[str]:
    """Runs `elevant serve` or `elevant demo`, and gives its address."""
    arguments = [sys.executable, "-m", "elevant", command, "--port", "0", "--db", str(db)]
    with subprocess.Popen(
        arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            found = (re.search(r"http://\S+(?=/)", line) for line in server.stderr or ())
            yield next(filter(None, found))[0]
        finally:
            server.terminate()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running("demo", Path(folder, "sample.duckdb")) as url,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        page = browser.new_page(viewport={"width": 1440, "height": 350}, device_scale_factor=1.5)
        page.goto(url)
        page.hover("th[data-column='category.metonymy'] a")
        page.wait_for_selector("#tooltip")
        page.screenshot(path=IMAGES / "results.png")

        page.set_viewport_size({"width": 1440, "height": 640})
        page.goto(f"{url}/-/article?benchmark=sample&experiment=prior")
        page.locator("#content .prediction.wrong .label.wrong").first.hover()
        page.wait_for_selector("#tooltip")
        page.screenshot(path=IMAGES / "article.png")

        page.set_viewport_size({"width": 1200, "height": 560})
        page.goto(f"{url}/-/document?benchmark=sample-coref&experiment=constructed&kind=recall")
        page.wait_for_selector("#arrows g")
        page.screenshot(path=IMAGES / "coreference.png")


if __name__ == "__main__":
    main()
