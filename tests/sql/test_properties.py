"""What must hold for any input, tried on seeded random benchmarks and outputs."""

import random

import pytest
from msgspec.structs import replace

from elevant import Article, Mention, Workspace
from scenes import ID, KB
from support import write_kb

WORDS = ["Berlin", "Wall", "Paris", "Brazil", "German", "Curie", "Curie's", '"Mercury"', "cello"]
WORDS += ["she", "it", "the", "city", "1911", "😀", "é", "\n", "US"]
ENTITIES = [*ID.values(), "<NIL>", "<NO_MAPPING>"]
MODES = ["ignored", "required"]


def word_spans(chance, words, number):
    """Spans of one to three words, which may overlap."""
    starts = [sum(len(word) + 1 for word in words[:n]) for n in range(len(words) + 1)]
    firsts = chance.sample(range(len(words) - 3), number)
    return [(starts[n], starts[n + chance.choice([1, 1, 2, 3])] - 1) for n in firsts]


def random_article(chance, number):
    words = chance.choices(WORDS, k=40)
    text, labels = " ".join(words), []
    for start, end in word_spans(chance, words, 12):
        entity = chance.choice([*ENTITIES, "DATETIME"])
        root = Mention(start, end, entity, id=len(labels), optional=chance.random() < 0.15)
        labels.append(root)
        if (space := text.find(" ", start, end)) > 0 and chance.random() < 0.5:
            for part in ((start, space), (space + 1, end)):
                labels.append(
                    Mention(*part, chance.choice(ENTITIES), id=len(labels), parent=root.id)
                )
    return Article(text, labels, f"a{number}", hyperlinks=[(labels[0].start, labels[0].end, "X")])


def random_output(chance, article):
    spans = [(label.start, label.end, label.reference) for label in article.mentions]
    spans += [(*span, None) for span in word_spans(chance, article.text.split(" "), 6)]
    predictions = [
        Mention(
            start,
            end,
            entity if entity in ENTITIES and chance.random() < 0.6 else chance.choice(ENTITIES),
            candidates=chance.sample(list(ID.values()), 5),
        )
        for start, end, entity in spans
        if chance.random() < 0.7
    ]
    return Article(article.text, predictions, article.id)


def separate_roots(article):
    """A perfect output needs labels that do not share their widened spans."""
    kept, reached = [], -1
    for label in sorted(article.mentions, key=lambda label: label.start):
        if label.parent is None and label.start > reached:
            kept.append(label.id)
            reached = label.end
    labels = [label for label in article.mentions if label.id in kept or label.parent in kept]
    return replace(article, mentions=labels)


def own_roots(article):
    roots = [label for label in article.mentions if label.parent is None]
    return Article(article.text, [Mention(r.start, r.end, r.reference) for r in roots], article.id)


CHANCE = random.Random(20221207)
GOLD = [random_article(CHANCE, number) for number in range(150)]
OUTPUTS = {name: [random_output(CHANCE, article) for article in GOLD] for name in ("a", "b")}
SEPARATE = [separate_roots(article) for article in GOLD]


def fill(workspace):
    workspace.load_kb(write_kb(workspace.path.with_suffix(".kb"), **KB))
    workspace.add_benchmark("random", GOLD)
    for name, output in OUTPUTS.items():
        workspace.add_experiment(name, output, benchmark="random")
    workspace.add_benchmark("separate", SEPARATE)
    workspace.add_experiment("itself", list(map(own_roots, SEPARATE)), benchmark="separate")


@pytest.fixture(scope="module")
def scored(built_once):
    return built_once("properties", fill)


@pytest.mark.parametrize("unknowns", MODES)
def test_a_groups_categories_add_up_to_it(scored, unknowns):
    rows = scored.query(
        """
        SELECT any_value(groups.errors), sum(parts.errors)
        FROM error_group_scores AS groups
        JOIN category_scores AS parts USING (experiment, benchmark, error_group)
        WHERE benchmark = 'random' GROUP BY experiment, error_group
        """,
        unknowns=unknowns,
    ).rows
    assert len(rows) == 6
    assert all(whole == parts > 0 for whole, parts in rows)


@pytest.mark.parametrize("unknowns", MODES)
def test_each_error_is_listed_once_and_mention_types_add_up(scored, unknowns):
    def totals(query):
        return scored.query(f"SELECT {query}", unknowns=unknowns).rows

    [(tp, fp, fn)] = totals("sum(tp), sum(fp), sum(fn) FROM scores")
    assert totals("sum(tp), sum(fp), sum(fn) FROM mention_type_scores") == [(tp, fp, fn)]
    assert totals("count_if(is_fp), count_if(is_fn) FROM errors") == [(fp, fn)]
    assert totals("count(*) FROM error_categories") == totals("sum(errors) FROM category_scores")


@pytest.mark.parametrize("unknowns", MODES)
def test_labels_scored_against_themselves_are_perfect(scored, unknowns):
    [row] = scored.results(experiment="itself", unknowns=unknowns)
    assert row["tp"] > 500
    assert (row["fp"], row["fn"], row["f1"]) == (0, 0, 1)


def test_the_order_of_loading_does_not_matter(scored, workspace: Workspace):
    chance = random.Random(1)

    def shuffled(articles):
        return chance.sample(articles, len(articles))

    workspace.add_benchmark("random", shuffled(GOLD))
    workspace.add_experiment("b", shuffled(OUTPUTS["b"]), benchmark="random")
    workspace.load_kb(scored.path.with_suffix(".kb"))
    workspace.add_experiment("a", shuffled(OUTPUTS["a"]), benchmark="random")
    for view in ("scores", "category_scores", "type_scores", "errors"):
        varying = "('case_id', 'article_no', 'label_no', 'prediction_no')"
        query = f"SELECT COLUMNS(lambda c: c NOT IN {varying}) FROM {view} "
        query += "WHERE benchmark = 'random' ORDER BY ALL"
        for unknowns in MODES:
            rows = workspace.query(query, unknowns=unknowns).rows
            assert rows == scored.query(query, unknowns=unknowns).rows != []
