"""Attributes, and the scores of slices."""

import json
import random
from collections import Counter

import pytest
from coref_support import conll

from browsing import lines, served
from elevant import Article, InputError, Mention, QueryError
from elevant.core.documents import CorefCorpus
from elevant.core.records import Metadata
from elevant.ingest.benchmarks import store_benchmark
from elevant.ingest.sources import read_source
from support import marked, write_kb

GENRES = ["news", "it's {a} b/c", None]


def sliced(workspace, name, experiment="run", **options):
    rows = workspace.results(slice=name, experiment=f"^{experiment}$", **options)
    return {row["slice"]: row["note"] or (row["tp"], row["fp"], row["fn"]) for row in rows}


def random_articles(generator, texts, **fields):
    def mentions(text):
        starts = generator.sample(range(0, len(text), 3), 5)
        return [
            Mention(start, start + 2, generator.choice(["Q1", "Q2", "Q3", None]), **fields)
            for start in sorted(starts)
        ]

    return [Article(text, mentions(text), id=number) for number, text in enumerate(texts)]


@pytest.mark.filterwarnings("ignore")
def test_slices_add_up_and_equal_their_articles_alone(workspace, tmp_path):
    generator = random.Random(1)
    texts = [" ".join(generator.choices(["Aa", "Bb", "Cc"], k=9)) + f" {n}" for n in range(30)]
    gold, output = (random_articles(generator, [text[:27] for text in texts]) for _ in range(2))
    for number, article in enumerate(gold):
        article.text = output[number].text = texts[number]
        article.attributes = {"a/b::c": generator.choice(GENRES), "year": 1900 + number}
    links = [("text", "entity_id", "count"), ("Aa", "Q1", 12), ("Aa", "Q2", 1), ("Bb", "Q2", 1)]
    workspace.load_kb(write_kb(tmp_path / "kb", links=links))
    workspace.add_benchmark("all", gold)
    workspace.add_benchmark("train", gold[:1])
    workspace.add_experiment("run", output, benchmark="all")

    for unknowns in ("ignored", "required"):
        [whole] = workspace.results(unknowns=unknowns)
        for name in ("a/b::c", "year", "popularity", "ambiguity", "length", "seen"):
            train = "train" if name == "seen" else None
            found = sliced(workspace, name, unknowns=unknowns, train=train).values()
            assert [sum(n) for n in zip(*found, strict=True)] == [
                whole[n] for n in ("tp", "fp", "fn")
            ]

    found = sliced(workspace, "a/b::c")
    for genre in GENRES:
        chosen = [n for n, article in enumerate(gold) if article.attributes["a/b::c"] == genre]
        [alone] = workspace.score([gold[n] for n in chosen], [output[n] for n in chosen])
        assert found[genre or "(none)"] == (alone["tp"], alone["fp"], alone["fn"])
    assert list(sliced(workspace, "year")) == [f"{n} to {n + 5}" for n in range(1900, 1930, 6)]


def test_resolvers_slices_equal_their_documents_alone(workspace, tmp_path):
    generator = random.Random(2)

    def documents():
        brackets = ["(0)", "(1)", "(2)", ""]
        return {
            f"d{n}": " ".join(f"w{n}x{k}/{generator.choice(brackets)}" for k in range(12))
            for n in range(7)
        }

    key, response = documents(), documents()
    corpus = read_source(conll(tmp_path / "key.conll", **key), "labels")
    assert isinstance(corpus, CorefCorpus)
    for number, document in enumerate(corpus.documents):
        document.attributes = {"genre": GENRES[number % 3]}
    with workspace._writing() as writer:
        store_benchmark(writer, "key", corpus, Metadata())
    workspace.add_experiment("run", conll(tmp_path / "out.conll", **response), benchmark="key")

    rows = list(workspace.results(slice="genre"))
    for place, genre in enumerate(GENRES):
        names = list(key)[place::3]
        files = (
            conll(tmp_path / f"{side}.conll", **{name: texts[name] for name in names})
            for side, texts in (("a", key), ("b", response))
        )
        alone = {row["metric"]: row["f1"] for row in workspace.score(*files)}
        found = {row["metric"]: row["f1"] for row in rows if row["slice"] == (genre or "(none)")}
        assert found == pytest.approx(alone)
    summed = Counter()
    for row in rows:
        summed[row["metric"]] += row["recall_numerator"] or 0
    for row in workspace.results():
        assert summed[row["metric"]] == pytest.approx(row["recall_numerator"] or 0)

    with served(workspace) as site:
        page = site.page("/-/slices?benchmark=key&experiment=run&task=coreference")
        links = [row.all("a")[0]["href"] for row in page.one("tbody").all("tr")]
        listed = [site.csv(f"{link}&format=csv") for link in links]
    assert {row["article_id"][:2] for row in listed[1]} == {"d0", "d3", "d6"}
    assert sum(map(len, listed)) == len(workspace.errors())
    with pytest.raises(QueryError, match="no attribute of the documents"):
        workspace.results(slice="length")


@pytest.fixture
def towns(workspace):
    gold = marked("{Oslo|Q1}, {New York City|Q2}, {北京市|Q3}, {Nod|NIL}, {Rome|Q4} and Bonn")
    output = marked("{Oslo|Q1}, {New York City|Q1}, 北京市, {Nod|Q1}, {Rome|Q4} and {Bonn|Q9}")
    gold.attributes = {"size": "article", "length": "long"}
    gold.mentions[0].attributes = {"size": "label"}
    for mention in output.mentions:
        mention.attributes = {"size": "prediction", "pass": 2}
    workspace.add_benchmark("towns", [gold])
    workspace.add_experiment("run", [output], benchmark="towns")
    return workspace


@pytest.mark.filterwarnings("ignore:run on towns has unreliable")
def test_the_built_in_slices(towns, tmp_path):
    assert sliced(towns, "popularity") == {
        None: "not available: needs a KB with sitelinks or link counts"
    }
    assert "kb load" in towns.results(slice="ambiguity").notes[-1]
    assert list(sliced(towns, "length").items()) == [
        ("1 word", (2, 2, 0)),
        ("3 words", (0, 1, 1)),
        ("3 characters", (0, 0, 1)),
    ]
    entities = [
        ("entity_id", "name", "sitelinks"),
        ("Q1", "A", 4),
        ("Q2", "B", 100),
        ("Q9", "C", 5),
    ]
    aliases = [("text", "entity_id"), ("Oslo", "Q1"), ("Oslo", "Q2"), ("Bonn", "Q9")]
    towns.load_kb(write_kb(tmp_path / "kb", entities=entities, aliases=aliases))
    assert list(sliced(towns, "popularity").items()) == [
        ("1-4 sitelinks", (1, 0, 0)),
        ("5-19 sitelinks", (0, 1, 0)),
        ("100+ sitelinks", (0, 1, 1)),
        ("not in the KB", (1, 0, 1)),
        ("NIL", (0, 1, 0)),
    ]
    assert sliced(towns, "ambiguity") == {
        "0 candidates": (1, 2, 2),
        "1 candidate": (0, 1, 0),
        "2-4 candidates": (1, 0, 0),
    }
    towns.add_benchmark("train", [marked("{Oslo|Q1}, {NYC|Q2}, {Rome|Q5}, {Bonn|Q9}")])
    assert sliced(towns, "seen", train="train") == {
        "mention and entity": (1, 1, 0),
        "entity only": (0, 1, 1),
        "neither": (1, 0, 1),
        "NIL": (0, 1, 0),
    }
    towns.add_benchmark("titles", [marked("{Oslo|Oslo}")])
    assert sliced(towns, "seen", train="titles") == {
        None: "not available: needs a look-up of the Wikipedia titles"
    }


def test_a_label_comes_before_its_article_and_that_before_the_prediction(towns):
    assert sliced(towns, "size") == {"article": (1, 3, 2), "label": (1, 0, 0)}
    assert sliced(towns, "pass") == {"2": (2, 3, 1), "(none)": (0, 0, 1)}
    assert sliced(towns, "attributes.length") == {"long": (2, 3, 2)}
    query = "SELECT attributes ->> 'size' FROM {} WHERE attributes IS NOT NULL LIMIT 1"
    for view in ("article", "label", "prediction"):
        assert towns.query(query.format(f"{view}s")).rows == [(view,)]
    with pytest.raises(QueryError, match="no slice or attribute"):
        towns.results(slice="sise")


def test_each_number_of_the_page_leads_to_its_mentions(towns):
    with served(towns) as site:
        for name in ("length", "size"):
            page = site.page("/-/slices", benchmark="towns", experiment="run", slice=name)
            counts = [a for row in page.one("tbody").all("tr") for a in row.all("a")[1:4]]
            assert sum(int(a.text) for a in counts) == 7
            assert [len(lines(site, a["href"])) for a in counts] == [int(a.text) for a in counts]
            site.ok(counts[0]["href"].replace("/-/mentions", "/-/article"))
        for name, said in (("popularity", "not available"), ("seen", "training data")):
            page = site.page("/-/slices", benchmark="towns", experiment="run", slice=name)
            assert said in page.one("main").text


def test_a_slice_of_ones_own(towns, cli, tmp_path):
    (tmp_path / "s.sql").write_text(
        "CREATE VIEW chosen AS SELECT case_id, 'has o' AS slice FROM cases WHERE 'o' IN text "
        "UNION ALL SELECT case_id, 'has R' FROM cases WHERE 'R' IN text"
    )
    assert "slice chosen" in cli("category", "add", "s.sql").err
    assert sliced(towns, "chosen") == {
        "has R + has o": (1, 0, 0),
        "has o": (1, 3, 1),
        "(none)": (0, 0, 1),
    }
    assert "chosen" not in {row["category"] for row in towns.results("category")}
    assert cli("results", "--slice", "chosen", "--chart", "a.svg").code == 0
    (tmp_path / "t.sql").write_text("CREATE VIEW popular AS FROM popularity_slices")
    towns.add_category("t.sql")
    assert "sitelinks" in sliced(towns, "popular")[None]
    towns.remove_category("chosen")


def test_many_values_are_refused_and_dates_are_binned(workspace):
    articles = [
        marked(f"{{A|Q1}} {n}", attributes={"id": f"x{n}", "date": f"{1800 + n}-01-02"})
        for n in range(100)
    ]
    workspace.add_benchmark("b", articles)
    workspace.add_experiment("run", articles, benchmark="b")
    assert "there are 100" in sliced(workspace, "id")[None]
    assert next(iter(sliced(workspace, "date").items())) == ("1800-01-02 to 1819-01-02", (20, 0, 0))


def test_attributes_are_filled_in_but_not_overwritten_or_dropped(workspace):
    def add(fields, **options):
        changes = workspace.add_benchmark("b", [marked("{A|Q1}", attributes=fields)], **options)
        [(stored,)] = workspace.query("SELECT attributes FROM articles").rows
        return bool(changes.updated), stored and json.loads(stored)

    add(None)
    assert add({"genre": "news"}) == (True, {"genre": "news"})
    assert add({"genre": "news"}) == add(None) == (False, {"genre": "news"})
    with pytest.raises(InputError, match="other attributes"):
        add({"genre": "web"})
    assert add({"genre": "web"}, replace=True) == (True, {"genre": "web"})
    assert add(None, replace=True) == (True, None)


@pytest.mark.filterwarnings("ignore")
def test_the_benchmarks_of_a_table_share_their_bins(workspace):
    def articles(years, wrong=()):
        return [
            marked(f"{{A|Q{1 + (year in wrong)}}} {year}", attributes={"year": year})
            for year in years
        ]

    # Together they have the years 0 to 29, which makes bins of six.
    for name, years in (("most", [y for y in range(30) if y % 3]), ("few", range(0, 30, 3))):
        workspace.add_benchmark(name, articles(years))
        workspace.add_experiment("run", articles(years, wrong=[1, 3]), benchmark=name)
        workspace.add_experiment("best", articles(years), benchmark=name)
    first = workspace.results(slice="year", pivot=True, experiment="run")[0]
    assert list(first.values()) == ["0 to 5", "run", (0.5 + 0.75) / 2, 0.5, 0.75]
    tested = workspace.compare("run", "best", slice="year")
    assert {
        row["benchmark"]: row["a"]
        for row in tested
        if (row["slice"], row["metric"]) == ("0 to 5", "f1")
    } == {"few": 0.5, "most": 0.75, "(average)": 0.625}
    assert list(sliced(workspace, "year", benchmark="few"))[:2] == ["0", "3"]
    with served(workspace) as site:
        table = site.page("/?view=pivot&slice=year&experiment=run").one("table", id="pivot")
        links = [a["href"] for a in table.one("tbody").all("a")][:2]
        listed = [site.csv(f"{link}&show=all&format=csv") for link in links]
    assert [[row["context"][4:] for row in rows] for rows in listed] == [list("03"), list("1245")]


def test_years_months_and_days_fall_into_one_order(workspace):
    dates = [f"{1950 + n}{['', '-03', '-03-14'][n % 3]}" for n in range(30)]
    articles = [marked(f"{{A|Q1}} {date}", attributes={"date": date}) for date in dates]
    workspace.add_benchmark("b", articles)
    workspace.add_experiment("run", articles, benchmark="b")
    bins = [f"{year} to {year + 5}-03-14" for year in range(1950, 1980, 6)]
    assert list(sliced(workspace, "date").items()) == [(name, (6, 0, 0)) for name in bins]


def test_an_empty_value_is_none(workspace):
    articles = [marked(f"{{A|Q1}} {n}", attributes={"kind": n}) for n in ("x", "", None)]
    articles[0].mentions[0].attributes = {"kind": ""}
    workspace.add_benchmark("b", articles)
    workspace.add_experiment("run", articles, benchmark="b")
    assert sliced(workspace, "kind") == {"x": (1, 0, 0), "(none)": (2, 0, 0)}
