"""Chooses the charts and writes the picture."""

import json
import sys
from collections.abc import Callable
from html import escape

from plotting.data import Results, Run
from plotting.grid_chart import grid
from plotting.ratio_charts import ablation, change, ladder, race
from plotting.sheet import Chart, render
from plotting.time_charts import phases, spread

RUN_CHARTS: dict[str, Callable[[Run], Chart | None]] = {
    "ladder": ladder, "grid": grid, "ablation": ablation, "race": race, "phases": phases,
    "spread": spread,
}
NEEDS = {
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
    for chart in charts.values():
        chart.source = run["machine"] or run["file"]
    if not names:
        names = [name for name in ("grid", "ablation") if name in charts] or ["ladder"]
    return {name: charts[name] for name in names if name in charts}


def inline_svg(chart: Chart) -> str:
    svg = render([chart], "svg").decode()
    return f'<figure aria-label="{escape(chart.title)}">{svg[svg.index("<svg"):]}</figure>\n'


def main(image_format: str, chart_list: str) -> str | None:
    """Returns what went wrong, if anything."""
    named = [name.strip() for name in chart_list.split(",") if name.strip()]
    for name in named:
        if name not in ("all", *ALL):
            return f"--charts: there is no {name!r}; choose from all, {', '.join(ALL)}"
    wanted = ALL if "all" in named or (not named and image_format == "html") else named

    results: Results = json.load(sys.stdin.buffer)
    parts: list[tuple[list[str], dict[str, Chart]]] = [
        (run["sections"], charts_of(run, wanted)) for run in results["runs"]]
    if (comparison := results["comparison"]) and (not wanted or "change" in wanted):
        parts.insert(0, (comparison["sections"], {"change": change(comparison)}))
    for name in named:
        if name in NEEDS and not any(name in charts for _, charts in parts):
            return f"the {name} chart needs {NEEDS[name]}"

    if image_format == "html":
        # A part's first section says what it is about, so the charts follow that.
        html = [piece for (first, *rest), charts in parts
                for piece in (first, *map(inline_svg, charts.values()), *rest)]
        picture = "".join([results["page_start"], *html]).encode()
    else:
        picture = render([chart for _, charts in parts for chart in charts.values()], image_format)
    sys.stdout.buffer.write(picture)
    return None
