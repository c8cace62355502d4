"""A Result as HTML for a notebook. Styles are inline, and colours suit a light or a dark theme."""

from collections.abc import Iterable, Sequence
from html import escape

from elevant.core.result import Result, Row
from elevant.render.cells import MARK, Table, printable
from elevant.render.contexts import marked_sides
from elevant.render.error_list import LISTS, entity_text
from elevant.render.layouts import LAYOUTS, plain
from elevant.render.results import heading

#: A notebook's file keeps all that it shows.
MOST_ROWS, MOST_ERRORS, LONGEST_CELL = 60, 20, 300

_MARK = '<mark style="background:#ffd866;color:#000;border-radius:3px;padding:0 2px">{}</mark>'
_WARNING = "border-left:3px solid #e69f00;padding-left:.6em"
_TABLE = "margin-left:0;table-layout:auto"
_UNBROKEN = "white-space:nowrap"
_FAINT = "opacity:.7"


def as_html(result: Result) -> str:
    total = result._count()
    if result._layout in LISTS and total:
        shown = min(total, MOST_ERRORS)
        parts = [_error_table(list(result[:shown]), has_runs=len(result.runs) > 1)]
    elif result._layout in LAYOUTS and total:
        [table] = LAYOUTS[result._layout](result, None)
        total, shown = len(table.rows), min(len(table.rows), MOST_ROWS)
        parts = [_table(table, result), *(_line(remark, _FAINT) for remark in table.remarks)]
    else:
        shown = min(total, MOST_ROWS)
        [table] = plain(result[:shown], None)
        parts = [_table(table, result)]
    if shown < total:
        more = f"These are the first {shown} of {total:,} rows. Slice the result for others."
        parts.append(_line(more, _FAINT))
    parts += [_line(f"Warning: {caveat}", _WARNING) for caveat in result.caveats]
    parts += [
        _line(text, _FAINT) for text in (*result._remarks, *(f"Note: {n}" for n in result.notes))
    ]
    # Without these classes, MathJax sets what stands between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _table(table: Table, result: Result) -> str:
    if result.runs:  # The columns of the user's own query keep their names.
        table.headings = {**{name: heading(name) for name in table.columns}, **table.headings}
    texts = table.texts()
    cells = [[_text(text) for text in row] for row in texts]
    if {"context", "text"} <= set(table.columns):
        x, own = table.columns.index("context"), table.columns.index("text")
        for row, given in zip(cells, texts, strict=True):
            row[x] = _highlighted(given[own], given[x])
    for y, x in table.best:
        cells[y][x] = f"<b>{cells[y][x]}</b>"
    for y, x in table.marked:
        cells[y][x] += MARK
    table.add_spreads(cells, " ± ", lambda text: "\u2007" * len(text))
    return _grid(table.headers(), cells[:MOST_ROWS], table.numeric_columns(), table.title)


def _error_table(rows: list[Row], has_runs: bool) -> str:
    entries = [_entry(row, has_runs) for row in rows]
    columns = list(dict.fromkeys(name for entry in entries for name in entry))
    cells = [[entry.get(name, "") for name in columns] for entry in entries]
    return _grid(columns, cells, [False] * len(columns))


def _entry(row: Row, has_runs: bool) -> dict[str, str]:
    """The cells of a linker's or a resolver's error, of a gap, or of a suspect label."""
    place = f"article {row['article_id']}"
    if has_runs and "experiment" in row and row.get("other_experiment") is None:
        place = f"{row['experiment']} on {row['benchmark']}, {place}"
    if "anaphor" in row:
        rules = {"Rules": _text(", ".join(row["rules"]))} if row["rules"] else {}
        return {
            "Error": _with_detail(f"{row['kind']} {row['category']}", place),
            "Antecedent": _highlighted(row["antecedent"], row["antecedent_context"]),
            "Anaphor": _highlighted(row["anaphor"], row["context"]),
        } | rules
    sides = {"True": "true", "Predicted": "predicted"}
    if "linkers" in row:
        what = f"{row['kind']}: {row['linkers']} of {row['out_of']} linkers"
        sides = {"Labelled": "true", "Proposed": "proposed"}
    elif "reason" in row:
        what = f"{row['reason']}: {row['standard'] or 'nothing'} → {row['measured'] or 'nothing'}"
    else:
        what = " ".join([row["category"], *(v for v in ("FP", "FN") if row[f"is_{v.lower()}"])])
        if row.get("other_experiment") is not None:
            by = (f"By {row[name]}" for name in ("experiment", "other_experiment"))
            sides = {"True": "true"} | dict(zip(by, ("predicted", "other"), strict=True))
    offsets = "" if row["start_char"] is None else f"{row['start_char']}-{row['end_char']}"
    return {
        "Error": _with_detail(what, place),
        "Mention": _highlighted(row["text"] or offsets, row["context"]),
        **{name: _text(entity_text(row, side)) for name, side in sides.items()},
        **({"Path": _text(row["path"])} if row.get("path") else {}),
    }


def _with_detail(text: str, detail: str) -> str:
    return (
        f'<b style="{_UNBROKEN}">{_text(text)}</b><br><span style="{_FAINT}">{_text(detail)}</span>'
    )


def _highlighted(text: str | None, context: str | None) -> str:
    """A context has its mention in square brackets."""
    mention = printable(text or "")
    before, found, after = printable(context or f"[{mention}]").partition(f"[{mention}]")
    if found:
        before, after = marked_sides(before, after)
    return _text(before) + (_MARK.format(_text(mention)) if found else "") + _text(after)


def _grid(
    headers: Sequence[str],
    rows: Iterable[Sequence[str]],
    is_number: Sequence[bool],
    title: str | None = None,
) -> str:
    """The cells are HTML already."""
    styles = [f"text-align:{'right;white-space:nowrap' if n else 'left'}" for n in is_number]

    def line(tag: str, cells: Iterable[str]) -> str:
        styled = zip(styles, cells, strict=True)
        return f"<tr>{''.join(f'<{tag} style={s!r}>{cell}</{tag}>' for s, cell in styled)}</tr>"

    caption = (
        f'<caption style="caption-side:top;text-align:left">{_text(title)}</caption>'
        if title
        else ""
    )
    head, body = line("th", map(_text, headers)), "".join(line("td", row) for row in rows)
    return f'<table style="{_TABLE}">{caption}<thead>{head}</thead><tbody>{body}</tbody></table>'


def _line(text: str, style: str) -> str:
    return f'<div style="margin:.3em 0;{style}">{escape(printable(text))}</div>'


def _text(text: str) -> str:
    return escape(printable(text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"))
