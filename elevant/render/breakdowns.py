"""Tables with several rows an experiment. In a terminal, the experiments stand side by side."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from elevant.core.result import Kind, Result, Row
from elevant.core.wording import count
from elevant.render.cells import NO_VALUE, NOT_AVAILABLE, Table, cell_text
from elevant.render.tables import RUN, by_run, table_of

_ITEM_COLUMNS = ("category", "type", "mention_type", "error_group")
_PAIRS_OF_TYPES = [
    "PRO-NAM is a link from a pronoun back to a name. NOM is a noun phrase,",
    "DEM a demonstrative and VRB a verb. The rate is out of all such links.",
]


def of_linkers(result: Result, width: int | None) -> list[Table]:
    rows, item = list(result), next(c for c in _ITEM_COLUMNS if c in result.columns)
    if item == "type":
        used = {(r["benchmark"], r["type_id"]) for r in rows if r["tp"] or r["fp"] or r["fn"]}
        rows = [row for row in rows if (row["benchmark"], row["type_id"]) in used] or rows
    gap = "errors" if "errors" in result.columns else "f1"
    rows = [row | {gap: NOT_AVAILABLE} if row["note"] else row for row in rows]
    columns = [column for column in result.columns if column not in ("note", "type_id")]
    if width is None:
        return [table_of(result, rows, columns)]
    if result._groups is not None:
        rows = _under_groups(rows, result._groups)
    own = [c for c in columns if c == item or c not in ("experiment", "benchmark", "error_group")]
    tables = []
    for benchmark, group in groupby(rows, itemgetter("benchmark")):
        if len(_experiments(there := list(group))) == 1:
            tables += by_run(result, there, own, width)
            continue
        cells: dict[str, dict[str, str]] = defaultdict(dict)
        for row in there:
            cells[row[item]][row["experiment"]] = _summary(row)
        title = f"{benchmark}: {'errors (rate)' if gap == 'errors' else 'F1 %'}"
        tables += _side_by_side(title, item, _experiments(there), cells, width)
    return tables


def of_slices(result: Result, width: int | None) -> list[Table]:
    """A resolver's row has the F1 of each metric. Several experiments show their main F1 alone."""
    rows: list[Row] = [row | {"slice": NOT_AVAILABLE} if row["note"] else row for row in result]
    figures, main = ["tp", "fp", "fn", "precision", "recall", "f1"], "f1"
    if "metric" in result.columns:
        figures, main = list(dict.fromkeys(r["metric"] for r in rows if r["metric"])), "conll"
        by_slice = groupby(rows, itemgetter("experiment", "benchmark", "slice"))
        groups = (list(group) for _, group in by_slice)
        rows = [group[0] | {row["metric"]: row["f1"] for row in group} for group in groups]
    kinds: dict[str, Kind] = dict.fromkeys(figures * (main == "conll"), "share")
    unit = "" if main == "f1" else ": F1"
    if width is None:
        table = table_of(result, rows, ["experiment", "benchmark", "slice", *figures], kinds)
        return [replace(table, title=result.title + unit)]
    tables = []
    for benchmark, group in groupby(rows, itemgetter("benchmark")):
        there, title = list(group), f"{benchmark} b{result.title[1:]}"
        if len(experiments := _experiments(there)) == 1:
            table = table_of(result, there, ["slice", *figures], kinds)
            tables.append(replace(table, title=f"{experiments[0]} on {title}{unit}"))
            continue
        cells: dict[str, dict[str, str]] = defaultdict(dict)
        for row in there:
            size = "" if row.get("tp") is None else f" ({count(row['tp'] + row['fn'], 'label')})"
            cells[row["slice"] + size][row["experiment"]] = cell_text(row.get(main), "share")
        title += ": F1 %" if main == "f1" else ": CoNLL F1 %"
        tables += _side_by_side(title, "slice", experiments, cells, width)
    return tables


def of_resolvers(result: Result, width: int | None) -> list[Table]:
    rows = list(result)
    if width is None or len(set(map(RUN, rows))) <= 1:
        hidden = ("experiment", "benchmark", "anaphor_type", "antecedent_type")
        tables = by_run(result, rows, [c for c in result.columns if c not in hidden], width)
    else:
        compared = _by_error_type if "error_type" in result.columns else _by_kind
        benchmarks = groupby(rows, itemgetter("benchmark"))
        tables = [table for on, group in benchmarks for table in compared(on, list(group), width)]
    if width is not None and any(row.get("anaphor_type") for row in rows):
        tables[-1].remarks = _PAIRS_OF_TYPES
    return tables


def _under_groups(rows: list[Row], groups: Result) -> list[Row]:
    key = itemgetter("experiment", "benchmark", "error_group")
    totals = {key(r): r | {"errors": NOT_AVAILABLE} if r.get("note") else r for r in groups}
    arranged = []
    for run_and_group, members in groupby(rows, key):
        first, *others = members
        heading = totals.get(run_and_group) or dict.fromkeys(("errors", "total", "rate"), "")
        if others or first["category"] != first["error_group"]:
            arranged.append({**first, "note": None, **heading, "category": first["error_group"]})
            arranged += [{**row, "category": f"  {row['category']}"} for row in (first, *others)]
        else:
            arranged.append(first)
    return arranged


def _by_error_type(benchmark: str, rows: list[Row], width: int) -> list[Table]:
    experiments = _experiments(rows)
    cells = {
        name: dict.fromkeys(experiments, "0") for name in sorted({r["error_type"] for r in rows})
    }
    for row in rows:
        cells[row["error_type"]][row["experiment"]] = str(row["errors"])
    return _side_by_side(f"{benchmark}: errors", "error_type", experiments, cells, width)


def _by_kind(benchmark: str, rows: list[Row], width: int) -> list[Table]:
    """A table for each kind, with the most frequent errors first, under their total."""
    tables = []
    for kind in sorted({row["kind"] for row in rows}, reverse=True):
        of_kind = [row for row in rows if row["kind"] == kind]
        frequencies: Counter[str] = Counter()
        for row in of_kind:
            frequencies[row["category"]] += row["errors"]
        of_kind.sort(key=lambda row: (-frequencies[row["category"]], row["category"]))
        cells: dict[str, dict[str, str]] = defaultdict(dict)
        for row in of_kind if kind == "custom" else [*_totals(of_kind), *of_kind]:
            cells[row["category"]][row["experiment"]] = _errors_and_rate(row)
        title = f"{benchmark}: {kind} errors (rate)"
        tables += _side_by_side(title, "category", _experiments(rows), cells, width)
    return tables


def _totals(rows: list[Row]) -> list[Row]:
    totals = []
    for name in _experiments(rows):
        made, most = (
            sum(r[c] for r in rows if r["experiment"] == name) for c in ("errors", "maximum")
        )
        totals.append({"experiment": name, "category": "all", "errors": made, "rate": made / most})
    return totals


def _side_by_side(
    title: str, item: str, experiments: list[str], cells: dict[str, dict[str, str]], window: int
) -> list[Table]:
    """A row for each item and a column for each experiment, in as many tables as it takes."""
    from rich.cells import cell_len

    from elevant.render.terminal import GAP

    room = window - max(map(cell_len, [item, *cells]))
    parts: list[list[str]] = [[]]
    used = 0
    for name in experiments:
        width = GAP + max(map(cell_len, [name, *(line.get(name, "") for line in cells.values())]))
        if parts[-1] and used + width > room:
            parts.append([])
            used = 0
        parts[-1].append(name)
        used += width
    return [
        Table(
            [item, *part],
            [[label, *map(line.get, part)] for label, line in cells.items()],
            right=part,
            title=title,
        )
        for part in parts
    ]


def _summary(row: Row) -> str:
    if row.get("note"):
        return NOT_AVAILABLE
    if "errors" not in row:
        return cell_text(row["f1"], "share")
    if row["errors"] == "":
        return ""
    return NO_VALUE if not row["total"] and not row["errors"] else _errors_and_rate(row)


def _errors_and_rate(row: Row) -> str:
    rate = "" if row["rate"] is None else f"({cell_text(row['rate'], 'share')}%)"
    return f"{row['errors']} {rate:>8}"


def _experiments(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(row["experiment"] for row in rows))
