"""Coreference in a workspace: errors, the user's trees and categories, housekeeping, linkers."""

import json
from pathlib import Path

import duckdb
import pytest
from coref_support import conll, scores

from elevant import ElevantError, InputError, WorkspaceError
from support import SAMPLE, marked, write_jsonl

KEY, RESPONSE = SAMPLE / "coref/key.conll", SAMPLE / "coref/constructed.conll"
FIRST = """-- The cluster's first mention.
CREATE VIEW first_mention AS
SELECT mention_id AS anaphor_id, cluster_key AS antecedent_id
FROM coref_mentions WHERE position > 1;
"""
EVERYTHING = "SELECT * EXCLUDE (experiment, benchmark) FROM coref_errors ORDER BY error_id"


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_the_sample_shows_each_of_kummerfeld_and_kleins_types(frozen_sample):
    assert frozen_sample.query(
        "SELECT error_type, text FROM coref_error_types ORDER BY ALL"
    ).rows == [
        ("conflated_entities", "he"),
        ("divided_entity", "Lewis"),
        ("divided_entity", "he"),
        ("extra_entity", "One night"),
        ("extra_mention", "a steady light"),
        ("missing_entity", "Lime Rock"),
        ("missing_mention", "the keeper"),
        ("span_error", "the lighthouse"),
    ]


def test_ices_labels(frozen_sample):
    query = "SELECT label, list(text ORDER BY start_token) FROM coref_mention_labels "
    assert dict(frozen_sample.query(query + "WHERE label <> 'correct' GROUP BY ALL").rows) == {
        "false_positive": ["the lighthouse", "a steady light", "One night", "the morning"],
        "false_negative": ["the lighthouse on Lime Rock", "Lime Rock", "the rock", "the keeper"],
        "invalid_cluster_start": ["Lewis"],
        "hallucinated_head": ["the tower"],
        "foreign_cluster_head": ["he"],
    }


def test_a_resolver_is_in_no_linking_view(frozen_sample):
    for view in ("scores", "cases", "category_scores", "type_scores", "cluster_scores"):
        assert not frozen_sample.query(f"FROM {view} WHERE experiment = 'constructed'").rows


def test_without_links_or_a_model_errors_are_found_and_that_is_said(workspace, without_model, cli):
    workspace.add_benchmark(
        "b", conll(Path("key"), a="the/(0 Smiths/0) 's cat/(1) it/(1) they/(0)")
    )
    response = conll(Path("response"), a="the Smiths/(0 's/0) cat/(1) it/(0) they/(0)")
    assert cli("add-experiment", "e", response, "-b", "b").code == 0
    [(tree, has_types, note)] = workspace.query(
        "SELECT precision_tree, has_types, note FROM coref_experiments"
    ).rows
    assert (tree, has_types) == ("accessibility", False)
    assert "--antecedents" in note
    assert "python -m spacy download" in note
    assert workspace.query("SELECT count(*) FROM coref_errors").rows == [(4,)]
    query = "SELECT text FROM coref_error_types WHERE error_type = 'span_error'"
    assert workspace.query(query).rows == [("Smiths 's",)]


@pytest.mark.parametrize(
    ("text", "is_typed"),
    [
        ("Anna sah den Hund . Er bellte .", False),
        ("Marie aime son chat . Il dort .", False),
        ("Anna saw the dog . It barked .", True),
    ],
)
def test_a_short_document_is_typed_only_if_it_is_english(workspace, spacy_model, text, is_typed):
    line = {"doc_key": "a", "sentences": [text.split()], "clusters": [[[2, 3], [5, 5]]]}
    file = workspace.path.with_name("key.jsonl")
    file.write_text(json.dumps(line), encoding="utf-8")
    workspace.add_benchmark("b", file)
    workspace.add_experiment("run", file, benchmark="b")
    types = {kind for (kind,) in workspace.query("SELECT type FROM coref_mentions").rows}
    assert types == ({"NOM", "PRO"} if is_typed else {None})


def test_the_english_model_is_not_asked_about_french(shared, workspace):
    french = shared / "coreference/formats/jsonlines/singe.jsonlines"
    workspace.add_benchmark("b", french)
    workspace.add_experiment("e", french, benchmark="b")
    assert workspace.query("SELECT count(*), count(type) FROM coref_mentions").rows == [(1124, 0)]
    assert "English" in workspace.query("SELECT note FROM coref_experiments").rows[0][0]
    assert workspace.add_experiment("e", french, benchmark="b").unchanged


def test_a_key_without_trees_is_parsed(workspace, spacy_model):
    workspace.add_benchmark("b", RESPONSE)
    workspace.add_experiment("e", KEY, benchmark="b")
    types = dict(workspace.query("SELECT text, type FROM coref_mentions").rows)
    assert (types["Ida Lewis"], types["She"], types["the tower"]) == ("NAM", "PRO", "NOM")


def test_a_users_tree_and_category(sample, cli):
    assert cli("coref", "tree", "add", written("first.sql", FIRST)).code == 0
    query = "SELECT antecedent FROM coref_edges WHERE tree = ? AND anaphor = 'he' AND is_error "
    assert sample.query(query + "ORDER BY kind", ["first_mention"]).rows == [
        ("her brother",),
        ("Its captain",),
    ]
    pronouns = (
        "CREATE VIEW pronouns AS SELECT error_id FROM coref_errors WHERE anaphor_type = 'PRO'"
    )
    sample.add_category(written("pronouns.sql", pronouns))
    query = "SELECT category, errors, total FROM coref_category_scores"
    assert sample.query(query).rows == [("pronouns", 2, 11)]
    assert sample.query("SELECT anaphor FROM coref_error_categories").rows == [("he",)] * 2
    assert not sample.query("FROM category_scores WHERE category = 'pronouns'").rows
    links = "SELECT error_id, is_error FROM coref_edges WHERE is_default AND anaphor_type = 'PRO'"
    sample.add_category(written("pronouns.sql", f"CREATE VIEW pronouns AS {links}"), replace=True)
    assert sample.query(query).rows == [("pronouns", 2, 16)]
    assert "pronouns" in cli("category", "list").out
    assert cli("coref", "tree", "show", "first_mention").out == FIRST
    assert cli("category", "remove", "first_mention").code == 1
    assert cli("coref", "tree", "remove", "first_mention").code == 0
    assert len(cli("coref", "tree", "list", "--format", "json").json()) == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cluster_key AS", "mention_id AS", "no earlier mention of its cluster"),
        ("position > 1", "true", "first of their cluster"),
        ("AS antecedent_id", "AS other", "returns no antecedent_id"),
        ("FROM coref_mentions", "FROM coref_errors", "cannot read it"),
        ("cluster_key AS", "unnest([cluster_key, twin_id]) AS", "several antecedents"),
        ("VIEW first_mention", "VIEW closest", "in use"),
    ],
)
def test_a_view_that_is_no_tree_is_refused(old, new, message, sample):
    with pytest.raises(InputError, match=message):
        sample.add_tree(written("tree.sql", FIRST.replace(old, new)))


def test_links_that_are_not_the_responses_are_refused(sample):
    links = written("links", "(lighthouse); part 000\t(9, 9)\t(0, 1)\nlighthouse\t(2, 2)\t(0, 1)")
    with pytest.raises(InputError, match=r"links:\d"):
        sample.add_experiment("e", RESPONSE, benchmark="sample-coref", antecedents=links)
    links = written("links", "(lighthouse); part 000\t(2, 2)\t(0, 1)\n")
    with pytest.raises(InputError, match=r"links:1: .*\(2, 2\) is no mention"):
        sample.add_experiment("e", RESPONSE, benchmark="sample-coref", antecedents=links)


def test_an_empty_file_of_links_is_refused(db_path):
    with pytest.raises(InputError, match="there is no link"):
        scores(KEY, RESPONSE, antecedents=written("links", "\n"))


def test_score_gives_a_signature_and_check_finds_a_span_in_two_entities(cli):
    signed = cli("score", KEY, KEY, "--signature", "--format", "json").json()
    assert "match=exact" in signed[0]["signature"]
    assert "in several entities" in cli("check", conll(Path("key"), a="x/(0)|(1)")).out


def test_documents_without_names_are_called_after_their_files(workspace, tmp_path):
    (tmp_path / "keys").mkdir()
    for name in ("one", "two"):
        written(f"keys/{name}.conll", f"# begin document\n0\t{name}\t(0)\n# end document\n")
    workspace.add_benchmark("b", "keys")
    assert workspace.query("SELECT article_id FROM articles").rows == [("one",), ("two",)]


def test_written_files_are_the_ones_that_were_added(sample, cli):
    for file, options in {
        "key.conll": (),
        "constructed.antecedents": (
            "-e",
            "constructed",
        ),
    }.items():
        assert cli("coref", "write", file, "-b", "sample-coref", *options).code == 0
        assert Path(file).read_text() == (SAMPLE / "coref" / file).read_text()
    other = "coref", "write", "key.conll", "-b", "sample-coref", "-e", "constructed"
    assert "exists already" in cli(*other).err
    sample.write_coref("key.jsonl.gz", benchmark="sample-coref")
    assert scores(KEY, "key.jsonl.gz", input_format="coref-jsonlines")[0]["conll"]["f1"] == 1


def test_a_written_response_names_its_documents_as_the_written_key_does(workspace, without_model):
    lines = [{"sentences": [[word, word]], "clusters": [[[0, 0], [1, 1]]]} for word in "ab"]
    workspace.add_benchmark("b", write_jsonl(Path("key"), lines))
    workspace.add_experiment("e", write_jsonl(Path("response"), lines[1:]), benchmark="b")
    workspace.write_coref("key.conll", benchmark="b")
    workspace.write_coref("response.conll", benchmark="b", experiment="e")
    assert Path("key.conll").read_text().endswith(Path("response.conll").read_text())


def test_the_resolvers_own_tree_warns_where_its_links_are_not_known(sample, cli):
    sample.add_experiment("bare", RESPONSE, benchmark="sample-coref")
    for command in (["errors"], ["results", "--by", "type"]):
        asked = [*command, "-b", "sample-coref", "--tree", "system_output"]
        assert "bare on sample-coref: the links are not known" in cli(*asked).err
        assert "not known" not in cli(*asked, "-e", "constructed").err
    for more in ([], ["--by", "type"], ["--show", "fixed"]):
        asked = ["compare", "constructed", "bare", "-b", "sample-coref", "--tree", "system_output"]
        assert "bare on sample-coref: the links are not known" in cli(*asked, *more).err


def test_score_refuses_a_linkers_convention_for_coreference(cli, without_model):
    key = conll(Path("key"), a="x/(0) y/(0)")
    outcome = cli("score", key, key, "--average", "macro")
    assert (outcome.code, outcome.out) == (1, "")
    assert "not for coreference" in outcome.err


def test_results_name_a_partial_response_and_another_rule_for_zeros(workspace, without_model, cli):
    key = conll(Path("key"), a="x/(0) y/(0)", b="z/(0) z/(0)")
    workspace.add_benchmark("b", key)
    workspace.add_experiment("whole", key, benchmark="b")
    assert "Warning" not in cli("results").err
    workspace.add_experiment("half", conll(Path("half"), a="x y"), benchmark="b", zeros="linear")
    said = cli("results").err
    assert "half on b: some of the key's documents are not covered" in said
    assert "half on b: scored with --match exact, --zeros linear and --singletons keep" in said
    assert "different rules" in said
    assert "zeros=linear" in cli("results", "-e", "half", "--signature").out
    assert "zeros" not in cli("results", "-e", "whole", "--signature").out


def test_errors_keep_their_ids_through_rename_replace_and_rebuild(sample):
    before = sample.query(EVERYTHING).rows
    sample.rename_benchmark("sample-coref", "story")
    sample.rename_experiment("constructed", "made")
    longer = conll(Path("other"), other="_/(0) _/(0)").read_text() + KEY.read_text()
    sample.add_benchmark("story", written("longer", longer), replace=True)
    with duckdb.connect(sample.path) as connection:
        connection.execute("UPDATE facts.workspace SET rules_digest = 'old'")
    after = sample.query(
        f"SELECT * EXCLUDE (article_id) FROM ({EVERYTHING}) WHERE article_id = 'lighthouse'"
    )
    assert [row[1:-3] for row in after.rows] == [row[2:-3] for row in before]
    assert sample.add_experiment("made", KEY, benchmark="story", replace=True).updated
    assert sample.query("SELECT count(*) FROM coref_errors").rows == [(1,)]
    sample.remove_benchmark("story", with_experiments=True)
    tables = "SELECT schema_name || '.' || table_name FROM duckdb_tables() "
    tables += "WHERE table_name LIKE 'coref%'"
    assert not [
        table for (table,) in sample.query(tables).rows if sample.query(f"FROM {table}").rows
    ]


def test_a_key_cannot_be_taken_from_under_its_responses(sample):
    [(text,)] = sample.query("SELECT text FROM articles WHERE benchmark = 'sample-coref'").rows
    with pytest.raises(WorkspaceError, match="no coreference key, which these need: constructed"):
        sample.add_benchmark("sample-coref", [marked(text)], replace=True)
    with pytest.raises(ElevantError, match="has no coreference key"):
        sample.add_experiment("e", RESPONSE, benchmark="sample")


def test_gum_is_one_benchmark_for_both_tasks(shared, workspace):
    folder = shared / "coreference/formats/gum"
    workspace.add_benchmark("gum", folder)
    workspace.add_experiment("itself", folder, benchmark="gum")
    sizes = "SELECT (SELECT count(*) FROM labels), (SELECT count(*) FROM coref_labels)"
    assert workspace.query(sizes).rows == [(618, 2422)]
    query = "SELECT f1 FROM scores UNION SELECT f1 FROM coref_scores WHERE metric <> 'zero'"
    assert workspace.query(query).rows == [(1,)]
    assert workspace.query("FROM labels WHERE text = 'Byron' AND reference = 'Lord_Byron'").rows


def test_a_linker_is_a_clustering(workspace, cli):
    workspace.add_benchmark("b", [marked("{Ada|Q1} {Bo|Q2} {Lee|Q1}"), marked("{Byron|Q1}")])
    output = [marked("{Ada|Q7} {Bo|Q7} {Lee|Q7}"), marked("{Byron|Q8}")]
    workspace.add_experiment("e", output, benchmark="b")
    found = {(row["scope"], row["metric"]): row for row in workspace.cluster_scores()}
    assert (found["article", "muc"]["recall"], found["benchmark", "muc"]["recall"]) == (1, 0.5)
    assert (found["article", "ceafm"]["f1"], found["benchmark", "ceafm"]["f1"]) == (0.75, 0.5)
    assert all(row in found.values() for row in workspace.query("FROM cluster_scores"))
    errors = cli("coref", "clusters", "--errors", "--scope", "benchmark", "--format", "json").json()
    assert [(e["cause"], e["entity"], e["anaphor"], e["antecedent"]) for e in errors] == [
        ("split", "Q1", "Byron", "Lee"),
        ("merged", "Q7", "Bo", "Ada"),
    ]


@pytest.mark.parametrize(("nil", "links"), [("NIL7", 1), ("NIL", 0), ("-1", 0)])
def test_only_a_numbered_nil_is_one_entity(workspace, nil, links):
    workspace.add_benchmark("b", [marked(f"{{Ada|{nil}}} {{Lee|{nil}}} {{Rome|Q220}}")])
    workspace.add_experiment("e", [marked("Ada Lee {Rome|Q220}")], benchmark="b")
    query = "SELECT recall_denominator FROM cluster_scores WHERE metric = 'muc'"
    assert workspace.query(query, unknowns="required").rows == [(links,), (links,)]
