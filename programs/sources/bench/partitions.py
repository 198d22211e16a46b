"""Partition numbers by dynamic programming, with all data behind a lane of markers."""

import random
from functools import cache

from program_generator.compiler import Compiler
from program_generator.lanes import Lane
from program_generator.program import Benchmark
from program_generator.text import read_number, write_number, write_text

MAX_NUMBER = 60
LINES_PER_SCALE = 3


def build(c: Compiler) -> None:
    typed = c.variable()
    ways = Lane(c, MAX_NUMBER + 1, variables=4)
    number, modulus, part, total = ways.variables

    read_number(c, typed)
    with c.loop(typed.cell):
        ways.assign(number, typed)
        read_number(c, typed)
        ways.assign(modulus, typed)
        ways[0] = 1
        ways.assign(total, number)
        with c.while_(total):
            ways[total] = 0
            ways.assign(total, total - 1)
        # After each pass, the array counts the partitions that have no part below `part`.
        ways.assign(part, number)
        with c.while_(part):
            ways.assign(total, part)
            with c.while_(total < number + 1):
                ways[total] = (ways[total] + ways[total - part]) % modulus
                ways.assign(total, total + 1)
            ways.assign(part, part - 1)
        write_number(c, ways[number], max_digits=3)
        write_text(c, "\n")
        read_number(c, typed)


def make_input(scale: int) -> bytes:
    generator = random.Random(1)
    return "".join(f"{generator.randint(26, 42)} {generator.randint(64, 128)}\n"
                   for _ in range(LINES_PER_SCALE * scale)).encode() + b"0\n"


@cache
def count_partitions(number: int, largest_part: int) -> int:
    if number == 0:
        return 1
    return sum(count_partitions(number - part, part)
               for part in range(1, min(number, largest_part) + 1))


def reference(data: bytes) -> bytes:
    lines = (map(int, line.split()) for line in data.splitlines()[:-1])
    return "".join(f"{count_partitions(number, number) % modulus}\n"
                   for number, modulus in lines).encode()


BENCHMARK = Benchmark(
    name="partitions",
    header="""
        Counts the ways to write N as a sum of positive integers in any order; modulo M
        Input: N from 1 to 60 and M from 1 to 128 on each line; then a 0
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"4 100\n8 15\n0\n", large_scale=3000)
