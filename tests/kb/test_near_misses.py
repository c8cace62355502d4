"""A KB with parents: near misses, types from branches, and descriptions."""

import random
import shutil

import pytest

from elevant import InputError, QueryError, Workspace
from elevant.kb import branches, installation
from elevant.questions.entities import page_of
from support import counts, marked, write_kb

PURL = "http://purl.obolibrary.org/obo/"
PARENTS = {
    "quality": [],
    "color": ["quality"],
    "amount": ["quality"],
    "red": ["color"],
    "blue": ["color"],
    "dark": ["red"],
    "pink": ["red", "color"],
    "mass": ["amount"],
    "hen": ["egg", "amount"],
    "egg": ["hen"],
}
IDS = {name: f"X:{100 + number}" for number, name in enumerate(PARENTS)}
OBO = "".join(
    f'[Term]\nid: {IDS[name]}\nname: {name}\ndef: "About {name}." []\n'
    + f"alt_id: OLD:{IDS[name][2:]}0\n"
    + "".join(f"is_a: {IDS[parent]}\n" for parent in parents)
    for name, parents in PARENTS.items()
)
# The label, the prediction, its categories and its path.
LINKS = [
    ("X:103", "X:101", ["too_general"], "red ↑ color"),
    ("X:105", f"{PURL}X_100", ["too_general"], "dark ↑ red ↑ color ↑ quality"),
    (f"{PURL}X_101", "105", ["too_specific"], "color ↓ red ↓ dark"),
    ("X:103", "OLD:1040", ["sibling"], "red ↑ color ↓ blue"),
    ("X:103", "X:106", ["too_specific"], "red ↓ pink"),
    ("X:108", "X:109", ["too_general", "too_specific"], "hen ↑ egg"),
    ("X:109", "X:100", ["too_general"], "egg ↑ hen ↑ amount ↑ quality"),
    ("X:103", '["X:103", "X:104"]', ["sibling"], "red ↑ color ↓ blue"),
    ("X:103", "X:107", [], None),
    ("X:103", "NIL", [], None),
    ("X:103", "OLD:1030", [], None),
    ("X:103", f"{PURL}X_103", [], None),
]
FOUND = """
SELECT (SELECT coalesce(list(category ORDER BY category), []) FROM error_categories AS found
    WHERE found.case_id = cases.case_id AND error_group = 'near_miss'), path
FROM cases ORDER BY start_char
"""


def add_links(workspace, links):
    truth, output = (" ".join(f"{{it is|{link[side]}}}" for link in links) for side in (0, 1))
    workspace.add_benchmark("b", [marked(truth)], custom_kb=True)
    workspace.add_experiment("run", [marked(output)], benchmark="b")


def found(workspace):
    return workspace.query(FOUND).rows


def types(workspace):
    query = (
        "SELECT name, count(*) FROM knowledge.types JOIN knowledge.entity_types USING (type_id) "
        "GROUP BY name, position ORDER BY position"
    )
    return workspace.query(query).rows


@pytest.fixture(scope="module")
def obo(tmp_path_factory):
    (path := tmp_path_factory.mktemp("ontology") / "x.obo").write_text(OBO)
    return path


@pytest.fixture
def colors(built_once, obo, db_path):
    def fill(workspace):
        workspace.load_kb(obo)
        add_links(workspace, LINKS)

    return Workspace(shutil.copyfile(built_once("colors", fill).path, db_path))


def test_near_misses_have_their_category_and_path(colors, cli):
    assert found(colors) == [link[2:] for link in LINKS]
    assert counts(colors, "run")[0] == 2
    figures = {row["category"]: (row["errors"], row["total"]) for row in colors.results("category")}
    assert [figures[c] for c in ("too_general", "too_specific", "sibling")] == [
        (4, 11),
        (3, 11),
        (2, 11),
    ]
    listed = " ".join(cli("errors", "--category", "sibling").out.split())
    assert "true red (X:103): About red. predicted blue (X:104): About blue." in listed
    assert "path red ↑ color ↓ blue" in listed
    assert "description About red. parent color (X:101)" in " ".join(
        cli("kb", "info", "X:103").out.split()
    )


def test_a_large_kb_and_its_exported_slice_give_the_same(colors, obo, monkeypatch, tmp_path):
    expected = found(colors), colors.errors().rows
    monkeypatch.setattr(installation, "MOST_COPIED_ROWS", 0)
    colors.load_kb(obo)
    assert (found(colors), colors.errors().rows) == expected
    colors.export_kb(tmp_path / "slice")
    colors.load_kb(tmp_path / "slice")
    assert (found(colors), colors.errors().rows) == expected


def test_the_categories_agree_with_a_plain_search_on_a_graph_with_cycles(workspace, tmp_path):
    chance = random.Random(1)
    edges = {(chance.randrange(25), chance.randrange(25)) for _ in range(35)}
    up = {one: {b for a, b in edges if a == one != b} for one in range(25)}

    def above(one):
        seen = set(up[one])
        while new := set().union(*(up[step] for step in seen)) - seen:
            seen |= new
        return seen

    def expected(a, b):
        kinds = ["too_general"] * (b in above(a)) + ["too_specific"] * (a in above(b))
        return kinds or ["sibling"] * bool(up[a] & up[b])

    # The KB writes addresses, and the files write short ids.
    parents = [(f"{PURL}X_{a}", f"{PURL}X_{b}") for a, b in edges]
    workspace.load_kb(write_kb(tmp_path / "kb", parents=[("entity_id", "parent_id"), *parents]))
    pairs = [(a, b) for a in up for b in up if a != b]
    add_links(workspace, [(f"X:{a}", f"X:{b}") for a, b in pairs])
    assert [kinds for kinds, _ in found(workspace)] == [expected(*pair) for pair in pairs]
    assert any(a in above(a) for a in up)


def test_types_are_the_top_branches_or_those_that_are_named(colors, obo, cli, monkeypatch):
    assert types(colors) == [("color", 5), ("amount", 4)]
    assert cli("kb", "load", obo, "--type-roots", f"Mass,{PURL}X_103").code == 0
    assert types(colors) == [("mass", 1), ("red", 3)]
    monkeypatch.setattr(branches, "MOST_BRANCHES", 1)
    assert "1 largest of the 2 top branches" in colors.load_kb(obo).notes[1]
    assert types(colors) == [("color", 5)]


def test_a_refusal_leaves_the_earlier_kb_in_use(colors, obo, tmp_path):
    (cut := tmp_path / "cut.obo").write_text(OBO[: OBO.index("About red")])
    with pytest.raises(InputError, match=r"cut.obo:\d+: "):
        colors.load_kb(cut)
    with pytest.raises(QueryError, match='"colour", which is no id or name'):
        colors.load_kb(obo, type_roots="colour")
    assert found(colors) == [link[2:] for link in LINKS]


def test_without_parents_they_are_left_out_unless_asked_for(sample, cli, tmp_path):
    for command in (["results", "--by", "category"], ["gains"]):
        shown = cli(*command)
        assert "metonymy" in shown.out and "sibling" not in shown.out + shown.err
    asked = cli("errors", "--category", "sibling")
    assert (
        "sibling is not available for context and prior on sample: it needs a KB with parents. "
        "Load an ontology with `elevant kb load`.\n"
    ) in asked.err


def test_elevants_custom_mappings(colors, tmp_path):
    write_kb(
        tmp_path / "data/custom-mappings",
        entity_to_name=[(f"{PURL}X_103", '"red"'), (f"{PURL}X_104", "blue")],
        entity_to_types=[(f"{PURL}X_103", "warm", "hue"), (f"{PURL}X_104", "hue")],
        whitelist_types=[("hue", "Hue"), ("warm", "OTHER")],
    )
    colors.load_kb(tmp_path / "data")
    assert types(colors) == [("Hue", 2), ("warm", 1)]
    first = "SELECT true_name, true_types FROM cases ORDER BY start_char LIMIT 1"
    assert colors.query(first).rows == [('"red"', ["hue", "warm"])]


@pytest.mark.parametrize(
    ("entity", "page"),
    [
        ("Q64", "https://www.wikidata.org/wiki/Q64"),
        ("dewiki:Wer? Ich", "https://de.wikipedia.org/wiki/Wer%3F_Ich"),
        ("X:1", f"{PURL}X_1"),
        ("http://example.org/a", "http://example.org/a"),
        *((entity, None) for entity in ("Y:1", "X:1 | X:2", "javascript:alert(1)", "bad:1")),
    ],
)
def test_an_entitys_page(entity, page):
    assert page_of(entity, {"x": f"{PURL}X_", "bad": "javascript:"}) == page


def test_red_in_pato(shared, workspace):
    workspace.load_kb(shared / "ontologies/pato.obo.gz")
    red = "PATO:0000322"
    links = [(red, f"PATO:000{number}") for number in ("0014", "1261", "0318", "0125")]
    add_links(
        workspace, [*links, ("PATO:0000001", "PATO:0000072"), ("PATO:0002528", "PATO:0002628")]
    )
    kinds = [kinds for kinds, _ in found(workspace)]
    assert kinds == [["too_general"], ["too_specific"], ["sibling"], [], [], []]
    assert counts(workspace, "run") == (2, 4, 4)


@pytest.mark.parametrize("most_rows", [0, 1000], ids=["in its file", "in the workspace"])
def test_an_id_of_the_kb_is_not_taken_for_a_title(workspace, tmp_path, monkeypatch, most_rows):
    monkeypatch.setattr(installation, "MOST_COPIED_ROWS", most_rows)
    truth = marked("{red|t_red} {red|t_red} {blue|X:4} {Oslo|Oslo}")
    output = marked("{red|old} {red|X:1} {blue|X:4} {Oslo|enwiki:oslo}")
    workspace.add_benchmark("b", [truth])
    workspace.add_experiment("run", [output], benchmark="b")
    kb = write_kb(
        tmp_path / "kb",
        entities=[("entity_id", "name"), ("t_red", "red"), ("X:4", "blue"), ("X:1", "color")],
        former_ids=[("entity_id", "merged_into"), ("old", "t_red")],
        parents=[("entity_id", "parent_id"), ("t_red", "X:1")],
    )
    workspace.load_kb(kb)
    assert counts(workspace, "run") == (3, 1, 1)
    assert found(workspace)[1] == (["too_general"], "red ↑ color")


@pytest.mark.filterwarnings("ignore")
def test_an_ontology_gives_no_zeros_on_a_benchmark_of_other_entities(colors):
    colors.add_benchmark("towns", [marked("{Oslo|Q1}")])
    colors.add_experiment("run", [marked("{Oslo|Q2}")], benchmark="towns")
    siblings = "SELECT benchmark, errors FROM category_scores WHERE category = 'sibling' ORDER BY 1"
    assert colors.query(siblings).rows == [("b", 2), ("towns", None)]
    [row] = colors.results(slice="ambiguity", benchmark="towns")
    assert row["note"] == "not available: needs a KB with the benchmark's entities"
