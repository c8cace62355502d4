"""Unusual workspaces and faulty addresses."""

import random
import signal
import socket
import subprocess
import sys

import pytest

from browsing import Site, cells, parse, served
from elevant import Article, Mention, Workspace
from elevant.render.spans import Breaks, Span, marked_up
from support import marked

RUN = "benchmark=sample&experiment=prior"


@pytest.mark.parametrize(
    ("path", "status", "help"),
    [
        ("/-/mentions?benchmark=sample&experiment=prio", 404, "Did you mean prior?"),
        ("/-/article?benchmark=sampel&experiment=prior", 404, "Did you mean sample?"),
        ("/-/benchmark?benchmark=x", 404, "Choose from: sample"),
        (f"/-/article?{RUN}&article=nowhere", 404, "There is no article"),
        (f"/-/article?{RUN}&category=metonimy", 404, "Did you mean metonymy?"),
        (f"/-/mentions?{RUN}&type=Persn", 404, "Did you mean Person?"),
        ("/-/article?case=5", 404, "There is no case 5"),
        ("/elevant/nothing", 404, "not found"),
        ("/results", 404, "There is no page /results"),
        ("/elevant/benchmarks/1", 404, "Filter the view"),
        ("/-/a/b/c/d/e/f", 404, "Not found"),
        ("/-/assets/none.css", 404, "no file"),
        ("/-/mentions", 400, "names no benchmark"),
        ("/-/mentions?benchmark=sample", 400, "lacks an experiment"),
        (f"/-/mentions?{RUN}&show=some", 400, "Choose from: errors, avoided, all"),
        (f"/-/mentions?{RUN}&page=-1", 400, "Give a number from 1"),
        (f"/-/mentions?{RUN}&search=%00", 400, "NUL"),
        (f"/-/mentions?{RUN}&type=OTHER&category=rare", 400, "Give one of them"),
        (f"/-/article?{RUN}&case={'9' * 30}", 400, "Give a number"),
        ("/?unknowns=maybe", 400, "Choose from: ignored, required"),
        ("/?sort=f2", 400, "There is no column"),
        ("/?columns=precison", 400, "Did you mean precision?"),
        ("/?format=xls", 400, "Choose from: csv"),
        ("/?experiment=(&format=csv", 400, "no regular expression"),
        ("/?experiment=(&benchmark=%FF[", 200, "no regular expression"),
        ("/?experiment=nobody&view=pivot", 200, "No experiment matches"),
        (f"/-/mentions?{RUN}&page=99&search=%27", 200, "Search mentions"),
        ("/elevant/scores?_next=x", 400, "faulty"),
        ("/elevant/scores?_next=-1", 400, "negative"),
        ("/elevant/scores?_sort=x", 400, "Cannot sort"),
        ("/elevant/scores?tp=many", 400, "convert"),
        ("/elevant/scores?nothing=1", 400, "has no column"),
        ("/elevant/scores?_facet=nothing", 400, "not found"),
        ("/elevant/scores?tp__in=[", 400, "faulty"),
        ("/elevant/scores.xml", 400, "Invalid format"),
        ("/elevant/scores.csv?_where=(", 400, "syntax"),
        ("/elevant/-/query.json?sql=selec", 400, "Only queries"),
    ],
)
def test_a_faulty_address_gets_help(sample_site, path, status, help):
    reply = sample_site.get(path)
    assert reply.status_code == status
    assert help in reply.text


def test_a_missing_workspace_says_how_to_fill_it_and_then_shows(db_path):
    with served(Workspace()) as site:
        assert "elevant demo" in site.ok("/").text
        assert "empty" in site.ok("/elevant").text
        assert not db_path.exists()
        site.workspace.add_benchmark("b", [marked("{Berlin|Q64} is big")])
        assert "--benchmark b" in site.ok("/").text
        assert site.page("/-/article?benchmark=b").one("main").one("span", "label").text == "Berlin"
        assert site.ok("/elevant/labels.json").json()["rows"][0]["entity_id"] == "Q64"


def test_what_is_not_available_says_why_and_a_partial_run_is_flagged(workspace):
    articles = [marked("{Berlin|Q64} is big", id="a"), marked("{Bonn|Q586} is not", id="b")]
    workspace.add_benchmark("b", articles)
    workspace.add_experiment("e", articles[:1], benchmark="b")
    with served(workspace) as site:
        page = site.page("/")
        row = cells(page, "e", "b")
        assert row["category.metonymy"].text == "n/a"
        assert "elevant kb load" in row["category.metonymy"].one("span")["data-tip"]
        assert row["category.undetected_lowercased"].text == "–"
        flag = page.one("span", "flag")
        assert (flag.text, "1 of 2 articles" in flag["data-tip"]) == ("partial", True)
        for path in ("mentions", "article"):
            reply = site.ok(f"/-/{path}?benchmark=b&experiment=e&category=metonymy")
            assert "elevant kb load" in reply.text


def test_a_category_that_fails_on_later_data_leaves_the_rest(site, tmp_path):
    (tmp_path / "c.sql").write_text(
        "-- Fragile.\nCREATE VIEW fragile AS SELECT case_id FROM cases "
        "WHERE if(benchmark = 'late', text, '1')::INTEGER > 0;"
    )
    site.workspace.add_category(tmp_path / "c.sql")
    site.workspace.add_benchmark("late", [marked("{Berlin|Q64}")])
    site.workspace.add_experiment("e", [marked("{Berlin|Q1}")], benchmark="late")
    page = site.page("/")
    assert "Your category fragile fails" in page.one("p", "notice").text
    assert cells(page, "e", "late")["f1"].text == "0.0"
    site.ok("/-/article?benchmark=late&experiment=e")
    assert site.get("/-/mentions?benchmark=late&experiment=e&category=fragile").status_code == 400


def test_the_worst_articles_come_first_and_the_unlabelled_part_is_dimmed(big_site):
    page = big_site.page("/-/article?benchmark=news-fair&experiment=wat&order=worst")
    scores = [link.all("span")[-1].text for link in page.one(id="articles").all("a")]
    figures = [float(score) for score in scores if score != "–"]
    assert len(scores) == 40 and figures == sorted(figures) and figures[0] < figures[-1]
    [(text, start, end)] = big_site.workspace.query(
        "SELECT text, evaluation_start, evaluation_end FROM articles "
        "WHERE benchmark = 'news-fair' AND article_id = ?",
        [page.one("article")["data-article"]],
    ).rows
    dimmed = " ".join(span.text for span in page.one("article").all("span", "outside"))
    assert dimmed.split() == f"{text[:start]} {text[end:]}".split() != []


def test_the_mentions_on_which_two_experiments_differ_are_marked(workspace):
    workspace.add_benchmark("b", [marked("{A|Q1} {B|Q2} {C|Q3} D E")])
    workspace.add_experiment("x", [marked("{A|Q1} {B|Q2} {C|Q7} {D|Q4} {E|Q5}")], benchmark="b")
    workspace.add_experiment("y", [marked("{A|Q1} B {C|Q8} {D|Q4} E")], benchmark="b")
    with served(workspace) as site:
        page = site.page("/-/article?benchmark=b&experiment=x&experiment=y")
    sides = page.one("article").all("p", "text")
    marks = [{span.text for span in side.all("span", "differs")} for side in sides]
    assert marks == [{"B", "C", "E"}, {"B", "C"}]
    assert page.one(id="stepper")["data-total"] == "3"


def test_an_article_of_a_million_characters_is_shown_in_parts(workspace):
    text = ("Berlin " + "is big " * 13 + "\n") * 10_102
    labels = [Mention(start, start + 6, "Q64") for start in range(0, len(text), 99)]
    workspace.add_benchmark("b", [Article(text, labels)])
    workspace.add_experiment("e", [Article(text, labels[:-1])], benchmark="b")
    with served(workspace) as site:
        url = "/-/article?benchmark=b&experiment=e"
        parts = [site.ok(url, part=part).text for part in range(1, 26)]
        assert sum(part.count(' id="case-') for part in parts) == len(labels)
        last = site.page(parse(parts[0]).one(id="stepper")["data-next"])
    assert len(text) > 1_000_000 and "part 25 of 25" in last.text
    assert last.one("article").one("span", "wrong")["data-at"] == str(labels[-1].start)


def test_a_benchmark_without_texts_shows_offsets(workspace):
    workspace.add_benchmark("b", [Article(None, [Mention(3, 9, "Q64")], id="d")])
    workspace.add_experiment("e", [Article(None, [Mention(3, 9, "Q1")], id="d")], benchmark="b")
    with served(workspace) as site:
        article = site.page("/-/article?benchmark=b&experiment=e").one("article")
        assert article.one("span", "label").text == "3–9"
        assert site.page("/-/mentions?benchmark=b&experiment=e").one("mark").text == "3–9"
        site.ok("/-/benchmark?benchmark=b")


@pytest.mark.parametrize(("most", "found", "said"), [(8, "4", False), (4, "2", True)])
def test_a_page_says_if_it_checks_only_the_first_articles(
    workspace, monkeypatch, most, found, said
):
    monkeypatch.setattr("elevant.questions.benchmarks._MOST_CHECKED", most)
    workspace.add_benchmark("b", [marked(f"{{Berl|Q64}}in {number}") for number in range(4)])
    with served(workspace) as site:
        findings = site.page("/-/benchmark?benchmark=b").one(id="findings")
    assert f"cuts a word {found}" in findings.text.lower()
    assert ("covers the first 2 of 4 articles" in findings.text) == said


def test_any_spans_keep_the_text_and_cover_their_own_part_of_it():
    chance = random.Random(4)
    for _ in range(300):
        text = "".join(chance.choices("ab <&😀\n", k=30))
        places = [sorted(chance.choices(range(31), k=2)) for _ in range(chance.randrange(8))]
        spans = [
            Span(*place, chance.choice(["label", "prediction"]), attributes={"data-n": number})
            for number, place in enumerate(places)
        ]
        page = parse(f"<p>{marked_up(text, spans, 0, len(text))}</p>")
        assert page.text == text
        for number, (start, end) in enumerate(places):
            pieces = page.all("span", data_n=str(number))
            assert "".join(piece.text for piece in pieces) == text[start:end]
        breaks = Breaks(text, map(tuple, places))
        for parts in (breaks.paragraphs(0, 30), breaks.parts(7)):
            assert "".join(text[start:end] for start, end in parts) == text
            assert not any(start < cut < end for cut, _ in parts for start, end in places)


def test_demo_ends_by_serving_until_it_is_interrupted(sample):
    command = [sys.executable, "-m", "elevant", "demo", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(line for line in process.stderr if "http://127.0.0.1:" in line).split()[3]
            site = Site(url.rstrip("/"), sample)
            assert cells(site.page("/"), "prior", "sample")
            assert site.sql("SELECT 1 AS one").json()["rows"] == [{"one": 1}]
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_a_port_in_use_and_a_file_that_is_no_workspace_are_named(cli, sample, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("serve", "--port", taken.getsockname()[1])
    assert outcome.code == 1 and "is in use" in outcome.err
    (tmp_path / "notes.duckdb").write_text("notes")
    outcome = cli("serve", "--port", 0, "--db", "notes.duckdb")
    assert outcome.code == 1 and "cannot be opened as a workspace" in outcome.err


def test_articles_whose_titles_are_addresses_are_listed_by_their_first_words(big_site):
    listed = big_site.page("/-/article", benchmark="kore50").one(id="articles").all("a")
    assert listed[0].text.startswith("After the death of Steve")


def test_the_schema_sets_each_view_apart(sample_site):
    statements = [block.text for block in sample_site.page("/elevant/-/schema").all("pre")]
    assert {text.count("CREATE VIEW") for text in statements} == {1}
