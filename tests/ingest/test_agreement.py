"""Outputs that are valid, and yet cannot mean what they are read as."""

import gzip
import json

import pytest

from elevant import Article, Corpus, InputError, Mention, Workspace, score
from elevant.ingest.article_pairs import StoredArticle, pair_articles
from support import counts, marked

GOLD = [
    marked("{Ada|Q1}, {Bob|Q2}. And more text"),
    marked("So {Cy|Q3}, ({Di|Q4}). And more text"),
    marked("With ({Ed|Q5}), {Flo|Q6}. And more"),
]


def moved(start=0, end=0, reference=str):
    return [
        Article(
            None, [Mention(m.start + start, m.end + end, reference(m.reference)) for m in found]
        )
        for found in (article.mentions for article in GOLD)
    ]


@pytest.fixture
def add(workspace):
    workspace.add_benchmark("b", GOLD)
    return lambda run, **options: workspace.add_experiment("e", run, benchmark="b", **options)


def test_ids_from_1_that_all_exist_among_ids_from_0(add, workspace):
    run = moved()[:2]
    run[0].id, run[1].id = 1, 2
    with pytest.raises(InputError, match=r"off by one: 4 predictions .* article before"):
        add(run)
    run[0].id, run[1].id = 0, 1
    add(run)
    assert counts(workspace, "e") == (4, 0, 2)


def test_ids_that_are_off_by_one_in_two_unsorted_lists(tmp_path):
    def table(name, first):
        rows = (f"d{n + first},{m.start},{m.end},Q1\n" for n in (0, 2, 1) for m in GOLD[n].mentions)
        (tmp_path / name).write_text("doc,start,end,entity\n" + "".join(rows))
        return tmp_path / name

    with pytest.raises(InputError, match="off by one: 6 predictions"):
        Workspace(tmp_path / "none.duckdb").score(table("gold", 0), table("run", 1))


def test_exclusive_ends_in_a_format_of_inclusive_ones(add, workspace, tmp_path):
    rows = (f"{n}\t{m.start}\t{m.end}\t{m.reference}\n" for n in range(3) for m in GOLD[n].mentions)
    (path := tmp_path / "run.tsv").write_text("".join(rows))
    [warning] = add(path).warnings
    assert "6 predictions would then" in warning and "--exclusive-end" in warning
    assert add(path, inclusive_end=False, replace=True).warnings == []
    assert counts(workspace, "e") == (6, 0, 0)


def test_offsets_from_1(add):
    assert "seem to count from 1:" in add(moved(1, 1)).warnings[-1]


def test_offsets_that_are_plainly_counted_otherwise_are_refused(workspace):
    gold = [marked(f"{n} {{Ada|Q1}} \U0001f600 {{Bob|Q2}} left") for n in range(10)]
    workspace.add_benchmark("b", gold)
    workspace.add_benchmark("bare", [Article(None, a.mentions) for a in gold])
    inclusive = [Article(None, [Mention(2, 4, "Q1"), Mention(8, 10, "Q2")])] * 10
    in_utf16 = [Article(None, [Mention(2, 5, "Q1", "Ada")] * 9 + [Mention(9, 12, "Q2", "Bob")])]
    for run, benchmark, cure in (
        (inclusive, "b", "--inclusive-end"),
        (inclusive, "bare", "--inclusive-end"),
        (in_utf16 + [Article()] * 9, "b", "--offsets utf-16"),
    ):
        with pytest.raises(InputError, match=f"{cure}.*--lenient"):
            workspace.add_experiment("e", run, benchmark=benchmark)
    changes = workspace.add_experiment("e", inclusive, benchmark="bare", lenient=True)
    assert "seem to have an inclusive end" in str(changes.warnings)


def test_clusters_with_plainly_exclusive_ends_are_refused():
    key = [[(n, n) for n in range(0, 40, 4)]]
    response = [[(start, end + 1) for start, end in key[0]]]
    with pytest.raises(InputError, match=r"10 would be .* one word shorter.*\n.*--exclusive-end"):
        score(key, response)


@pytest.mark.parametrize(
    ("ids", "fact"), [("cac", 'has the id "c" of an earlier one'), (["b", "a", None], "has no id")]
)
def test_one_bad_id_does_not_put_the_others_in_order(ids, fact):
    stored = [StoredArticle(name, "", "") for name in "abc"]
    output = Corpus("run", [Article(id=name, line=n) for n, name in enumerate(ids, start=1)])
    with pytest.raises(InputError, match=f"run:3: this article {fact}"):
        pair_articles(output, stored, "b")
    for article, name in zip(output.articles, ["a", "b", None], strict=True):
        article.id = name
    assert pair_articles(output, stored, "b") == [0, 1, 2]


def test_evaluate_passes_over_no_compressed_file(workspace, tmp_path):
    line = {"text": "Ada", "labels": [{"span": [0, 3], "entity_id": "Q1"}]}
    line["entity_mentions"] = [{"span": [0, 3], "id": "Q1"}]
    for name in ("b.benchmark", "e.b.linked_articles"):
        (tmp_path / f"{name}.jsonl.gz").write_bytes(gzip.compress(json.dumps(line).encode()))
    workspace.evaluate(tmp_path)
    assert counts(workspace, "e") == (1, 0, 0)


def test_scores_of_an_own_linkers_candidates(add, workspace):
    def linker(scores):
        return lambda text: [Mention(0, 2, "Q8", candidates=["Q8", "Q9"], candidate_scores=scores)]

    with pytest.raises(InputError, match="2 candidates and 1 score"):
        workspace.link(linker([0.5]), benchmark="b", name="short")
    workspace.link(linker([float("nan"), 0.5]), benchmark="b", name="odd")
    assert set(map(str, workspace.query("SELECT candidate_scores FROM predictions").rows)) == {
        "([None, 0.5],)"
    }


def test_ids_with_other_prefixes(workspace):
    workspace.add_benchmark("b", [marked("{a|MESH:D000001} {b|MESH:D000002}")])
    bare, other = [marked("{a|D000001} {b|D000002}")], [marked("{a|OMIM:100} {b|OMIM:200}")]
    assert not workspace.add_experiment("bare", bare, benchmark="b").warnings
    [warning] = workspace.add_experiment("other", other, benchmark="b").warnings
    assert 'such as "OMIM:100", and the labels\' such as "MESH:D000001"' in warning


def test_titles_in_another_language(workspace):
    workspace.add_benchmark("b", [marked("{Köln|dewiki:Köln}")])
    [warning] = workspace.add_experiment("e", [marked("{Köln|Köln}")], benchmark="b").warnings
    assert "two languages" in warning


def test_articles_in_another_order(workspace):
    gold = [marked(". " * n + "{a|Q1}" + " ." * (30 - n)) for n in range(30)]
    workspace.add_benchmark("b", gold)
    run = [Article(None, article.mentions) for article in reversed(gold)]
    [warning] = workspace.add_experiment("e", run, benchmark="b").warnings
    assert "only 0 of 30 predictions" in warning


def test_a_system_that_is_merely_wrong_gets_no_warning(add):
    assert add(moved(reference=lambda given: "Q99")).warnings == []


def elevant_output(path, text, span, entity):
    line = {"text": text, "labels": [], "entity_mentions": [{"span": span, "id": entity}]}
    path.write_text(json.dumps(line))
    return path


def test_an_output_in_elevants_format_follows_a_custom_kb(workspace, tmp_path):
    address = "http://dbpedia.org/resource/Ada"
    workspace.add_benchmark("b", [Article("Ada", [Mention(0, 3, address)])], custom_kb=True)
    run = elevant_output(tmp_path / "run.jsonl", "Ada", (0, 3), address)
    workspace.add_experiment("e", run, benchmark="b")
    assert counts(workspace, "e") == (1, 0, 0)


def test_a_script_that_writes_elevants_format_in_bytes(workspace, tmp_path):
    text = "Été à Paris, again"
    workspace.add_benchmark("b", [Article(text, [Mention(6, 11, "Q90")])])
    run = elevant_output(tmp_path / "run.jsonl", text, (9, 14), "Q90")
    changes = workspace.add_experiment("e", run, benchmark="b")
    assert any("--offsets bytes" in str(warning) for warning in changes.warnings)


def test_the_last_part_of_an_obo_address_is_another_kind_of_id(workspace):
    workspace.add_benchmark("b", [("a", 0, 4, "AEO:0000109")], custom_kb=True)
    changes = workspace.add_experiment("e", [("a", 0, 4, "AEO_0000109")], benchmark="b")
    assert 'its references are such as "AEO_0000109"' in changes.warnings[0]
