"""Heapsort of each line's bytes, in an array indexed at run time."""

import string

from program_generator.arrays import Array
from program_generator.compiler import Compiler
from program_generator.program import Benchmark, random_lines
from program_generator.text import NEWLINE, write_byte, write_text

# The index of a child must fit in a cell.
MAX_LINE_LENGTH = 127
LINE_LENGTH = 64
LINES_PER_SCALE = 9
# Lines of the greatest length take this many times the work, which keeps large inputs short.
LONG_LINE_WORK = 4


def build(c: Compiler) -> None:
    length, size, start, parent, child, sinking, larger, sibling, byte = c.variables(9)
    heap = Array(c, MAX_LINE_LENGTH)

    def sift_down() -> None:
        """Put `sinking` into the heap whose root, `parent`, is vacant."""
        c.assign(child, parent * 2 + 1)
        with c.while_(child < size):
            c.assign(larger, heap[child])
            with c.if_(child + 1 < size):
                c.assign(sibling, heap[child + 1])
                with c.if_(larger < sibling):
                    c.assign(larger, sibling)
                    c.increase(child, 1)
            with c.if_else(sinking < larger) as (then, otherwise):
                with then:
                    heap[parent] = larger
                    c.assign(parent, child)
                    c.assign(child, parent * 2 + 1)
                with otherwise:
                    c.assign(child, size)
        heap[parent] = sinking

    def sort() -> None:
        c.assign(size, length)
        c.assign(start, length // 2)
        with c.repeat(start.cell):
            c.assign(parent, start)
            c.assign(sinking, heap[parent])
            sift_down()
        with c.repeat(size.cell):
            c.assign(sinking, heap[size])
            heap[size] = heap[0]
            c.assign(parent, 0)
            sift_down()

    c.read(byte.cell)
    with c.while_(byte > NEWLINE):
        c.assign(length, 0)
        with c.while_(byte > NEWLINE):
            heap[length] = byte
            c.increase(length, 1)
            c.read(byte.cell)
        sort()
        with c.times(length):
            write_byte(c, heap[start])
            c.increase(start, 1)
        write_text(c, "\n")
        c.read(byte.cell)


def make_input(scale: int) -> bytes:
    alphabet = string.digits + string.ascii_letters
    long_sets, short_sets = divmod(scale, LONG_LINE_WORK)
    return (random_lines(alphabet, MAX_LINE_LENGTH, LINES_PER_SCALE) * long_sets
            + random_lines(alphabet, LINE_LENGTH, LINES_PER_SCALE) * short_sets + b"\n")


def reference(data: bytes) -> bytes:
    return b"".join(bytes(sorted(line)) + b"\n" for line in data.splitlines()[:-1])


BENCHMARK = Benchmark(
    name="heapsort",
    header="""
        Sorts the characters of each line
        Input: lines of at most 127 printable characters; then an empty line
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"Sorted0by1heap\n\n", large_scale=7200)
