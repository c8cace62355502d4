"""Hand-worked examples. Each is one article, and all of a test file's share one workspace."""

from dataclasses import dataclass

from elevant import Article, Mention
from support import write_kb

LOCATION, PERSON, POPULATION, LANGUOID = "Q27096213", "Q215627", "Q33829", "Q17376908"
ORGANIZATION = "Q43229"

# Scenes name an entity by a word, which ID turns into a made-up Wikidata id.
_ENTITIES = {
    "berlin": ("Berlin", [LOCATION]),
    "wall": ("Berlin Wall", [LOCATION]),
    "paris": ("Paris", [LOCATION]),
    "paris_texas": ("Paris", [LOCATION]),
    "brazil": ("Brazil", [LOCATION]),
    "team": ("Brazil national football team", [ORGANIZATION]),
    "germany": ("Germany", [LOCATION]),
    "language": ("German", [LANGUOID]),
    "germans": ("Germans", [POPULATION]),
    "marie": ("Marie Curie", [PERSON]),
    "pierre": ("Pierre Curie", [PERSON]),
    "hilton": ("Paris Hilton", [PERSON]),
    "cello": ("cello", []),
    "planet": ("Mercury", []),
    "element": ("mercury", []),
    "school": ("Sorbonne", [ORGANIZATION, LOCATION]),
    "year": ("1911", ["DATETIME"]),
    "two": ("2", ["QUANTITY"]),
}
ID = {word: f"Q{number}" for number, word in enumerate([*_ENTITIES, "other"], start=1)}
KB = {
    "entities": [("entity_id", "name"), *((ID[w], name) for w, (name, _) in _ENTITIES.items())],
    "entity_types": [
        ("entity_id", "type_id"),
        *((ID[word], type_id) for word, (_, types) in _ENTITIES.items() for type_id in types),
    ],
    "demonyms": [("text",), ("German",)],
    "links": [
        ("text", "entity_id", "count"),
        *(("Brazil", ID["brazil"], 9), ("Brazil", ID["team"], 1)),
        *(("Paris", ID["paris"], 9), ("Paris", ID["paris_texas"], 1)),
        *(("German", ID["germany"], 9), ("Curie", ID["pierre"], 5), ("Curie", ID["marie"], 5)),
    ],
}


def on(text, entity, candidates=(), **fields):
    """A mention on the first occurrence of `text`."""
    return text, ID.get(entity, entity), fields | {"candidates": [ID[c] for c in candidates]}


@dataclass
class Scene:
    name: str
    text: str
    labels: list
    predictions: list
    expected: object
    article: dict | None = None

    def mentions(self, placed):
        return [
            Mention(start := self.text.index(text), start + len(text), reference, **fields)
            for text, reference, fields in placed
        ]


def load(workspace, scenes, kb=KB, benchmark="scenes", **options):
    """Store scenes as a benchmark and the experiment `run`. Each name is an article's id."""
    if kb:
        workspace.load_kb(write_kb(workspace.path.with_suffix(".kb"), **kb))
    labelled = [Article(s.text, s.mentions(s.labels), s.name, **s.article or {}) for s in scenes]
    workspace.add_benchmark(benchmark, labelled, **options)
    predicted = [Article(s.text, s.mentions(s.predictions), s.name) for s in scenes]
    workspace.add_experiment("run", predicted, benchmark=benchmark)
    return workspace


def by_scene(workspace, query, unknowns="ignored"):
    """The rows of a query, grouped by their first column."""
    grouped = {}
    for name, *row in workspace.query(query, unknowns=unknowns).rows:
        grouped.setdefault(name, []).append(row[0] if len(row) == 1 else tuple(row))
    return grouped
