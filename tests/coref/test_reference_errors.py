"""cort's errors on OntoGUM, and the counts of Kummerfeld and Klein's program on LitBank."""

import shutil
from collections import Counter

import duckdb
import pytest
from coref_support import read_tsv

from elevant import Workspace

EDGES = """
SELECT experiment, kind, tree, article_id, anaphor_start, anaphor_end - 1,
    antecedent_start, antecedent_end - 1, anaphor_type, antecedent_type, is_error
FROM coref_edges
"""


@pytest.fixture(scope="module")
def ontogum(shared, built_once):
    def fill(workspace):
        workspace.add_benchmark("dev", shared / "coreference/ontogum/dev.conll.gz")
        for name in ("multigraph", "pair"):
            stem = shared / f"coreference/cort/{name}.dev"
            links = f"{stem}.antecedents"
            workspace.add_experiment(name, f"{stem}.conll.gz", benchmark="dev", antecedents=links)

    return built_once("ontogum-errors", fill)


@pytest.fixture(scope="module")
def expected(shared):
    return [tuple(row.values()) for row in read_tsv(shared / "coreference/expected/errors.tsv.gz")]


def as_cort_lists_them(workspace):
    rows = []
    for system, kind, tree, *edge, is_error in workspace.query(EDGES).rows:
        edge = tuple(map(str, edge))
        rows += [(system, kind, tree, *edge)] * is_error
        if tree == "system_output":
            rows.append((system, "max_precision", tree, *edge))
        elif (system, kind) == ("pair", "recall"):
            rows.append(("singletons", "max_recall", tree, *edge))
    return Counter(rows)


def test_with_corts_types_each_tree_gives_corts_rows(ontogum, expected, tmp_path):
    types = {(row[3], *row[4:6], row[8]) for row in expected}
    types |= {(row[3], *row[6:8], row[9]) for row in expected}
    (tmp_path / "types.csv").write_text("".join(",".join(row) + "\n" for row in types))
    path = shutil.copyfile(ontogum.path, tmp_path / "fed.duckdb")
    with duckdb.connect(path) as connection:
        connection.execute(f"""
            UPDATE derived.coref_mentions SET type = cort.column3
            FROM read_csv('{tmp_path}/types.csv', header = false) AS cort
            WHERE (article_id, start_token, end_token - 1) = (column0, column1, column2)
        """)
    assert as_cort_lists_them(Workspace(path)) == Counter(expected)


def test_with_our_types_the_anaphors_are_corts_and_most_rows_are(ontogum, expected):
    ours = as_cort_lists_them(ontogum)
    assert Counter(row[:6] for row in ours.elements()) == Counter(row[:6] for row in expected)
    same = Counter(row[:3] for row in expected if row in ours)
    for group, rows in Counter(row[:3] for row in expected).items():
        assert same[group] / rows >= 0.85, group


def test_the_default_trees_and_their_maxima(ontogum):
    query = "SELECT kind, tree, sum(errors), sum(maximum) FROM coref_type_errors "
    assert ontogum.query(query + "WHERE experiment = 'pair' GROUP BY ALL ORDER BY ALL").rows == [
        ("precision", "system_output", 676, 2513),
        ("recall", "accessibility", 1015, 2960),
    ]
    assert ontogum.query("SELECT count(DISTINCT error_id) FROM coref_errors").rows == [(3394,)]


def test_kummerfeld_and_kleins_counts(shared, workspace, without_model):
    folder = shared / "coreference/litbank"
    workspace.add_benchmark("litbank", folder / "key.conll.gz")
    workspace.add_experiment("synthetic", folder / "synthetic.conll.gz", benchmark="litbank")
    ours = workspace.query("""
        SELECT name, error_type, count(*) FROM coref_strict_error_types
        JOIN coref_documents USING (benchmark, article_id) GROUP BY ALL
    """).rows
    assert set(ours) == {
        (row["document"], error_type, int(number))
        for row in read_tsv(folder / "error-types.tsv")
        for error_type, number in row.items()
        if error_type != "document" and int(number)
    }
