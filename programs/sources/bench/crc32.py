"""CRC-32 a bit at a time, with the shift register in records of stride 4."""

import string
import zlib

from program_generator.compiler import Compiler
from program_generator.program import Benchmark, random_lines
from program_generator.registers import Registers
from program_generator.text import NEWLINE, ZERO, write_byte, write_text

REFLECTED_POLYNOMIAL = 0xEDB88320
LINE_LENGTH = 250
LINES_PER_SCALE = 30


def build(c: Compiler) -> None:
    byte, feedback, nibble = c.variables(3)
    bank = Registers(c, base=2, digits=32, count=2)
    crc, polynomial = bank.names

    def xor_polynomial() -> None:
        with bank.sweep_up():
            with c.repeat(polynomial):
                c.add(bank.spare, 1)
                # The mark is known to be 1, so it can be borrowed to compute 1 - crc.
                c.move(crc, bank.mark, times=-1)
                c.move(bank.mark, crc)
                c.add(bank.mark, 1)
            c.move(bank.spare, polynomial)

    def absorb_byte() -> None:
        with c.times(8):
            c.assign(feedback, byte % 2)
            c.assign(byte, byte // 2)
            bank.shift_down(crc, underflow=feedback)
            with c.if_(feedback.equals(1)):
                xor_polynomial()

    def write_inverted_crc() -> None:
        with c.times(8):
            c.assign(nibble, 0)
            with c.times(4):
                c.assign(feedback, 0)
                bank.shift_up(crc, overflow=feedback)
                c.assign(nibble, nibble * 2 + feedback.is_zero())
            write_byte(c, nibble + ZERO + (nibble > 9) * (ord("a") - ZERO - 10))
        write_text(c, "\n")

    bank.add_constant(polynomial, REFLECTED_POLYNOMIAL)
    c.read(byte.cell)
    with c.while_(byte > NEWLINE):
        with bank.sweep_up():
            c.add(crc, 1)
        with c.while_(byte > NEWLINE):
            absorb_byte()
            c.read(byte.cell)
        write_inverted_crc()
        c.read(byte.cell)


def make_input(scale: int) -> bytes:
    alphabet = string.digits + string.ascii_letters
    return random_lines(alphabet, LINE_LENGTH, LINES_PER_SCALE) * scale + b"\n"


def reference(data: bytes) -> bytes:
    return "".join(f"{zlib.crc32(line):08x}\n" for line in data.splitlines()[:-1]).encode()


BENCHMARK = Benchmark(
    name="crc32",
    header="""
        Prints the CRC32 of each line in hexadecimal
        Input: lines of printable characters; then an empty line
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"The quick brown fox\njumps over the lazy dog\n123456789\n\n", large_scale=280)
