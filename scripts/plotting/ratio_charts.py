"""The charts whose bars are ratios of times. Each is None for results that it does not fit."""

from typing import Literal

from plotting.data import (Comparison, Contender, Estimate, Pair, Program, Run, failure,
                           result_of)
from plotting.marks import (BLUE, GREY, MOST_PROGRAMS, ORANGE, SKY, Bar, Entry, bar_panels,
                            dot_panel, format_ns, key)
from plotting.sheet import Chart, Panel

INTERVALS = "Log scale; whiskers are 95% intervals."
HEADLINE_WIDTH = 5.4


def bar(ratio: Estimate | None, contender: Contender) -> Entry:
    return ratio and Bar(ratio, ORANGE if contender["opt_level"] is None else SKY)


def entry(program: Program, contender: Contender,
          ratio: Literal["speedup", "pass_worth", "lead"]) -> Entry:
    result = result_of(program, contender)
    if result is None or result["total_ns"] is None:
        return failure(result)
    return bar(result[ratio], contender) or f"took {format_ns(result['total_ns']['value'])}"


def mean_bar(run: Run, contender: Contender, ratio: Literal["speedup", "pass_worth"]) -> Entry:
    mean = contender[ratio]
    if mean and contender["place"] is None:
        return Bar(mean, GREY, f"on {contender['mean_programs']} of {run['common_programs']}")
    return bar(mean, contender) or "no time"


Entries = tuple[str, list[Entry]]  # A panel's title, and its rows.


def mean_entries(run: Run, contenders: list[Contender],
                 ratio: Literal["speedup", "pass_worth"]) -> list[Entries]:
    if run["common_programs"] < 2:
        return []
    title = f"Geometric mean of {run['common_programs']} programs"
    if ratio == "speedup" and run["mean_baseline"] != run["baseline"]:
        title = f"Mean of {run['common_programs']}, over {run['mean_baseline']}"
    return [(title, [mean_bar(run, contender, ratio) for contender in contenders])]


def program_entries(run: Run, contenders: list[Contender],
                    ratio: Literal["speedup", "pass_worth"]) -> list[Entries]:
    return [(program["label"], [entry(program, contender, ratio) for contender in contenders])
            for program in run["programs"]]


def panels_of(means: list[Entries], programs: list[Entries], one_scale: bool) -> list[Panel]:
    if len(programs) <= MOST_PROGRAMS:
        return bar_panels(means + programs, one_scale)
    rows = list(zip(*(entries for _, entries in programs)))
    return [*bar_panels(means, one_scale), dot_panel(rows)]


def ratio_panels(run: Run, contenders: list[Contender], ratio: Literal["speedup", "pass_worth"],
                 one_scale: bool) -> list[Panel]:
    return panels_of(mean_entries(run, contenders, ratio), program_entries(run, contenders, ratio),
                     one_scale)


def ranking(run: Run) -> Chart | None:
    """The headline: one panel, narrow enough for a README or a phone."""
    by_label = {contender["label"]: contender for contender in run["contenders"]}
    standings = [by_label[label] for label in run["standings"]]
    if not standings:
        return None

    def name(contender: Contender) -> str:
        place = f"{'=' * contender['tied']}{contender['place']}. " if contender["place"] else ""
        return place + contender["label"]

    entries = [mean_bar(run, contender, "speedup") for contender in standings]
    for mean, contender in zip(entries, standings):
        if isinstance(mean, Bar) and contender["mean_ns"]:
            mean.remark = f"({format_ns(contender['mean_ns']['value'])})"
    count = run["common_programs"]
    basis = f"Geometric mean of {count} programs" if count > 1 else "One program"
    return Chart("Ranking", f"{basis}. {INTERVALS}", [name(c) for c in standings],
                 bar_panels([(f"Speed-up over {run['mean_baseline']}", entries)], one_scale=True),
                 row_height=0.28, width=HEADLINE_WIDTH)


def ladder(run: Run) -> Chart:
    contenders = run["contenders"]
    has_engines = any(contender["opt_level"] is None for contender in contenders)
    return Chart(f"Speed-up over {run['baseline']}" if run["baseline"] else "Nothing finished",
                 f"Median time from source to halt; longer is faster. {INTERVALS}",
                 [contender["label"] for contender in contenders],
                 ratio_panels(run, contenders, "speedup", one_scale=True),
                 [key("bfbench", SKY), key("outside engine", ORANGE)] if has_engines else [])


def ablation(run: Run) -> Chart | None:
    ablated = sorted((c for c in run["contenders"] if c["pass_off"] and not c["pass_on"]),
                     key=lambda c: -c["pass_worth"]["value"] if c["pass_worth"] else 0)
    if not ablated:
        return None
    passes = [contender["pass_off"] for contender in ablated]
    return Chart("What each pass is worth",
                 f"Time with that pass off over time with all on. {INTERVALS}",
                 passes if len(set(passes)) == len(passes) else [c["label"] for c in ablated],
                 ratio_panels(run, ablated, "pass_worth", one_scale=False))


def race(run: Run) -> Chart | None:
    programs = [program for program in run["programs"] if program["fastest_engine"]]
    ours = [contender for contender in run["contenders"]
            if contender["opt_level"] is not None and contender["measured"] == "whole-process"]
    if not programs or not ours:
        return None

    scores: list[Entry] = [Bar(score, BLUE) if (score := contender["race_score"]) else "no score"
                           for contender in ours]
    leads = [[entry(program, contender, "lead") for program in programs] for contender in ours]
    if len(programs) > MOST_PROGRAMS:
        rows = [contender["label"] for contender in ours]
        panels = [*bar_panels([("score", scores)], one_scale=True), dot_panel(leads)]
    else:
        rows = [*(f"{p['label']} ({p['fastest_engine']})" for p in programs), "score"]
        panels = bar_panels([(contender["label"], [*entries, score]) for contender, entries, score
                             in zip(ours, leads, scores)], one_scale=True)
    return Chart("Race against the fastest correct engine",
                 f"Times as fast as it; the score is the capped geometric mean. {INTERVALS}",
                 rows, panels)


def change(comparison: Comparison) -> Chart:
    colours = {"faster": SKY, "slower": ORANGE, "unsure": GREY}

    def describe(pair: Pair) -> Entry:
        if pair["change"]:
            return Bar(pair["change"], colours[pair["verdict"]], pair["verdict"])
        if pair["old"] and pair["new"]:
            return f"{pair['old']['status']} → {pair['new']['status']}"
        return (pair["new"] and failure(pair["new"])) or pair["verdict"]

    contenders = list(dict.fromkeys(pair["contender"] for pair in comparison["pairs"]))
    programs: dict[str, dict[str, Entry]] = {}
    for pair in comparison["pairs"]:
        programs.setdefault(pair["program"], {}).setdefault(pair["contender"], describe(pair))
    panels = [(program, [entries.get(contender) for contender in contenders])
              for program, entries in programs.items()]
    return Chart("Before against after",
                 "New time over old; left is faster. Log scale; whiskers allow for drift.",
                 contenders, panels_of([], panels, one_scale=True),
                 [key(verdict, colour) for verdict, colour in colours.items()],
                 source=f"{comparison['old_file']} → {comparison['new_file']}")
