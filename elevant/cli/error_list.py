"""Errors in a terminal: each in its context, with what was meant and what was predicted."""

import sys
from itertools import groupby
from operator import itemgetter
from typing import Any

from rich.text import Text

from elevant.output.cells import printable
from elevant.output.terminal import console_for

_UNKNOWN = {"nil": "NIL", "unmapped": "unmapped", None: "nothing"}


def print_error_list(rows: list[dict[str, Any]]) -> None:
    console = console_for(sys.stdout)
    for (experiment, benchmark), group in groupby(rows, itemgetter("experiment", "benchmark")):
        console.print(Text(printable(f"{experiment} on {benchmark}"), style="bold underline"))
        for row in group:
            verdict = " ".join(v for v in ("FP", "FN") if row[f"is_{v.lower()}"])
            place = f"article {row['article_id']}, {row['start_char']}-{row['end_char']}"
            lines = [
                Text.assemble(
                    "\n", (row["category"], "bold"), (printable(f"  {verdict}  {place}"), "dim")
                ),
                _context(row, console.width - 2),
                Text.assemble(("  true       ", "dim"), _entity(row, "true")),
                Text.assemble(("  predicted  ", "dim"), _entity(row, "predicted")),
            ]
            console.print(Text("\n").join(lines), overflow="fold")
        console.print()


def _context(row: dict[str, Any], width: int) -> Text:
    """As much on each side as keeps the mention and its context on one line."""
    mention = printable(f"[{row['text'] or ''}]")
    before, _, after = printable(row["context"] or mention).partition(mention)
    room = max(width - len(mention), 0)
    left = min(len(before), max(room // 2, room - len(after)))
    if left < len(before):
        before = "…" + before[len(before) - left + 1 :] if left else ""
    if len(after) > room - left:
        after = after[: room - left - 1] + "…" if room > left else ""
    return Text.assemble("  ", before, (mention, "bold red"), after)


def _entity(row: dict[str, Any], side: str) -> str:
    entity, name = row[f"{side}_entity"], row[f"{side}_name"]
    if entity is None:
        return _UNKNOWN.get(row[f"{side}_status"], "a date or a quantity")
    return printable(f"{name} ({entity})" if name else entity)
