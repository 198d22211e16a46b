"""Lays charts out one under another, each as a grid of small panels.

Sizes are in inches and follow from the contents, so that text is as large with thirty programs as
with one.
"""

import io
import math
import textwrap
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

WIDTH = 11.0
MARGIN = 0.25
GAP = 0.3
ROW = 0.21
CHART_HEAD = 0.75
PANEL_HEAD = 0.28
PANEL_FOOT = 0.36
FONT_SIZE = 9
NOTE_SIZE = 6
NOTE_LINE = 0.115
MUTED = "#555555"

STYLE = {
    "font.size": FONT_SIZE,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.parse_math": False,  # A program may be named $x$.
    "svg.fonttype": "none",
    "svg.hashsalt": "bfbench",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.edgecolor": MUTED,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "xtick.color": MUTED,
    "xtick.labelsize": FONT_SIZE - 1,
    "ytick.left": False,
}


@dataclass
class Panel:
    title: str
    draw: Callable[[Axes], None]  # Row n of the chart is at y = n.


@dataclass
class Chart:
    title: str
    caption: str
    rows: list[str]
    panels: list[Panel]
    legend: list[Line2D] = field(default_factory=list)
    row_height: float = ROW
    source: str = ""
    width: float = WIDTH
    notes: list[str] = field(default_factory=list)  # Small print at the foot.

    @property
    def note_lines(self) -> list[str]:
        characters = int((self.width - 2 * MARGIN) * 72 / (0.56 * NOTE_SIZE))
        return textwrap.wrap(spelt_out("  ·  ".join(self.notes)), characters,
                             break_on_hyphens=False)

    @property
    def columns(self) -> int:
        return 2 if len(self.panels) == 4 else min(len(self.panels), 3)

    @property
    def panel_height(self) -> float:
        return PANEL_HEAD + len(self.rows) * self.row_height + PANEL_FOOT

    @property
    def height(self) -> float:
        lines = math.ceil(len(self.panels) / self.columns)
        return CHART_HEAD + lines * self.panel_height + NOTE_LINE * len(self.note_lines) + 0.1


def spelt_out(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def text_width(text: str, size: float = FONT_SIZE, weight: str = "normal") -> float:
    font = FontProperties(size=size, weight=weight)
    points: float = text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
    return points / 72


def fit(text: str, inches: float, size: float = FONT_SIZE, weight: str = "normal") -> str:
    """The text with control codes spelt out, and its middle left out if it is too wide."""
    whole = spelt_out(text)
    shown = whole if len(whole) <= 200 else whole[:100] + "…" + whole[-100:]
    keep = len(shown) // 2
    while keep > 1 and text_width(shown, size, weight) > inches:
        keep -= 1
        shown = whole[:keep] + "…" + whole[-keep:]
    return shown


def draw_chart(figure: Figure, chart: Chart, top: float) -> None:
    def write(x: float, y: float, text: str, **style: object) -> None:
        figure.text(x, y, text, transform=figure.dpi_scale_trans, **style)

    right = chart.width - MARGIN
    source = fit(chart.source, 4.3, 8)
    title = fit(chart.title, right - MARGIN - (4.5 if source else 0), 13, "bold")
    write(MARGIN, top - 0.3, title, size=13, weight="bold")
    write(right, top - 0.3, source, size=8, color=MUTED, ha="right")
    write(MARGIN, top - 0.52, fit(chart.caption, right - MARGIN), color=MUTED)
    for number, note in enumerate(reversed(chart.note_lines)):
        write(MARGIN, top - chart.height + 0.1 + number * NOTE_LINE, note, size=NOTE_SIZE,
              color=MUTED)
    if chart.legend:
        figure.legend(handles=chart.legend, ncols=len(chart.legend), frameon=False,
                      loc="center right", bbox_to_anchor=(right, top - 0.49),
                      bbox_transform=figure.dpi_scale_trans, borderaxespad=0, handletextpad=0)

    labels = [fit(row, 2.4) for row in chart.rows]
    left = MARGIN + max(map(text_width, labels)) + 0.12
    width = (right - left + GAP) / chart.columns - GAP
    height = len(labels) * chart.row_height
    for index, panel in enumerate(chart.panels):
        line, column = divmod(index, chart.columns)
        x = left + column * (width + GAP)
        y = top - CHART_HEAD - line * chart.panel_height - PANEL_HEAD
        write(x, y + 0.07, fit(panel.title, width, weight="bold"), weight="bold")
        across, down = figure.get_size_inches()
        axes = figure.add_axes((x / across, (y - height) / down, width / across, height / down))
        shown = labels if column == 0 else []
        axes.set_yticks(range(len(shown)), shown)
        axes.set_ylim(len(labels) - 0.5, -0.5)
        panel.draw(axes)


def render(charts: Sequence[Chart], image_format: str, mark: str = "") -> bytes:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        if image_format == "svg":  # Its viewer picks the fonts.
            warnings.filterwarnings("ignore", "Glyph .* missing")
        top = sum(chart.height for chart in charts)
        figure = Figure(figsize=(max(chart.width for chart in charts), top))
        for chart in charts:
            draw_chart(figure, chart, top)
            top -= chart.height
        image = io.BytesIO()
        dpi = min(150, 65_000 / figure.get_figheight())  # No PNG of matplotlib's has 2^16 lines.
        metadata: dict[str, str | None] = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        metadata["Creator" if image_format == "svg" else "Software"] = mark or None
        figure.savefig(image, format=image_format, dpi=dpi, metadata=metadata)
        return image.getvalue()
