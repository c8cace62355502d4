import shutil

import pytest

from elevant import Article, Corpus, InputError, Mention, Workspace
from elevant.ingest.alignment import align
from elevant.ingest.article_pairs import StoredArticle, pair_articles
from elevant.ingest.collection import find_files
from elevant.ingest.offsets import settle_offsets
from elevant.ingest.options import Options
from elevant.ingest.sources import read_source
from support import SAMPLE, counts, marked, write_jsonl, write_kb


def stored(*texts):
    return [StoredArticle(str(number), text, "") for number, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("articles", "positions"),
    [
        ([Article(t, id=-1) for t in "caab"], [3, 0, 2, 1]),
        ([Article(t, id=n) for n, t in enumerate("abac", start=1)], [0, 1, 2, 3]),
        ([Article("a", id=2), Article("a", id=0)], [2, 0]),
        ([Article("b"), Article("a")], [1, 2]),
        ([Article(id=3), Article(id="1.txt")], [3, 1]),
        ([Article(id="003"), Article(id="1.0")], [3, 1]),
        ([Article(id=n) for n in range(1, 5)], [0, 1, 2, 3]),
    ],
)
def test_pairing(articles, positions):
    assert pair_articles(Corpus("run", articles), stored(*"abac"), "b") == positions


@pytest.mark.parametrize(
    ("articles", "message"),
    [
        ([Article()], "it has 1 article, and benchmark b has 2"),
        ([Article("x", line=7)], 'run:7: the text "x" is not in benchmark b'),
        ([Article("a\ufeff")], "Only white space differs"),
        ([Article("a"), Article("a")], "comes more often"),
    ],
)
def test_outputs_that_cannot_be_paired(articles, message):
    with pytest.raises(InputError, match=message):
        pair_articles(Corpus("run", articles), stored("a", "b"), "b")


@pytest.mark.parametrize(
    ("span", "flag", "options"),
    [
        ((5, 10), "--offsets utf-16", Options(offsets="utf-16")),
        ((8, 13), "--offsets bytes", Options(offsets="bytes")),
        ((4, 8), "--inclusive-end", Options(inclusive_end=True)),
        ((8, 12), "--offsets bytes --inclusive-end", Options(offsets="bytes", inclusive_end=True)),
    ],
)
def test_other_ways_of_counting_are_named_and_read(span, flag, options):
    article = Article("😀 é Paris is far", [Mention(*span, "Q90", "Paris")])
    corpus, placed = Corpus("run", [article]), [(article, article.text)]
    with pytest.raises(InputError, match=rf"with {flag}\."):
        settle_offsets(corpus, placed, Options())
    settle_offsets(corpus, placed, options)
    assert (article.mentions[0].start, article.mentions[0].end, corpus.warnings) == (4, 9, [])


def test_a_space_after_each_span_shows_that_the_end_is_exclusive():
    article = Article("Ada and Bob met", [Mention(0, 3, "Q1"), Mention(8, 11, "Q2")])
    corpus = Corpus("run", [article], has_inclusive_ends=True)
    settle_offsets(corpus, [(article, article.text)], Options())
    assert "--exclusive-end" in corpus.warnings[0]


def test_accents_in_another_unicode_form_are_named():
    output = Corpus("run", [Article("Zoe\u0308")])
    with pytest.raises(InputError, match="NFC or NFD"):
        pair_articles(output, stored("Zoë"), "b")
    with pytest.raises(InputError, match="NFC or NFD"):
        align(output, stored("Zoë"), "b", lenient=False)


def test_a_reworded_text_is_found_by_its_id():
    texts = stored("He saw Rome in May.", "We saw Rome in May.")
    output = Corpus("run", [Article("I saw Rome in May.", [Mention(6, 10, "Q220")], id=1)])
    assert align(output, texts, "b", lenient=True) == [1]


def test_a_tenth_of_mismatches_is_a_warning():
    article = Article(
        "a " * 10, [Mention(2 * n, 2 * n + 1, "Q1", "a" if n else "b") for n in range(10)]
    )
    settle_offsets(corpus := Corpus("run", [article]), [(article, article.text)], Options())
    assert "1 of 10 mentions" in corpus.warnings[0]


def test_markup_is_aligned(tmp_path):
    texts = stored("Ada's in\n\nNew  York.", "He saw Rome and Bern.")
    (path := tmp_path / "run").write_text(
        "{ Ada } [ A ] 's in\n[[N|New York]] .\nHe visited [[Rome]] and [[Bern]].\n"
    )
    with pytest.raises(InputError, match=r"run:3: more than white space"):
        align(read_source(path, "predictions"), texts, "b", lenient=False)
    corpus = read_source(path, "predictions")
    assert align(corpus, texts, "b", lenient=True) == [0, 1]
    found = [a.text[m.start : m.end] for a in corpus.articles for m in a.mentions]
    assert found == ["Ada", "New  York", "Rome", "Bern"]


def test_check_finds_each_kind():
    text = "Paris and Paris Hilton met"
    labels = [
        *(Mention(0, 5, "Q90", "Pari5"), Mention(0, 5, "Q90"), Mention(10, 15, "Q1", id=1)),
        *(Mention(12, 22, "Q2|Q3"), Mention(6, 10, "Q4"), Mention(23, 26, "Q5", parent=1)),
    ]
    found = Workspace.check([Article(text, labels), Article(text)])
    assert {(row["kind"], row["start_char"]) for row in found} == {
        *(("mismatched_anchor", 0), ("repeated_span", 0), ("different_entities", 10)),
        *(("crossing_spans", 12), ("cuts_a_word", 12), ("odd_id", 12), ("space_at_edge", 6)),
        *(("contradictory_nesting", 23), ("repeated_article", None)),
    }


def test_types_are_chosen_again_when_a_kb_comes(workspace, tmp_path):
    gold = marked("{Ada|Q1} saw {Bern|Q2}")
    gold.mentions[0].id = 0
    gold.mentions.append(Mention(0, 2, "Q2", parent=0))
    workspace.add_benchmark("b", [gold], types=["Human"])
    changes = workspace.add_experiment(
        "e", [marked("{Ada|Q1} {saw|Q2} Bern")], benchmark="b", types=["Q5"]
    )
    assert "leaves out all 2 predictions" in changes.warnings[0]
    types, typed = [("type_id", "name"), ("Q5", "human")], [("entity_id", "type_id"), ("Q1", "Q5")]
    workspace.load_kb(write_kb(tmp_path / "kb", types=types, entity_types=typed))
    assert counts(workspace, "e") == (1, 0, 0)
    assert workspace.query("SELECT text FROM labels ORDER BY ALL").rows == [("Ad",), ("Ada",)]


def test_an_output_follows_the_benchmarks_choice_of_types(workspace):
    def tagged(*tags):
        mentions = [Mention(2 * n, 2 * n + 1, f"Q{n + 1}", tag=tag) for n, tag in enumerate(tags)]
        return [Article("A B", mentions)]

    workspace.add_benchmark("b", tagged("Gene", "Species"), types="gene")
    assert not workspace.add_experiment("typed", tagged("GENE", "taxon"), benchmark="b").warnings
    [warning] = workspace.add_experiment("bare", tagged(None, None), benchmark="b").warnings
    assert (counts(workspace, "typed"), counts(workspace, "bare")) == ((1, 0, 0), (1, 1, 0))
    assert "--types gene" in warning


def test_elevants_spellings_and_a_custom_kb(workspace, cli, tmp_path):
    (tmp_path / "t.csv").write_text("id,start,end,entity,article_text\nd,0,3,a_b,Ada\n")
    cli("add-benchmark", "b", "t.csv", "-bformat", "csv", "--custom_kb", "--displayed_name", "B!")
    added = cli("add-experiment", "e", "t.csv", "-b", "b", "-pformat", "csv")
    assert "1 prediction, all with an entity id." in added.err
    assert workspace.query("SELECT title FROM benchmarks").rows == [("B!",)]
    assert workspace.query("SELECT true_entity, is_tp FROM cases").rows == [("a_b", True)]


def test_score_under_another_measure(cli, tmp_path):
    (tmp_path / "gold.txt").write_text("[[New York]] is big")
    (tmp_path / "run.txt").write_text("New [[New York|York]] is big")
    [row] = cli("score", "gold.txt", "run.txt", "--measure", "weak", "--format", "json").json()
    assert row["f1"] == 1
    assert [r["f1"] for r in Workspace().score("gold.txt", "run.txt", measure="strong")] == [0]


@pytest.mark.parametrize(
    ("mention", "message"),
    [
        ({"span": [0, 99_999], "id": "Q1"}, "ends past its text"),
        ({"span": [0, 1], "entity_id": "Q1"}, 'no "id"'),
    ],
)
def test_a_faulty_output_changes_nothing(sample, cli, tmp_path, mention, message):
    [(text,)] = sample.query("SELECT text FROM articles WHERE benchmark = 'sample' LIMIT 1").rows
    shutil.copy(SAMPLE / "prior.sample.linked_articles.jsonl", "good.sample.linked_articles.jsonl")
    write_jsonl(
        tmp_path / "x.sample.linked_articles.jsonl", [{"text": text, "entity_mentions": [mention]}]
    )
    before, outcome = sample.path.read_bytes(), cli("evaluate", tmp_path)
    assert (outcome.code, sample.path.read_bytes()) == (1, before)
    assert "x.sample.linked_articles.jsonl:1: " in outcome.err and message in outcome.err


def test_a_partial_run_is_scored_on_all(workspace):
    workspace.add_benchmark("b", [marked("{A|Q1}"), marked("{B|Q2}")])
    changes = workspace.add_experiment("e", [marked("{B|Q2}")], benchmark="b")
    assert "covers 1 of 2 articles" in changes.warnings[0]
    assert counts(workspace, "e") == (1, 0, 1)


def test_a_link_under_another_name_is_another_output(tmp_path):
    first = write_jsonl(tmp_path / "a.b.linked_articles.jsonl", [])
    (tmp_path / "c.b.linked_articles.jsonl").symlink_to(first)
    assert len(find_files([tmp_path, first]).outputs) == 2


def test_a_table_of_mentions_needs_no_row_for_an_article_without_labels(workspace):
    texts = {"a": "{Rome|Q220}", "b": "Nothing.", "c": "{Bern|Q70}", "d": "Nor here."}
    workspace.add_benchmark("b", [marked(text, id=name) for name, text in texts.items()])
    rows = [("a", 0, 4, "Q220"), ("c", 0, 4, "Q70")]
    assert not workspace.add_experiment("whole", rows, benchmark="b").warnings
    [warning] = workspace.add_experiment("part", rows[:1], benchmark="b").warnings
    assert "covers 3 of 4 articles" in warning
    coverage = workspace.query("SELECT experiment, coverage FROM experiments").rows
    assert dict(coverage) == {"whole": 1, "part": 0.75}
