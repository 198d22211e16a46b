"""The grid that tells the gain from dispatch and the gain from optimisation apart."""

import math
from functools import partial

import matplotlib
from matplotlib.axes import Axes

from plotting.data import Run
from plotting.marks import MOST_PROGRAMS, SMALL, VERMILION, Bar, Entry
from plotting.ratio_charts import mean_entries, program_entries
from plotting.sheet import Chart, Panel


def draw_grid(levels: list[int], places: list[tuple[int, int]], entries: list[Entry],
              axes: Axes) -> None:
    logs = [math.log(entry.ratio["value"]) for entry in entries if isinstance(entry, Bar)]
    for (column, row), entry in zip(places, entries):
        if isinstance(entry, Bar):
            shade = (math.log(entry.ratio["value"]) - min(logs)) / (max(logs) - min(logs) or 1)
            axes.barh(row, 0.96, left=column - 0.48, height=0.92,
                      color=matplotlib.colormaps["Blues"](0.08 + 0.87 * shade))
            text, colour = entry.text, "white" if shade > 0.62 else "black"
        else:
            text, colour = entry or "", VERMILION
        axes.text(column, row, text, color=colour, size=SMALL, ha="center", va="center")
    axes.set_xlim(-0.5, len(levels) - 0.5)
    axes.set_xticks(range(len(levels)), [f"level {level}" for level in levels])
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)


def grid(run: Run) -> Chart | None:
    """None unless a backend was timed at more than one level."""
    cells = {(contender["backend"], level): contender for contender in run["contenders"]
             if (level := contender["opt_level"]) is not None and not contender["pass_off"]}
    backends = list(dict.fromkeys(backend for backend, _ in cells))
    if len(cells) == len(backends):
        return None
    levels = sorted({level for _, level in cells})
    places = [(levels.index(level), backends.index(backend)) for backend, level in cells]
    contenders = list(cells.values())
    panels = mean_entries(run, contenders, "speedup")
    if len(run["programs"]) <= MOST_PROGRAMS or not panels:
        panels += program_entries(run, contenders, "speedup")[:MOST_PROGRAMS]
    return Chart("Dispatch against optimisation",
                 f"Speed-up over {run['baseline']}. Down a column only the backend changes; "
                 "along a row only the IR.",
                 backends,
                 [Panel(title, partial(draw_grid, levels, places, entries))
                  for title, entries in panels],
                 row_height=0.28)
