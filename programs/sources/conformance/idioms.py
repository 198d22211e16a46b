"""Conditionals, comparisons and division, in the spellings that an optimiser may summarise."""

from collections.abc import Iterator

from program_generator.portability import portable
from program_generator.program import Program
from program_generator.snippets import CELL_WIDTHS, low_bytes, read_cells, write_cells

PAIRS = ((0, 0), (0, 5), (5, 0), (1, 1), (7, 7), (7, 8), (8, 7), (90, 3), (3, 90))


def cases() -> Iterator[Program]:
    for group in (conditionals, comparisons, division):
        yield from map(portable, group())


def for_each_row(name: str, body: str, rows: dict[tuple[int, ...], tuple[int, ...]],
                 bits: int = 8) -> Program:
    """Run balanced `body` once per row, on fresh cells: the row's key goes in, its value out."""
    inputs, outputs = next(iter(rows.items()))
    source = f",[{read_cells(len(inputs))}{body}{write_cells(len(outputs))}{'>' * 10},]"
    return Program(name, source,
                   b"".join(low_bytes(1, *row) for row in rows) + b"\0",
                   b"".join(low_bytes(*row) for row in rows.values()), bits)


def conditionals() -> Iterator[Program]:
    values = (0, 1, 2, 255)
    yield for_each_row("at-most-once-clears-first", "[[-]>+++<]",
                       {(x,): (0, 3 if x else 0) for x in values})
    yield for_each_row("at-most-once-moves-its-condition", "[>+<[->>+<<]]",
                       {(x,): (0, 1 if x else 0, x) for x in values})
    yield Program("at-most-once-writes", ",[.[-]],[.[-]],[.[-]]", b"A\0B", b"AB")
    yield Program("at-most-once-ends-on-another-cell", ",>,<[>>]<.", b"AB", b"B")
    yield Program("at-most-once-near-miss-reads-again", ",[.[-],]", b"ABC\0", b"ABC")
    yield for_each_row("at-most-once-near-miss-refills", "[[-]>>+<[-<+>]<]",
                       {(x, y): (0, 0, 2 if y else 1) if x else (0, y, 0) for x, y in PAIRS})
    yield for_each_row("logical-not", ">+<[[-]>-<]", {(x,): (0, int(x == 0)) for x in values})
    yield for_each_row("logical-and", "[[-]>[[-]>+<]<]>[-]<",
                       {(x, y): (0, 0, int(x > 0 and y > 0)) for x, y in PAIRS})
    yield for_each_row("if-else-with-flag", ">+<[[-]>->+++<<]>[->+++++<]<",
                       {(x,): (0, 0, 3 if x else 5) for x in values})
    for bits in CELL_WIDTHS:
        yield for_each_row(f"if-else-by-pointer-{bits}-bit", ">+<[>>>+++<<-]>[->>+++++<]<<",
                           {(x,): (x, 0, 0, 3 if x else 5) for x in (0, 1, 2, 90)}, bits)
    yield for_each_row("nested-if-chain", "[->+<[->++<[->+++<[[-]>++++<]]]]",
                       {(x,): (0, sum(range(min(x, 4) + 1))) for x in range(7)})
    yield for_each_row("switch-on-value", ">+<[-[[-]>->+++<<]>[->++<]<]>[->+<]<",
                       {(x,): (0, 0, min(x, 2) + 1) for x in values})


def comparisons() -> Iterator[Program]:
    yield for_each_row("compare-equal", "[->-<]+>[[-]<->]<",
                       {(x, y): (int(x == y), 0) for x, y in PAIRS})
    for bits in CELL_WIDTHS:
        # Counts the second down with the first, but not below zero, tallying the misses.
        yield for_each_row(f"compare-by-counting-down-{bits}-bit", "[->>+<[->-]>[->>+<]<<<]",
                           {(x, y): (0, max(y - x, 0), 0, 0, max(x - y, 0)) for x, y in PAIRS},
                           bits)
    yield for_each_row("compare-minimum-through-copies",
                       "[->[->+>+<<]>[-<+>]>[[-]<<->>>+<]<<<]",
                       {(x, y): (0, max(y - x, 0), 0, 0, min(x, y))
                        for x, y in ((0, 4), (4, 0), (6, 6), (9, 4), (4, 9))})


def division() -> Iterator[Program]:
    # Cells: dividend, divisor, two zeros, remainder, quotient.
    by_pointer = "[->>>>+<<<->+<[>-]>[->>[-<<<+>>>]>+<<]<<<]"
    by_copies = "[->>>>+<<<-[->+>+<<]>[-<+>]+>[[-]<->]<[->>[-<<<+>>>]>+<<<]<<]"
    operands = ((0, 3), (1, 1), (9, 1), (6, 7), (7, 7), (8, 7), (90, 10), (93, 16))
    results: dict[tuple[int, ...], tuple[int, ...]] = {
        (n, d): (0, d - n % d, 0, 0, n % d, n // d) for n, d in operands}
    for bits in CELL_WIDTHS:
        yield for_each_row(f"divide-by-pointer-{bits}-bit", by_pointer, results, bits)
    yield for_each_row("divide-through-copies", by_copies, results)
    # A zero divisor counts down from the cell's full range.
    yield for_each_row("divide-by-zero-halts", by_pointer, {(9, 0): (0, -9, 0, 0, 9, 0)})
    # The first refill makes the divisor 3 + 2, so the other 11 units give 2 more and leave 1.
    yield for_each_row("divide-with-dirty-remainder", by_pointer,
                       {(14, 3, 0, 0, 2, 10): (0, 4, 0, 0, 1, 13)})
    yield for_each_row("halve-with-parity", "[->>+<[->->+<<]>[-<+>]<<]",
                       {(x,): (0, x % 2, 0, x // 2) for x in (0, 1, 2, 7, 64, 91)})
