"""Python, the commands and the web app give one answer to each question."""

import csv
import io
import shlex
import shutil
import warnings

import pytest

from browsing import served
from elevant import Article, Mention

RUN = "benchmark=sample&experiment=half"
PAIR = f"{RUN}&experiment=context"
PARTIAL = "half on sample covers 2 of 5 articles"

#: Each question as a call, a command and an address.
QUESTIONS = {
    "errors": (
        lambda w: w.errors(experiment="^half$"),
        "errors -e ^half$",
        f"/-/mentions?{RUN}",
    ),
    "errors of a group": (
        lambda w: w.errors("undetected", experiment="^half$"),
        "errors -e ^half$ --category undetected",
        f"/-/mentions?{RUN}&category=undetected",
    ),
    "compare": (
        lambda w: w.compare("half", "context"),
        "compare half context",
        f"/-/compare?{PAIR}",
    ),
    "compare by category": (
        lambda w: w.compare("half", "context", by="category"),
        "compare half context --by category",
        f"/-/compare?{PAIR}&by=category",
    ),
    "changes": (
        lambda w: w.compare("half", "context", show="changes"),
        "compare half context --show changes",
        f"/-/changes?{PAIR}",
    ),
    "fixed": (
        lambda w: w.compare("half", "context", show="fixed"),
        "compare half context --show fixed",
        f"/-/changes?{PAIR}&show=fixed",
    ),
    "overlap": (
        lambda w: w.compare("half", "context", show="overlap"),
        "compare half context --show overlap",
        f"/-/overlap?{PAIR}",
    ),
    "audit": (lambda w: w.audit("sample"), "audit -b sample", "/-/audit?benchmark=sample"),
    "conventions": (lambda w: w.conventions("half"), "conventions half", f"/-/conventions?{RUN}"),
    "gap": (
        lambda w: w.conventions("half", show="strong", entities="all"),
        "conventions half --show strong --entities all",
        f"/-/conventions?{RUN}&measure=strong&entities=all",
    ),
    "slices": (
        lambda w: w.results(slice="length", experiment="^half$"),
        "results --slice length -e ^half$",
        f"/-/slices?{RUN}&slice=length",
    ),
    "ranks": (
        lambda w: w.results("rank", experiment="^half$", k=[1, 3]),
        "results --by rank --k 1,3 -e ^half$",
        f"/-/ranks?{RUN}&k=1,3",
    ),
    "pivot": (lambda w: w.results(pivot=True), "results --pivot", "/?view=pivot"),
    "pivot of accuracy": (
        lambda w: w.results(pivot=True, metric="accuracy"),
        "results --pivot --metric accuracy",
        "/?view=pivot&column=accuracy",
    ),
    "pivot of a measure": (
        lambda w: w.results(pivot=True, measure="weak"),
        "results --pivot --measure weak",
        "/?view=pivot&column=weak.f1",
    ),
    "pivot of slices": (
        lambda w: w.results(pivot=True, slice="length"),
        "results --pivot --slice length",
        "/?view=pivot&slice=length",
    ),
    "compare a group by slice": (
        lambda w: w.compare("halves", "context", slice="length"),
        "compare halves context --slice length",
        "/-/compare?benchmark=sample&experiment=group:halves&experiment=context&slice=length",
    ),
    "compare by a measure": (
        lambda w: w.compare("half", "context", measure="weak", average="macro"),
        "compare half context --measure weak --average macro",
        f"/-/compare?{PAIR}&measure=weak&average=macro",
    ),
    "gains": (lambda w: w.gains(experiment="^half$"), "gains -e ^half$", f"/-/gains?{RUN}"),
    "curve": (lambda w: w.curve(experiment="^half$"), "curve -e ^half$", f"/-/curve?{RUN}"),
    "clusters": (
        lambda w: w.cluster_scores(experiment="^half$"),
        "coref clusters -e ^half$",
        f"/-/clusters?{RUN}",
    ),
}
#: The page has a column for each item where the others have a row: its key, and their columns.
BREAKDOWNS = {
    None: ("{figure}", "f1"),
    "detection": ("detection.{figure}", "f1"),
    "category": ("category.{category}", "errors"),
    "mention-type": ("mention_type.{mention_type}", "f1"),
    "type": ("type.{type_id} ({type})", "f1"),
}


@pytest.fixture(scope="module")
def site(frozen_sample, built_once):
    def fill(workspace):
        shutil.copyfile(frozen_sample.path, workspace.path)
        articles = [
            Article(text, [Mention(0, text.index(" "), "Q1", confidence=0.5)], id=name)
            for name, text in workspace.query(
                "SELECT article_id, text FROM articles WHERE benchmark = 'sample' LIMIT 2"
            ).rows
        ]
        workspace.add_experiment("half", articles, benchmark="sample", group="halves")

    with served(built_once("front-ends", fill)) as site:
        yield site


def from_python(site, call):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = call(site.workspace)
    assert [str(warning.message) for warning in caught] == list(result.caveats)
    assert {warning.filename for warning in caught} == {__file__}
    return result


def from_command(site, cli, command, result):
    """Its rows as CSV, once its caveats and its JSON are seen to be those of the result."""
    words = [*shlex.split(command), "--db", site.workspace.path, "--signature", "--format"]
    printed = cli(*words, "json")
    assert printed.json() == [row | {"signature": result.signature} for row in result]
    said = " ".join(printed.err.split())
    assert said.count("Warning:") == len(result.caveats)
    assert all(caveat in said for caveat in result.caveats)
    return list(csv.DictReader(io.StringIO(cli(*words, "csv").out)))


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_figures_caveats_and_signature_are_the_same(site, cli, question):
    call, command, address = QUESTIONS[question]
    result = from_python(site, call)
    assert len(result) and any(PARTIAL in caveat for caveat in result.caveats)
    printed = from_command(site, cli, command, result)

    shown = site.csv(address, format="csv", signature=1)
    assert {row.pop("caveats") for row in shown} == {" ".join(result.caveats)}
    # A list on a page is of one category or of all, so it has no column for that.
    absent = set(printed[0]) - set(shown[0])
    assert absent <= {"error_group", "category", "near_miss"}
    assert shown == [{k: v for k, v in row.items() if k not in absent} for row in printed]


@pytest.mark.parametrize("by", BREAKDOWNS)
def test_the_results_page_has_the_cells_of_the_results(site, cli, by):
    result = from_python(site, lambda w: w.results(by, benchmark="^sample$"))
    assert any(PARTIAL in caveat for caveat in result.caveats)
    printed = from_command(site, cli, "results -b ^sample$" + f" --by {by}" * bool(by), result)

    groups = {row["error_group"] for row in site.workspace.query("FROM categories")}
    columns = ",".join([*groups, "overall", "detection", "mention_types", "types"])
    table = site.csv("/", benchmark="^sample$", columns=columns, format="csv", signature=1)
    assert {(row["caveats"], row["signature"]) for row in table} == {
        (" ".join(result.caveats), result.signature)
    }
    key, figure = BREAKDOWNS[by]
    shown = {row["experiment"]: row for row in table}
    for row in printed:
        # On the page, 0 errors out of 0 is no figure.
        expected = "" if (row.get("errors"), row.get("total")) == ("0", "0") else row[figure]
        assert shown[row["experiment"]].get(key.format(**row, figure=figure), "") == expected


def test_the_coreference_page_has_the_scores_of_the_results(site, cli):
    result = site.workspace.results(task="coreference")
    printed = from_command(site, cli, "results --task coreference", result)
    metrics = {row["metric"] for row in printed} - {"conll"}
    columns = ",".join([*metrics, "overall"])
    table = site.csv("/-/coreference", columns=columns, format="csv", signature=1)
    assert {row["signature"] for row in table} == {result.signature}
    shown = {row["experiment"]: row for row in table}
    for row in printed:
        key = "conll" if row["metric"] == "conll" else f"{row['metric']}.f1"
        assert shown[row["experiment"]][key] == row["f1"]
