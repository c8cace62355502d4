"""Scores by slice: by an attribute, by one of our own slicings, or by a view of the user's."""

from elevant.core.errors import QueryError, WorkspaceError
from elevant.core.result import Result
from elevant.core.wording import quoted, suggestion
from elevant.questions.queries import composed, mode_of, selected
from elevant.questions.selection import Selection
from elevant.questions.tasks import Task
from elevant.store.categories import BUILTIN_SLICINGS
from elevant.store.connection import MODE_SCHEMAS, column, identifier, literal
from elevant.store.names import benchmark_key
from elevant.store.reader import Reader

#: The slicings that read the knowledge base, with their needs. The others need the texts.
OF_THE_KB = {"popularity": ["popularity"], "ambiguity": ["text", "ambiguity"]}

_NO_GAPS = "SELECT 0 AS benchmark_key, '' AS wanted WHERE false"
_BY_VALUE = {
    "used_values": "FROM valued_cases",
    "benchmark_gaps": "FROM value_gaps",
    "case_slices": "FROM valued_cases JOIN value_slices USING (benchmark_key, value)",
}


def slicings(reader: Reader, selection: Selection, task: Task = "linking") -> dict[str, str]:
    """The names to slice by, each with its description. An attribute's is empty."""
    named = {} if task == "coreference" else BUILTIN_SLICINGS | _own(reader)
    names = _attributes(reader, selection, task)
    return named | {f"attributes.{name}" if name in named else name: "" for name in names}


def slice_scores(
    reader: Reader, selection: Selection, name: str, train: str | None, task: Task
) -> Result:
    if task == "coreference":
        return reader.query(_of_documents(reader, selection, name, "FROM coref_slice_scores"))
    return reader.query(_of_cases(reader, selection, name, train, "FROM slice_scores"))


def slice_query(reader: Reader, selection: Selection, name: str, train: str | None = None) -> str:
    """The selected linkers' TPs, FPs and FNs, as case_id and slice. Each has one slice."""
    if why := why_not_sliced(reader, selection, name, train):
        raise WorkspaceError(f"The slices by {name} are {why}.")
    return cases_query(reader, selection, name, train)


def cases_query(
    reader: Reader, selection: Selection, name: str, train: str | None, **steps: str
) -> str:
    return _of_cases(reader, selection, name, train, "FROM sliced_cases", **steps)


def listing(value: str) -> dict[str, str]:
    """The step for a list of one slice, whose bins may have been made with other benchmarks."""
    return {"listed_slice": f"SELECT {literal(value)} AS name"}


def why_not_sliced(
    reader: Reader, selection: Selection, name: str, train: str | None
) -> str | None:
    query = _of_cases(reader, selection, name, train, "SELECT min(note) FROM slice_gaps")
    why: str | None = reader.query(query).rows[0][0]
    return why


def document_slice_query(reader: Reader, selection: Selection, name: str, **steps: str) -> str:
    """Each article of the selected resolvers' benchmarks, as benchmark, article_id and slice."""
    gaps = _of_documents(reader, selection, name, "SELECT wanted FROM benchmark_gaps")
    for (wanted,) in reader.query(gaps).rows:
        raise WorkspaceError(f"The slices by {name} are not available: they need {wanted}.")
    query = (
        "SELECT benchmark, article_id, article_no, slice, position FROM document_slices "
        "JOIN facts.articles USING (benchmark_key, article_no) "
        "JOIN facts.benchmarks USING (benchmark_key) SEMI JOIN chosen USING (benchmark_key)"
    )
    return _of_documents(reader, selection, name, query, **steps)


def own_slicing(rows: str) -> dict[str, str]:
    """The steps that slice by the user's query for case_id and slice."""
    return _BY_VALUE | {"own_rows": rows, "case_values": "FROM own_values"}


def _of_cases(
    reader: Reader, selection: Selection, name: str, train: str | None, query: str, **given: str
) -> str:
    if (name == "seen") != (train is not None):
        problem = "--slice seen and --train go together."
        raise QueryError(problem, "Name the benchmark that holds the training data with --train.")
    needs = "SELECT '' AS need"
    if name in BUILTIN_SLICINGS:
        needs = f"SELECT unnest({OF_THE_KB.get(name, ['text'])}) AS need"
        steps = {"case_slices": f"FROM {name}_slices", "benchmark_gaps": _NO_GAPS}
        if train is not None:
            steps |= {"training_labels": _training(reader, train)}
            steps |= {"benchmark_gaps": "FROM seen_gaps"}
    elif name in _own(reader):
        needs = f"FROM derived.category_needs WHERE category = {literal(name)}"
        # With its schema, the view cannot be taken for one of the steps.
        steps = own_slicing(f"FROM {MODE_SCHEMAS[mode_of(reader)]}.{identifier(name)}")
    else:
        steps = _BY_VALUE | {"case_values": "FROM attribute_values"}
        steps["asked"] = _attribute(reader, selection, name, "linking")
    return composed(query, chosen=selected(reader, selection), slice_needs=needs, **steps | given)


def _of_documents(reader: Reader, selection: Selection, name: str, query: str, **given: str) -> str:
    return composed(
        query,
        chosen=selected(reader, selection, "coreference"),
        asked=_attribute(reader, selection, name, "coreference"),
        used_values="FROM article_values SEMI JOIN chosen USING (benchmark_key)",
        benchmark_gaps="FROM value_gaps",
        **given,
    )


def _training(reader: Reader, train: str) -> str:
    benchmark_key(reader.connection, train)
    labels = f"FROM labels WHERE benchmark = {literal(train)}"
    if not reader.query(f"{labels} AND text IS NOT NULL LIMIT 1").rows:
        hint = "Add the training data as a benchmark, with its texts."
        raise WorkspaceError(f"{train} has no labels with a text, so nothing is seen in it.", hint)
    return labels


def _attribute(reader: Reader, selection: Selection, name: str, task: Task) -> str:
    """The query for `asked`. The prefix "attributes." reaches one whose name is taken."""
    known = _attributes(reader, selection, task)
    key = name if name in known else name.removeprefix("attributes.")
    if key not in known:
        hint = (
            suggestion(name, slicings(reader, selection, task))
            if known or task == "linking"
            else ""
        )
        what = "slice or attribute" if task == "linking" else "attribute of the documents"
        hint = hint or "Coreference is sliced by fields such as CorefUD's meta::genre."
        raise QueryError(f"These experiments have no {what} {quoted(name)}.", hint)
    return f"SELECT {literal('/' + key.replace('~', '~0').replace('/', '~1'))} AS pointer"


def _attributes(reader: Reader, selection: Selection, task: Task) -> list[str]:
    tables = ["articles"] + ["labels", "predictions"] * (task == "linking")
    every = " UNION ALL ".join(
        f"SELECT attributes FROM facts.{table} SEMI JOIN chosen "
        f"USING ({'experiment' if table == 'predictions' else 'benchmark'}_key) "
        "WHERE attributes IS NOT NULL"
        for table in tables
    )
    query = f"SELECT DISTINCT unnest(json_keys(attributes)) FROM ({every}) ORDER BY 1"
    return column(reader.connection, composed(query, chosen=selected(reader, selection, task)))


def _own(reader: Reader) -> dict[str, str]:
    query = "SELECT category, description FROM facts.custom_categories WHERE kind = 'slice'"
    return dict(reader.connection.execute(f"{query} ORDER BY 1").fetchall())
