"""The sieve of Eratosthenes with positions instead of numbers, so that long scans do the work."""

from program_generator.compiler import Compiler
from program_generator.program import Benchmark
from program_generator.text import DecimalCounter, read_number, write_text

# Record n stands for the number n; these are the cells of record 1. IN_RANGE is 1, except that
# it is -1 in the record after the current candidate (the cursor) and 0 beyond either end.
STRIDE = 3
IN_RANGE, RULER, CROSSED = range(STRIDE, 2 * STRIDE)


def build(c: Compiler) -> None:
    size, is_prime, tens_below_root = c.variables(3)
    candidate = DecimalCounter(c, max_digits=7)

    read_number(c, size)
    c.assign(tens_below_root, size)
    c.add(IN_RANGE, -1)
    c.add(CROSSED, 1)
    with c.times(size), c.times(size):
        append_a_hundred_records(c)
    with c.times(size), c.times(size), c.times(10):
        with c.times(10):
            candidate.increment()
            advance_cursor(c, is_prime.cell)
            with c.repeat(is_prime.cell):
                candidate.write()
                write_text(c, "\n")
                with c.if_(tens_below_root):
                    cross_off_multiples(c)
        with c.if_(tens_below_root):
            c.increase(tens_below_root, -1)


def go_home(c: Compiler, start: int = IN_RANGE) -> None:
    c.scan(start, -STRIDE, end=IN_RANGE - STRIDE)


def find_cursor(c: Compiler) -> None:
    c.add(IN_RANGE, 1)
    with c.loop(IN_RANGE):
        c.add(IN_RANGE, -1)
        c.shift_frame(STRIDE)
        c.add(IN_RANGE, 1)
    c.add(IN_RANGE, -1)


def append_a_hundred_records(c: Compiler) -> None:
    c.scan(IN_RANGE, STRIDE, end=IN_RANGE)
    c.add(RULER, 100)
    with c.walk(RULER, STRIDE):
        c.add(RULER, -1)
        c.move(RULER, RULER + STRIDE)
        c.add(IN_RANGE, 1)
    go_home(c, start=IN_RANGE - STRIDE)


def advance_cursor(c: Compiler, is_prime: int) -> None:
    find_cursor(c)
    c.add(IN_RANGE, 2)
    c.add(IN_RANGE + STRIDE, -2)
    c.add(RULER, 1)
    with c.once(CROSSED):
        c.add(RULER, -1)
    with c.repeat(RULER):
        go_home(c)
        c.add(is_prime, 1)
        find_cursor(c)
        c.shift_frame(-STRIDE)
    go_home(c)


def cross_off_multiples(c: Compiler) -> None:
    """Slide a ruler of prime + 1 cells along, moving one cell at a time from its tail to its head.

    A ruler cell is 1, or 2 on a multiple. When a multiple leaves the tail, the head is on the next.
    """
    find_cursor(c)
    c.add(RULER - STRIDE, 1)
    with c.walk(IN_RANGE, -STRIDE):
        c.add(RULER, 1)
    c.assume(IN_RANGE - STRIDE)

    with c.walk(IN_RANGE, STRIDE):
        c.add(RULER, -1)
        with c.repeat(RULER):
            c.scan(RULER + STRIDE, STRIDE, end=RULER + STRIDE)
            c.add(CROSSED, 1)
            c.add(RULER, 1)
            c.scan(RULER, -STRIDE, end=RULER)
        c.scan(RULER + STRIDE, STRIDE, end=RULER)
        c.add(RULER, 1)
        c.scan(RULER, -STRIDE, end=RULER)

    c.scan(RULER, STRIDE, end=RULER + STRIDE)
    with c.walk(RULER, -STRIDE):
        c.clear(RULER)
    go_home(c)


def make_input(scale: int) -> bytes:
    # The work is quadratic in the limit, which is quadratic in the input.
    return f"{round(8 * scale ** (1 / 4))}\n".encode()


def reference(data: bytes) -> bytes:
    limit = (10 * int(data)) ** 2
    primes = []
    crossed: set[int] = set()
    for number in range(2, limit + 1):
        if number not in crossed:
            primes.append(number)
            crossed.update(range(number * number, limit + 1, number))
    return "".join(f"{prime}\n" for prime in primes).encode()


BENCHMARK = Benchmark(
    name="sieve",
    header="""
        Prints primes found by the sieve of Eratosthenes
        Input: N; the primes go up to 100 times N squared
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"2\n", large_scale=1100)
