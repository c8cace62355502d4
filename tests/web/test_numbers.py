"""A cell, its list and the articles agree with each other and with the views."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from browsing import cells, lines

EVERY_GROUP = (
    "overall,counts,mention_types,detection,undetected,false_detection,wrong_disambiguation,"
    "candidates,hyperlink,coreference,custom,types"
)


def emphasised(site, url):
    """The cases that stand out, on the pages to which the keys lead."""
    found = []
    while url:
        html = site.ok(url).text
        found += re.findall(r'class="[^"]*chosen[^>]* data-stop="(\d+)"', html)
        url = re.search('data-next="(.*?)"', html)[1].replace("&amp;", "&")
    return found


def check_every_cell(site, experiment, benchmark, unknowns):
    results = site.page("/", columns=EVERY_GROUP, benchmark=f"^{benchmark}$", unknowns=unknowns)
    nonzero = 0
    for key, cell in cells(results, experiment, benchmark).items():
        if not cell.all("a"):
            assert cell.text in ("–", "n/a"), key
            continue
        url, tip = cell.one("a")["href"], cell.one("a")["data-tip"]
        rows = lines(site, url)
        listed = [row["data-case"] for row in rows]
        if counts := re.match(r"TP (\d+) · FP (\d+) · FN (\d+)", tip.replace(",", "")):
            tabs = {
                a["data-show"]: a.one("b").text for a in site.page(url).all("a", data_show=True)
            }
            assert (tabs["tp"], tabs["fp"], tabs["fn"]) == counts.groups(), key
            expected = tabs[parse_qs(url).get("show", ["errors"])[0]]
        else:
            expected = cell.text
        assert len(listed) == len(set(listed)) == int(expected), key
        if listed:
            nonzero += 1
            article = url.replace("mentions", "article") + "&show=errors" * ("show=" not in url)
            assert sorted(emphasised(site, article)) == sorted(listed), key
    assert nonzero > 15


@pytest.mark.parametrize(
    ("experiment", "benchmark", "unknowns"),
    [
        ("baseline", "kore50", "ignored"),
        ("wat", "kore50", "required"),
        ("refined__aida_", "kore50", "ignored"),
    ],
)
def test_every_cell_of_real_experiments(big_site, experiment, benchmark, unknowns):
    check_every_cell(big_site, experiment, benchmark, unknowns)


def test_every_cell_of_the_sample_with_a_users_category(site, tmp_path):
    source = "-- Long ones.\nCREATE VIEW long AS SELECT case_id FROM cases WHERE len(text) > 6;"
    (tmp_path / "long.sql").write_text(source)
    site.workspace.add_category(tmp_path / "long.sql")
    assert int(cells(site.page("/"), "prior", "sample")["category.long"].text) > 0
    check_every_cell(site, "prior", "sample", "ignored")


def test_nested_labels_and_long_lists(big_site):
    run = "benchmark=wiki-fair&experiment=baseline&category=undetected"
    listed = [row["data-case"] for row in lines(big_site, f"/-/mentions?{run}")]
    expected = big_site.workspace.errors("undetected", benchmark="^wiki-fair$", experiment="^base")
    assert listed == [str(row["case_id"]) for row in expected]
    assert len(listed) > 100
    assert sorted(emphasised(big_site, f"/-/article?{run}")) == sorted(listed)
    assert [row["case_id"] for row in big_site.csv(f"/-/mentions?{run}&format=csv")] == listed


def test_the_tables_figures_are_the_views(big_site):
    exported = big_site.csv("/", format="csv", columns="f1,category.rare,type.Q215627")
    figures = big_site.workspace.query(
        "SELECT experiment, benchmark, scores.f1, if(total > 0, errors, NULL), type_scores.f1 "
        "FROM scores JOIN category_scores USING (experiment, benchmark) "
        "JOIN type_scores USING (experiment, benchmark) "
        "WHERE category = 'rare' AND type_id = 'Q215627'"
    ).rows
    assert sorted(tuple(row.values()) for row in exported) == sorted(
        tuple("" if value is None else str(value) for value in row) for row in figures
    )


@pytest.mark.parametrize("grouping", ["text", "pair"])
def test_groups_add_up_and_lead_to_their_mentions(big_site, grouping):
    url = "/-/mentions?benchmark=kore50&experiment=baseline"
    groups = [row.one("td", "count").one("a") for row in lines(big_site, f"{url}&group={grouping}")]
    sizes = [int(group.text) for group in groups]
    assert sizes == sorted(sizes, reverse=True)
    assert sum(sizes) == len(lines(big_site, url))
    for group in (*groups[:3], groups[-1]):
        assert len(lines(big_site, group["href"])) == int(group.text)


def test_errors_and_errors_avoided_make_up_the_total(sample_site):
    [(errors, total)] = sample_site.workspace.query(
        "SELECT errors, total FROM category_scores WHERE experiment = 'prior' AND category = 'rare'"
    ).rows
    url = "/-/mentions?benchmark=sample&experiment=prior&category=rare&show="
    sizes = [len(lines(sample_site, url + show)) for show in ("errors", "avoided", "all")]
    assert sizes == [errors, total - errors, total]


def test_the_pivot_averages_the_benchmarks_that_all_share(big_site):
    rows = big_site.csv("/", view="pivot", experiment="^(wat|neural_el)$", format="csv")
    [(shared, mean)] = big_site.workspace.query(
        "SELECT count(*), avg(f1) FROM scores WHERE experiment = 'wat' "
        "AND benchmark IN (SELECT benchmark FROM scores WHERE experiment = 'neural_el')"
    ).rows
    [wat] = [row for row in rows if row["linker"] == "WAT"]
    assert shared < len(wat) - 2
    assert float(wat[f"average of {shared} shared"]) == pytest.approx(mean)


def test_the_best_is_bold_on_the_page_and_in_latex(sample_site):
    (best, f1), (other, _) = sample_site.workspace.query(
        "SELECT experiment, f1 FROM scores ORDER BY f1 DESC"
    ).rows
    page = sample_site.page("/")
    assert "best" in cells(page, best, "sample")["f1"].classes
    assert "best" not in cells(page, other, "sample")["f1"].classes
    latex = sample_site.ok("/", format="latex", columns="f1").text
    assert r"\toprule" in latex
    assert re.findall(r"\\textbf\{(.*?)\}", latex) == [f"{100 * f1:.1f}"]


def test_an_oracle_is_never_the_best(big_site):
    page = big_site.page("/", benchmark="kore50")
    assert not any("best" in cell.classes for cell in cells(page, "oracle", "kore50").values())
    assert "best" in cells(page, "refined__aida_", "kore50")["f1"].classes
    pivot = big_site.page("/", benchmark="kore50", view="pivot").one("tbody")
    assert [row.one("th").text for row in pivot.all("tr") if row.all("td", "best")] == ["ReFinED"]


@pytest.mark.parametrize(
    "path",
    [
        "/?experiment=prior&columns=overall,types,speed",
        "/-/mentions?benchmark=sample&experiment=prior&category=metonymy&unknowns=required",
        "/-/mentions?benchmark=sample&experiment=prior&group=pair&search=a",
        "/-/article?benchmark=sample&experiment=prior&experiment=context",
        "/-/article?benchmark=sample",
        "/-/benchmarks",
        "/-/benchmark?benchmark=sample",
    ],
)
def test_each_page_links_to_sql_that_runs(sample_site, path):
    [link] = [a for a in sample_site.page(path).all("a", "button") if a.text == "SQL"]
    console = urlsplit(link["href"])
    assert console.path.startswith("/with_unknowns" if "required" in path else "/elevant")
    assert sample_site.ok(f"{console.path}.json?{console.query}").json()["rows"]
