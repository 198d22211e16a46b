"""Euler's totient by Euclid's algorithm: scalar arithmetic through temporaries, and no arrays."""

from program_generator.compiler import Compiler
from program_generator.program import Benchmark
from program_generator.text import read_number, write_number, write_text


def build(c: Compiler) -> None:
    limit, number, other, coprimes, larger, smaller, remainder = c.variables(7)
    read_number(c, limit)
    with c.while_(number < limit):
        c.increase(number, 1)
        c.assign(coprimes, 0)
        c.assign(other, number)
        with c.while_(other):
            c.assign(larger, number)
            c.assign(smaller, other)
            with c.while_(smaller):
                c.assign(remainder, larger % smaller)
                c.assign(larger, smaller)
                c.assign(smaller, remainder)
            c.increase(coprimes, larger.equals(1))
            c.increase(other, -1)
        write_number(c, coprimes, max_digits=5)
        write_text(c, "\n")


def make_input(scale: int) -> bytes:
    # The work is cubic in the limit.
    return f"{round(140 * scale ** (1 / 3))}\n".encode()


def reference(data: bytes) -> bytes:
    """The totients of a number's divisors add up to the number."""
    totients = list(range(int(data) + 1))
    for number in range(1, len(totients)):
        for multiple in range(2 * number, len(totients), number):
            totients[multiple] -= totients[number]
    return "".join(f"{totient}\n" for totient in totients[1:]).encode()


BENCHMARK = Benchmark(
    name="totients",
    header="""
        Prints the totient of each number from 1 to N; needs 16 bit cells
        Input: N
    """,
    build=build, make_input=make_input, reference=reference, cell_bits=16,
    small_input=b"24\n", large_scale=18000)
