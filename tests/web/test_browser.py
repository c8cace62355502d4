"""The main paths, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from support import marked

ROWS = "#results tr[data-experiment]"
WAT = "benchmark=msnbc&experiment=wat"


def cell(tab, experiment, key):
    keys = tab.eval_on_selector_all("th[data-column]", "all => all.map(th => th.dataset.column)")
    return tab.locator(f"tr[data-experiment={experiment}] td").nth(keys.index(key)).locator("a")


def order(tab):
    return tab.eval_on_selector_all(ROWS, "all => all.map(row => row.dataset.experiment)")


def test_from_a_number_to_the_text_and_on_to_a_comparison(tab, big_site):
    ask = big_site.workspace.query
    tab.goto(big_site.url)
    expect(tab.locator(ROWS)).to_have_count(124)
    in_view = "all => all.filter(row => row.getBoundingClientRect().bottom <= 900).length"
    assert tab.eval_on_selector_all(ROWS, in_view) >= 15

    tab.get_by_label("Filter benchmarks").fill("^msnbc$")
    expect(tab.locator(ROWS)).to_have_count(8)
    tab.click("th[data-column='category.metonymy'] a")
    tab.wait_for_url(re.compile("sort=category.metonymy"))
    counts = ask(
        "SELECT experiment, errors FROM category_scores "
        "WHERE benchmark = 'msnbc' AND category = 'metonymy' ORDER BY errors, experiment"
    ).rows
    expect(tab.locator(ROWS)).to_have_count(8)
    assert order(tab) == [experiment for experiment, _ in counts]
    tab.reload()
    assert order(tab) == [experiment for experiment, _ in counts]
    expect(tab.get_by_label("Filter benchmarks")).to_have_value("^msnbc$")

    errors = list(
        ask(
            "FROM errors WHERE benchmark = 'msnbc' AND experiment = 'baseline' "
            "AND category = 'metonymy' ORDER BY article_no, start_char"
        )
    )
    expect(cell(tab, "baseline", "category.metonymy")).to_have_text(str(len(errors)))
    cell(tab, "baseline", "category.metonymy").click()
    expect(tab.locator("#mentions tbody tr")).to_have_count(len(errors))

    tab.locator("#mentions .in-context").first.click()
    tooltip = tab.locator("#tooltip")
    for part in ("true_name", "true_entity", "predicted_name", "category"):
        expect(tooltip).to_contain_text(errors[0][part])
    link = tooltip.get_by_role("link", name=errors[0]["true_entity"])
    expect(link).to_have_attribute("href", f"https://www.wikidata.org/wiki/{link.inner_text()}")

    assert len({error["article_id"] for error in errors}) > 2
    for place, error in enumerate(errors):
        expect(tab.locator(".current")).to_have_id(f"case-{error['case_id']}")
        expect(tab.locator(".current")).to_be_in_viewport()
        expect(tab.locator("#stepper")).to_contain_text(f"{place + 1} of {len(errors)} errors")
        tab.keyboard.press("j")
    tab.keyboard.press("k")
    expect(tab.locator(".current")).to_have_id(f"case-{errors[-2]['case_id']}")
    tab.reload()
    expect(tab.locator(".current")).to_have_id(f"case-{errors[-2]['case_id']}")

    tab.click("summary:text('Compare with')")
    tab.click(".compare a:text('WAT')")
    expect(tab.locator(".sides b")).to_have_text(["A: Baseline", "B: WAT"])
    expect(tab.locator(".differs").first).to_be_visible()
    tops = "all => all.map(pair => [...pair.children].map(p => p.getBoundingClientRect().top))"
    assert all(left == right for left, right in tab.eval_on_selector_all(".pair", tops))
    # The page's script marks this mention, and runs after the text is there.
    marked = tab.locator(f"#case-{errors[-2]['case_id']}.current[aria-describedby]")
    expect(marked).to_be_visible()
    before = tab.locator("#content").inner_html()
    tab.reload()
    expect(marked).to_be_visible()
    assert tab.locator("#content").inner_html() == before


def test_columns_modes_and_hints_live_in_the_address(tab, big_site):
    tab.goto(f"{big_site.url}/?benchmark=kore50")
    tab.click("summary:text('Columns')")
    tab.get_by_label("Undetected", exact=True).first.uncheck()
    tab.get_by_label("Person").check()
    expect(tab.locator("th[data-column='type.Q215627']")).to_be_visible()
    expect(tab.locator("th[data-column^='category.undetected']")).to_have_count(0)
    tab.keyboard.press("Escape")
    tab.get_by_label("required").check()
    expect(cell(tab, "wat", "f1")).to_have_attribute("href", re.compile("unknowns=required"))
    shown = tab.locator("#results").inner_text()
    tab.reload()
    assert tab.locator("#results").inner_text() == shown

    tab.get_by_label("Filter experiments").fill("(wat")
    expect(tab.locator(".notice")).to_contain_text("no regular expression")
    expect(tab.locator(ROWS)).to_have_count(8)
    tab.go_back()
    expect(tab.locator(".notice")).to_have_count(0)
    expect(tab.get_by_label("Filter experiments")).to_have_value("")


def test_tooltips_of_the_table_and_what_stays_in_view(tab, big_site):
    tab.set_viewport_size({"width": 700, "height": 500})
    tab.goto(f"{big_site.url}/?benchmark=^msnbc")
    tab.hover("th[data-column='category.metonymy'] a")
    expect(tab.locator("#tooltip .example .label.wrong")).to_have_text("Brazil")
    tab.eval_on_selector(".scroller", "box => box.scrollTo(9999, 9999)")
    expect(tab.locator(f"{ROWS} .name").last).to_be_in_viewport(ratio=0.9)
    expect(tab.locator("th[data-column]").last).to_be_in_viewport(ratio=0.9)

    tab.goto(f"{big_site.url}/?benchmark=^msnbc$")
    cell(tab, "wat", "f1").focus()
    [(tp, fp, fn)] = big_site.workspace.query(
        "SELECT tp, fp, fn FROM scores WHERE benchmark = 'msnbc' AND experiment = 'wat'"
    ).rows
    expect(tab.locator("#tooltip")).to_contain_text(f"TP {tp} · FP {fp} · FN {fn} {tp + fn} labels")


def test_picking_an_entity_and_the_legend(tab, big_site):
    tab.goto(f"{big_site.url}/-/article?{WAT}")
    entity = tab.locator(".label[data-entity]").first.get_attribute("data-entity")
    tab.locator(".label[data-entity]").first.click()
    [(mentions,)] = big_site.workspace.query(
        "SELECT count(*) FROM (FROM labels UNION ALL BY NAME FROM predictions) "
        "WHERE benchmark = 'msnbc' AND coalesce(experiment, 'wat') = 'wat' AND entity_id = ? "
        "AND article_id = ?",
        [entity, tab.get_attribute("article", "data-article")],
    ).rows
    for _ in range(2):
        expect(tab.locator(".picked:not(.resumed)")).to_have_count(mentions)
        tab.reload()
    tab.hover("button:has-text('Legend')")
    expect(tab.locator("#tooltip")).to_contain_text("Unknown entity")


def test_searching_a_list_and_stepping_through_pages_of_tweets(tab, big_site):
    tab.goto(f"{big_site.url}/-/mentions?{WAT}")
    tab.get_by_label("Search mentions").fill("kalamazoo")
    expect(tab.locator("#mentions tbody tr:not(:has-text('Kalamazoo'))")).to_have_count(0)
    assert tab.locator("#mentions tbody tr").count() > 0

    tab.goto(f"{big_site.url}/-/article?benchmark=derczynski&experiment=wat&category=rare")
    assert tab.locator("article").count() > 10
    for place in (1, 2):
        tab.keyboard.press("ArrowRight")
        expect(tab.locator("#stepper")).to_contain_text(f"{place} of 2 errors")


def test_the_console_and_a_case_that_links_to_its_article(tab, sample_site):
    tab.goto(f"{sample_site.url}/elevant")
    tab.click("input[value='Run SQL']")
    expect(tab.locator("table.rows-and-columns tbody tr")).to_have_count(2)
    tab.goto(f"{sample_site.url}/with_unknowns/errors")
    case = tab.locator("td.col-case_id a").first.inner_text()
    tab.locator("td.col-case_id a").first.click()
    expect(tab.locator(".current")).to_have_id(f"case-{case}")
    assert "unknowns=required" in tab.url


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/?view=chart",
        f"/-/mentions?{WAT}",
        f"/-/article?{WAT}&experiment=baseline",
        "/-/benchmarks",
        "/-/benchmark?benchmark=msnbc",
        f"/-/compare?{WAT}",
        f"/-/conventions?{WAT}",
    ],
)
def test_no_page_is_wider_than_a_phone(tab, big_site, path):
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.emulate_media(color_scheme="dark")
    tab.goto(big_site.url + path)
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    expect(tab.locator("body")).to_have_css("background-color", "rgb(21, 24, 30)")


@pytest.mark.parametrize(
    ("path", "answer"),
    [
        ("/-/compare", "td:last-child"),
        ("/-/overlap", "td:last-child"),
        ("/-/conventions", ".strong"),
    ],
)
def test_a_phone_shows_the_answer_without_scrolling_sideways(tab, big_site, path, answer):
    tab.set_viewport_size({"width": 390, "height": 844})
    tab.goto(f"{big_site.url}{path}?{WAT}")
    box = tab.locator(f".plain-table tbody {answer}").first.bounding_box()
    assert box["x"] + box["width"] <= 390


def test_markup_stays_text_and_emoji_move_no_span(tab, site, tmp_path):
    evil = "<img src=x onerror=alert(1)></script></template>\"'&amp;"
    text = f"😀😀 {evil} {{Ber<b>lin|{evil}}} and 🦊 {{Paris|Q90}}"
    about = {"title": evil, "description": evil, "custom_kb": True}
    site.workspace.add_benchmark("b&#", [marked(text, id=evil, title=evil)], **about)
    output = [marked(text.replace("Q90", "Q1"), id=evil)]
    site.workspace.add_experiment("e'&#", output, benchmark="b&#", linker=evil, **about)
    (tmp_path / "c.sql").write_text(f"-- {evil}\nCREATE VIEW c AS SELECT case_id FROM cases;")
    site.workspace.add_category(tmp_path / "c.sql")

    run = "benchmark=b%26%23&experiment=e'%26%23"
    tab.goto(site.url)
    tab.hover("th[data-column='category.c'] a")
    expect(tab.locator("#tooltip")).to_contain_text(evil)
    for path in (
        *("/", "/?view=pivot", "/?view=chart", "/-/benchmarks", "/-/benchmark?benchmark=b%26%23"),
        *("/elevant", "/elevant/c", "/elevant/articles", "/elevant/cases?_facet=true_entity"),
        f"/-/mentions?{run}&show=all&group=pair",
        f"/-/mentions?{run}&category=c&show=all",
        f"/-/article?{run}",
    ):
        tab.goto(site.url + path)
        expect(tab.locator("body")).to_contain_text(evil)
        assert tab.locator("img[src=x]").count() == 0, path
    expect(tab.locator("#content .label")).to_have_text(["Ber<b>lin", "Paris"])
    tab.locator("#content .label").first.hover()
    expect(tab.locator("#tooltip")).to_contain_text(evil)
