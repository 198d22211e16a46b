"""The charts whose bars are ratios of times. Each is None for results that it does not fit."""

from typing import Literal

from plotting.data import (Comparison, Contender, Estimate, Pair, Program, Run, failure,
                           result_of)
from plotting.marks import BLUE, GREY, ORANGE, SKY, Bar, Entry, bar_panels, key
from plotting.sheet import Chart

INTERVALS = "Log scale; whiskers are 95% intervals."


def bar(ratio: Estimate | None, contender: Contender) -> Entry:
    return ratio and Bar(ratio, ORANGE if contender["opt_level"] is None else SKY)


def entry(program: Program, contender: Contender,
          ratio: Literal["speedup", "pass_worth", "lead"]) -> Entry:
    result = result_of(program, contender)
    return failure(result) or (result and bar(result[ratio], contender))


def speedup_title(run: Run, program: Program) -> str:
    if program["reference"] in (None, run["baseline"]):
        return program["label"]
    return f"{program['label']} (over {program['reference']})"


def ratio_panels(run: Run, contenders: list[Contender],
                 ratio: Literal["speedup", "pass_worth"]) -> list[tuple[str, list[Entry]]]:
    """The title and entries of each program's panel, after those of their mean if it has use."""
    panels = [(speedup_title(run, program) if ratio == "speedup" else program["label"],
               [entry(program, contender, ratio) for contender in contenders])
              for program in run["programs"]]
    means = [bar(contender[ratio], contender) for contender in contenders]
    if run["common_programs"] > 1 and any(means):
        panels.insert(0, (f"Geometric mean of {run['common_programs']} programs",
                          [mean or "no time" for mean in means]))
    return panels


def ladder(run: Run) -> Chart:
    contenders = run["contenders"]
    has_engines = any(contender["opt_level"] is None for contender in contenders)
    return Chart(f"Speed-up over {run['baseline']}" if run["baseline"] else "Nothing finished",
                 f"Median time from source to halt; longer is faster. {INTERVALS}",
                 [contender["label"] for contender in contenders],
                 bar_panels(ratio_panels(run, contenders, "speedup"), one_scale=True),
                 [key("bfbench", SKY), key("outside engine", ORANGE)] if has_engines else [])


def ablation(run: Run) -> Chart | None:
    ablated = sorted((contender for contender in run["contenders"] if contender["pass_off"]),
                     key=lambda c: -c["pass_worth"]["value"] if c["pass_worth"] else 0)
    if not ablated:
        return None
    passes = [contender["pass_off"] for contender in ablated]
    return Chart("What each pass is worth",
                 f"Time with that pass off over time with all on. {INTERVALS}",
                 passes if len(set(passes)) == len(passes) else [c["label"] for c in ablated],
                 bar_panels(ratio_panels(run, ablated, "pass_worth"), one_scale=False))


def race(run: Run) -> Chart | None:
    programs = [program for program in run["programs"] if program["fastest_engine"]]
    ours = [contender for contender in run["contenders"]
            if contender["opt_level"] is not None and contender["measured"] == "whole-process"]
    if not programs or not ours:
        return None

    def entries(contender: Contender) -> list[Entry]:
        score = contender["race_score"]
        return [*(entry(program, contender, "lead") for program in programs),
                Bar(score, BLUE) if score else "no score"]

    return Chart("Race against the fastest correct engine",
                 f"Its time over ours; the score is the capped geometric mean. {INTERVALS}",
                 [*(f"{p['label']} ({p['fastest_engine']})" for p in programs), "score"],
                 bar_panels([(c["label"], entries(c)) for c in ours], one_scale=True))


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
                 contenders, bar_panels(panels, one_scale=True),
                 [key(verdict, colour) for verdict, colour in colours.items()],
                 source=f"{comparison['old_file']} → {comparison['new_file']}")
