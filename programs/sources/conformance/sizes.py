"""Faults that show only at size: fixed buffers, narrow counters, and stacks that keep growing.

Each case passes the sizes that authors like to pick, such as 4,096, 30,000, 65,536 and 100,000.
"""

import string
from collections.abc import Iterator
from dataclasses import replace

from program_generator.program import Program
from program_generator.snippets import at

# An engine that searches for brackets, or calls a C compiler, is slow on these and still right.
PATIENCE = 4
LINE = "-" * ord("\n")
UNDO_LINE = "+" * ord("\n")
# Writes the cell. No two neighbours fold into one op, yet a C compiler soon gets through them.
THOUSAND_COMMANDS = "+>+<->-<" * 125 + "."


def cases() -> Iterator[Program]:
    for group in (sources, nesting, streams, trips, tape):
        yield from (replace(program, patience=PATIENCE) for program in group())


def letters(count: int) -> bytes:
    """The period is prime, so that a position cut to 8 or 16 bits lands on another letter."""
    alphabet = (string.ascii_letters + string.digits)[:61].encode()
    return (alphabet * (count // len(alphabet) + 1))[:count]


def sources() -> Iterator[Program]:
    # With no brackets, a source that is cut short runs to its end without an error. This tests the
    # length of the text, so its commands come in pairs; the long jump tests the count of ops.
    in_pairs = "++>>++<<-->>--<<" * 125 + "."
    yield Program("source-of-136000-commands", "," + in_pairs * 68 + "+.", b"A", b"A" * 68 + b"B")
    for thousands in (1, 70):
        # The first trip of the outer loop repeats the long one, and the second skips it.
        yield Program(f"jump-over-{thousands}000-commands",
                      f">>,<++<++[>[>{THOUSAND_COMMANDS * thousands}<-]>+.<<-]",
                      b"A", b"AA" * thousands + b"BC")
    yield Program("source-of-5000-loops", "," + (">+[-<+>]<-" * 100 + "+.") * 50,
                  b"A", bytes(range(ord("B"), ord("B") + 50)))
    yield Program("run-of-300-writes", "," + "." * 300, b"A", b"A" * 300)
    yield Program("run-of-300-reads", "," * 300 + ".", letters(301), letters(300)[-1:])


def nesting() -> Iterator[Program]:
    def nest(depth: int, code: str) -> str:
        return "[" * depth + code + "]" * depth

    yield Program("nesting-5000-deep", ",>," + nest(5000, ".[-]") + "<.", b"AB", b"BA")
    yield Program("skipped-nesting-12000-deep", f",>,{LINE}" + nest(12_000, "<+.>") + "<.",
                  b"A\n", b"A")
    yield Program("repeat-around-nesting-300-deep", f",>+++[>{nest(300, '+.')}<<+.>-]",
                  b"A", b"BCD")


def streams() -> Iterator[Program]:
    line = letters(135_000)
    yield Program("input-line-of-135000-bytes", f",{LINE}[{UNDO_LINE}.,{LINE}]", line + b"\n", line)
    lines = b"".join(letters(length % 7) + b"\n" for length in range(5000))
    yield Program("input-of-5000-lines", f">{'+' * 100}[>{'+' * 200}[<<,.>>-]<-]",
                  lines + b"\n" * 5, (lines + b"\n" * 5)[:20_000])
    yield Program("output-of-135000-bytes",
                  f"{'+' * 65}>{'+' * 200}[>{'+' * 225}[<<.+.+.-->>-]<-]", output=b"ABC" * 45_000)


def trips() -> Iterator[Program]:
    # One loop counts three cells down, like an odometer. Even the smallest call frames fill a stack
    # of 8 MiB in so many trips.
    def if_zero(code: str) -> str:
        return f">+<[>-]>[-<{code}>>]<<"

    borrow_from_middle = at(3, "-" + if_zero(at(-4, "-")))
    yield Program("loop-of-589824-trips",
                  f"{'+' * 65}>{'+' * 9}[>-{if_zero(borrow_from_middle)}<]<+.", output=b"B")
    # A `[` that pushes its place before it tests the cell leaks an entry for each skipped loop.
    # These are 250 * 250 * 36, which is past 2^21, on a zero that comes from input.
    skips = at(1, "[.]" * 36)
    yield Program("skips-2250000-loops",
                  f",>>>,{LINE}<<{'+' * 250}[>{'+' * 250}[{skips}-]<-]<+.", b"A\n", b"B")


def tape() -> Iterator[Program]:
    filling = letters(29_998)
    yield Program("tape-holds-30000-cells", f">,{LINE}[>,{LINE}]<[{UNDO_LINE}.<]",
                  filling + b"\n", filling[::-1])
    # A tape that grows must grow enough at once, with blank cells, and keep what it held.
    yield Program("tape-leap-of-20000-cells",
                  ">" * 32 + "," + at(20_000, "[.[-]],<[.[-]]>.") + ".", b"AB", b"BA")
