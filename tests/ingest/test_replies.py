"""What language models reply when they are asked to link a text."""

import json
import random

import pytest
from sample_replies import ADA, BERN, BOB, JSON, LISTED, MARKED, ROME, TEXT, found

from elevant.core.records import NOWHERE
from elevant.ingest.replies import read_reply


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
