"""Rewrites of code between loops: runs, offsets, affine maps, constants and dead code."""

from collections.abc import Iterator

from program_generator.portability import portable
from program_generator.program import Program
from program_generator.snippets import (
    CELL_WIDTHS, NO, WRITE_IS_ZERO, YES, at, low_bytes, read_cells, write_cells, write_equals)


def cases() -> Iterator[Program]:
    for group in (runs, offsets, affine_maps, constants, dead_code):
        yield from map(portable, group())


def runs() -> Iterator[Program]:
    for bits in CELL_WIDTHS:
        for length in (255, 256, 257):
            # Each run is undone by a loop, so that a run folded wrongly cannot cancel itself.
            undo_plus = f">,[-<->]<{'-' * (length - 255)}{WRITE_IS_ZERO}"
            undo_minus = f">,[-<+>]<{'+' * (length - 255)}{WRITE_IS_ZERO}"
            is_zero = YES if length % 2**bits == 0 else NO
            yield Program(
                f"run-of-{length}-{bits}-bit",
                f",{'+' * length}.{WRITE_IS_ZERO}{undo_plus}\n"
                f",{'-' * length}.{WRITE_IS_ZERO}{undo_minus}\n",
                b"\0\xff\0\xff",
                low_bytes(length) + is_zero + YES + low_bytes(-length) + is_zero + YES, bits)
    yield Program("run-that-cancels", ",++-+--><<>.", b"A", b"A")
    yield Program("run-is-split-by-output", ",++.++.---.", b"A", b"CEB")
    yield Program("run-is-split-by-input", "+++,++.", b"A", b"C")
    yield Program("run-is-split-by-bracket", ",+[+>+<]>.", low_bytes(250), b"\5")
    yield Program("repeated-reads-and-writes", ",,,...", b"ABC", b"CCC")
    distances = (127, 128, 129, 255, 256, 257, -127, -128, -129, -255, -256, -257)
    yield Program("moves-around-128-and-256",
                  "".join(at(distance, ",") for distance in distances)
                  + "".join(at(distance, ".") for distance in distances) + ".",
                  b"ABCDEFGHIJKL", b"ABCDEFGHIJKL\0")


def offsets() -> Iterator[Program]:
    yield Program("offsets-on-both-sides", ",>,>,<<+>>++<---<<+.>.>.>.", b"AKa", b"\1BHc")
    yield Program("offsets-keep-output-order", ",>,<.>+.<+.>.", b"Aa", b"AbBb")
    yield Program("offsets-keep-input-order", ">>,<<,>,<.>.>.", b"ABC", b"BCA")
    yield Program("offset-pending-at-loop-entry", ",>>,[<.>-]<<.", b"A\2", b"\0\0A")
    yield Program("offset-pending-at-loop-exit", ",>,>,<<[.>]<<+.", b"ABC", b"ABCC")
    yield Program("offset-pending-at-skipped-loop", ",>,[>>.]<.", b"A\0", b"A")


def affine_maps() -> Iterator[Program]:
    for bits in CELL_WIDTHS:
        yield Program(f"swap-through-temporary-{bits}-bit",
                      read_cells(2) + "[->>+<<]>[-<+>]>[-<+>]<<" + write_cells(3),
                      b"AB", b"BA\0", bits)
        yield Program(f"affine-negative-result-{bits}-bit",
                      read_cells(2) + "[->>+++<<]>[->-----<]>++." + write_equals(3 * 7 - 5 * 9 + 2),
                      b"\7\x09", low_bytes(3 * 7 - 5 * 9 + 2) + YES, bits)
    yield Program("copy-through-temporary", ",[->+>+<<]>>[-<<+>>]<<" + write_cells(3),
                  b"A", b"AA\0")
    yield Program("copy-through-dirty-temporary",
                  read_cells(3) + "[->+>+<<]>>[-<<+>>]<<" + write_cells(3),
                  low_bytes(10, 20, 3), low_bytes(13, 30, 0))
    yield Program("rotate-three-cells",
                  read_cells(3) + "[->>>+<<<]>[-<+>]>[-<+>]>[-<+>]<<<" + write_cells(4),
                  b"ABC", b"BCA\0")
    fibonacci_step = "[->>+<<]>[-<+>>+<]>[-<+>]<<"
    yield Program("affine-steps-compose", read_cells(2) + fibonacci_step * 6 + write_cells(2),
                  b"\2\3", low_bytes(34, 55))
    yield Program("affine-terms-cancel", ",[->+>+<<]>[->-<]>+.", b"A", b"\1")
    yield Program("affine-coefficient-wraps-to-zero",
                  f",[->{'+' * 16}<]>[->{'+' * 16}<]>+.", b"\7", b"\1")
    yield Program("affine-map-split-by-output", ",[->++<]>.[-<++>]<.", b"\5", low_bytes(10, 20))
    yield Program("affine-source-overwritten-by-input", ",[->+<],[->>+<<]>.>.", b"AB", b"AB")
    yield Program("affine-map-over-twenty-cells",
                  read_cells(20) + ">" * 19 + "[->+<]<" * 20 + ">" + write_cells(21),
                  low_bytes(*range(1, 21)), low_bytes(*range(21)))


def constants() -> Iterator[Program]:
    yield Program("constant-output", "++++++++[->++++++++<]>+.+.+.", output=b"ABC")
    yield Program("constant-forgotten-at-read", "+++,[->++<]>.", b"\5", low_bytes(10))
    yield Program("constant-forgotten-in-loop", "+++>,[<.+>-]<.", b"\3", b"\3\4\5\6")
    yield Program("constant-kept-when-loop-is-skipped", "+++>,[<[-]+.>-]<.", b"\0", b"\3")
    yield Program("constant-forgotten-in-inner-loop", "+>,[>,[<<+.>>-]<-]<.", b"\2\0\2", b"\2\3\3")
    yield Program("constant-forgotten-after-scan", "+>++>,>++++<<<[>]<.", b"\0", b"\2")
    yield Program("constant-zero-not-assumed-after-scan", ">,>,>,[<]>>[.-]", b"A\2B", b"\2\1")
    yield Program("constant-counter-with-output", ",>+++[<.+>-]", b"A", b"ABC")
    yield Program("constant-multiplied-into-unknown", ",>+++[-<+++++>]<.", b"A", b"P")
    for bits in (8, 16):
        yield Program(f"constant-256-as-condition-{bits}-bit", f"{'+' * 256}[>,.<[-]]+.",
                      b"A", b"\1" if bits == 8 else b"A\1", bits)


def dead_code() -> Iterator[Program]:
    yield Program("dead-loop-after-loop", ",[-][,.]+.,.", b"ABC", b"\1B")
    yield Program("dead-loop-after-scan", ",[>][+.]<.", b"A", b"A")
    yield Program("dead-endless-loop", ",.[-][]>[+[]]+.", b"A", b"A\1")
    yield Program("live-loop-after-move", ",>,[-]<[.-]", b"\2A", b"\2\1")
    yield Program("live-loop-after-read", "[-],[.-]", b"\2", b"\2\1")
    yield Program("dead-store-before-clear", ",+++[-]++.", b"A", b"\2")
    yield Program("dead-read-still-takes-a-byte", ",[-],.", b"AB", b"B")
    yield Program("store-before-read-is-live-at-eof", ",[-]+++,.", b"A", b"\3", eof="unchanged")
    yield Program("store-is-live-on-next-iteration", ",[>.[-]+++<-]", b"\2", b"\0\3")
    yield Program("store-is-live-through-a-scan", ",>>+++<,<[>]<.", b"AB", b"\3")
