"""The spigot algorithm of Rabinowitz and Wagon, which spends its time in one division loop."""

from decimal import Decimal

from program_generator.compiler import Compiler, Operand, Variable
from program_generator.program import Benchmark
from program_generator.text import ZERO, read_number, write_byte, write_text

# One record per term of the series. The two cells after DIVISOR stay zero for the division.
STRIDE = 8
INDEX, CARRY, SPARE, REMAINDER, DIVIDEND, DIVISOR = range(STRIDE, STRIDE + 6)
# Enough to settle every digit, even before the six nines at position 762.
GUARD_DIGITS = 8
MAX_DIGITS = 10_000
DEFAULT_DIGITS = 40


def build(c: Compiler) -> None:
    wanted, digit, held, has_held, nines = c.variables(5)
    carry_out = Variable(CARRY - STRIDE)

    def write_digit(value: Operand) -> None:
        with c.if_(wanted):
            write_byte(c, value + ZERO)
            c.increase(wanted, -1)

    read_number(c, wanted)
    c.evaluate((wanted + GUARD_DIGITS) * 10 // 3, DIVIDEND)
    lay_out_terms(c)
    with c.loop(wanted.cell):
        multiply_terms_by_ten(c)
        c.evaluate(carry_out % 10, REMAINDER)
        c.assign(digit, carry_out // 10)
        c.assign(carry_out, 0)
        # A later digit may come out as 10, so the last digit and any nines after it are held back.
        with c.if_else(digit.equals(9)) as (then, otherwise):
            with then:
                c.increase(nines, 1)
            with otherwise:
                with c.if_(has_held):
                    write_digit(held + digit // 10)
                with c.repeat(nines.cell):
                    write_digit((digit < 10) * 9)
                c.assign(held, digit % 10)
                c.assign(has_held, 1)
    write_text(c, "\n")


def lay_out_terms(c: Compiler) -> None:
    """Number as many records as DIVIDEND says, and start each at 2."""
    with c.walk(DIVIDEND, STRIDE):
        c.add(DIVIDEND, -1)
        c.move(DIVIDEND, DIVIDEND + STRIDE)
        c.copy(INDEX - STRIDE, INDEX, via=SPARE)
        c.add(INDEX, 1)
        c.add(REMAINDER, 2)
    c.scan(INDEX - STRIDE, -STRIDE, end=INDEX - STRIDE)


def multiply_terms_by_ten(c: Compiler) -> None:
    c.scan(INDEX, STRIDE, end=INDEX + STRIDE)
    with c.walk(INDEX, -STRIDE):
        c.move(REMAINDER, DIVIDEND, times=10)
        with c.repeat(CARRY):
            c.copy(INDEX, DIVIDEND, via=SPARE)
        c.copy(INDEX, DIVISOR, via=SPARE, times=2)
        c.add(DIVISOR, -1)
        c.divide(DIVIDEND, DIVISOR, quotient=CARRY - STRIDE, remainder=REMAINDER)
    c.assume(INDEX - STRIDE)


def make_input(scale: int) -> bytes:
    # The work is cubic in the number of terms.
    digits = round((DEFAULT_DIGITS + GUARD_DIGITS) * scale ** (1 / 3)) - GUARD_DIGITS
    return f"{min(MAX_DIGITS, digits)}\n".encode()


def arctangent_of_reciprocal(denominator: int, one: int) -> int:
    total, power, odd = 0, one // denominator, 1
    while power:
        total += power // odd if odd % 4 == 1 else -(power // odd)
        power //= denominator * denominator
        odd += 2
    return total


def reference(data: bytes) -> bytes:
    """Machin's formula."""
    digits = int(data)
    one = 10 ** (digits + 20)
    pi = 16 * arctangent_of_reciprocal(5, one) - 4 * arctangent_of_reciprocal(239, one)
    # Python refuses to print an int of over 4,300 digits.
    return f"{str(Decimal(pi))[:digits]}\n".encode()


BENCHMARK = Benchmark(
    name="pi-digits",
    header="""
        Prints decimal digits of pi; needs 32 bit cells
        Input: the number of digits; at most 10000
    """,
    build=build, make_input=make_input, reference=reference, cell_bits=32,
    small_input=b"4\n", large_scale=2_000_000)
