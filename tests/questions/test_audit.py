"""Finding wrong labels, and correcting them."""

import shutil

import pytest

from browsing import served
from elevant import Workspace
from support import marked

AGREED = "{=Ann|Q11} and {Bob|Q2} and {Cy|Q13} in {Rome|Q4}"
HEADER = "article_id,start_char,end_char,text,true_entity,proposed_entity\n"


@pytest.fixture(scope="module")
def frozen(built_once):
    def fill(workspace):
        workspace.add_benchmark("x", [marked("{=Ann|Q1} and {Bob|Q2} and {Cy|Q3} in Rome", id="d")])
        runs = [
            *((f"one{n}", linker, AGREED) for n, linker in enumerate(["One", "one", "One"])),
            ("two", "Two", "{=Ann|Q11} and {Bob|Q12} and {Cy|Q3} in {Rome|Q4}"),
            ("three", "Three", "{=Ann|Q11} and Bob and {Cy|Q3} in Rome"),
            ("top", "oracle", "{=Ann|Q1} and {Bob|Q12} and {Cy|Q3} in Rome"),
        ]
        for name, linker, markup in runs:
            workspace.add_experiment(name, [marked(markup, id="d")], benchmark="x", linker=linker)

    return built_once("audit", fill)


@pytest.fixture
def audited(frozen, db_path):
    return Workspace(shutil.copyfile(frozen.path, db_path))


def labels(workspace, benchmark):
    query = "SELECT text, entity_id FROM labels WHERE benchmark = ? ORDER BY start_char"
    return dict(workspace.query(query, [benchmark]).rows)


def test_msnbc_has_its_known_faults_near_the_top(collection):
    top = list(collection.audit("msnbc", kind="relabel"))[:20]
    found = {(row["text"], row["true_name"], row["proposed_name"], row["linkers"]) for row in top}
    assert ("LSU", "Louisiana State University", "LSU Tigers football", 7) in found
    assert ("Kalamazoo", "Kalamazoo River", "Kalamazoo", 6) in found


def test_runs_of_one_linker_count_once_and_oracles_not_at_all(frozen):
    columns = "kind", "text", "true_entity", "proposed_entity", "linkers", "out_of"
    assert [tuple(row[c] for c in columns) for row in frozen.audit("x")] == [
        ("relabel", "=Ann", "Q1", "Q11", 3, 3),
        ("add", "Rome", None, "Q4", 2, 3),
    ]


def test_one_linker_cannot_audit(audited, cli):
    outcome = cli("audit", "-b", "x", "-e", "one|top")
    assert (outcome.code, "needs at least two linkers" in outcome.err) == (1, True)


@pytest.mark.parametrize("form", ["csv", "tsv"])
def test_the_exported_audit_applies_as_it_is(audited, cli, tmp_path, form):
    before = labels(audited, "x"), audited.results().rows
    (tmp_path / "audit").write_text(cli("audit", "-b", "x", "--format", form).out)
    rows = cli("audit", "-b", "x", "--apply", "audit", "--format", "json").json()
    assert labels(audited, "x-corrected") == {"=Ann": "Q11", "Bob": "Q2", "Cy": "Q3", "Rome": "Q4"}
    assert {row["experiment"]: (row["tp"], row["fp"], row["fn"]) for row in rows} == {
        **dict.fromkeys(["one0", "one1", "one2", "two"], (3, 1, 1)),
        "three": (2, 0, 2),
        "top": (1, 2, 3),
    }
    assert (labels(audited, "x"), audited.results(benchmark="^x$").rows) == before
    assert not audited.audit("x-corrected").rows
    assert not audited.apply_corrections("x", "audit").added


def test_a_row_may_skip_remove_or_say_nil(audited, tmp_path):
    path = tmp_path / "a.csv"
    rows = HEADER + "d,0,4,,Q1,\nd,9,12,Bob,Q2,remove\n,,,,,\nd,17,19,Cy,,NIL\nd,23,27,,, q7 \n"
    path.write_text(rows.replace(",", ";"), encoding="utf-8-sig", newline="\r\n")
    audited.apply_corrections("x", path, name="y")
    assert labels(audited, "y") == {"=Ann": "Q1", "Cy": None, "Rome": "Q7"}
    path.write_text(HEADER + "d,9,12,Bob,Q2,Q5\n")
    audited.apply_corrections("x", path, name="y", replace=True)
    assert labels(audited, "y") == {"=Ann": "Q1", "Bob": "Q5", "Cy": "Q3"}
    assert len(audited.results(benchmark="y")) == 6


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("e,9,12,Bob,Q2,Q5", 'a.csv:2: benchmark x has no article "e"'),
        ("d,9,99,,,Q5", "9-99 is no span"),
        ("d,8,12,Rob,,Q5", 'not "Rob"'),
        ("d,9,12,Bob,Q7,Q5", "no label with the entity Q7"),
        ("d,9,12,Bob,Q2,no", '"no" is no entity'),
        ("d,9,12,Bob,Q2,Q5\nd,9,12,Bob,Q2,Q6", "a.csv:3: line 2 proposes Q5"),
        ("d,23,27,Rome,,REMOVE", "no label to remove"),
        ("d,9,12,Bob,Q2,Q2", "changes no label"),
        ("d,9,12", "this row has 3 cells"),
        ("", "no row that proposes"),
    ],
)
def test_a_faulty_row_changes_nothing(audited, cli, tmp_path, rows, message):
    (tmp_path / "a.csv").write_text(HEADER + rows)
    before = audited.path.read_bytes()
    outcome = cli("audit", "-b", "x", "--apply", "a.csv")
    assert outcome.code == 1
    assert message in outcome.err
    assert audited.path.read_bytes() == before


def test_an_added_label_that_overlaps_one_gets_a_warning(audited, tmp_path):
    (tmp_path / "a.csv").write_text(HEADER + "d,5,12,,,Q2\nd,17,22,,,Q3\nd,17,19,,,REMOVE\n")
    [warning] = audited.apply_corrections("x", "a.csv").warnings
    assert "the label added in line 2 overlaps another" in warning


def test_an_article_steps_through_the_suspects_that_led_to_it(audited):
    with served(audited) as site:
        for kind, texts in (("", ["=Ann", "Rome"]), ("add", ["Rome"])):
            line = site.page(f"/-/audit?benchmark=x&kind={kind}").one("tbody").all("tr")[0]
            article = site.page(line.all("a")[0]["href"])
            stops = [span.text for span in article.all() if "data-stop" in span.attributes]
            assert stops == texts
