"""Conway's Game of Life on one long line of records of stride 8, worked by moving loops."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from program_generator.compiler import Compiler, Variable
from program_generator.program import Benchmark
from program_generator.text import NEWLINE, read_number, write_text

# One record per input byte. A newline becomes a wall that keeps the ends of two rows apart.
# The two cells after WALL stay zero between uses, for testing it.
STRIDE = 8
MARK, GOING_UP, GOING_DOWN, SCORE, ALIVE, WALL, SPARE = range(STRIDE, STRIDE + 7)
CHARACTER = GOING_UP
LIVE, DEAD, END_OF_GRID = "#", ".", ";"
# A score is twice the live neighbours, plus one for the cell itself.
LIVING_SCORES = range(5, 8)


def build(c: Compiler) -> None:
    columns, frames, generations = c.variables(3)
    for number in (columns, frames, generations):
        read_number(c, number)
    read_grid(c)
    with c.times(frames):
        with c.times(generations):
            next_generation(c, columns)
        write_grid(c)


@contextmanager
def sweep_right(c: Compiler) -> Iterator[None]:
    """Leaves the frame on the last record: follow with sweep_left or go_home."""
    with c.walk(MARK, STRIDE):
        yield
    c.shift_frame(-STRIDE)


@contextmanager
def sweep_left(c: Compiler) -> Iterator[None]:
    with c.walk(MARK, -STRIDE):
        yield
    c.shift_frame(STRIDE)


def go_home(c: Compiler) -> None:
    c.scan(MARK, -STRIDE, end=MARK - STRIDE)


def read_character(c: Compiler, record: int) -> None:
    """Leaves a zero for the end of the grid."""
    c.read(record + SPARE)
    c.add(record + SPARE, -ord(END_OF_GRID))
    with c.loop(record + SPARE):
        c.add(record + SPARE, ord(END_OF_GRID))
        c.move(record + SPARE, record + CHARACTER)


def read_grid(c: Compiler) -> None:
    read_character(c, 0)
    with c.walk(CHARACTER, STRIDE):
        c.add(MARK, 1)
        c.switch(CHARACTER, SPARE,
                 {NEWLINE: lambda: c.add(WALL, 1), ord(LIVE): lambda: c.add(ALIVE, 1)})
        read_character(c, STRIDE)
    c.shift_frame(-STRIDE)
    go_home(c)


def write_grid(c: Compiler) -> None:
    with sweep_right(c):
        c.add(CHARACTER, ord(DEAD))
        c.copy(ALIVE, CHARACTER, via=SPARE, times=ord(LIVE) - ord(DEAD))
        c.copy(WALL, CHARACTER, via=SPARE, times=NEWLINE - ord(DEAD))
        c.write(CHARACTER)
        c.clear(CHARACTER)
    go_home(c)
    write_text(c, "\n")


def next_generation(c: Compiler, columns: Variable) -> None:
    """Sum each cell with those beside it, then slide copies of the sums a row up and down."""
    with sweep_right(c), c.repeat(ALIVE):
        c.add(SCORE, -1)
        for offset in (-STRIDE, 0, STRIDE):
            c.add(SPARE + offset, 1)
    with sweep_left(c), c.repeat(SPARE):
        c.add(SCORE, 2)
        c.add(GOING_DOWN, 1)
        c.add(GOING_UP, 1)
    with c.times(columns + 1):
        with sweep_right(c):
            c.move(GOING_UP, GOING_UP - STRIDE)
        with sweep_left(c):
            c.move(GOING_DOWN, GOING_DOWN + STRIDE)
    with sweep_right(c):
        c.move(GOING_UP, SCORE, times=2)
        c.move(GOING_DOWN, SCORE, times=2)
        apply_rule(c, 1)
    with sweep_left(c), c.if_nonzero(WALL):
        c.clear(ALIVE)


def apply_rule(c: Compiler, score: int) -> None:
    """A chain of nested loops, each entered at most once: if the score is at least `score`."""
    with c.repeat(SCORE):
        if score == LIVING_SCORES.start:
            c.add(ALIVE, 1)
        if score < LIVING_SCORES.stop:
            apply_rule(c, score + 1)
        else:
            c.add(ALIVE, -1)
            c.clear(SCORE)


def make_input(scale: int) -> bytes:
    generator = random.Random(1)
    # More generations keep the grid within 30,000 cells, until there can be no more.
    generations = min(240, 60 * scale)
    frames = min(255, 240 * scale // generations)
    columns, rows = 40, round(20 * 240 * scale / (frames * generations))
    grid = "".join("".join(generator.choices([LIVE, DEAD], weights=[3, 5], k=columns)) + "\n"
                   for _ in range(rows))
    return f"{columns} {frames} {generations}\n{grid}{END_OF_GRID}\n".encode()


def reference(data: bytes) -> bytes:
    header, *grid = data.decode().splitlines()[:-1]
    columns, frames, generations = map(int, header.split())
    alive = frozenset((x, y) for y, line in enumerate(grid)
                      for x in range(columns) if line[x] == LIVE)

    @cache  # A grid soon settles into a short cycle.
    def step(cells: frozenset[tuple[int, int]]) -> frozenset[tuple[int, int]]:
        neighbours = Counter((x + dx, y + dy) for x, y in cells
                             for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
        return frozenset((x, y) for (x, y), count in neighbours.items()
                         if 0 <= x < columns and 0 <= y < len(grid)
                         and (count == 3 or count == 2 and (x, y) in cells))

    lines = []
    for _ in range(frames):
        for _ in range(generations):
            alive = step(alive)
        lines += ["".join(LIVE if (x, y) in alive else DEAD for x in range(columns)) + "\n"
                  for y in range(len(grid))]
        lines.append("\n")
    return "".join(lines).encode()


BENCHMARK = Benchmark(
    name="life",
    header="""
        Plays the Game of Life on a grid with dead edges
        Input: columns; frames to print; generations per frame; the rows of the grid; a semicolon
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"8 4 6\n.#......\n..#.....\n###.....\n" + b"........\n" * 5 + b";\n",
    large_scale=240)
