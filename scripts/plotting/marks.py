"""What the panels are drawn with: colours, scales, bars and the marks of failures."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from plotting.data import Estimate
from plotting.sheet import FONT_SIZE, MUTED, Panel, text_width

# From Okabe and Ito's palette, which stays distinct under colour blindness. No meaning rests on
# colour alone.
BLUE = "#0072b2"
SKY = "#56b4e9"
ORANGE = "#e69f00"
VERMILION = "#d55e00"
GREY = "#bbbbbb"

SMALL = FONT_SIZE - 1

# Beyond this, nobody reads a panel for each program, and drawing them takes many seconds.
MOST_PROGRAMS = 24


def format_ratio(ratio: float) -> str:
    digits = 2 if ratio < 9.995 else 1 if ratio < 99.95 else 0
    return f"{ratio:.2g}×" if ratio < 0.1 else f"{ratio:,.{digits}f}×"


def format_ns(nanoseconds: float) -> str:
    rounded = float(f"{nanoseconds:.3g}")
    unit = min(3, max(0, math.floor(math.log10(rounded)) // 3))
    return f"{rounded / 1000 ** unit:g} {['ns', 'µs', 'ms', 's'][unit]}"


def key(label: str, colour: str, marker: str = "s") -> Line2D:
    return Line2D([], [], label=label, color=colour, marker=marker, linestyle="")


def mark_failure(axes: Axes, row: int, status: str) -> None:
    harmless = status.startswith(
        ("not run", "not-run", "unsupported", "unchecked", "added", "removed", "took"))
    axes.text(0.02, row, status if harmless else f"✕ {status}", size=SMALL, va="center",
              color=MUTED if harmless else VERMILION, weight="normal" if harmless else "bold",
              transform=axes.get_yaxis_transform(), bbox={"color": "white", "pad": 0.5})


def round_numbers(low: float, high: float, most: int) -> list[float]:
    """Ticks for a logarithmic axis: the finest set that has at most `most` in range."""
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    sets = [[1 + step * n for n in range(-20, 21)] for step in (0.02, 0.05, 0.1, 0.25)
            if high < 2.5 and low > 0.4]
    sets += [[m * 10.0 ** d for d in decades for m in steps] for steps in ((1, 2, 5), (1, 3))]
    sets += [[10.0 ** d for d in decades if d % stride == 0] for stride in (1, 2, 3, 6)]
    in_range = [[tick for tick in ticks if low <= tick <= high] for ticks in sets]
    return next((ticks for ticks in in_range if len(ticks) <= most), in_range[-1])


def width_of(axes: Axes) -> float:
    return float(axes.get_position().width * axes.figure.get_figwidth())


def log_axis(axes: Axes, low: float, high: float, ticks: Sequence[float],
             label: Callable[[float], str]) -> None:
    axes.set_xscale("log")
    axes.minorticks_off()
    axes.set_xticks(ticks, [label(tick) for tick in ticks])
    axes.set_xlim(low, high)
    axes.grid(axis="x")


def ratio_axis(axes: Axes, ratios: Iterable[float], spare_inches: float = 0) -> None:
    """A logarithmic axis that holds 1 and the ratios, with room to spare on the right."""
    logs = [0.0, *map(math.log, ratios)]
    span = max(max(logs) - min(logs), 0.05)
    spare = min(0.6, spare_inches / width_of(axes))
    low = math.exp(min(logs) - 0.03 * span)
    high = math.exp(min(logs) + 1.03 * span / (1 - spare))
    ticks = round_numbers(low, high, most=int(width_of(axes) / 0.55))
    log_axis(axes, low, high, ticks, lambda tick: f"{tick:,.10g}×")
    axes.axvline(1, color=MUTED, linewidth=0.8)


@dataclass
class Bar:
    ratio: Estimate
    colour: str = SKY
    remark: str = ""

    @property
    def text(self) -> str:
        return f"{format_ratio(self.ratio['value'])} {self.remark}".strip()

    @property
    def ends(self) -> tuple[float, float]:
        """Of its interval, but within reach: that of two samples can dwarf every bar."""
        value, low, high = self.ratio["value"], self.ratio["low"], self.ratio["high"]
        return max(low or value, value / 4), min(high or value, value * 4)


# A row of a panel: a bar, why there is none, or nothing.
Entry = Bar | str | None


def draw_bars(entries: Sequence[Entry], on_scale: Sequence[Bar], axes: Axes) -> None:
    longest = max((bar.text for bar in on_scale), key=len, default="")
    ratio_axis(axes, (end for bar in on_scale for end in bar.ends),
               text_width(longest, SMALL) + 0.08)
    for row, entry in enumerate(entries):
        if isinstance(entry, str):
            mark_failure(axes, row, entry)
        elif entry is not None:
            low, high = entry.ends
            axes.barh(row, entry.ratio["value"] - 1, left=1, height=0.7, color=entry.colour)
            axes.plot([low, high], [row, row], color="black", linewidth=1, markersize=4,
                      marker="|" if entry.ends == (entry.ratio["low"], entry.ratio["high"]) else "")
            axes.annotate(entry.text, (max(high, 1), row), (4, 0), textcoords="offset points",
                          size=SMALL, va="center")


def scatter(axes: Axes, row: int, values: Sequence[float], colour: str = BLUE,
            marker: str = "o") -> None:
    jitter = [row + 0.08 * (2 * index % 5 - 2) for index in range(len(values))]
    axes.plot(values, jitter, marker, color=colour, alpha=0.6, markersize=3, markeredgewidth=0)


def draw_dots(rows: Sequence[Sequence[Entry]], axes: Axes) -> None:
    drawn: list[float] = []
    for row, entries in enumerate(rows):
        ratios = [entry.ratio["value"] for entry in entries if isinstance(entry, Bar)]
        scatter(axes, row, ratios)
        if missing := sum(isinstance(entry, str) for entry in entries):
            remark(axes, row, f"{missing} without")
        drawn += ratios
    ratio_axis(axes, drawn, spare_inches=0.9)


def remark(axes: Axes, row: int, text: str) -> None:
    axes.text(1, row, text, transform=axes.get_yaxis_transform(), size=SMALL, color=MUTED,
              ha="right", va="center")


def dot_panel(rows: Sequence[Sequence[Entry]]) -> Panel:
    """In place of a panel for each program. A row holds one entry for each."""
    return Panel(f"Each of {len(rows[0])} programs is a dot", partial(draw_dots, rows))


def bar_panels(panels: Sequence[tuple[str, Sequence[Entry]]], one_scale: bool) -> list[Panel]:
    def bars(entries: Iterable[Entry]) -> list[Bar]:
        return [entry for entry in entries if isinstance(entry, Bar)]

    every_bar = bars(entry for _, entries in panels for entry in entries)
    return [Panel(title, partial(draw_bars, entries, every_bar if one_scale else bars(entries)))
            for title, entries in panels]
