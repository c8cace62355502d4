"""Mention types, entity types and the scores made of them, on hand-worked examples."""

import pytest

from scenes import KB, LANGUOID, LOCATION, ORGANIZATION, PERSON, Scene, by_scene, load, on

# The text, the label's entity and fields, and the mention type.
LABELS = [
    ("Berlin", "berlin", {}, "named"),
    ("berlin", "berlin", {}, "named"),
    ("Cello", "cello", {}, "non_named"),
    ("Viola", "cello", {"name": "Viola"}, "named"),
    ("thing", "other", {}, "named"),
    ("today", "DATETIME", {}, "named"),
    ("Someone", "<NIL>", {}, "unknown"),
    ("she", "marie", {}, "pronominal"),
    ("Themselves", "marie", {}, "pronominal"),
    ("I", "marie", {}, "pronominal"),
    ("US", "other", {}, "named"),
    ("IT", "other", {}, "named"),
    ("the city", "berlin", {}, "nominal"),
    ("Their 2 cities", "berlin", {}, "nominal"),
    ("the Sorbonne", "school", {}, "named"),
    ("theatre", "berlin", {}, "named"),
    ("Nameless", "other", {"name": ""}, "named"),
    ("physicist", "marie", {"coref": True}, "nominal"),
    ("her", "marie", {"coref": True}, "pronominal"),
    ("It", "other", {"coref": False}, "named"),
]
MENTIONS = [
    *(
        Scene(text, f"# {text} #", [on(text, entity, **fields)], [], expected)
        for text, entity, fields, expected in LABELS
    ),
    Scene("label decides", "A Cello.", [on("Cello", "berlin")], [on("Cello", "cello")], "named"),
    Scene("no label", "A Viol.", [], [on("Viol", "cello")], "non_named"),
    Scene("no label, nil", "A Lute.", [], [on("Lute", "<NIL>")], "unknown"),
]
TYPED = Scene(
    "typed",
    "Sorbonne, Brazil, Curie, Mercury, 1911, Berlin and she.",
    [
        on("Sorbonne", "school"),
        on("Brazil", "team"),
        on("Curie", "marie", types=[ORGANIZATION]),
        on("Mercury", "planet"),
        on("she", "marie"),
    ],
    [
        on("Sorbonne", "school"),
        on("Brazil", "brazil"),
        on("1911", "year"),
        on("Berlin", "pierre"),
        on("she", "marie"),
    ],
    None,
)
TYPE_COUNTS = "SELECT type_id, tp, fp, fn FROM type_scores WHERE tp + fn + coalesce(fp, 0) > 0"


@pytest.fixture(scope="module")
def mention_types(built_once):
    workspace = built_once("mention-types", lambda workspace: load(workspace, MENTIONS))
    return by_scene(workspace, "SELECT article_id, mention_type FROM cases")


@pytest.mark.parametrize("scene", MENTIONS, ids=lambda scene: scene.name)
def test_mention_type(scene, mention_types):
    assert mention_types[scene.name] == [scene.expected]


def test_scores_by_type_and_of_detection(workspace):
    load(workspace, [TYPED])
    assert by_scene(workspace, TYPE_COUNTS) == {
        ORGANIZATION: [(1, 0, 2)],
        LOCATION: [(1, 1, 0)],
        PERSON: [(0, 1, 0)],
        "OTHER": [(0, 1, 1)],
    }
    figures = "SELECT tp, fp, fn, precision, recall, f1 FROM "
    assert workspace.query(figures + "scores").rows == [pytest.approx((2, 3, 3, 0.4, 0.4, 0.4))]
    assert workspace.query(figures + "detection_scores").rows == [(2, 2, 2, 0.5, 0.5, 0.5)]
    by_mention_type = by_scene(workspace, "SELECT mention_type, tp, f1 FROM mention_type_scores")
    assert by_mention_type["pronominal"] == [(1, 1.0)]
    assert by_mention_type["nominal"] == [(0, None)]


def test_with_a_type_list_of_its_own_the_kb_gives_all_types(workspace):
    load(workspace, [TYPED], kb=KB | {"types": [("type_id", "name"), (PERSON, "Human")]})
    assert by_scene(workspace, TYPE_COUNTS) == {PERSON: [(0, 1, 1)], "OTHER": [(1, 2, 2)]}


@pytest.mark.parametrize(
    ("kept", "expected"),
    [
        (LOCATION, {"metonymy": [1], "demonym": [1], "partial_name": [0], "rare": [0]}),
        (LANGUOID, {"metonymy": [None], "demonym": [None], "partial_name": [1], "rare": [1]}),
    ],
)
def test_no_error_is_lost_to_a_category_that_is_not_available(workspace, kept, expected):
    labels = [on("Brazil", "team"), on("German", "language")]
    predictions = [on("Brazil", "brazil"), on("German", "germany")]
    header, *typed = KB["entity_types"]
    kb = KB | {
        "types": [("type_id", "name"), (PERSON, "Human")],
        "entity_types": [header, *(row for row in typed if row[1] in (kept, LANGUOID))],
    }
    load(workspace, [Scene("both", "Brazil, German", labels, predictions, None)], kb=kb)
    errors = by_scene(workspace, "SELECT category, errors FROM category_scores")
    assert {category: errors[category] for category in expected} == expected


def test_without_a_kb_false_positives_have_no_type(workspace):
    load(workspace, [TYPED], kb=None)
    assert by_scene(workspace, TYPE_COUNTS) == {
        ORGANIZATION: [(0, None, 1)],
        "OTHER": [(1, None, 2)],
    }


def test_zero_of_zero_has_no_value(workspace):
    load(workspace, [Scene("empty", "Nothing here.", [], [], None)], kb=None)
    assert workspace.query("SELECT tp, precision, recall, f1 FROM scores").rows == [
        (0, None, None, None)
    ]
