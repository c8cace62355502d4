"""What language models reply when they are asked to link a text."""

import json
import random

import pandas
import pytest

from browsing import served
from elevant import Article, ElevantError, InputError, Mention
from elevant.core.records import NOWHERE
from elevant.ingest.alignment import align
from elevant.ingest.article_pairs import StoredArticle
from elevant.ingest.options import Options
from elevant.ingest.replies import read_reply
from elevant.ingest.reply_outputs import read_answers
from elevant.ingest.sources import read_source
from elevant.ingest.string_places import placed

TEXT = "Ada met Bob in Rome, and then they went north. Bob stayed in Bern for a year."
MARKED = TEXT.replace("Ada", "[[A|Ada]]").replace("Bern", "[[B|Bern]]")
ADA, BERN = (0, 3, "A"), (61, 65, "B")
LISTED = [{"mention": "Ada", "entity": "A"}, {"mention": "Bern", "entity": "B"}]
JSON = json.dumps(LISTED)
BOB, ROME = {"mention": "Bob", "entity": "D"}, {"mention": "Rome", "entity": "R"}
OTHER = "Eve left Oslo by the night train."


def as_csv(**columns):
    return pandas.DataFrame(columns).to_csv(index=False)


def found(mentions):
    return sorted((m.start, m.end, m.reference) for m in mentions)


@pytest.mark.parametrize(
    ("reply", "repairs"),
    [
        (MARKED, ""),
        (TEXT.replace("Ada", "[Ada](A)").replace("Bern", "[Bern]( B )"), ""),
        (f"<think>[[X|Ada]] met? {JSON}</think>\r\n{MARKED}", ""),
        (f"Sure! On [[X|Ada]]:\n```\n{MARKED}\n```\nNote: [[X|Bern]] is a city.", "surrounded"),
        (f"Text: {TEXT}\nAnswer: {MARKED}", "surrounded"),
        (MARKED.replace("then they went", "travelled"), "reworded"),
        (
            f"On [[X|Ada]] I can say this much: {MARKED.replace('then ', '')} See [[X|Rome]].",
            "reworded",
        ),
        (MARKED.replace("[[", "**[[").replace("]]", "]]**"), ""),
        (MARKED.partition(" a year")[0], "reworded"),
        ("The entities are:\n- [Bern](B)\n- [Ada](A)", ""),
        (json.dumps({"annotated_text": MARKED.replace(", ", ",\n")}), "surrounded|"),
        (JSON, ""),
        (f"Here [1] they are:\n```JSON\n{json.dumps(LISTED, indent=2)}\n```\nMore? []", ""),
        (json.dumps({"text": TEXT, "title": "A trip", "entities": LISTED}), ""),
        ("\n".join(map(json.dumps, LISTED)), ""),
        ('{"Ada": "A", "Bern": "B"}', ""),
        ('[{"Entity": "Ada", "Wikipedia Title": "A"}, {"name": "Bern", "qid": "B"}]', ""),
        (f"```\n{LISTED!r}\n```", "mended"),
        (f"{JSON[:-1]},] I hope that this helps.", "mended"),
        (JSON[:-1] + ', {"mention": "Rome", "entity": "Ro', "mended"),
        (f'As in [{{"mention": "Eve", "entity": "X"}}], I find {JSON}', "repeated"),
        (f"People: {json.dumps(LISTED[:1])}\nPlaces: {json.dumps(LISTED[1:])}", "joined"),
        (f"People: {LISTED[:1]}\nPlaces: {LISTED[1:]}", "joinedmended"),
        ("\n".join(map(repr, LISTED)), "mended"),
        ("".join(f"```\n{one}\n```\n" for one in [*[[{"a": 1}]] * 30, *LISTED]), "mended"),
        (f"I find {JSON}, so:\n```json\n{JSON}\n```", ""),
        (JSON.replace('B"', 'X"') + f" No, wait: {JSON}", "repeated"),
        (f"{json.dumps([*LISTED, ROME])} Without the city: {JSON}", "repeated"),
        (f"First {json.dumps(LISTED[0])}, and all in all {JSON}", "repeated"),
        (f"<thinking>{json.dumps([ROME])}</thinking>[THINK]Hm.[/THINK]{JSON}", ""),
        (f"{MARKED.replace('Rome', '[[R|Rome]]')}\nSorry, I mean:\n{MARKED}", "surrounded"),
        (f"{JSON}<reasoning>Not {json.dumps([ROME])}</reasoning> Done.", ""),
        (f"<think><reasoning>Hm.</reasoning>{json.dumps([ROME])}</think>{JSON}", ""),
        (f"{TEXT}\n\nLinks:\n- [Ada](A)\n- [Bern](B)", ""),
        (json.dumps({"result": {"entities": LISTED}}), ""),
        (json.dumps([{"text": TEXT, "title": "A trip", "entities": LISTED}]), ""),
        (json.dumps([{"sentence": 1, "entities": one} for one in ([], *zip(LISTED))]), ""),
        ('[{"mention": "Ada", "qid": null, "title": "A"}, {"mention": "Bern", "qid": "B"}]', ""),
        ('[{"mention": "Ada", "entity": "PERSON", "url": "A"}, {"text": "Bern", "url": "B"}]', ""),
        (json.dumps([m | {"entity": {"id": m["entity"]}} for m in LISTED]), ""),
        (json.dumps([{"text": "Ada", "url": "A", "or": [ROME]}, LISTED[1]]), ""),
        ("\n".join(json.dumps(m | {"candidates": [ROME]}) for m in LISTED), ""),
        (json.dumps([m | {"start": 1, "end": 5} for m in LISTED]), "misplaced"),
    ],
)
def test_ways_to_reply(reply, repairs):
    answer = read_reply(TEXT, reply)
    assert found(answer.mentions) == [ADA, BERN]
    assert "".join(sorted(answer.repairs)) in repairs.split("|")


@pytest.mark.parametrize(
    "reply",
    [
        *("", "I'm sorry, but I cannot help with that.", '{"error": "rate limit"}'),
        *("See our [policy](https://example.org).", f"<think>{JSON}", "[[E|Eve]] left Oslo."),
        *('[{"foo": "Ada", "bar": 1}]', '[{"mention": "Ad', "[{" * 5000, '[{"a":' * 5000),
        json.dumps({"text": TEXT, "entities": [["Ada", "A"], ["Bern", "B"]], "unlinked": []}),
        '{"a":' * 900 + "1" + "}" * 900,
        TEXT.replace("Ada", '<e id="A">Ada</e>').replace("Bern", '<e id="B">Bern</e>'),
        f"{TEXT}\n" + "Ada -> A\nBob -> Bob Dylan\nRome -> Rome\nBern -> B\nBob -> Bob Dylan",
    ],
    ids=lambda reply: reply[:20],
)
def test_what_cannot_be_read(reply):
    assert read_reply(TEXT, reply) is None


@pytest.mark.parametrize("reply", [TEXT, f"No links:\n{TEXT}", "```json\n[]\n```", '{"links": []}'])
def test_an_answer_may_be_empty(reply):
    assert read_reply(TEXT, reply).mentions == []


def test_a_list_beside_an_empty_answer_is_not_taken_for_the_answer():
    assert read_reply(TEXT, json.dumps({"rejected": LISTED, "entities": []})) is None


def test_a_list_for_each_sentence_may_repeat_a_string():
    reply = f"1: {json.dumps([LISTED[0], BOB])}\n2: {json.dumps([BOB, LISTED[1]])}"
    assert found(read_reply(TEXT, reply).mentions) == [ADA, (8, 11, "D"), (47, 50, "D"), BERN]


def test_two_sentences_may_have_the_same_list():
    answer = read_reply(TEXT, "\n".join(json.dumps([one]) for one in (BOB, ROME, BOB)))
    assert found(answer.mentions) == [(8, 11, "D"), (15, 19, "R"), (47, 50, "D")]
    assert answer.repairs == {"joined"}


def test_half_an_emoji_and_scored_candidates():
    reply = '[{"mention": "Ada", "entity": "A\\ud83d", "candidates": [["A", 0.5], ["B", 1]]}]'
    [mention] = read_reply(TEXT, reply).mentions
    assert mention.reference == "A?"
    assert (mention.candidates, mention.candidate_scores) == (["A", "B"], [0.5, 1])


def test_offsets_that_fit_choose_the_place():
    reply = '[{"text": "Bob", "start": "47", "end": 50.0, "id": 1, "url": null, "score": 0.5}]'
    [mention] = read_reply(TEXT, reply).mentions
    assert (mention.start, mention.reference, mention.confidence) == (47, None, 0.5)


def test_incomplete_objects_are_not_lost():
    reply = json.dumps([LISTED[0], {"mention": "Bern"}, {"mention": None, "entity": "X"}, {}])
    expected = [(NOWHERE, NOWHERE, "X"), ADA, (61, 65, None)]
    assert found(read_reply(TEXT, reply).mentions) == expected


def test_markdown_addresses_and_the_texts_own_brackets():
    address = "https://en.wikipedia.org/wiki/Mercury_(planet)"
    reply = f'See [1](a), [Mercury]({address} "The planet") and [[Io](<https://x.org/Io>)].'
    answer = read_reply("See [1](a), Mercury and [Io].", reply)
    assert found(answer.mentions) == [(12, 19, address), (25, 27, "https://x.org/Io")]


def test_a_link_on_words_that_the_model_made_up_is_kept_as_a_false_one():
    answer = read_reply(TEXT, MARKED.replace("Rome", "[[P|Paris]]"))
    assert found(answer.mentions) == [(NOWHERE, NOWHERE, "P"), ADA, BERN]


def test_a_link_whose_words_have_moved_stays_near_them():
    answer = read_reply(TEXT, TEXT.replace("Bob stayed", "Then[[R|Bob]] stayed"))
    assert found(answer.mentions) == [(47, 50, "R")]


@pytest.mark.parametrize("seed", range(30))
def test_links_stay_on_their_words_whatever_becomes_of_the_others(seed):
    chance = random.Random(seed)
    words = chance.choices([*(f"w{n}" for n in range(40)), "Ada", "Ada", "Bob"], k=300)
    pieces, expected, start = ["Here is Ada :"], [], 0
    for number, word in enumerate(words[: chance.randrange(100, 301)]):
        is_quiet = not {"Ada", "Bob"} & set(words[max(number - 2, 0) : number + 3])
        if word in ("Ada", "Bob"):
            pieces.append(f"[[Q{number}|{word}]]")
            expected.append((start, start + 3, f"Q{number}"))
        else:
            changed = is_quiet and chance.random() < 0.1
            pieces.append(chance.choice(["", "x", f"{word} y"]) if changed else word)
        start += len(word) + 1
    assert found(read_reply(" ".join(words), " ".join(pieces)).mentions) == expected


@pytest.mark.parametrize(
    ("text", "strings", "place", "starts"),
    [
        ("Berliner in Berlin, Berlin", ["Berlin", "Berlin"], "next", [12, 20]),
        ("Berliner in Berlin, Berlin", ["Berlin"], "all", [12, 20]),
        ("Berliner", ["Berlin", "Berlin", ""], "all", [NOWHERE, NOWHERE]),
        ("Ada King met King", ["King", "Ada King"], "next", [13, 0]),
        ("Ada King, Ada King, King", ["King", "Ada King"], "all", [20, 0, 10]),
        ("New York Times", ["New York", "New York Times"], "next", [0, 0]),
        ("Rome", ["Rome", "Rome"], "next", [0, 0]),
        ("us and US", ["US"], "all", [7]),
        ("JAPAN WINS", ["Japan"], "next", [0]),
        ("To New\nYork’s Cafe\u0301", [" New York's ", "Café"], "next", [3, 14]),
        ("他住在北京市", ["北京"], "next", [3]),
        ("C++ and C", ["C", "C++"], "next", [8, 0]),
    ],
)
def test_places_of_strings(text, strings, place, starts):
    mentions = [Mention(NOWHERE, NOWHERE, "Q1", string) for string in strings]
    assert [mention.start for mention in placed(text, mentions, place)] == starts


@pytest.fixture
def answers(tmp_path):
    """Reads an output for two articles, and gives the mentions of each, and the warnings."""

    def read(content, texts=(TEXT, OTHER)):
        path = tmp_path / "run"
        if isinstance(content, dict):
            path.mkdir()
            for name, reply in content.items():
                (path / f"{name}.txt").write_text(reply)
        else:
            path.write_text(
                content if type(content) is str else "\n".join(map(json.dumps, content))
            )
        stored = [StoredArticle(f"d{n}", text, "") for n, text in enumerate(texts)]
        corpus = read_source(path, "predictions")
        numbers = read_answers(corpus, stored, "b", Options()) or align(corpus, stored, "b", False)
        mentions = {n: found(a.mentions) for n, a in zip(numbers, corpus.articles, strict=True)}
        return mentions, "\n".join(corpus.warnings)

    return read


@pytest.mark.parametrize(
    "content",
    [
        [{"id": "d1", "output": "Sorry."}, {"id": "d0", "output": MARKED}],
        [{"id": "d1", "response": None}, {"id": "d0", "response": JSON}],
        [{"id": "d1", "prediction": "Sorry."}, {"id": "d0", "prediction": JSON}],
        [{"doc_id": "d1", "predictions": "Sorry."}, {"doc_id": "d0", "predictions": LISTED}],
        [{"text": OTHER, "output": "Sorry."}, {"text": TEXT, "output": JSON}],
        [{"text": OTHER, "output": "Sorry."}, {"text": TEXT.replace(",", " ,"), "output": JSON}],
        [{"text": "Link this.", "completion": JSON}, {"text": "Link this.", "completion": ""}],
        as_csv(id=["d1", "d0"], output=["Sorry.", f"Sure:\n{MARKED}"]),
        as_csv(id=["d0", "d1"], Response=[JSON, None]),
        as_csv(doc_id=["d0", "d1"], predictions=[[m | {"start": 0, "end": 3} for m in LISTED], ""]),
        f"{MARKED}\nSorry.\n",
        f"Here they are:\n```\n{MARKED}\n```\nI cannot do the second.",
        {"d0": f"```json\n{JSON}\n```", "d1": "Sorry."},
    ],
)
def test_a_refusal_is_not_covered_and_is_named(answers, content):
    mentions, warnings = answers(content)
    assert mentions == {0: [ADA, BERN]}
    assert "covered" in warnings and '"d1"' in warnings


@pytest.mark.parametrize(
    "lists", [(LISTED, [LISTED[0] | {"entity": "X"}]), ([BOB], [BOB, ROME])], ids=["mends", "adds"]
)
def test_lists_that_may_be_drafts_or_parts_are_not_read(answers, lists):
    line = {"id": "d0", "output": " Or: ".join(map(json.dumps, lists))}
    mentions, warnings = answers([line, {"id": "d1", "output": "[]"}])
    assert mentions == {1: []}
    assert "1 article (line 1) is not read, since it has several lists" in warnings
    with pytest.raises(InputError, match=r":1: this reply has several lists.*\nKeep only"):
        answers([line], [TEXT])


def test_a_text_file_with_notes_around_the_texts(answers):
    mentions, _ = answers(f"Sure:\n[[E|Eve]]{OTHER[3:]}\n{MARKED}\nOn [[X|Ada]] I guessed.")
    assert mentions == {0: [ADA, BERN], 1: [(0, 3, "E")]}
    assert answers(f"Sure: {MARKED}\nThat is all.", [TEXT])[0] == {0: [ADA, BERN]}


@pytest.mark.parametrize(
    ("content", "texts", "message"),
    [
        ([{"id": "d0", "output": "[[X|Nobody]] came."}], [TEXT], "none of its replies can be read"),
        ([{"id": "d0", "output": JSON}], [None], "benchmark b has none"),
        ([{"id": "d0", "entities": LISTED}], ["Ada *** *** ** ****, *** **** ****"], "masked"),
        (
            [{"text": "Eve", "output": JSON}, {"text": TEXT, "output": JSON}],
            [TEXT, OTHER],
            '"Eve" is not in benchmark',
        ),
        ([{"output": JSON}], [TEXT, OTHER], "only be paired by order"),
        ("```\n" + json.dumps({"id": "d0", "output": MARKED}), [TEXT], "lines of JSON follow"),
        (MARKED.replace("met", "saw"), [TEXT], "--lenient"),
    ],
)
def test_outputs_that_are_refused(answers, content, texts, message):
    with pytest.raises(InputError, match=message):
        answers(content, texts)


def test_genre_rewrites_brackets(answers):
    mentions, warnings = answers(" ( 1 ) { Ada } [ A ] (x) ", ["[1] Ada {x}"])
    assert (mentions, warnings) == ({0: [(4, 7, "A")]}, "")


def test_strings_that_are_not_in_the_text(workspace, cli, tmp_path):
    gold = [Article(TEXT, [Mention(*ADA), Mention(*BERN)], "d", evaluation_span=(0, 70))]
    workspace.add_benchmark("b", gold)
    extra = [("Oslo", "O"), ("Oslo", "P"), ("Kiev<b>", "O")]
    listed = [LISTED[0], *({"mention": m, "entity": e, "score": 0.5} for m, e in extra)]
    (run := tmp_path / "run.jsonl").write_text(json.dumps({"id": "d", "predictions": listed}))
    assert "3 of 4 mentions not in the text" in cli("add-experiment", "e", run, "-b", "b").err
    workspace.export_experiment("e", tmp_path / "again.jsonl")
    workspace.add_experiment("again", tmp_path / "again.jsonl", benchmark="b")
    with pytest.raises(ElevantError, match="cannot hold a mention that is not in the text"):
        workspace.export_experiment("e", tmp_path / "run.ttl")

    assert workspace.query("SELECT DISTINCT tp, fp, fn FROM scores").rows == [(1, 3, 1)]
    for measure, false in (("strong", 3), ("weak", 3), ("mention", 2), ("d2kb", 0)):
        assert {row["fp"] for row in workspace.results(measure=measure)} == {false}
    assert not list(workspace.audit(benchmark="b"))
    query = "SELECT text FROM predictions WHERE start_char IS NULL AND experiment = 'e' ORDER BY 1"
    assert workspace.query(query).rows == [("Kiev<b>",), ("Oslo",), ("Oslo",)]

    workspace.remove_experiment("again")
    errors = [row for row in workspace.errors() if row["is_fp"]]
    assert {(row["start_char"], row["category"]) for row in errors} == {(None, "false_other")}
    assert "[Oslo] (not in the text)" in cli("errors").out
    assert "[Oslo] (not in the text)" in cli("errors", "--format", "csv").out
    with served(workspace) as site:
        assert "(not in the text)" in site.get("/-/mentions?benchmark=b&experiment=e").text
        page = site.get(f"/-/article?benchmark=b&experiment=e&case={errors[0]['case_id']}").text
        assert "Not in the text:" in page and "Kiev&lt;b&gt;</span>" in page
        assert all(f'id="case-{row["case_id"]}"' in page for row in errors)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (f"As in {json.dumps([ROME])}\nText: {TEXT}\nAnswer: {JSON}", [ADA, BERN]),
        (f"As in {json.dumps([ROME])}\nText: {TEXT}\nAnswer: []", []),
        (f'Text: {TEXT}\nAs in [{{"mention": "Oslo", "entity": "O"}}]\nAnswer: []', []),
        (json.dumps({"entities": LISTED[:1], "text": TEXT, "more": []}), [ADA]),
    ],
)
def test_the_example_of_a_repeated_prompt_is_no_prediction(reply, expected):
    assert found(read_reply(TEXT, reply).mentions) == expected


def test_a_link_in_bold_type_keeps_its_place():
    answer = read_reply("Go #TeamBob, Bob!", "Go #Team**[Bob](D)**, Bob!")
    assert (found(answer.mentions), answer.repairs) == ([(8, 11, "D")], frozenset())


def completion(reply):
    return {"choices": [{"index": 0, "message": {"role": "assistant", "content": reply}}]}


def in_batch(body):
    return {"id": "batch_req_7", "response": {"status_code": 200, "body": body}, "error": None}


def parts(reply, kind):
    return {"role": "assistant", "content": [{"type": kind, "text": reply}]}


@pytest.mark.parametrize("reply", [JSON, MARKED, json.dumps({"Ada": "A", "Bern": "B"})])
@pytest.mark.parametrize(
    "wrapped",
    [
        lambda reply: in_batch(completion(reply)),
        lambda reply: in_batch({"output": [{"type": "reasoning"}, parts(reply, "output_text")]}),
        lambda reply: {"result": {"type": "succeeded", "message": parts(reply, "text")}},
        lambda reply: {"response": completion(reply)},
        lambda reply: {"output": [{"generated_text": reply}], "response": reply},
        lambda reply: {
            "generated_text": [
                {"role": "user", "content": json.dumps([ROME])},
                {"role": "assistant", "content": reply},
            ]
        },
    ],
)
def test_a_reply_as_its_service_wraps_it(answers, wrapped, reply):
    failed = {"id": "batch_req_8", "custom_id": "d1", "response": None, "error": {"code": "x"}}
    lines = [{"custom_id": "d0"} | wrapped(reply)]
    lines[:0] = [failed] * ("error" in lines[0])
    mentions, _ = answers("\n".join(map(json.dumps, lines)), [TEXT, OTHER])
    assert mentions == {0: [ADA, BERN]}


def test_the_lines_of_a_batch_are_never_paired_by_order(answers):
    lines = [{"custom_id": f"request-{n}"} | in_batch(completion(JSON)) for n in (2, 1)]
    with pytest.raises(InputError, match="a batch's results come in any order"):
        answers(lines)


@pytest.mark.parametrize(
    ("fields", "reference"),
    [
        ({"prediction": None, "qid": "Q7259"}, None),
        ({"predicted_qid": "", "predicted_title": "A", "qid": "Q7259"}, "A"),
        ({"entity": "Q7259", "title": "Ada"}, "Q7259"),
        ({"entity": "MESH:D000243", "page": 1}, "MESH:D000243"),
        ({"entity": "PERSON", "url": None}, None),
    ],
)
def test_which_field_of_a_mention_is_its_entity(fields, reference):
    reply = json.dumps([{"mention": "Ada"} | fields])
    assert found(read_reply(TEXT, reply).mentions) == [(0, 3, reference)]
