"""Balanced loops: clear, multiply, nested counting, and the near misses of each."""

from collections.abc import Iterator

from program_generator.builder import add_commands, move_commands
from program_generator.portability import portable
from program_generator.program import Program
from program_generator.snippets import (
    CELL_WIDTHS, NO, WRITE_IS_ZERO, YES, at, low_bytes, read_cells, write_cells, write_equals)

NEIGHBOURS = b"0AKUak"


def cases() -> Iterator[Program]:
    for group in (clear_loops, multiply_loops, spellings, multiply_near_misses, nested_loops):
        yield from map(portable, group())
    # A shift into text would make these loops too long to be mistaken for `[-]`.
    yield Program("clear-near-miss-writes", ",[-.]", b"\3", b"\2\1\0")
    yield Program("clear-near-miss-reads", ",[-,],.", b"AB\0C", b"C")
    yield Program("clear-near-miss-only-reads", ",[,],.", b"AB\0C", b"C")


def clear_loops() -> Iterator[Program]:
    yield Program("clear-upwards", ",[+]+.", b"A", b"\1")
    yield Program("clear-by-odd-step", ",[---]+.", b"A", b"\1")
    yield Program("clear-by-even-step-that-halts", ",[--]+.", b"B", b"\1")
    yield Program("clear-nested", ",[[[-]]]+.", b"A", b"\1")
    for bits in CELL_WIDTHS:
        yield Program(f"clear-whole-cell-{bits}-bit", f",---[+]{WRITE_IS_ZERO}", b"\1", YES, bits)
        yield Program(f"clear-adjacent-cells-{bits}-bit",
                      read_cells(11) + at(1, "[-]>" * 9 + "<" * 9) + write_cells(11),
                      b"ABCDEFGHIJK", b"A" + bytes(9) + b"K", bits)


def multiply_loops() -> Iterator[Program]:
    for bits in CELL_WIDTHS:
        yield Program(f"multiply-into-several-cells-{bits}-bit",
                      f",[-<+++>>--->>>{'+' * 13}<<<<]<.>.>." + write_equals(-90)
                      + ">>>." + write_equals(390),
                      low_bytes(30), low_bytes(90, 0, -90) + YES + low_bytes(390) + YES, bits)
        yield Program(f"multiply-counting-up-{bits}-bit", ",[->-<]>[+>++<]>." + write_equals(42),
                      low_bytes(21), low_bytes(42) + YES, bits)
        for kind, steps in (("odd", (-3, -5, -7, 3, 11)), ("even", (-2, -4, -6, 2, 12))):
            yield stepped_loops(f"multiply-{kind}-steps-{bits}-bit", steps, bits)
        yield Program(f"multiply-by-256-{bits}-bit", f",[->{'+' * 256}<]>.{WRITE_IS_ZERO}",
                      b"\3", b"\0" + (YES if bits == 8 else NO), bits)
    # 3 * 171 = 2 * 256 + 1, and 3 * 21846 = 65536 + 2.
    yield Program("multiply-odd-step-wraps-8-bit", ",[--->+<]>.", b"\1", low_bytes(171))
    yield Program("multiply-odd-step-wraps-16-bit", ",[--->+<]>.", b"\2", low_bytes(21846), 16)
    # 6 * 43 = 256 + 2. So does 6 * 171, but the loop stops at the first zero.
    yield Program("multiply-even-step-wraps", ",[------>+<]>.", b"\2", low_bytes(43))
    yield Program("multiply-step-of-128", f",[{'+' * 128}>+<]>.", b"\x80", b"\1")
    yield Program("multiply-counting-up-wraps", ",[+>+<]>.", b"\6", low_bytes(250))
    yield Program("multiply-step-split-across-body", ",[+>++<--->+<+]>.", b"\5", low_bytes(15))
    yield Program("multiply-by-zero-count", ",>,<[->+++<]>.", b"\0A", b"A")
    yield Program("multiply-far-target", f",[-{at(300, '++')}{at(-300, '+++')}]"
                  + at(300, ".") + at(-300, "."), b"\4", low_bytes(8, 12))


def stepped_loops(name: str, steps: tuple[int, ...], bits: int) -> Program:
    """One loop per step, each on a counter that reaches zero after a number of trips read in."""
    trips = 9
    source = "".join(f",[->{add_commands(-step)}<]>[{add_commands(step)}>++<]>."
                     f"{write_equals(2 * trips)}\n" for step in steps)
    return Program(name, source, low_bytes(trips) * len(steps),
                   (low_bytes(2 * trips) + YES) * len(steps), bits)


def spellings() -> Iterator[Program]:
    """Many optimisers match loops by their exact text, each with its own piece of code."""
    single = [{offset: amount} for offset in (-3, -2, -1, 1, 2, 3) for amount in (1, -1, 2, 3)]
    pairs = [{first: 1, second: amount} for amount in (1, -1)
             for first, second in ((1, 2), (2, 1), (2, 3), (1, 3), (-1, -2), (-1, 1), (1, -1))]
    for name, step in (("down", -1), ("down-by-two", -2), ("up", 1)):
        for place in ("first", "last"):
            loops = [spelt(targets, step, place == "first") for targets in single + pairs]
            yield Program(f"multiply-spellings-counting-{name}-{place}",
                          "\n".join(code for code, _ in loops), NEIGHBOURS * len(loops),
                          b"".join(output for _, output in loops))


def spelt(targets: dict[int, int], step: int, counts_first: bool) -> tuple[str, bytes]:
    """A loop of three trips between six cells from the input, and what they hold after it."""
    body, pointer = "", 0
    for offset, amount in targets.items():
        body += move_commands(offset - pointer) + add_commands(amount)
        pointer = offset
    body += move_commands(-pointer)
    body = add_commands(step) + body if counts_first else body + add_commands(step)
    after = (value + 3 * targets.get(offset, 0)
             for offset, value in zip((-3, -2, -1, 1, 2, 3), NEIGHBOURS))
    return (f",>,>,>>,>,>,<<<{add_commands(-3 * step)}[{body}]<<<.>.>.>[.[-]]>.>.>.<<<<<<",
            bytes(after))


def multiply_near_misses() -> Iterator[Program]:
    yield Program("multiply-near-miss-writes", ",[->++.<]", b"\3", b"\2\4\6")
    yield Program("multiply-near-miss-reads", ",[->,<]>.,.", b"\3ABCD", b"CD")
    yield Program("multiply-near-miss-moves", read_cells(3) + "[->+]<<" + write_cells(3),
                  b"\5\5\xff", b"\4\5\0")
    yield Program("multiply-near-miss-sets-target", ",>,<[->[-]+++<]>.", b"\4A", b"\3")
    yield Program("multiply-near-miss-set-is-skipped", ",>,<[->[-]+++<]>.", b"\0A", b"A")
    yield Program("multiply-near-miss-clears-counter", ",[->++<[-]]>.", b"\4", b"\2")
    yield Program("multiply-near-miss-refills-counter", ",>,<[->>+<[-<+>]<]>>.", b"\2\3", b"\5")
    yield Program("multiply-near-miss-drains-source-once", ",>,<[->[->+<]<]>>.", b"\4\5", b"\5")


def nested_loops() -> Iterator[Program]:
    add_second_to_third = ">[->+>+<<]>>[-<<+>>]<<<"
    for bits in CELL_WIDTHS:
        yield Program(f"product-of-two-inputs-{bits}-bit",
                      f"{read_cells(2)}[-{add_second_to_third}]>.>.{write_equals(17 * 19)}",
                      low_bytes(17, 19), low_bytes(19, 17 * 19) + YES, bits)
    yield Program("product-with-dirty-temporary",
                  f"{read_cells(4)}[-{add_second_to_third}]{write_cells(4)}",
                  low_bytes(3, 5, 0, 2), low_bytes(0, 7, 5 + 7 + 7, 0))
    yield Program("nested-constant-counts", ",[->+++[->++++[->+<]<]<]>>>.", b"\5", low_bytes(60))
    yield Program("nested-triangular-sum", ",[[->+>+<<]>[-<+>]<-]>>.", b"\x14", low_bytes(210))
    yield Program("nested-doubling", ",>+<[->[->++<]>[-<+>]<<]>.", b"\7", low_bytes(128))
    yield Program("nested-sum-of-growing-cell", f",[->+<{add_second_to_third}]>>.",
                  b"\x0a", low_bytes(55))
    yield Program("nested-swap-odd-number-of-times",
                  f"{read_cells(3)}[->[->>+<<]>[-<+>]>[-<+>]<<<]>.>.", b"\5AB", b"BA")
    yield Program("nested-inner-count-from-input", ",[->,[->+<]<]>>.", b"\3\1\2\4", b"\7")
