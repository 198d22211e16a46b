"""Pancake flips over every permutation, as a state machine with a paged memory."""

from functools import cache
from itertools import permutations

from program_generator.compiler import Compiler
from program_generator.program import Benchmark
from program_generator.state_machine import StateMachine
from program_generator.text import DecimalCounter, read_number, write_number, write_text

# The arrays are in the last pages, where a compiler's stack would be.
PAGES = 8
PERMUTATION, PANCAKES, ROTATIONS = range(PAGES - 3, PAGES)
# Work per size, relative to the default input.
RELATIVE_WORK = {8: 40, 7: 4}


def build(c: Compiler) -> None:
    total_flips = DecimalCounter(c, max_digits=8)
    size, flips, most_flips, level, carry, low, high, first, second = c.variables(9)
    machine = StateMachine(c, PAGES)

    def copy_permutation() -> None:
        c.assign(low, 0)
        with machine.while_(low < size):
            machine.load(first, PERMUTATION, low)
            machine.store(PANCAKES, low, first)
            c.increase(low, 1)

    def count_flips() -> None:
        c.assign(flips, 0)
        machine.load(high, PANCAKES, 0)
        with machine.while_(high):
            c.assign(low, 0)
            with machine.while_(low < high):
                machine.load(first, PANCAKES, low)
                machine.load(second, PANCAKES, high)
                machine.store(PANCAKES, low, second)
                machine.store(PANCAKES, high, first)
                c.increase(low, 1)
                c.increase(high, -1)
            c.increase(flips, 1)
            total_flips.increment()
            machine.load(high, PANCAKES, 0)

    def rotate_up_to_level() -> None:
        machine.load(first, PERMUTATION, 0)
        c.assign(low, 0)
        with machine.while_(low < level):
            machine.load(second, PERMUTATION, low + 1)
            machine.store(PERMUTATION, low, second)
            c.increase(low, 1)
        machine.store(PERMUTATION, level, first)

    def next_permutation() -> None:
        """Count rotations like an odometer. After the last permutation, `level` is `size`."""
        c.assign(level, 1)
        c.assign(carry, level < size)
        with machine.while_(carry):
            rotate_up_to_level()
            machine.load(first, ROTATIONS, level)
            machine.store(ROTATIONS, level, (first + 1) % (level + 1))
            c.assign(carry, 0)
            with c.if_(first.equals(level)):
                c.increase(level, 1)
                c.assign(carry, level < size)

    with machine.program():
        read_number(c, size)
        with machine.while_(size):
            c.assign(low, 0)
            with machine.while_(low < size):
                machine.store(PERMUTATION, low, low)
                c.increase(low, 1)
            total_flips.reset()
            c.assign(most_flips, 0)
            c.assign(level, 0)
            with machine.while_(level < size):
                copy_permutation()
                count_flips()
                with c.if_(most_flips < flips):
                    c.assign(most_flips, flips)
                next_permutation()
            write_number(c, size, max_digits=2)
            write_text(c, ": ")
            write_number(c, most_flips, max_digits=2)
            write_text(c, " ")
            total_flips.write()
            write_text(c, "\n")
            read_number(c, size)


def make_input(scale: int) -> bytes:
    sizes = [1, 2, 3, 4, 5]
    for size, work in RELATIVE_WORK.items():
        count, scale = divmod(scale, work)
        sizes += [size] * count
    sizes += [6] * 2 * scale
    return "".join(f"{size}\n" for size in [*sorted(sizes), 0]).encode()


def flips_until_smallest_on_top(pancakes: list[int]) -> int:
    flips = 0
    while top := pancakes[0]:
        pancakes[:top + 1] = pancakes[top::-1]
        flips += 1
    return flips


@cache
def summary(size: int) -> str:
    flips = [flips_until_smallest_on_top(list(order)) for order in permutations(range(size))]
    return f"{size}: {max(flips)} {sum(flips)}\n"


def reference(data: bytes) -> bytes:
    return "".join(summary(int(size)) for size in data.split()[:-1]).encode()


BENCHMARK = Benchmark(
    name="fannkuch",
    header="""
        Reverses the first K of N numbers while the first is some K above 1; then prints the most
        and the total reversals over all orders of the numbers from 1 to N
        Input: one N per line; from 1 to 10; then a 0
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"1\n2\n3\n0\n", large_scale=1600)
