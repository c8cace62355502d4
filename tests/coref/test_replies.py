"""The clusters of language models, odd outputs of resolvers, and CorefUD as a written format."""

import json

import pytest
from coref_support import COUNTS, conll, read_tsv, scores

from browsing import served
from elevant import ElevantError, InputError
from elevant.core.documents import CorefMention
from elevant.ingest.coref.document_pairs import pair_generated
from elevant.ingest.coref.repairs import Repairs, repaired
from elevant.ingest.sources import read_source

KEY = "Ann/(0) met her/(0)|(1 brother/1) . He/(1) did n't thank her/(0) ."
TAGGED = "Ann|[e1] met her|[e1],[e2 brother|e2] . He|[e2] did n't thank her|[e1] ."
RIGHT = [[(0, 1), (2, 3), (9, 10)], [(2, 4), (5, 6)]]
STRINGS = [["Ann", "her", "her"], ["her brother", "He"]]
OFFSETS = [[[start, end - 1] for start, end in spans] for spans in RIGHT]
WORDS = [token.partition("|")[0] for token in TAGGED.split()]


def line(**fields):
    return json.dumps({"doc_id": "a", **fields}) + "\n"


@pytest.fixture
def read(tmp_path):
    """Gives each document's clusters on the key's words, and all warnings."""
    key = conll(tmp_path / "key", a=KEY, b="It/(0) rains , and it/(0) pours .")
    key = read_source(key, "labels").documents

    def read(content, place="next"):
        (path := tmp_path / "run").write_text(content)
        corpus, repairs, found = read_source(path, "predictions"), Repairs(), {}
        for document, number in zip(corpus.documents, pair_generated(corpus, key), strict=True):
            if number is not None and (done := repaired(document, key[number], place, repairs)):
                found[number] = [
                    sorted((m.start, m.end) for m in c.mentions) for c in done.clusters
                ]
        return found, "\n".join([*corpus.warnings, *repairs.warnings()])

    return read


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (TAGGED, ""),
        (f"Here it is:\r\n```\r\n{TAGGED}\r\n```\r\n", "1 document not covered"),
        (TAGGED.replace("did n't", "didn't").replace("[e", "[d1e").replace("|e", "|d1e"), ""),
        (
            TAGGED.replace("brother", "sister").replace("met", "once saw"),
            "2 changed or left out, and 1 added",
        ),
        (TAGGED.replace("met", "met|[e7").replace("thank", "thank|e8]"), "2 brackets without"),
        (TAGGED.replace("did", "too|[e1] did"), "1 mention with no place"),
        (line(output=f"On Ann|[e5] , I say:\n{TAGGED}\nDone."), "1 mention with no place"),
        (
            line(output="[Ann](#1) met [[her](#1) brother](#2). [He](#2) didn't thank [her](#1)."),
            "",
        ),
        (line(output=f"```json\n{json.dumps({'clusters': OFFSETS})}\n```"), ""),
        (line(response=f"I find {{'clusters': {STRINGS!r}}}"), "broken JSON"),
        (line(output=f"These: {json.dumps(STRINGS)}"), ""),
        (line(clusters=STRINGS), ""),
        (f'doc_id,output\na,"Sure:\n{TAGGED}"\n', "1 added"),
        (f"doc_id\toutput\na\t{json.dumps(STRINGS)}\n", ""),
        (line(output=f"Ann: {json.dumps(STRINGS[:1])} Him: {json.dumps(STRINGS[1:])}"), "parts"),
        (line(output=f"Ann: {OFFSETS[:1]} Him: {OFFSETS[1:]} Others: []"), "parts"),
        (line(output=f'Like [["Eve", "she"]]: {json.dumps(STRINGS)}'), "an example or a draft"),
        (line(output=f"{[[*OFFSETS[0], *OFFSETS[1]]]} No: {OFFSETS}"), "an example or a draft"),
        (f"```json\n[{line(tokens=WORDS, clusters_token_offsets=OFFSETS)}]\n```", ""),
        (
            line(
                tokens=WORDS,
                clusters_token_offsets=[[[str(a), b * 1.0] for a, b in c] for c in OFFSETS],
            ),
            "",
        ),
        (f"[{line(tokens=WORDS, clusters_token_offsets=OFFSETS)}]", ""),
        (
            line(tokens=[*WORDS[:-1], "!"], clusters_token_offsets=[*OFFSETS, [[9, 99]]]),
            "1 mention",
        ),
    ],
)
def test_ways_to_reply(read, content, warning):
    found, warnings = read(content)
    assert found == {0: RIGHT}
    assert warning in warnings if warning else not warnings


def test_a_string_may_mark_all_its_places(read):
    content = line(clusters=[["Ann", "her"], STRINGS[1]])
    assert read(content)[0] == {0: [RIGHT[0][:2], RIGHT[1]]}
    assert read(content, "all")[0] == {0: RIGHT}


@pytest.mark.parametrize(
    "content",
    [f"{TAGGED}\nI cannot do that.", line(output=TAGGED) + line(doc_id="b", output=None)],
)
def test_a_refusal_is_not_covered_and_is_named(read, content):
    found, warnings = read(content)
    assert found == {0: RIGHT} and "1 document not covered" in warnings and "(b)" in warnings


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("[[[0, 0], [4, 4]]] Or: [[[0, 0], [1, 1]]]", "has several lists that overlap"),
        ('{"clusters": [[{"from": 0}, {"from": 4}]]}', "is a refusal or cannot be read"),
    ],
)
def test_a_reply_that_may_mean_several_things_is_not_covered(read, reply, cause):
    found, warnings = read(line(output=TAGGED) + line(doc_id="b", output=reply))
    assert found == {0: RIGHT} and f"not covered, since the reply {cause}" in warnings


def test_lines_find_their_documents_by_their_words(read):
    found, _ = read(f"It|[e1] rains , and it|[e1] snows .\n{TAGGED}")
    assert found == {0: RIGHT, 1: [[(0, 1), (4, 5)]]}


def test_an_empty_node_follows_its_parent(tmp_path):
    [key] = read_source(conll(tmp_path / "key", a="Vino Ana/(0) ## y comió"), "labels").documents
    key.sentence_starts = [0, 3]
    (path := tmp_path / "run").write_text("Vino Ana|[e1] ## y comió ##él|[e1]")
    done = repaired(read_source(path, "predictions").documents[0], key, "next", Repairs())
    [node] = done.empty_nodes
    assert (node.sentence, node.id, node.dependencies) == (1, (2, 1), (("2", "_"),))
    assert done.mentions[1] == CorefMention(5, 5, empty_nodes=(0,), empty_head=0)


def test_a_string_that_is_not_in_the_text_is_a_false_mention(workspace, without_model, tmp_path):
    (run := tmp_path / "run").write_text(line(clusters=[[*STRINGS[0], "Eve"], STRINGS[1]]))
    workspace.add_benchmark("b", conll(tmp_path / "key", a=KEY))
    changes = workspace.add_experiment("e", run, benchmark="b")
    [error] = workspace.errors(kind="precision")
    assert 'each a false mention: "Eve"' in str(changes.warnings)
    counts = workspace.query(
        f"SELECT {', '.join(COUNTS)} FROM coref_scores WHERE metric = 'mentions'"
    )
    assert counts.rows == [(5, 5, 5, 6)]
    with pytest.raises(ElevantError, match="can hold 1 false mention"):
        workspace.write_coref("run.conllu", benchmark="b", experiment="e")
    assert error["anaphor"] == "Eve (not in the text)"
    with served(workspace) as site:
        sentences = site.page("/-/document", benchmark="b", experiment="e").all("li", "sentence")
    assert sentences[-1].text == "Eve (not in the text)"


def test_a_format_without_gaps_is_written_only_on_request(workspace, cli, tmp_path):
    cells = ("Entity=(e1[1/2]--1)", "_", "Entity=(e1[2/2]--1)")
    rows = (f"{n}\tw" + "\t_" * 7 + f"\t{cell}\n" for n, cell in enumerate(cells, start=1))
    (key := tmp_path / "key").write_text("# newdoc id = a\n" + "".join(rows))
    workspace.add_benchmark("b", key)
    refusal = cli("coref", "write", "key.jsonl", "--benchmark", "b")
    assert refusal.code == 1 and "Write a .conllu file" in refusal.err
    assert not (tmp_path / "key.jsonl").exists()
    assert cli("coref", "write", "key.jsonl", "--benchmark", "b", "--lenient").code == 0
    assert json.loads((tmp_path / "key.jsonl").read_text())["clusters"] == [[[0, 2]]]


def test_null_spans_are_left_out(tmp_path):
    clusters = [[[0, 3], None, [8, 11]], [[None, None]]]
    given = line(text="Ann met her.", clusters=clusters, clusters_strings=[["Ann", "her"], []])
    (path := tmp_path / "run").write_text(given)
    corpus = read_source(path, "predictions")
    assert [(m.start, m.end) for m in corpus.documents[0].mentions] == [(0, 1), (2, 3)]
    assert corpus.warnings == ["2 mentions with null for a span, left out."]


@pytest.mark.parametrize("name", ["clusters", "clusters_token_offsets"])
def test_token_offsets_beside_a_text_count_the_keys_tokens(tmp_path, name):
    text = "Ann met her brother. He didn't thank her."
    (run := tmp_path / "run").write_text(line(text=text, **{name: OFFSETS}))
    rows, warnings = scores(conll(tmp_path / "key", a=KEY), run)
    assert rows["conll"]["f1"] == 1 and "taken to be the key's" in warnings
    with pytest.raises(InputError, match="count tokens, but there are none"):
        read_source(run, "labels")


def test_documents_keep_their_other_fields(tmp_path):
    (path := tmp_path / "key").write_text(
        "# newdoc id = a\n# meta::genre = bio\n# meta::title = T\n1\tA" + "\t_" * 8
    )
    assert read_source(path, "labels").documents[0].attributes == {"genre": "bio"}
    given = {"sentences": [["A"]], "clusters": [], "pos": ["X"], "meta": {"year": 1990}}
    path.write_text(json.dumps(given | {"genre": "bio"}))
    assert read_source(path, "labels").documents[0].attributes == {
        "genre": "bio",
        "meta.year": 1990,
    }


@pytest.mark.parametrize("name", ["gum-heads-1.txt", "gum-heads-1.json"])
def test_the_tasks_own_files(shared, name):
    folder = shared / "coreference/formats"
    rows, warnings = scores(folder / "corefud/gum-heads.key", folder / "crac" / name, match="exact")
    wanted = ("gum-heads-1", "exact", "dropped", "dependent")
    expected = {
        row["metric"]: [float(row[count]) for count in COUNTS]
        for row in read_tsv(folder / "corefud/expected.tsv")
        if (row["case"], row["match"], row["singletons"], row["zeros"]) == wanted
        and row["metric"] in rows
    }
    assert len(expected) >= 4 and "aligned" not in warnings and "dropped" not in warnings
    for metric, counts in expected.items():
        assert [rows[metric][count] for count in COUNTS] == pytest.approx(counts)


@pytest.mark.parametrize(
    ("key", "response"),
    [
        ("gum-heads.key", "../crac/gum-heads-1.txt"),
        ("discontinuous.key", "discontinuous-1.response"),
        ("zeros/TC-ZF.key", "zeros/TC-ZF-4.response"),
    ],
)
def test_written_corefud_scores_as_its_source(shared, workspace, tmp_path, key, response):
    folder = shared / "coreference/formats/corefud"
    key, response = folder / key, folder / response
    workspace.add_benchmark("b", key)
    workspace.add_experiment("e", response, benchmark="b")
    workspace.write_coref(written_key := tmp_path / "key.conllu", benchmark="b")
    workspace.write_coref(written := tmp_path / "run.conllu", benchmark="b", experiment="e")

    def counts(*files):
        rows, _ = scores(*files, singletons="keep")
        return [row[name] for row in rows.values() for name in COUNTS]

    def sentence_ids(path):
        return [row for row in path.read_text().splitlines() if row.startswith("# sent_id")]

    assert counts(written_key, written) == pytest.approx(counts(key, response))
    assert sentence_ids(written) == sentence_ids(key) != []
