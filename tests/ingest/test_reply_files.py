"""Files of a model's replies: their wrappers, and their pairing with the articles."""

import json

import pandas
import pytest
from sample_replies import ADA, BERN, BOB, JSON, LISTED, MARKED, OTHER, ROME, TEXT, found

from elevant import InputError
from elevant.ingest.alignment import align
from elevant.ingest.article_pairs import StoredArticle
from elevant.ingest.options import Options
from elevant.ingest.reply_outputs import read_answers
from elevant.ingest.sources import read_source


def as_csv(**columns):
    return pandas.DataFrame(columns).to_csv(index=False)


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
