"""Loops that leave the pointer somewhere else: scans, searches for -1 and record walks."""

from collections.abc import Iterator

from program_generator.builder import move_commands
from program_generator.portability import as_text, portable
from program_generator.program import Program
from program_generator.snippets import CELL_WIDTHS, low_bytes, read_cells, write_cells

DIRECTIONS = {"right": 1, "left": -1}
STRIDES = (1, 2, 3, 4, 8, 9, 16, 17)
# Around the widths of vector registers.
LENGTHS = (0, 1, 2, 3, 4, 5, 15, 16, 17, 31, 32, 33, 63, 64, 65)
PAGE_SIZE = 4096


def cases() -> Iterator[Program]:
    for group in (scans_and_searches, scan_near_misses, record_walks):
        yield from map(portable, group())
    yield as_text(scans("scan-left-of-cell-zero", -1, (PAGE_SIZE + 1,)))


def scans_and_searches() -> Iterator[Program]:
    for side, sign in DIRECTIONS.items():
        for stride in STRIDES:
            yield scans(f"scan-{side}-stride-{stride}", sign * stride, LENGTHS)
        for bits in CELL_WIDTHS[1:]:
            for stride in (1, 3):
                yield scans(f"scan-{side}-stride-{stride}-{bits}-bit", sign * stride, LENGTHS, bits)
        yield scans(f"scan-{side}-across-a-page", sign, (PAGE_SIZE + 1,))
        for stride, bits in ((1, 8), (4, 8), (1, 16), (2, 32), (1, 64)):
            yield searches(f"search-{side}-for-minus-one-stride-{stride}-{bits}-bit",
                           sign * stride, bits)


def labels(count: int) -> bytes:
    """Nonzero bytes, different from their neighbours, that show where the pointer is."""
    return low_bytes(*(1 + index % 89 for index in range(count)))


def scans(name: str, stride: int, lengths: tuple[int, ...], bits: int = 8) -> Program:
    """For each length: lay that many labels, go back to the first, scan, and write the last.

    A label also lies just beyond the zero, to catch a scan that overshoots. The cells between
    labels are zero, to catch one that looks at the wrong cells.
    """
    step, back = move_commands(stride), move_commands(-stride)
    lay_labels = f",[{step},]{step},{back}"
    go_to_first = f"{back}[{back}]{step}"
    one_length = f"{lay_labels}{go_to_first}[{step}]{back}.{step * 2}.{step * 2}"
    data = b"".join(b"\1" + labels(length) + b"\0\xff" for length in lengths)
    expected = b"".join((labels(length)[-1:] or b"\0") + b"\xff" for length in lengths)
    return Program(name, f",[-{one_length},]", data + b"\0", expected, bits)


def searches(name: str, stride: int, bits: int) -> Program:
    """For each length: put -1, lay that many values behind it, and search back over them.

    The values include 0 and, in wide cells, 255. Writing them afterwards shows both where the
    search stopped and that it restored what it passed.
    """
    step, back = move_commands(stride), move_commands(-stride)
    pattern = (0, 1, 254, 7) if bits == 8 else (0, 255, 254, 7)
    source, data, expected = "", b"", b""
    for length in (0, 1, 15, 16, 17, 33, 65):
        values = low_bytes(*(pattern[index % len(pattern)] for index in range(length)))
        source += f"-{(back + ',') * length}+[-{step}+].{(back + '.') * length}{back}\n"
        data += values
        expected += b"\0" + values
    return Program(name, source, data, expected, bits)


def scan_near_misses() -> Iterator[Program]:
    for bits in CELL_WIDTHS[1:]:
        yield Program(f"scan-passes-zero-low-byte-{bits}-bit", ",>" + ",+>" * 40 + ",[<]>.",
                      b"A" + b"\xff" * 40 + b"B", b"A", bits)
    yield Program("scan-stops-between-nonzero-neighbours", read_cells(9) + "[>>>]<.>>.",
                  b"A\0\0B\0C\0DE", b"CD")
    yield Program("scan-with-mixed-moves", read_cells(5) + "[>>><]<.", b"A\0BC\0", b"C")
    yield Program("scan-sees-store-just-before", read_cells(5) + ">>[-]<<[>]<.", b"ABCDE", b"B")
    yield Program("scan-near-miss-writes", read_cells(3) + "[.>]", b"ABC", b"ABC")
    yield Program("scan-near-miss-decrements", read_cells(3) + "[->]<<<" + write_cells(4),
                  b"B\1D", b"A\0C\0")
    yield Program("scan-near-miss-clears", read_cells(5) + "[[-]>]<<<" + write_cells(5),
                  b"ABC\0E", b"\0\0\0\0E")
    yield Program("search-for-one", read_cells(4) + "-[+>-]<<.>.>.>.", b"A\0\1D", b"A\0\0D")
    yield Program("search-for-minus-two", read_cells(4) + "++[-->++]<<.>.>.>.",
                  b"A\xff\xfeD", b"A\xff\0D")
    yield Program("search-near-miss-does-not-restore", read_cells(3) + "+[-->+]<<" + write_cells(3),
                  b"BC\xff", b"AB\0")


def record_walks() -> Iterator[Program]:
    for bits in CELL_WIDTHS:
        yield Program(f"moving-loop-shifts-cells-{bits}-bit", ">,[>,]<[[->+<]<]>.>[.>]",
                      labels(20) + b"\0", b"\0" + labels(20), bits)
    yield Program("moving-loop-shifts-one-lane-of-nine",
                  f"{'>' * 9},[>,{'>' * 8},]{'<' * 9}[>[-{'>' * 9}+{'<' * 9}]{'<' * 10}]"
                  f"{'>' * 9}[.>.{'>' * 8}]>.", b"aAbBcC", b"a\0bAcBC")
    yield Program("moving-loop-carries-a-sum", ">>,[>>,]<<[[->+<]>[-<<+>>]<<<]>.",
                  low_bytes(1, 2, 3, 4, 5, 0), low_bytes(15))
    yield Program("moving-loop-carries-its-counter", ",[-[->+<]+>]<[.<]", b"\x14", b"\1" * 20)
    yield Program("moving-loop-clears-its-next-test", read_cells(3) + "[.>[-]]>.", b"ABC", b"AC")
    yield Program("moving-loop-with-inner-scan", ",[[>,]>,]<<[[.<]<]", b"AB\0CD\0\0", b"DCBA")
    yield Program("loop-balanced-by-two-scans", ",[->>[>]+[<]<]>>[.>]", b"\5", b"\1" * 5)
    yield Program("array-read-by-index",
                  ">>,>>>,>>>,>>>,<<<<<<<<<<<,[-[->>>+<<<]>>>>+<]>>.<[-<<<]>.",
                  b"ABCD\2", b"CA")
