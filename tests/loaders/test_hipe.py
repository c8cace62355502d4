"""HIPE's files, whose outputs are paired with the labels token by token."""

from pathlib import Path

import pytest

from elevant import InputError
from support import counts

GOLD = """# hipe2022:document_id = one
Herr B-pers Q1 | Roth I-pers Q1 | sagte O _ | " O _ | Nr# O _ | 5 O _ | zu O _ | Ulm B-loc Q2
# hipe2022:document_id = two
Bern B-loc NIL | ist O _ | eine O _ | sehr O _ | alte O _ | Stadt O _ | der O _ | Ilias B-work _
"""


def written(name, text):
    """A bar stands for a line's end, and a space within a token's line for a tab."""
    lines = ["TOKEN NE-COARSE-LIT NEL-LIT", *text.replace(" | ", "\n").split("\n")]
    rows = (line if line.startswith("# ") else line.replace(" ", "\t") for line in lines)
    Path(name).write_text("\n".join(rows), encoding="utf-8")
    return name


def without_comments(text):
    return "\n".join(line for line in text.split("\n") if not line.startswith("# "))


@pytest.fixture
def hipe(workspace):
    workspace.add_benchmark("b", written("gold.tsv", GOLD))
    return workspace


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        (GOLD, (3, 0, 0)),
        (without_comments(GOLD), (3, 0, 0)),
        (without_comments(GOLD).replace("Nr# O _ | ", "").replace('" O', "'' O"), (3, 0, 0)),
        (GOLD.replace("Roth", "R0th").replace("Nr# O _ | ", ""), (3, 0, 0)),
        (without_comments(GOLD).replace("Q1 | Roth", "Q1\n\nRoth"), (3, 0, 0)),
        (GOLD.replace("Ulm B-", "Ulm I-").replace("Roth I-pers Q1", "Roth E-pers Q7"), (3, 0, 0)),
        (GOLD.replace("Roth I-pers", "Roth I-loc"), (2, 2, 1)),
        (GOLD.replace("Ulm B-loc Q2", "Ulm S-loc Q2|Q3"), (3, 0, 0)),
        (GOLD.replace("Ulm B-loc Q2", "Ulm B-loc Q3|Q2"), (2, 1, 1)),
        (GOLD.replace("B-loc NIL", "B-loc -"), (2, 0, 1)),
        (GOLD.replace("B-work _", "B-work NIL"), (3, 1, 0)),
        (GOLD.partition("# hipe2022:document_id = two")[0].replace("Roth", "R0th"), (2, 0, 1)),
    ],
    ids=[
        *("itself", "no documents", "no documents and other tokens", "respelt in a mention"),
        *("a blank line in a mention", "I and E tags", "an I of another type", "ranked, right"),
        *("ranked, wrong", "no link is not NIL", "NIL on no label", "one document of two"),
    ],
)
def test_a_run_has_its_counts(hipe, run, expected):
    hipe.add_experiment("run", written("run.tsv", run), benchmark="b")
    assert counts(hipe, "run", "required") == expected


@pytest.mark.parametrize(
    "run",
    [
        GOLD.replace("eine O _ | ", ""),
        GOLD.replace("ist O _ | ", "").replace("Ilias B-work _", "Ilias B-work _ | . O _"),
        without_comments(GOLD).replace(" | der O _ | Ilias B-work _", ""),
    ],
    ids=["a token less", "a token less and one more", "cut short"],
)
def test_tokens_that_are_out_of_step_are_refused(hipe, run):
    with pytest.raises(InputError, match="its tokens are not those of benchmark b: it has"):
        hipe.add_experiment("run", written("run.tsv", run), benchmark="b")


def test_spans_must_be_equal_and_a_corrected_copy_keeps_the_rules(hipe):
    Path("fix.csv").write_text("article_id,start_char,end_char,proposed_entity\ntwo,0,4,Q70\n")
    hipe.apply_corrections("b", "fix.csv", name="fixed")
    assert hipe.query("SELECT DISTINCT match FROM benchmarks").rows == [("exact",)]
    run = written("run.tsv", without_comments(GOLD).replace("Roth", "R0th"))
    hipe.add_experiment("run", run, benchmark="fixed")
    assert counts(hipe, "run") == (2, 0, 1)


@pytest.mark.filterwarnings("ignore:.*covers 1 of 2")
def test_a_lone_link_among_ranked_lists_is_a_list_of_one(hipe):
    Path("run.tab").write_text("one\t0\t8\tQ1\t1\tPER\none\t27\t29\tQ3\t.6\tLOC\tQ2\t.4\tLOC\n")
    hipe.add_experiment("hipe", written("run.tsv", GOLD.replace("Q2", "Q3|Q2")), benchmark="b")
    hipe.add_experiment("neleval", "run.tab", benchmark="b")
    figures = [(r["recall_at_1"], r["mrr"], r["retrieved"]) for r in hipe.results("rank")]
    assert figures == [(0.5, 0.75, 1)] * 2
