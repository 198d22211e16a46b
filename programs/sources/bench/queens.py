"""Counts the solutions of the n-queens puzzle by backtracking over small arrays."""

from functools import cache

from program_generator.arrays import Array
from program_generator.compiler import Compiler
from program_generator.program import Benchmark
from program_generator.text import DecimalCounter, read_number, write_number, write_text

MAX_SIZE = 13
# Work per board, relative to the default input.
RELATIVE_WORK = {10: 25, 9: 5, 8: 1}


def build(c: Compiler) -> None:
    size, searching = c.variables(2)
    solutions = DecimalCounter(c, max_digits=5)
    row, column = c.variables(2)
    column_taken = Array(c, MAX_SIZE)
    rising_taken = Array(c, 2 * MAX_SIZE)
    falling_taken = Array(c, 2 * MAX_SIZE)
    column_of_row = Array(c, MAX_SIZE)
    lines_through_square = [
        (column_taken, column), (rising_taken, row + column), (falling_taken, row + size - column)]

    def mark_lines(taken: int) -> None:
        for array, index in lines_through_square:
            array[index] = taken

    def try_square() -> None:
        first, second, third = (array[index] for array, index in lines_through_square)
        with c.if_else(first + second + third) as (attacked, safe):
            with attacked:
                c.increase(column, 1)
            with safe:
                place_queen()

    def place_queen() -> None:
        with c.if_else(row + 1 < size) as (rows_remain, board_full):
            with rows_remain:
                mark_lines(1)
                column_of_row[row] = column
                c.increase(row, 1)
                c.assign(column, 0)
            with board_full:
                solutions.increment()
                c.increase(column, 1)

    def backtrack() -> None:
        with c.if_else(row) as (then, otherwise):
            with then:
                c.increase(row, -1)
                c.assign(column, column_of_row[row])
                mark_lines(0)
                c.increase(column, 1)
            with otherwise:
                c.assign(searching, 0)

    read_number(c, size)
    with c.loop(size.cell):
        solutions.reset()
        c.assign(column, 0)
        c.assign(searching, 1)
        with c.loop(searching.cell), c.if_else(column < size) as (then, otherwise):
            with then:
                try_square()
            with otherwise:
                backtrack()
        write_number(c, size, max_digits=2)
        write_text(c, ": ")
        solutions.write()
        write_text(c, "\n")
        read_number(c, size)


def make_input(scale: int) -> bytes:
    sizes = [1, 2, 3, 4, 5, 6, 7, 7]
    for size, work in RELATIVE_WORK.items():
        count, scale = divmod(scale, work)
        sizes += [size] * count
    return "".join(f"{size}\n" for size in [*sorted(sizes), 0]).encode()


@cache
def count_solutions(size: int) -> int:
    def completions(row: int, columns: set[int], rising: set[int], falling: set[int]) -> int:
        if row == size:
            return 1
        return sum(completions(row + 1, columns - {column},
                               rising | {row + column}, falling | {row - column})
                   for column in columns
                   if row + column not in rising and row - column not in falling)

    return completions(0, set(range(size)), set(), set())


def reference(data: bytes) -> bytes:
    sizes = map(int, data.split()[:-1])
    return "".join(f"{size}: {count_solutions(size)}\n" for size in sizes).encode()


BENCHMARK = Benchmark(
    name="queens",
    header="""
        Counts the ways to place N queens on an N by N board so that none attacks another
        Input: one N per line; from 1 to 13; then a 0
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"1\n2\n3\n4\n5\n0\n", large_scale=6500)
