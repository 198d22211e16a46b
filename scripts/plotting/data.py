"""The parts of the JSON that the charts use. See docs/reports.md."""

from typing import TypedDict


class Estimate(TypedDict):
    value: float
    low: float | None
    high: float | None


class Time(TypedDict):
    status: str
    total_ns: Estimate | None


class Result(Time):
    contender: str
    prepare_ns: float | None
    run_ns: float | None
    speedup: Estimate | None
    pass_worth: Estimate | None
    lead: Estimate | None
    samples_ns: list[float]


class Program(TypedDict):
    label: str
    fastest_engine: str | None
    results: list[Result]


class Contender(TypedDict):
    label: str
    backend: str
    opt_level: int | None
    pass_off: str
    pass_on: str
    measured: str
    place: int | None
    tied: bool
    mean_ns: Estimate | None
    mean_programs: int
    speedup: Estimate | None
    pass_worth: Estimate | None
    race_score: Estimate | None


class Section(TypedDict):
    heading: str
    html: str


class Run(TypedDict):
    file: str
    machine: str
    baseline: str | None
    mean_baseline: str | None
    common_programs: int
    standings: list[str]
    provenance: list[str]
    contenders: list[Contender]
    programs: list[Program]
    sections: list[Section]


class Pair(TypedDict):
    program: str
    contender: str
    old: Time | None
    new: Time | None
    change: Estimate | None
    verdict: str


class Comparison(TypedDict):
    old_file: str
    new_file: str
    old_provenance: list[str]
    new_provenance: list[str]
    pairs: list[Pair]
    sections: list[Section]


class Results(TypedDict):
    runs: list[Run]
    comparison: Comparison | None
    title: str
    mark: str  # By which bfbench knows its own pictures.
    page_start: str


def result_of(program: Program, contender: Contender) -> Result | None:
    return next((r for r in program["results"] if r["contender"] == contender["label"]), None)


def failure(result: Time | None) -> str | None:
    """Why there is no time, if there is none."""
    if result is None:
        return "not run"
    return None if result["status"] == "ok" else result["status"]
