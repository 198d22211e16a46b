"""The rules of the language: source text, brackets, cells, input, output and the tape."""

from collections.abc import Iterator

from program_generator.portability import as_text, portable
from program_generator.program import Eof, Program
from program_generator.snippets import (
    CELL_WIDTHS, NO, WRITE_IS_ZERO, YES, at, low_bytes, write_equals)


def cases() -> Iterator[Program]:
    for group in (source_text, brackets, cells, input_and_output):
        yield from map(portable, group())
    yield from map(as_text, tape())
    yield from raw_bytes()
    yield from errors()


def source_text() -> Iterator[Program]:
    yield Program("comments-only", "No commands here\n")
    other_ascii = "".join(chr(code) for code in range(128) if chr(code) not in "+-<>[].,")
    yield Program("other-ascii-bytes-are-comments", f",{other_ascii}+.", b"A", b"B")
    # In UTF-8 these hold the bytes of commands with the top bit set.
    yield Program("high-bytes-are-not-commands", ",\u00ab\u00ac\u00ad\u00ae\u00bc\u00be\u06c0.",
                  b"A", b"A")
    yield Program("comment-inside-clear-loop", ",[ take - one\n]+.", b"A", b"\1")
    yield Program("comment-loop-holds-commands", "[Hello, world. a+b-c <d> [e]],.", b"A", b"A")

    yield Program("shebang-with-space", "#! /usr/bin/bf --eof=zero\n,.", b"A", b"A")
    yield Program("shebang-with-crlf", "#!/usr/bin/bf-1.0\r\n,.\r\n", b"A", b"A")
    yield Program("shebang-holds-unmatched-bracket", "#!/usr/bin/[\n,.", b"A", b"A")
    yield Program("shebang-without-newline", "#!/usr/bin/bf+.")
    yield Program("shebang-needs-a-slash", "#!bf,+.\n", b"A", b"B")
    yield Program("shebang-allows-only-one-space", "#!  /bf,+.\n", b"A", b"B")
    yield Program("shebang-must-start-the-line", " #!/bf,+.\n", b"A", b"B")
    yield Program("shebang-on-second-line-is-code", "#!/bf-\n#!/bf,+.\n", b"A", b"B")


def errors() -> Iterator[Program]:
    for name, source in {
        "lone-open-bracket": "[",
        "lone-close-bracket": "]",
        "extra-close-after-output": "+.[-]]",
        "unclosed-bracket-in-dead-code": "[[]",
        "unmatched-bracket-after-endless-loop": "+[]]",
        "shebang-bracket-matches-nothing": "#!/bin/[\n]",
    }.items():
        yield Program(name, source, outcome="syntax-error")
    # Long strides touch few pages on the way to the limit.
    for side, step in (("right", ">"), ("left", "<")):
        yield Program(f"tape-limit-to-the-{side}", f",.[{step * 20000}+]", b"A", b"A",
                      outcome="tape-limit")


def brackets() -> Iterator[Program]:
    yield Program("skip-finds-the-matching-bracket", ",[[.][[.].].]+.", b"\0", b"\1")
    yield Program("repeat-finds-the-matching-bracket", ",[>[.][[.].]<.-]", b"\3", b"\3\2\1")
    yield Program("nesting-2000-deep", "," + "[" * 2000 + ".[-]" + "]" * 2000 + ".", b"A", b"A\0")
    yield Program("loop-body-longer-than-a-short-jump", ",>,[" + "<+.-.>" * 100 + "-]",
                  b"A\2", b"BA" * 200)


def cells() -> Iterator[Program]:
    for bits in CELL_WIDTHS:
        yield Program(f"wrap-below-zero-and-back-{bits}-bit",
                      f",-.{WRITE_IS_ZERO}+{WRITE_IS_ZERO}", b"\0", b"\xff" + NO + YES, bits)
        yield Program(f"increment-of-255-{bits}-bit", f",+.{WRITE_IS_ZERO}",
                      b"\xff", b"\0" + (YES if bits == 8 else NO), bits)
        yield Program(f"wrap-leaves-neighbours-alone-{bits}-bit", ",>,>,<-<.>>.<+<.>>.",
                      b"A\0B", b"ABAB", bits)
    for bits in CELL_WIDTHS[1:]:
        yield Program(f"product-of-65536-{bits}-bit", f",+[->{'+' * 256}<]>{WRITE_IS_ZERO}",
                      b"\xff", YES if bits == 16 else NO, bits)


def raw_bytes() -> Iterator[Program]:
    for bits in CELL_WIDTHS[1:]:
        yield Program(f"read-replaces-the-whole-cell-{bits}-bit", "-," + write_equals(200),
                      low_bytes(200), YES, bits)
    every_byte = low_bytes(*range(1, 256))
    yield Program("copy-input-to-output", ",[.,]", every_byte, every_byte)
    yield Program("copy-input-longer-than-a-page", ",[.,]", every_byte * 20, every_byte * 20)
    yield Program("output-longer-than-a-page", ",[>-[.-]<-]", b"\x14", every_byte[::-1] * 20)
    yield Program("byte-255-is-not-end-of-input", ",.,.", b"\xffA", b"\xffA", eof="unchanged")
    yield Program("copy-until-minus-one", ",+[-.,+]", b"A\0B", b"A\0B", eof="minus-one")
    yield Program("input-starts-with-a-byte-order-mark", ",.,.,.,.",
                  b"\xef\xbb\xbfA", b"\xef\xbb\xbfA")


def input_and_output() -> Iterator[Program]:
    for name, text in {
        "white-space-passes-through": b"  a \n\n b  \n\n",
        "every-printable-byte-passes-through": low_bytes(*range(32, 127)),
        "escapes-are-plain-text": rb"%s%%d \n\\ $HOME {0} &lt; -n",
    }.items():
        yield Program(name, ",." * len(text), text, text)
    yield Program("unread-input-is-left", ",.", b"ABC", b"A")
    yield Program("reads-past-the-end-below-the-limit", "-[>,,,,<-]>+.", b"A", b"\1")
    yield Program("program-ends-on-a-skipped-loop", ",.>[<.>]", b"A", b"A")
    yield Program("program-ends-on-a-repeated-loop", ",>+++[<.>-]", b"A", b"AAA")

    for bits in CELL_WIDTHS:
        # The cell holds -3 before the read, so a store of the low byte alone shows.
        after_read: dict[Eof, int] = {"zero": 0, "unchanged": -3, "minus-one": -1}
        for eof, value in after_read.items():
            yield Program(f"eof-{eof}-whole-cell-{bits}-bit", ",----,." + write_equals(value),
                          b"\1", low_bytes(value) + YES, bits, eof)


def tape() -> Iterator[Program]:
    yield Program("tape-starts-zeroed-both-ways", "<" * 40 + ".>" * 80, output=bytes(80))
    yield Program("tape-walk-left-and-back", "<,[<,]>[.>]", b"stressed", b"desserts")
    for bits in (8, 64):
        yield Program(f"tape-far-cells-are-distinct-{bits}-bit",
                      "," + at(-5000, ",") + at(5000, ",") + at(-5000, ".") + "." + at(5000, "."),
                      b"ABC", b"BAC", bits)
