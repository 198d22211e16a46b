"""The command line of scripts/generate-programs."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from . import sources
from .program import Program

MAX_SCALE = 1000

Files = dict[Path, bytes | None]


def main(arguments: list[str]) -> int:
    """Return 0 on success, 1 if --check finds a stale file, 2 if a file cannot be accessed."""
    options = _parse(arguments)
    try:
        files = _wanted_files(options.scale, options.out)
        stale = {path: content for path, content in files.items() if _read(path) != content}
        if options.check:
            return _report(stale)
        for path, content in stale.items():
            _write(path, content)
    except OSError as error:
        print(f"generate-programs: {error}", file=sys.stderr)
        return 2
    print(f"{len(stale)} files updated", file=sys.stderr)
    return 0


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="generate-programs",
        description="Write the bundled programs from programs/sources.")
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if a file is out of date")
    parser.add_argument("--scale", type=int, default=1, metavar="N",
                        help="make inputs that take roughly N times the work; needs --out")
    parser.add_argument("--out", type=Path, metavar="DIR",
                        help="write only the benchmarks, into DIR")
    options = parser.parse_args(arguments)
    if not 1 <= options.scale <= MAX_SCALE:
        parser.error(f"--scale must be from 1 to {MAX_SCALE}")
    if options.scale != 1 and options.out is None:
        parser.error("--scale needs --out, so that the bundled programs keep their size")
    return options


def _wanted_files(scale: int, out: Path | None) -> Files:
    benchmarks = sources.benchmarks()
    scaled = [each.program(each.make_input(scale)) for each in benchmarks]
    if out is not None:
        return _place(scaled, out)
    root = sources.PROGRAMS_DIRECTORY
    sizes = (_place((each.program(each.small_input) for each in benchmarks), root / "sizes/small")
             | _place((each.program(each.make_input(each.large_scale)) for each in benchmarks),
                      root / "sizes/large"))
    return (_place(scaled, root / "bench")
            | _place(sources.conformance_cases(), root / "conformance")
            | {path: data for path, data in sizes.items() if path.suffix in (".in", ".out")})


def _place(programs: Iterable[Program], directory: Path) -> Files:
    return {directory / name: content
            for program in programs for name, content in program.files().items()}


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _write(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink()
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _report(stale: Files) -> int:
    for path in stale:
        print(f"out of date: {path}")
    if stale:
        print("Run scripts/generate-programs without --check to update them.", file=sys.stderr)
    return 1 if stale else 0
