"""Results on stdout, arranged for whoever reads them."""

import sys
from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from elevant.cli.messages import note, warn
from elevant.output.cells import MARK, NO_VALUE, Table, cell_text, printable
from elevant.output.formats import Format, write_table
from elevant.wording import some_of

if TYPE_CHECKING:
    from elevant.result import Result

Row = dict[str, Any]

PERCENTAGES = ("precision", "recall", "f1", "rate", "coverage")
NOT_AVAILABLE = "not available"
INTERVAL = "95% interval"
_SAID_ONCE = ("measure", "entities", "average")
_TIED = [f"{MARK} cannot be told from the best (p ≥ 0.05, with Holm's correction)"]
_ITEM_COLUMNS = ("category", "type", "mention_type", "error_group")


def print_rows(result: "Result", form: Format, raw: bool = False) -> None:
    write_table(Table(result.columns, result.rows), form, sys.stdout, raw)


def print_scores(result: "Result", form: Format, raw: bool = False) -> None:
    """One row an experiment, with the best F1 of each benchmark in bold."""
    if not form.is_for_people:
        print_rows(result, form, raw)
        return
    rows, columns = list(result), [c for c in result.columns if c not in _SAID_ONCE]
    if "coverage" in columns and all(row["coverage"] == 1 for row in rows):
        columns.remove("coverage")
    if "ci_low" in columns:
        columns = [column for column in columns if column not in ("tp", "fp", "fn")]
        columns[columns.index("ci_low") : columns.index("is_tied_with_best") + 1] = [INTERVAL, "p"]
        rows = [row | {INTERVAL: interval_text(row), "p": p_text(row["p_value"])} for row in rows]
    for row in rows:
        if row.get("articles_per_second") is not None:
            row["articles_per_second"] = f"{row['articles_per_second']:.1f}"
    x, best = columns.index("f1"), []
    for _, group in groupby(enumerate(rows), lambda pair: pair[1]["benchmark"]):
        scores = {y: round(row["f1"] or 0, 12) for y, row in group}
        if len(scores) > 1:
            top = max(scores.values())
            best += [(y, x) for y, f1 in scores.items() if f1 == top]
    tied = [(y, x) for y, r in enumerate(rows) if r.get("is_tied_with_best") and r["p_value"]]
    cells = [[row[c] for c in columns] for row in rows]
    right = [INTERVAL, "p", "articles_per_second"]
    table = Table(columns, cells, PERCENTAGES, best, right, marked=tied, remarks=_TIED * bool(tied))
    write_table(table, form, sys.stdout)


def interval_text(row: Row, sign: str = "") -> str:
    if row["ci_low"] is None:
        return NO_VALUE
    return f"[{100 * row['ci_low']:{sign}z.1f}, {100 * row['ci_high']:{sign}z.1f}]"


def p_text(p: float | None) -> str:
    return NO_VALUE if p is None else f"{p:.4f}"


def print_breakdown(
    result: "Result", form: Format, raw: bool = False, groups: "Result | None" = None
) -> None:
    """Several rows an experiment. In a terminal, a benchmark's experiments stand side by side,
    and categories stand under the totals of their `groups`.
    """
    rows = list(result)
    note_unavailable(rows, item := next(c for c in _ITEM_COLUMNS if c in result.columns))
    if not form.is_for_people:
        write_table(Table(result.columns, result.rows), form, sys.stdout, raw)
        return
    if item == "type":
        used = {(r["benchmark"], r["type_id"]) for r in rows if r["tp"] or r["fp"] or r["fn"]}
        rows = [row for row in rows if (row["benchmark"], row["type_id"]) in used] or rows
    if form != Format.TABLE:
        write_table(_long(rows, list(result.columns)), form, sys.stdout)
        return
    if groups is not None:
        rows = _under_groups(rows, groups)
    for position, (benchmark, group) in enumerate(groupby(rows, itemgetter("benchmark"))):
        for part, table in enumerate(_benchmark_tables(benchmark, list(group), item)):
            sys.stdout.write("\n" if position or part else "")
            write_table(table, form, sys.stdout)


def print_caveats(caveats: "Result") -> None:
    for _, group in groupby(caveats, itemgetter("kind")):
        first, *others = group
        names = some_of(f"{row['experiment']} on {row['benchmark']}" for row in others)
        likewise = f" Likewise {names}; see the view caveats." if others else ""
        warn(f"{first['experiment']} on {first['benchmark']} {first['caveat']}.{likewise}")


def _under_groups(rows: list[Row], groups: "Result") -> list[Row]:
    key = itemgetter("experiment", "benchmark", "error_group")
    totals = {key(row): row for row in groups}
    arranged = []
    for run_and_group, members in groupby(rows, key):
        first, *others = members
        heading = totals.get(run_and_group) or dict.fromkeys(("errors", "total", "rate"), "")
        if others or first["category"] != first["error_group"]:
            arranged.append({**first, **heading, "category": first["error_group"], "note": None})
            arranged += [{**row, "category": f"  {row['category']}"} for row in (first, *others)]
        else:
            arranged.append(first)
    return arranged


def _long(rows: list[Row], columns: list[str]) -> Table:
    shown = [column for column in columns if column not in ("note", "type_id")]
    gap = "errors" if "errors" in columns else "f1"
    cells = [[NOT_AVAILABLE if c == gap and r.get("note") else r[c] for c in shown] for r in rows]
    return Table(shown, cells, PERCENTAGES, right=[gap])


def _benchmark_tables(benchmark: str, rows: list[Row], item: str) -> list[Table]:
    from rich.cells import cell_len

    from elevant.output.terminal import GAP, window_width

    experiments = list(dict.fromkeys(row["experiment"] for row in rows))
    if len(experiments) == 1:
        hidden = {"experiment", "benchmark", "error_group"} - {item}
        table = _long(rows, [column for column in rows[0] if column not in hidden])
        table.title = printable(f"{experiments[0]} on {benchmark}")
        return [table]
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows:
        cells[row[item]][row["experiment"]] = _summary(row)
    room = window_width(sys.stdout) - max(map(cell_len, [item, *cells]))
    parts: list[list[str]] = [[]]
    used = 0
    for name in experiments:
        width = GAP + max(map(cell_len, [name, *(line.get(name, "") for line in cells.values())]))
        if parts[-1] and used + width > room:
            parts.append([])
            used = 0
        parts[-1].append(name)
        used += width
    title = f"{benchmark}: {'errors (rate)' if 'errors' in rows[0] else 'F1 %'}"
    return [
        Table(
            [item, *part],
            [[label, *map(line.get, part)] for label, line in cells.items()],
            right=part,
            title=printable(title),
        )
        for part in parts
    ]


def _summary(row: Row) -> str:
    if row.get("note"):
        return NOT_AVAILABLE
    if "errors" not in row:
        return cell_text(row["f1"], is_percentage=True)
    if row["errors"] == "":
        return ""
    return NO_VALUE if not row["total"] and not row["errors"] else _errors_and_rate(row)


def _errors_and_rate(row: Row) -> str:
    rate = "" if row["rate"] is None else f"({row['rate']:.1%})"
    return f"{row['errors']} {rate:>8}"


def note_unavailable(rows: list[Row], item: str) -> None:
    by_reason: dict[str, dict[str, None]] = defaultdict(dict)
    for row in rows:
        if row.get("note"):
            by_reason[row["note"]][row[item]] = None
    for reason, items in by_reason.items():
        what = "precision and F1 by type" if item == "type" else some_of(items, 9)
        cure = " Load one with `elevant kb load`." if "KB" in reason else ""
        note(f"{what}: {reason}.{cure}")
    if any(row.get("note") and row.get("error_group") == "wrong_disambiguation" for row in rows):
        note("errors of a category that is not available fall to the next one that fits.")
