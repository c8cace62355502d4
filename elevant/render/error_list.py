"""Errors in a terminal: each in its context, with what was meant and what was predicted."""

from itertools import groupby
from operator import itemgetter
from typing import TextIO

from rich.text import Text

from elevant.core.result import Row
from elevant.render.cells import printable
from elevant.render.contexts import first_words, last_words, marked_sides
from elevant.render.terminal import console_for

_UNKNOWN = {"nil": "NIL", "unmapped": "unmapped", None: "nothing"}
_LONGEST_DESCRIPTION = 80


def print_error_list(rows: list[Row], file: TextIO) -> None:
    """Linking errors, coreference errors, or the mentions in a gap between conventions."""
    console = console_for(file)
    for (experiment, benchmark), group in groupby(rows, itemgetter("experiment", "benchmark")):
        console.print(Text(printable(f"{experiment} on {benchmark}"), style="bold underline"))
        for row in group:
            describe = _edge if "anaphor" in row else _gap if "reason" in row else _link
            console.print(Text("\n").join(describe(row, console.width)), overflow="fold")
        console.print()


def print_suspects(rows: list[Row], file: TextIO) -> None:
    console = console_for(file)
    for kind, group in groupby(rows, itemgetter("kind")):
        heading = "Labels that may be wrong" if kind == "relabel" else "Labels that may be missing"
        console.print(Text(heading, style="bold underline"))
        for row in group:
            facts = {"labelled": entity_text(row, "true")} if kind == "relabel" else {}
            facts["proposed"] = entity_text(row, "proposed")
            if row["overlapped_label"] is not None:
                facts["overlaps"] = f"the label [{row['overlapped_label']}]"
            lines = _entry(f"{row['linkers']} of {row['out_of']} linkers", "", row, console.width)
            console.print(Text("\n").join(lines + _facts(facts)), overflow="fold")
        console.print()


LISTS = {"errors": print_error_list, "suspects": print_suspects}


def _link(row: Row, width: int) -> list[Text]:
    verdict = " ".join(v for v in ("FP", "FN") if row[f"is_{v.lower()}"])
    facts = [("true", entity_text(row, "true")), ("predicted", entity_text(row, "predicted"))]
    if row.get("other_experiment") is not None:
        facts[1] = row["experiment"], facts[1][1]
        facts.append((row["other_experiment"], entity_text(row, "other")))
    elif row.get("path"):
        facts.append(("path", row["path"]))
    heading = row["category"]
    if (near := row.get("near_miss")) and near != heading:
        heading += f" (near miss: {near})"
    return _entry(heading, verdict, row, width) + _facts(dict(facts))


def _gap(row: Row, width: int) -> list[Text]:
    verdicts = f"{row['standard'] or 'nothing'} → {row['measured'] or 'nothing'}"
    facts = {side: entity_text(row, side) for side in ("true", "predicted")}
    return _entry(row["reason"], verdicts, row, width) + _facts(facts)


def _edge(row: Row, width: int) -> list[Text]:
    place = f"  {row['kind']}  article {row['article_id']}"
    lines = [Text.assemble("\n", (printable(row["category"]), "bold"), (printable(place), "dim"))]
    for side, context in (("antecedent", "antecedent_context"), ("anaphor", "context")):
        lead = Text(f"  {side:10}", "dim")
        lines.append(
            lead + _context(row[side], row[context], width - len(lead) - 2, is_in_words=True)
        )
    return lines + (_facts({"rules": ", ".join(row["rules"])}) if row["rules"] else [])


def _entry(heading: str, verdict: str, row: Row, width: int) -> list[Text]:
    place = f"article {row['article_id']}"
    if row["start_char"] is not None:
        place += f", {row['start_char']}-{row['end_char']}"
    details = "  ".join(["", *filter(None, [verdict, place])])
    lines = [Text.assemble("\n", (heading, "bold"), (printable(details), "dim"))]
    return lines + ([_context(row["text"], row["context"], width - 2)] if row["text"] else [])


def _facts(facts: dict[str, str]) -> list[Text]:
    width = max(9, *map(len, facts))
    return [
        Text.assemble((f"  {name:{width}}  ", "dim"), printable(value))
        for name, value in facts.items()
    ]


def _context(
    text: str | None, context: str | None, width: int, *, is_in_words: bool = False
) -> Text:
    """As much on each side as keeps the mention and its context on one line."""
    mention = printable(f"[{text or ''}]")
    before, _, after = printable(context or mention).partition(mention)
    before, after = marked_sides(before, after, is_in_words=is_in_words)
    room = max(width - len(mention), 0)
    left = min(len(before), max(room // 2, room - len(after)))
    if left < len(before):
        before = last_words(before, left)
    if len(after) > room - left:
        after = first_words(after, room - left)
    return Text.assemble("  ", before, (mention, "bold red"), after)


def entity_text(row: Row, side: str) -> str:
    entity, name = row[f"{side}_entity"], row[f"{side}_name"]
    if entity is None:
        return _UNKNOWN.get(row[f"{side}_status"], "a date or a quantity")
    named = f"{name} ({entity})" if name else str(entity)
    about = row.get(f"{side}_description") or ""
    if len(about) > _LONGEST_DESCRIPTION:
        about = first_words(about, _LONGEST_DESCRIPTION)
    return f"{named}: {about}" if about else named
