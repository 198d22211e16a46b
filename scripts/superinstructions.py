"""Prints backends/goto/superinstructions.h, chosen greedily for the dispatches that they save.

Every program has the same weight. Each round fuses the programs as bytecode.cc would, and adds the
run of handlers whose merging saves most for its size.
"""

import argparse
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

# bytecode.cc packs a pattern into 64 bits, five for each opcode.
MAX_LENGTH = 12
# A handler's fixed cost in code, in parts. It keeps the choice from being all pairs.
HANDLER_SIZE = 4
# An instruction with a smaller share of its program's run is taken never to run.
COLD_SHARE = 2e-5
# A jump costs about two dispatches, as the next handler's address has to wait for a load.
JUMP_COST = 2
JUMPS = ("Skip", "Repeat")
NEVER_FUSED = ("Perform", "Halt")

HEADER = """\
// The runs of instructions that share one handler: a name, then the parts.
//
// Written by scripts/choose-superinstructions; docs/backends.md says from which programs.
#pragma once
"""


@dataclass(frozen=True)
class Instruction:
    opcode: str
    runs: float
    jumps: float = 0
    distance: int = 0


@dataclass(frozen=True, order=True)
class Pattern:
    is_whole_loop: bool
    opcodes: tuple[str, ...]

    @property
    def name(self) -> str:
        return ("Loop" if self.is_whole_loop else "") + "".join(self.opcodes)


class Trace:
    """One program's bytecode, with counts that add up to 1."""

    def __init__(self, counted: list[Instruction]) -> None:
        total = sum(one.runs for one in counted) or 1
        self._code = [Instruction(one.opcode, one.runs / total, one.jumps / total, one.distance)
                      for one in counted]
        self._jumped_to: dict[int, float] = defaultdict(float)
        for at, one in enumerate(self._code):
            self._jumped_to[at + one.distance] += one.jumps
        # For each hot place, the patterns that would fit there, from the shortest to the best.
        self._fitting = {at: list(self._patterns_at(at)) for at, one in enumerate(self._code)
                         if one.runs >= COLD_SHARE}

    def _patterns_at(self, start: int) -> Iterator[Pattern]:
        opcodes: tuple[str, ...] = ()
        for one in self._code[start:start + MAX_LENGTH]:
            if opcodes and (one.opcode in NEVER_FUSED or opcodes[0] in NEVER_FUSED):
                return
            is_straight = not any(opcode in JUMPS for opcode in opcodes)
            opcodes += (one.opcode,)
            yield Pattern(False, opcodes)
            if is_straight and one.opcode == "Repeat" and one.distance == 1 - len(opcodes) < 0:
                yield Pattern(True, opcodes)
                return

    def _share_through(self, start: int, length: int) -> float:
        """The share of the control at `start` that does not jump within that many instructions."""
        share = 1.0
        for one in self._code[start:start + length]:
            share *= 1 - one.jumps / one.runs if one.runs else 0
        return share

    def add_savings(self, chosen: set[Pattern], savings: dict[Pattern, float]) -> None:
        handlers = {at: next((one for one in reversed(patterns) if one in chosen), patterns[0])
                    for at, patterns in self._fitting.items()}
        arriving = defaultdict(float, self._jumped_to)
        for at, handler in handlers.items():
            length = len(handler.opcodes)
            if handler.is_whole_loop:
                last = self._code[at + length - 1]
                arriving[at + length] += last.runs - last.jumps
                continue
            arriving[at + length] += arriving[at] * self._share_through(at, length)
            if arriving[at]:
                self._add_savings_at(at, arriving[at], handlers, savings)

    def _add_savings_at(self, start: int, arrivals: float, handlers: dict[int, Pattern],
                        savings: dict[Pattern, float]) -> None:
        """Credit each pattern that ends where one of the following handlers does."""
        length = len(handlers[start].opcodes)
        saved = 0.0
        for pattern in self._fitting[start]:
            following = handlers.get(start + length)
            if (following and not following.is_whole_loop
                    and len(pattern.opcodes) == length + len(following.opcodes)):
                saved += arrivals * self._share_through(start, length)
                length = len(pattern.opcodes)
            if len(pattern.opcodes) != length:
                continue
            looped = self._code[start + length - 1].jumps if pattern.is_whole_loop else 0
            if saved + looped > 0:
                savings[pattern] += saved + JUMP_COST * looped


def choose(traces: list[Trace], max_parts: int) -> set[Pattern]:
    chosen: set[Pattern] = set()
    while True:
        savings: dict[Pattern, float] = defaultdict(float)
        for trace in traces:
            trace.add_savings(chosen, savings)
        room = max_parts - sum(len(one.opcodes) for one in chosen)
        # Opcodes such as Add and AddConstant let two patterns spell one name.
        names = {one.name for one in chosen} | {"AddConstant"}
        allowed = [one for one in savings if len(one.opcodes) <= room and one.name not in names]
        if not allowed:
            return chosen
        chosen.add(max(allowed,
                       key=lambda one: (savings[one] / (HANDLER_SIZE + len(one.opcodes)), one)))


def _macro(name: str, patterns: Iterable[Pattern]) -> str:
    rows = [f"  X({one.name}, {', '.join('k' + opcode for opcode in one.opcodes)})"
            for one in sorted(patterns)]
    return " \\\n".join([f"#define {name}(X)", *rows]) + "\n"


def header(chosen: set[Pattern]) -> str:
    return "\n".join([
        HEADER,
        _macro("BFBENCH_SUPERINSTRUCTIONS", (one for one in chosen if not one.is_whole_loop)),
        "// The same for loops that have nothing else in them.\n"
        + _macro("BFBENCH_WHOLE_LOOPS", (one for one in chosen if one.is_whole_loop))])


def _count(counter: Path, program: Path) -> Trace:
    lines = subprocess.run([counter, program], check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = (line.split() for line in lines.splitlines())
    return Trace([Instruction(opcode, int(runs), int(jumps), int(distance))
                  for opcode, runs, jumps, distance in rows])


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="choose-superinstructions", description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path, metavar="PROGRAM",
                        help="NAME.b, which runs on NAME.in")
    parser.add_argument("--counter", type=Path, metavar="FILE",
                        default=Path(__file__).parents[1] / "build/harness/count-instructions",
                        help="the count-instructions executable of a build")
    parser.add_argument("--parts", type=int, default=700, metavar="N",
                        help="the opcodes in all patterns together; goto.cc's size and build time "
                             "grow with it (default 700)")
    options = parser.parse_args(arguments)
    try:
        traces = [_count(options.counter, program) for program in options.programs]
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"choose-superinstructions: {error}", file=sys.stderr)
        return 2
    print(header(choose(traces, options.parts)), end="")
    return 0
