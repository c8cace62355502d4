"""Where the text around an error is cut."""

import pytest

from elevant.render.contexts import first_words, last_words, marked_sides
from support import marked


def test_a_listed_error_has_whole_words_around_it_and_shows_where_they_are_cut(workspace, cli):
    filler = "wonderful " * 20
    gold = [marked(f"{filler}in {{Rome|Q220}} is {filler}"), marked("We like {Bern|Q70} a lot.")]
    workspace.add_benchmark("trip", gold)
    workspace.add_experiment("run", [[(203, 207, "Q1")], []], benchmark="trip")
    cut, whole = (line.strip() for line in cli("errors").out.splitlines() if "[" in line)
    assert cut.startswith("…wonderful ") and cut.endswith(" wonderful…")
    assert whole == "We like [Bern] a lot."


@pytest.mark.parametrize(
    ("text", "length", "first", "last"),
    [
        ("one two three", 8, "one two…", "…three"),
        ("one two three", 0, "", ""),
        ("北京大学很大", 4, "北京大…", "…学很大"),
    ],
)
def test_a_side_is_cut_between_words_if_it_has_any(text, length, first, last):
    assert (first_words(text, length), last_words(text, length)) == (first, last)


def test_the_sides_of_an_anaphor_are_whole_words_already():
    assert marked_sides("so " * 12, " it ends .", is_in_words=True) == (
        "…" + "so " * 12,
        " it ends .",
    )
