"""Each error category and its "out of", on hand-worked examples."""

import pytest

from elevant import Article, Mention
from scenes import ID, KB, Scene, by_scene, load, on
from support import write_kb

NIL = "<NIL>"
CURIES = "Curie met Pierre, and she won."
NAMED = [on("Curie", "marie"), on("Pierre", "pierre"), on("she", "marie")]


def linked(name, text, truth, predicted, expected, **fields):
    predictions = [on(text, predicted, **fields)] if predicted else []
    labels = [on(text, truth)] if truth else []
    return Scene(name, f"So {text} it is, in {name}.", labels, predictions, expected)


# All the categories that a scene's cases are in, with + where it is an error.
SCENES = [
    linked("missed lowercased", "cello", "cello", None, "+undetected_lowercased"),
    linked("missed number", "1911", "other", None, "+undetected_lowercased"),
    linked("missed name", "Berlin", "berlin", None, "+undetected_other undetected_partial_overlap"),
    linked(
        "first letter after digits",
        "3M",
        "other",
        None,
        "+undetected_other undetected_partial_overlap",
    ),
    linked(
        "nil on a known label",
        "Berlin",
        "berlin",
        NIL,
        "+undetected_other undetected_partial_overlap",
    ),
    Scene(
        "part detected",
        "At the Berlin Wall.",
        [on("Berlin Wall", "wall")],
        [on("Berlin", "berlin")],
        "+false_other +undetected_partially_included false_wrong_span undetected_other "
        "undetected_partial_overlap",
    ),
    Scene(
        "too long a span",
        "Professor Curie spoke.",
        [on("Curie", "marie")],
        [on("Professor Curie", "marie")],
        "+false_wrong_span +undetected_partial_overlap undetected_other",
    ),
    Scene(
        "lowercased on a label",
        "A Stradivari cello.",
        [on("Stradivari cello", "other")],
        [on("cello", "cello")],
        "+false_other +undetected_partially_included false_wrong_span undetected_other "
        "undetected_partial_overlap",
    ),
    linked("false lowercased", "cello", None, "cello", "+false_lowercased false_wrong_span"),
    linked("false name", "Berlin", None, "berlin", "+false_other false_wrong_span"),
    linked("unknown linked", "Curie", NIL, "marie", "+false_groundtruth_unknown false_wrong_span"),
    linked("unknown left alone", "Curie", NIL, None, "false_groundtruth_unknown"),
    linked("lowercased unknown", "cello", NIL, "cello", "+false_lowercased false_wrong_span"),
]
DISAMBIGUATIONS = [
    linked("demonym", "German", "language", "germany", "+demonym"),
    linked("right demonym", "German", "germans", "germans", "demonym"),
    linked("demonym of no such type", "German", "cello", "planet", "+disambiguation_other"),
    linked("metonymy before partial name", "Brazil", "team", "brazil", "+metonymy"),
    linked("metonymy avoided", "Brazil", "team", "team", "metonymy"),
    linked("no place predicted", "Brazil", "team", "planet", "+partial_name"),
    linked("a person is no metonymy", "Paris", "hilton", "paris", "+partial_name"),
    linked("partial name", "Curie", "marie", "pierre", "+partial_name"),
    linked("right partial name", "Curie", "marie", "marie", "partial_name"),
    linked("the whole name", "Marie Curie", "marie", "pierre", "+disambiguation_other"),
    linked("rare", "Paris", "paris_texas", "paris", "+rare"),
    linked("rare and right", "Paris", "paris_texas", "paris_texas", "rare"),
    linked("rare, but no top entity", "Paris", "paris_texas", "berlin", "+disambiguation_other"),
    linked("the popular one is meant", "Paris", "paris", "paris_texas", "+disambiguation_other"),
    linked("right and plain", "Mercury", "planet", "planet", "disambiguation_other"),
]
CANDIDATES = [
    linked(
        "no candidate", "Mercury", "planet", "element", "+wrong_candidates", candidates=["element"]
    ),
    linked(
        "badly ranked",
        "Mercury",
        "planet",
        "element",
        "+multiple_candidates wrong_candidates",
        candidates=["element", "planet"],
    ),
    linked(
        "well ranked",
        "Mercury",
        "planet",
        "planet",
        "multiple_candidates wrong_candidates",
        candidates=["element", "planet"],
    ),
    linked("one choice", "Mercury", "planet", "planet", "wrong_candidates", candidates=["planet"]),
]
HYPERLINKS = [
    Scene(name, "Berlin, Paris", [on("Berlin", "berlin")], predicted, expected, {"hyperlinks": at})
    for name, predicted, expected, at in [
        ("missed link", [], "+hyperlink", [(0, 6, "Berlin")]),
        ("found link", [on("Berlin", "berlin")], "hyperlink", [(0, 6, "Berlin")]),
        ("unlabelled link", [on("Paris", "paris")], "+hyperlink", [(8, 13, "Paris")]),
        ("link on another span", [], "", [(0, 13, "Berlin")]),
    ]
]
DETECTED = "coreference_false_detection coreference_undetected"
COREFERENCES = [
    Scene("missed pronoun", CURIES, NAMED, [], "+coreference_undetected"),
    Scene(
        "pronoun follows a wrong name",
        CURIES,
        NAMED,
        [on("Curie", "hilton"), on("she", "hilton")],
        f"+reference_wrongly_disambiguated {DETECTED} wrong_mention_referenced",
    ),
    Scene(
        "pronoun follows another name",
        CURIES,
        NAMED,
        [on("Curie", "marie"), on("Pierre", "pierre"), on("she", "pierre")],
        f"+wrong_mention_referenced {DETECTED}",
    ),
    Scene(
        "no earlier name",
        "When she won, Curie smiled.",
        [on("she", "marie"), on("Curie", "marie")],
        [on("she", "pierre")],
        f"{DETECTED} reference_wrongly_disambiguated wrong_mention_referenced",
    ),
    Scene(
        "false pronoun", "And it rained.", [], [on("it", "paris")], "+coreference_false_detection"
    ),
]
GROUPS = {
    "undetected false_detection": SCENES,
    "wrong_disambiguation": DISAMBIGUATIONS,
    "candidates": CANDIDATES,
    "hyperlink": HYPERLINKS,
    "coreference": COREFERENCES,
}
ALL = [scene for scenes in GROUPS.values() for scene in scenes]
MEMBERSHIPS = """
    SELECT DISTINCT article_id, error_group, if(is_error, '+', '') || category AS mark
    FROM category_cases JOIN cases USING (case_id) ORDER BY mark
"""


@pytest.fixture(scope="module")
def scored(built_once):
    return built_once("categories", lambda workspace: load(workspace, ALL))


@pytest.fixture(scope="module")
def memberships(scored):
    return by_scene(scored, MEMBERSHIPS)


@pytest.mark.parametrize(
    ("groups", "scene"),
    [pytest.param(groups, s, id=s.name) for groups, scenes in GROUPS.items() for s in scenes],
)
def test_category_and_out_of(groups, scene, memberships):
    found = [mark for group, mark in memberships.get(scene.name, []) if group in groups.split()]
    assert " ".join(found) == scene.expected


def test_each_category_has_an_example_of_its_error(scored):
    shown = {mark[1:] for scene in ALL for mark in scene.expected.split() if mark[0] == "+"}
    linking = "SELECT DISTINCT category FROM category_scores"
    # These take a KB with titles or parents, and are shown in test_ids.py and test_near_misses.py.
    assert shown | {"nonexistent_entity", "too_general", "too_specific", "sibling"} == {
        category for (category,) in scored.query(linking).rows
    }


def test_a_wrong_link_with_no_rule_is_uncategorised(scored):
    errors = by_scene(scored, "SELECT article_id, text, category FROM errors ORDER BY start_char")
    assert errors["no earlier name"] == [("she", "uncategorised"), ("Curie", "undetected_other")]


def test_an_unknown_label_is_relevant_only_when_unknowns_are_required(workspace):
    scenes = [
        Scene("lower", "A Strad cello.", [on("Strad cello", NIL)], [on("cello", "cello")], None),
        Scene("nil", "Dr Who came.", [on("Dr Who", NIL)], [on("Who", NIL)], None),
        Scene("unmapped", "Dr No came.", [on("Dr No", "<NO_MAPPING>")], [on("No", NIL)], None),
    ]
    query = "SELECT article_id, category FROM errors WHERE is_fp"
    load(workspace, scenes, kb=None)
    assert by_scene(workspace, query) == {"lower": ["false_lowercased"]}
    assert by_scene(workspace, query, "required") == {
        "lower": ["false_other"],
        "nil": ["false_wrong_span"],
        "unmapped": ["false_other"],
    }


def test_words_and_a_benchmark_without_unknown_labels(workspace):
    text = "Unread. Curie saw 2 cellos, in Berlin!"
    predictions = [on("Curie", "marie"), on("cellos", "cello")]
    scene = Scene(
        "a", text, [on("Berlin", "berlin")], predictions, None, {"evaluation_span": (8, 38)}
    )
    load(workspace, [scene], kb=None, labels_unknowns=False)
    query = "SELECT category, errors, total FROM category_scores WHERE category LIKE 'false%'"
    assert by_scene(workspace, query) == {
        "false_lowercased": [(1, 4)],
        "false_groundtruth_unknown": [(1, 1)],
        "false_wrong_span": [(0, 2)],
        "false_other": [(0, 2)],
    }


def test_without_a_kb_its_categories_are_not_available_rather_than_zero(workspace):
    load(workspace, DISAMBIGUATIONS, kb=None)
    figures = by_scene(workspace, "SELECT category, errors, total, note FROM category_scores")
    for category in ("demonym", "metonymy", "partial_name", "rare", "disambiguation_other"):
        [(errors, total, note)] = figures[category]
        assert (errors, total) == (None, None)
        assert note.startswith("not available")
    groups = by_scene(workspace, "SELECT error_group, errors, total FROM error_group_scores")
    assert groups["wrong_disambiguation"] == [(10, 15)]


def test_without_link_counts_the_top_entity_has_the_most_sitelinks(workspace):
    kb = {
        "entities": [
            ("entity_id", "name", "sitelinks"),
            (ID["paris"], "P", 300),
            (ID["paris_texas"], "P", 9),
        ],
        "entity_types": KB["entity_types"],
        "aliases": [("text", "entity_id"), ("Paris", ID["paris"]), ("Paris", ID["paris_texas"])],
    }
    load(workspace, DISAMBIGUATIONS, kb=kb)
    errors = by_scene(workspace, "SELECT article_id, category FROM errors")
    assert errors["rare"] == ["rare"]
    assert errors["the popular one is meant"] == ["wrong_disambiguation"]


def test_a_category_that_is_not_available_lists_no_errors(collection):
    [(unavailable, listed)] = collection.query("""
        SELECT count(*), count(case_id)
        FROM category_scores LEFT JOIN error_categories USING (experiment, benchmark, category)
        WHERE errors IS NULL
    """).rows
    assert unavailable > 0
    assert listed == 0


def test_without_texts_an_error_has_no_category_that_is_not_available(workspace, tmp_path):
    def article(*mentions):
        return [Article(None, [Mention(at, at + 5, e, text=t) for at, t, e in mentions], "d")]

    workspace.load_kb(write_kb(tmp_path / "kb", **KB))
    labels = article((0, "Paris", ID["paris_texas"]), (10, "cello", ID["cello"]))
    output = article((0, "Paris", ID["paris"]), (20, "house", ID["other"]))
    workspace.add_benchmark("bare", labels)
    workspace.add_experiment("run", output, benchmark="bare")
    assert workspace.query("SELECT error_group, category FROM errors ORDER BY start_char").rows == [
        ("wrong_disambiguation", "wrong_disambiguation"),
        ("undetected", "undetected"),
        ("false_detection", "false_detection"),
    ]
    for view in ("category_cases", "error_categories", "category_scores WHERE errors > 0"):
        assert workspace.query(f"SELECT category FROM {view}").rows == []

    workspace.export(tmp_path / "out")
    lines = {file.stem: file.read_text().count("\n") - 1 for file in tmp_path.glob("out/*")}
    assert (lines["undetected"], lines["undetected_lowercased"], lines["rare"]) == (1, 0, 0)


def test_a_note_tells_what_the_benchmark_lacks_from_what_the_kb_does(workspace):
    bare = [Article(None, [Mention(0, 5, "Q1")], "d")]
    workspace.add_benchmark("bare", bare)
    workspace.add_experiment("run", bare, benchmark="bare")
    assert workspace.query("SELECT note FROM category_scores WHERE category = 'metonymy'").rows == [
        ("not available: needs the articles' texts and a KB with link counts and locations",)
    ]
