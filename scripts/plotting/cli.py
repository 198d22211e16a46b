"""Chooses the charts and writes the picture."""

import json
import sys
from collections.abc import Callable

from plotting.data import Results, Run
from plotting.grid_chart import grid
from plotting.page import Part, page
from plotting.ratio_charts import ablation, change, ladder, race, ranking
from plotting.sheet import Chart, render
from plotting.time_charts import phases, spread

RUN_CHARTS: dict[str, Callable[[Run], Chart | None]] = {
    "ranking": ranking, "ladder": ladder, "grid": grid, "ablation": ablation, "race": race,
    "phases": phases, "spread": spread,
}
NEEDS = {
    "ranking": "a run in which something finished a program",
    "grid": "a run made with several levels, as by --opt=0,1,2,3",
    "ablation": "a run made with --ablate",
    "race": "a run in which an outside engine finished a program",
    "phases": "a run that timed prepare and run apart",
    "change": "exactly two runs, with a program and a backend in common",
}
ALL = [*RUN_CHARTS, "change"]


def charts_of(run: Run, names: list[str]) -> dict[str, Chart]:
    """Those that fit the run. With no names, those that it was made for."""
    charts = {name: chart for name, make in RUN_CHARTS.items() if (chart := make(run))}
    if not names:
        names = [name for name in ("grid", "ablation") if name in charts] or ["ladder"]
    return {name: charts[name] for name in names if name in charts}


def image(parts: list[Part], results: Results, image_format: str) -> bytes:
    """An image travels alone, so it carries the title and the small print."""
    parts = [part for part in parts if part.charts]
    for part in parts:
        [*part.charts.values()][-1].notes = part.provenance
    charts = [chart for part in parts for chart in part.charts.values()]
    if results["title"]:
        first = charts[0]
        if "ranking" not in parts[0].charts:
            first.source = first.title
        first.title = results["title"]
    return render(charts, image_format, results["mark"])


def main(image_format: str, chart_list: str) -> str | None:
    """Returns what went wrong, if anything."""
    named = [name.strip() for name in chart_list.split(",") if name.strip()]
    for name in named:
        if name not in ("all", *ALL):
            return f"--charts: there is no {name!r}; choose from all, {', '.join(ALL)}"
    wanted = ALL if "all" in named or (not named and image_format == "html") else named

    results: Results = json.load(sys.stdin.buffer)
    parts = [Part(run["sections"], charts_of(run, wanted), run["provenance"])
             for run in results["runs"]]
    if (comparison := results["comparison"]) and (not wanted or "change" in wanted):
        provenance = [*(f"old {line}" for line in comparison["old_provenance"]),
                      *(f"new {line}" for line in comparison["new_provenance"])]
        parts.insert(0, Part(comparison["sections"], {"change": change(comparison)},
                             [] if any(part.charts for part in parts) else provenance))
    for name in named:
        if name in NEEDS and not any(name in part.charts for part in parts):
            return f"the {name} chart needs {NEEDS[name]}"

    picture = (page(parts, results["page_start"]).encode() if image_format == "html"
               else image(parts, results, image_format))
    sys.stdout.buffer.write(picture)
    return None
