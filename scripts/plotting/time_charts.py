"""The charts that look inside one time: at its phases, and at its samples."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from matplotlib.axes import Axes

from plotting.data import Program, Result, Run, failure, result_of
from plotting.marks import (BLUE, GREY, ORANGE, SMALL, format_power_of_ten_ns, key, log_axis,
                            mark_failure, ratio_axis, width_of)
from plotting.sheet import MUTED, Chart, Panel

MOST_DOTS = 200


def finished_rows(axes: Axes, run: Run, program: Program) -> Iterator[tuple[int, Result]]:
    """The rows that have times. Marks the others."""
    for row, contender in enumerate(run["contenders"]):
        result = result_of(program, contender)
        if status := failure(result):
            mark_failure(axes, row, status)
        elif result:
            yield row, result


def labels(run: Run) -> list[str]:
    return [contender["label"] for contender in run["contenders"]]


def per_program(run: Run, draw: Callable[[Program, Axes], None]) -> list[Panel]:
    return [Panel(program["label"], partial(draw, program)) for program in run["programs"]]


def phases(run: Run) -> Chart | None:
    times = [time for program in run["programs"] for result in program["results"]
             for time in (result["prepare_ns"], result["run_ns"]) if time]
    if not times:
        return None
    decades = range(math.floor(math.log10(min(times))), math.floor(math.log10(max(times))) + 2)

    def draw(program: Program, axes: Axes) -> None:
        stride = math.ceil(len(decades) * 0.55 / width_of(axes))
        log_axis(axes, 10.0 ** decades[0] / 1.2, 10.0 ** decades[-1] * 1.2,
                 [10.0 ** decade for decade in decades[::stride]], format_power_of_ten_ns)
        for row, result in finished_rows(axes, run, program):
            prepare, running = result["prepare_ns"], result["run_ns"]
            if prepare and running:
                axes.plot([prepare, running], [row, row], color=GREY, linewidth=1)
            for time, colour, marker in ((prepare, ORANGE, "D"), (running, BLUE, "o")):
                if time:
                    axes.plot(time, row, marker, color=colour, markersize=5)

    return Chart("Prepare against run", "Median time to get ready, and to run. Log scale.",
                 labels(run), per_program(run, draw),
                 [key("prepare", ORANGE, "D"), key("run", BLUE, "o")])


def spread(run: Run) -> Chart:
    def draw(program: Program, axes: Axes) -> None:
        drawn: list[float] = []
        for row, result in finished_rows(axes, run, program):
            samples, total = result["samples_ns"], result["total_ns"]
            assert total is not None
            # They are sorted, so this keeps their shape and both extremes.
            kept = samples[:-1:math.ceil(len(samples) / MOST_DOTS)] + samples[-1:]
            ratios = [sample / total["value"] for sample in kept]
            jitter = [row + 0.08 * (2 * index % 5 - 2) for index in range(len(kept))]
            axes.plot(ratios, jitter, "o", color=BLUE, alpha=0.6, markersize=3, markeredgewidth=0)
            axes.text(1, row, f"n={len(samples)}", transform=axes.get_yaxis_transform(),
                      size=SMALL, color=MUTED, ha="right", va="center")
            drawn += ratios
        ratio_axis(axes, drawn, spare_inches=0.5)

    return Chart("Spread of the samples",
                 "Each sample over the median of its row. A long tail to the right means that "
                 "something else was using the machine.",
                 labels(run), per_program(run, draw))
