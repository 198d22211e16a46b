"""Levenshtein distance by dynamic programming, over one row in an array indexed at run time."""

from functools import cache

from program_generator.arrays import Array
from program_generator.compiler import Compiler, Expression
from program_generator.program import Benchmark, random_lines
from program_generator.text import NEWLINE, write_number, write_text

MAX_LINE_LENGTH = 100
LINE_LENGTH = 24
PAIRS_PER_SCALE = 3
# Lines of the greatest length take this many times the work, which keeps large inputs short.
LONG_LINE_WORK = 42


def build(c: Compiler) -> None:
    length, column, byte, diagonal, above, left, best = c.variables(7)
    row = Array(c, MAX_LINE_LENGTH)
    first_line = Array(c, MAX_LINE_LENGTH)
    rows = c.variable()

    def lower_best_to(cost: Expression) -> None:
        with c.if_(cost < best):
            c.assign(best, cost)

    def next_row() -> None:
        c.assign(diagonal, rows)
        c.increase(rows, 1)
        c.assign(left, rows)
        c.assign(column, 0)
        with c.times(length):
            c.assign(above, row[column])
            c.assign(best, diagonal + 1 - first_line[column].equals(byte))
            lower_best_to(above + 1)
            lower_best_to(left + 1)
            row[column] = best
            c.assign(left, best)
            c.assign(diagonal, above)
            c.increase(column, 1)

    c.read(byte.cell)
    with c.while_(byte > NEWLINE):
        c.assign(length, 0)
        with c.while_(byte > NEWLINE):
            first_line[length] = byte
            row[length] = length + 1
            c.increase(length, 1)
            c.read(byte.cell)
        c.assign(rows, 0)
        c.assign(left, length)
        c.read(byte.cell)
        with c.while_(byte > NEWLINE):
            next_row()
            c.read(byte.cell)
        write_number(c, left, max_digits=3)
        write_text(c, "\n")
        c.read(byte.cell)


def make_input(scale: int) -> bytes:
    long_sets, short_sets = divmod(scale, LONG_LINE_WORK)
    return (random_lines("ACGT", MAX_LINE_LENGTH, 2 * PAIRS_PER_SCALE) * long_sets
            + random_lines("ACGT", LINE_LENGTH, 2 * PAIRS_PER_SCALE) * short_sets + b"\n")


@cache
def distance(first: bytes, second: bytes) -> int:
    row = list(range(len(first) + 1))
    for letter in second:
        above, row = row, [row[0] + 1]
        for column, other in enumerate(first):
            row.append(min(above[column] + (letter != other), above[column + 1] + 1, row[-1] + 1))
    return row[-1]


def reference(data: bytes) -> bytes:
    lines = data.splitlines()[:-1]
    return "".join(f"{distance(*pair)}\n" for pair in zip(lines[::2], lines[1::2])).encode()


BENCHMARK = Benchmark(
    name="edit-distance",
    header="""
        Prints the fewest edits that turn one line into the next
        Input: pairs of lines of at most 100 printable characters; then an empty line
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"cat\ncoat\n\n", large_scale=42_000)
