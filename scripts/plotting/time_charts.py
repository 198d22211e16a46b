"""The charts that look inside one time: at its phases, and at its samples."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from matplotlib.axes import Axes

from plotting.data import Program, Result, Run, failure, result_of
from plotting.marks import (BLUE, GREY, MOST_PROGRAMS, ORANGE, format_ns, key, log_axis,
                            mark_failure, ratio_axis, remark, scatter, width_of)
from plotting.sheet import Chart, Panel

MOST_DOTS = 200


def finished_rows(axes: Axes, run: Run,
                  programs: list[Program]) -> Iterator[tuple[int, list[Result]]]:
    """The rows that have times, with the results that do. Marks the other rows."""
    for row, contender in enumerate(run["contenders"]):
        results = [result_of(program, contender) for program in programs]
        if finished := [result for result in results if result and not failure(result)]:
            yield row, finished
        else:
            mark_failure(axes, row, failure(results[0]) or "")


def labels(run: Run) -> list[str]:
    return [contender["label"] for contender in run["contenders"]]


def per_program(run: Run, draw: Callable[[list[Program], Axes], None]) -> list[Panel]:
    programs = run["programs"]
    if len(programs) > MOST_PROGRAMS:
        return [Panel(f"All {len(programs)} programs", partial(draw, programs))]
    return [Panel(program["label"], partial(draw, [program])) for program in programs]


def phases(run: Run) -> Chart | None:
    times = [time for program in run["programs"] for result in program["results"]
             for time in (result["prepare_ns"], result["run_ns"]) if time]
    if not times:
        return None
    decades = range(math.floor(math.log10(min(times))), math.floor(math.log10(max(times))) + 2)

    def draw(programs: list[Program], axes: Axes) -> None:
        stride = math.ceil(len(decades) * 0.55 / width_of(axes))
        log_axis(axes, 10.0 ** decades[0] / 1.2, 10.0 ** decades[-1] * 1.2,
                 [10.0 ** decade for decade in decades[::stride]], format_ns)
        for row, results in finished_rows(axes, run, programs):
            prepare = [time for result in results if (time := result["prepare_ns"])]
            running = [time for result in results if (time := result["run_ns"])]
            if len(prepare) == len(running) == 1:
                axes.plot(prepare + running, [row, row], color=GREY, linewidth=1)
            for phase, colour, marker in ((prepare, ORANGE, "D"), (running, BLUE, "o")):
                if len(programs) > 1:
                    scatter(axes, row, phase, colour, marker)
                else:
                    axes.plot(phase, [row] * len(phase), marker, color=colour, markersize=5)

    return Chart("Prepare against run", "Median time to get ready, and to run. Log scale.",
                 labels(run), per_program(run, draw),
                 [key("prepare", ORANGE, "D"), key("run", BLUE, "o")])


def spread(run: Run) -> Chart:
    def draw(programs: list[Program], axes: Axes) -> None:
        drawn: list[float] = []
        for row, results in finished_rows(axes, run, programs):
            ratios = sorted(sample / total["value"] for result in results
                            if (total := result["total_ns"]) for sample in result["samples_ns"])
            # This keeps their shape and both extremes.
            kept = ratios[:-1:math.ceil(len(ratios) / MOST_DOTS)] + ratios[-1:]
            scatter(axes, row, kept)
            remark(axes, row, f"n={len(ratios)}")
            drawn += kept
        ratio_axis(axes, drawn, spare_inches=0.5)

    return Chart("Spread of the samples",
                 "Each sample over the median of its row. A long tail to the right means that "
                 "something else was using the machine.",
                 labels(run), per_program(run, draw))
