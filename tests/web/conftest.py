import pytest

from browsing import served


@pytest.fixture(scope="session")
def big_site(collection):
    with served(collection) as site:
        yield site


@pytest.fixture(scope="session")
def sample_site(frozen_sample):
    with served(frozen_sample) as site:
        yield site


@pytest.fixture
def site(sample):
    """Serves a copy of the sample, which the test may change."""
    with served(sample) as site:
        yield site


@pytest.fixture(scope="module")
def browser(chromium_path):
    from playwright.sync_api import expect, sync_playwright

    from make_screenshots import launch

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright, launch(playwright, chromium_path) as browser:
        yield browser


@pytest.fixture
def tab(browser):
    """A page that fails its test on an error in the console, or on a request that goes outside."""
    faults = []
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error))
        context.route(
            lambda url: not url.startswith("http://127.0.0.1:"),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        yield page
    assert faults == []
