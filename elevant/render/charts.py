"""Charts fit for a paper: in colours that all readers tell apart, and the same each time."""

import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from elevant.core.chart import Bar, Chart, Line
from elevant.core.errors import ElevantError
from elevant.core.files import OutputFiles
from elevant.render.cells import printable, tenths

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

#: More bars or panels than this cannot be read.
MOST_BARS, MOST_PANELS = 400, 24

# Okabe and Ito's colours.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#555555")
_LINE_LENGTH, _LETTERS_AN_INCH = 58, 17
_HATCHES = ("", "////", "....", "xxxx")
_DASHES = ("-", "--", "-.", ":")
# Nothing, a PNG, an SVG, or a PDF that starts as Matplotlib's do. Another PDF may be the paper.
_PICTURE = re.compile(rb"\Z|\x89PNG|(?s:.{0,1000})<svg|%PDF-1\.\d\n%\xac\xdc \xab\xba")
_UNDATED: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def save_chart(chart: Chart, path: Path) -> None:
    """It takes the place of an earlier picture, and of nothing else."""
    with OutputFiles(replace=True) as files:
        files.write(path, drawn(chart, path.suffix[1:].lower()))
        if path.is_file() and not _PICTURE.match(path.read_bytes()):
            problem = f"{path} exists already, and is no earlier chart."
            raise ElevantError(problem, "Name another file, or delete that one first.")


def drawn(chart: Chart, form: str) -> bytes:
    """`form` is svg, png or pdf."""
    figure_of(chart).savefig(content := BytesIO(), format=form, dpi=300, metadata=_UNDATED[form])
    return content.getvalue()


def figure_of(chart: Chart) -> "Figure":
    from elevant.render.figure import ChartFigure, chart_style

    panels: Mapping[str, Sequence[Bar | Line]] = chart.bars or chart.lines
    _check_size(panels)
    series = list(dict.fromkeys(item.series for items in panels.values() for item in items))
    columns = min(len(panels), 2 if len(panels) < 7 else 3)
    rows = math.ceil(len(panels) / columns)
    height = 0.9 + max((_height(bars) for bars in chart.bars.values()), default=2.6)
    with chart_style():
        size = (5.2 if columns == 1 else 4.2) * columns, height * rows + 0.3
        figure = ChartFigure(figsize=size, layout="constrained")
        for place, title in enumerate(panels, start=1):
            axes = figure.add_subplot(rows, columns, place)
            if chart.bars:
                _draw_bars(axes, chart.bars[title], series)
            else:
                _draw_lines(axes, chart.lines[title], series, chart.has_ranks)
            heading, x_label = (
                textwrap.fill(printable(text), _LINE_LENGTH) for text in (title, chart.x_label)
            )
            axes.set(title=heading, xlabel=x_label, ylabel=chart.y_label)
        handles = {
            h.get_gid(): h for axes in figure.axes for h in axes.get_children() if h.get_gid()
        }
        if len(handles) > 1 or chart.lines:
            names = [name for name in [*series, _MOST] if _key(name, series) in handles]
            shown = [handles[_key(name, series)] for name in names]
            across = min(len(names), 2 * columns + 1)
            figure.legend(shown, map(printable, names), loc="outside lower center", ncols=across)
        if chart.remarks:
            width = round(size[0] * _LETTERS_AN_INCH)
            lines = (textwrap.fill(printable(remark), width) for remark in chart.remarks)
            figure.text(0.01, 0, "\n".join(lines), va="top", fontsize=7.5)
    return figure


_MOST = "most possible"


def _key(name: str, series: list[str]) -> str:
    return f"series-{series.index(name)}" if name in series else "most"


def _check_size(panels: Mapping[str, Sequence[object]]) -> None:
    if not any(panels.values()):
        raise ElevantError(
            "There is nothing to draw.", "Choose experiments that have these figures."
        )
    if len(panels) > MOST_PANELS or sum(map(len, panels.values())) > MOST_BARS:
        problem = (
            f"That is too much for a chart, which takes {MOST_PANELS} panels and {MOST_BARS} bars."
        )
        raise ElevantError(problem, "Choose fewer with --benchmark and --experiment.")


def _height(bars: Sequence[Bar]) -> float:
    labels, series = {bar.label for bar in bars}, {bar.series for bar in bars}
    return len(labels) * (0.1 + 0.14 * len(series))


def _draw_bars(axes: "Axes", bars: Sequence[Bar], series: list[str]) -> None:
    labels = list(dict.fromkeys(bar.label for bar in bars))
    present = [name for name in series if any(bar.series == name for bar in bars)]
    thickness, keyed = 0.8 / len(present), set()
    for bar in bars:
        y = labels.index(bar.label) + thickness * (present.index(bar.series) + 0.5) - 0.4
        number, ends = series.index(bar.series), [bar.value, *(bar.interval or ())]
        layers = [(bar.series, bar.value, _COLOURS[number % len(_COLOURS)])]
        if bar.maximum is not None:
            layers.insert(0, (_MOST, bar.maximum, "#d9d9d9"))
            ends.append(bar.maximum)
        hatch = _HATCHES[number // len(_COLOURS) % len(_HATCHES)]
        for name, width, colour in layers:
            [patch] = axes.barh(y, width, thickness * 0.92, color=colour, hatch=hatch or None)
            patch.set_alpha(0.35 if bar.is_pale else None)
            if name not in keyed:
                patch.set_gid(_key(name, series))
                keyed.add(name)
        if bar.interval is not None:
            axes.plot(bar.interval, [y, y], color="black", linewidth=0.9, marker="|", markersize=4)
        text = bar.text or (f"{bar.value:,}" if isinstance(bar.value, int) else tenths(bar.value))
        at = max(0, *ends), y
        font: dict[str, Any] = {"fontsize": 7.5, "weight": "bold" if bar.is_best else "normal"}
        axes.annotate(text, at, (3, 0), textcoords="offset points", va="center", **font)
    shown = [textwrap.fill(printable(label), _LINE_LENGTH) for label in labels]
    axes.set_yticks(range(len(labels)), shown)
    axes.set_ylim(len(labels) - 0.45, -0.55)
    axes.tick_params(axis="y", length=0)
    axes.margins(x=0.16)
    axes.grid(axis="x")
    if all(isinstance(bar.value, int) for bar in bars):
        axes.locator_params(axis="x", integer=True)
    if axes.get_xlim()[0] < 0:
        axes.axvline(0, color="black", linewidth=0.8)
        axes.spines["left"].set_visible(False)


def _draw_lines(axes: "Axes", lines: Sequence[Line], series: list[str], has_ranks: bool) -> None:
    for line in lines:
        number = series.index(line.series)
        colour, dashes = _COLOURS[number % len(_COLOURS)], _DASHES[number % len(_DASHES)]
        xs, ys = zip(*line.points, strict=True)
        [drawn_line] = axes.plot(xs, ys, color=colour, linestyle=dashes)
        drawn_line.set(gid=_key(line.series, series), drawstyle="steps-post" if has_ranks else None)
        axes.plot(*line.marked, color=colour, marker="o")
        axes.annotate(
            line.text, line.marked, (5, 4), textcoords="offset points", color=colour, fontsize=7.5
        )
    axes.set(xlim=(0.5, None) if has_ranks else (0, 101), ylim=(0, 108))
    axes.locator_params(axis="x", integer=has_ranks)
    axes.grid()
