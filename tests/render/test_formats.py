"""One table in each format."""

import csv
import io
import json

import pytest
from rich.cells import cell_len

from elevant.render.cells import Table, cell_text
from elevant.render.formats import Format, write_table
from elevant.render.html import percent

SCORES = Table(["run", "tp", "f1"], [["a_b|c & d", 12, 0.68679], ["e", 3, None]], ["f1"], [(0, 2)])


def written(table, form, raw=False):
    file = io.StringIO()
    write_table(table, Format(form), file, raw)
    return file.getvalue()


@pytest.mark.parametrize(
    ("form", "lines"),
    [
        ("csv", ["run,tp,f1", "a_b|c & d,12,0.68679", "e,3,"]),
        ("tsv", ["run\ttp\tf1", "a_b|c & d\t12\t0.68679", "e\t3\t"]),
        ("table", ["run        tp  f1 %", "a_b|c & d  12  68.7", "e           3     -"]),
        ("markdown", ["| --- | ---: | ---: |", r"| a_b\|c \& d | 12 | **68.7** |"]),
        ("latex", [r"\begin{tabular}{lrr}", r"a\_b\textbar{}c \& d & 12 & \textbf{68.7} \\"]),
    ],
)
def test_each_format(form, lines, monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)
    assert set(lines) <= set(written(SCORES, form).splitlines())


def test_json_is_a_list_of_objects_without_nan():
    table = Table(["x", "y"], [[float("nan"), ["ü"]]])
    assert json.loads(written(table, "json")) == [{"x": None, "y": ["ü"]}]
    assert json.loads(written(Table(["x"], []), "json")) == []


@pytest.mark.parametrize("text", ["=SUM(A1)", "+1", "-2", "@x", " =1", "\tx"])
def test_text_that_a_spreadsheet_would_run_is_guarded_unless_raw(text):
    table = Table(["text", "number"], [[text, -2]])
    for raw, expected in ((False, f"'{text}"), (True, text)):
        assert list(csv.reader(io.StringIO(written(table, "csv", raw))))[1] == [expected, "-2"]


def test_csv_keeps_quotes_and_line_breaks():
    row = ['a "b", c', "d\re\nf"]
    content = written(Table(["x", "y"], [row]), "csv")
    assert list(csv.reader(io.StringIO(content, newline="")))[1] == row


@pytest.mark.parametrize("width", [20, 40, 80])
def test_a_table_fits_the_window_and_loses_nothing(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    shown = written(Table(["a", "b", "n"], [["東京 " * 30, "x" * 90, 123456]]), "table")
    assert max(map(cell_len, shown.splitlines())) <= width
    assert (shown.count("東"), shown.count("x"), shown.count("123456")) == (30, 90, 1)


def test_a_narrow_window_breaks_headings_first_and_names_at_underscores(monkeypatch):
    table = Table(["category", "precision"], [["undetected_partial_overlap", 0.5]], ["precision"])
    monkeypatch.setenv("COLUMNS", "37")
    assert written(table, "table").splitlines()[-1] == "undetected_partial_overlap       50.0"
    monkeypatch.setenv("COLUMNS", "33")
    assert written(table, "table").split()[-3:] == ["undetected_partial_", "50.0", "overlap"]


def test_text_cannot_steer_the_terminal():
    assert "\x1b" not in written(Table(["a\x1b[2J"], [["\x1b[31m"]], title="\x1b"), "table")


def test_an_f1_that_equals_precision_and_recall_is_rounded_as_they_are():
    for right in range(1, 400):
        share = right / 400
        f1 = 2 * share * share / (share + share)
        assert cell_text(f1, "share") == cell_text(share, "share") == percent(f1)
        assert percent(share) == f"{right / 4:.1f}"
