"""Rewrites a conformance case so that it asks no more of an engine than its subject needs.

Cases are easiest to write with small numbers as input and output, and with cells on both sides of
the start. Many engines have neither.
"""

from collections import defaultdict
from dataclasses import replace

from .builder import add_commands, move_commands
from .interpreter import Trace, first_command, trace
from .program import Program

PRINTABLE = range(ord(" "), ord("~") + 1)
TEXT = frozenset([*PRINTABLE, ord("\n")])


def portable(program: Program) -> Program:
    return as_text(on_one_way_tape(program))


def on_one_way_tape(program: Program) -> Program:
    """Start far enough to the right never to pass the first cell."""
    start = first_command(program.source)
    moves = move_commands(-min(_trace(program).tape))
    return replace(program, source=program.source[:start] + moves + program.source[start:])


def as_text(program: Program) -> Program:
    """Give each `.` and `,` an offset of its own that makes all its bytes printable.

    Cells hold what they held before, everywhere but at those commands. A program in which some
    command's bytes lie too far apart is left as it is.
    """
    run = _trace(program)
    bytes_at: dict[int, set[int | None]] = defaultdict(set)
    for position, byte in (*run.reads, *run.writes):
        bytes_at[position].add(byte)

    pieces, offsets = list(program.source), {}
    for position, seen in bytes_at.items():
        writes = pieces[position] == "."
        offset = _offset(seen, may_wrap=writes or program.cell_bits == 8)
        if offset is None:
            return program
        offsets[position] = offset
        pieces[position] = (add_commands(offset) * writes + pieces[position]
                            + add_commands(-offset))

    read = bytes((byte + offsets[at]) % 256 for at, byte in run.reads if byte is not None)
    return replace(program, source="".join(pieces), input=read + program.input[len(read):],
                   output=bytes((byte + offsets[at]) % 256 for at, byte in run.writes))


def _trace(program: Program) -> Trace:
    run = trace(program.source, program.input, program.cell_bits, program.eof)
    if run.output != program.output:
        raise ValueError(f"{program.name} prints {run.output!r}, not {program.output!r}")
    return run


def _offset(seen: set[int | None], may_wrap: bool) -> int | None:
    values = {byte for byte in seen if byte is not None}
    if values <= TEXT:
        return 0
    if None in seen:  # What a read leaves at the end of input cannot be shifted.
        return None
    if max(values) < 10:
        return ord("0")
    offsets = sorted(range(-255, 256), key=abs)
    fitting = [n for n in offsets if all(value + n in PRINTABLE for value in values)]
    if may_wrap:
        fitting += [n for n in offsets if all((value + n) % 256 in PRINTABLE for value in values)]
    return fitting[0] if fitting else None
