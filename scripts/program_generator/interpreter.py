"""A plain interpreter that shares nothing with the backends, and records what a run did."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from .program import Eof


@dataclass
class Trace:
    """Reads and writes are pairs of a position in the source and a byte, or None at the end."""

    reads: list[tuple[int, int | None]] = field(default_factory=list)
    writes: list[tuple[int, int]] = field(default_factory=list)
    halted: bool = False
    wrapped: bool = False
    pointer: int = 0
    tape: dict[int, int] = field(default_factory=lambda: defaultdict(int))  # Every cell visited.

    @property
    def output(self) -> bytes:
        return bytes(byte for _, byte in self.writes)


def first_command(source: str) -> int:
    """The position after a shebang line, or 0."""
    return len(source.partition("\n")[0]) + 1 if source.startswith(("#!/", "#! /")) else 0


def trace(source: str, data: bytes = b"", cell_bits: int = 8, eof: Eof = "zero",
          max_steps: float = math.inf) -> Trace:
    """The brackets must balance."""
    position = first_command(source)
    partner = _match_brackets(source, position)
    mask = (1 << cell_bits) - 1
    run, unread, steps = Trace(), iter(data), 0
    tape, pointer = run.tape, 0
    while position < len(source) and steps < max_steps:
        command, cell = source[position], tape[pointer]
        if command in "<>":
            pointer += 1 if command == ">" else -1
        elif command in "+-":
            cell += 1 if command == "+" else -1
            tape[pointer] = cell & mask
            run.wrapped |= cell != cell & mask
        elif command in "[]":
            if (command == "[") == (cell == 0):
                position = partner[position]
        elif command == ".":
            run.writes.append((position, cell & 255))
        elif command == ",":
            byte = next(unread, None)
            run.reads.append((position, byte))
            at_end = {"zero": 0, "unchanged": cell, "minus-one": mask}[eof]
            tape[pointer] = at_end if byte is None else byte
        position += 1
        steps += 1
    tape.setdefault(pointer, 0)
    run.halted, run.pointer = position >= len(source), pointer
    return run


def _match_brackets(source: str, start: int) -> dict[int, int]:
    partner, open_brackets = {}, []
    for position in range(start, len(source)):
        if source[position] == "[":
            open_brackets.append(position)
        elif source[position] == "]":
            partner[position] = open_brackets.pop()
            partner[partner[position]] = position
    return partner
