"""The Mandelbrot set in 4.12 fixed point, one bit per cell, in records of stride 9."""

import math

from program_generator.compiler import Compiler
from program_generator.program import Benchmark
from program_generator.registers import Registers
from program_generator.text import read_number, write_byte, write_text

WORD_BITS = 16
FRACTION_BITS = 12
ONE = 1 << FRACTION_BITS
LEFT_EDGE = round(-2.1 * ONE)
VIEW_WIDTH = round(2.8 * ONE)
# A point gets the last shade whose number of iterations it survives.
SHADES = [(0, " "), (2, "."), (3, ":"), (4, "-"), (5, "="), (7, "+"), (9, "*")]
INSIDE = "@"
DEFAULT_COLUMNS = 50
DEFAULT_LIMIT = 12


class Mandelbrot:
    def __init__(self, c: Compiler) -> None:
        self.c = c
        self.columns, self.rows, self.limit, self.step = c.variables(4)
        self.survived, self.running, self.minus_signs, self.shade = c.variables(4)
        self.bank = Registers(c, base=2, digits=WORD_BITS, count=7)
        (self.multiplicand, self.multiplier, self.product,
         self.x, self.y, self.point_x, self.point_y) = self.bank.names

    def draw(self) -> None:
        c, bank = self.c, self.bank
        for number in (self.columns, self.rows, self.limit, self.step):
            read_number(c, number)
        # Rows are two steps apart and centred on the real axis.
        with c.times(self.rows - 1):
            self.advance(self.point_y)
        bank.negate(self.point_y)
        bank.carry(self.point_y)
        with c.times(self.rows):
            bank.clear(self.point_x)
            bank.add_constant(self.point_x, LEFT_EDGE)
            with c.times(self.columns):
                self.count_iterations()
                self.write_shade()
                self.advance(self.point_x)
            write_text(c, "\n")
            with c.times(2):
                self.advance(self.point_y)

    def advance(self, coordinate: int) -> None:
        self.c.increase(self.bank.digit(coordinate, 0), self.step)
        self.bank.carry(coordinate)

    def count_iterations(self) -> None:
        c, bank = self.c, self.bank
        for value, start in ((self.x, self.point_x), (self.y, self.point_y)):
            bank.clear(value)
            bank.add(value, start)
        c.assign(self.survived, 0)
        c.assign(self.running, 1)
        with c.repeat(self.running.cell):
            self.strip_signs()
            # Leaving here when a part reaches 2 keeps the squares within the word.
            large_x, large_y = (
                bank.digit(value, FRACTION_BITS + 1) + bank.digit(value, FRACTION_BITS + 2)
                for value in (self.x, self.y))
            with c.if_((large_x + large_y).is_zero()):
                self.square_parts()
                with c.if_(bank.digit(self.y, FRACTION_BITS + 2).is_zero()):
                    self.combine_parts()
                    c.increase(self.survived, 1)
                    c.increase(self.running, self.survived < self.limit)
                bank.clear(self.product)

    def strip_signs(self) -> None:
        c, bank = self.c, self.bank
        c.assign(self.minus_signs, 0)
        for value in (self.x, self.y):
            with c.if_(bank.digit(value, WORD_BITS - 1)):
                bank.negate(value)
                bank.carry(value)
                c.increase(self.minus_signs, 1)

    def square_parts(self) -> None:
        """product, x, y = x * y, x^2, x^2 + y^2"""
        bank = self.bank
        bank.add(self.multiplicand, self.x)
        bank.add(self.multiplier, self.y)
        self.multiply_into(self.product)
        bank.move(self.x, self.multiplicand, self.multiplier)
        self.multiply_into(self.x)
        bank.move(self.y, self.multiplicand, self.multiplier)
        bank.add(self.y, self.x)
        self.multiply_into(self.y)

    def combine_parts(self) -> None:
        """Finish z = z^2 + point from what square_parts left."""
        c, bank = self.c, self.bank
        bank.shift_up(self.x)
        bank.subtract(self.x, self.y)
        bank.add(self.x, self.point_x)
        bank.carry(self.x)
        with c.if_(self.minus_signs.equals(1)):
            bank.negate(self.product)
        bank.clear(self.y)
        bank.move(self.product, self.y, times=2)
        bank.add(self.y, self.point_y)
        bank.carry(self.y)

    def multiply_into(self, target: int) -> None:
        """Shift and add, from the multiplier's units bit down. Both operands end as zero."""
        c, bank = self.c, self.bank
        with c.times(FRACTION_BITS + 1):
            with c.repeat(bank.digit(self.multiplier, FRACTION_BITS).cell):
                bank.add(target, self.multiplicand)
            with bank.sweep_down():
                c.move(self.multiplier, self.multiplier + bank.stride)
            bank.shift_down(self.multiplicand)
        bank.carry(target)

    def write_shade(self) -> None:
        c = self.c
        for iterations, shade in SHADES:
            with c.if_((self.survived < iterations).is_zero()):
                c.assign(self.shade, ord(shade))
        with c.if_(self.survived.equals(self.limit)):
            c.assign(self.shade, ord(INSIDE))
        write_byte(c, self.shade)


def make_input(scale: int) -> bytes:
    columns = min(255, round(DEFAULT_COLUMNS * math.sqrt(scale)))
    rows = round(columns * 0.36) | 1
    # Once the picture is as large as a cell can count, depth supplies the rest. The points
    # inside, which alone feel the limit, do about two thirds of the default's work.
    depth = max(1.0, scale / (columns / DEFAULT_COLUMNS) ** 2)
    limit = min(255, round(DEFAULT_LIMIT * (1 + 1.6 * (depth - 1))))
    return f"{columns} {rows} {limit} {VIEW_WIDTH // columns}\n".encode()


def fixed_product(left: int, right: int) -> int:
    """Multiply magnitudes below 2, truncating each partial product."""
    return sum(left >> shift for shift in range(FRACTION_BITS + 1) if right & (ONE >> shift))


def iterations_survived(point_x: int, point_y: int, limit: int) -> int:
    x, y = point_x, point_y
    for iteration in range(limit):
        if max(abs(x), abs(y)) >= 2 * ONE:
            return iteration
        xx, yy = fixed_product(abs(x), abs(x)), fixed_product(abs(y), abs(y))
        if xx + yy >= 4 * ONE:
            return iteration
        xy = fixed_product(abs(x), abs(y)) * (-1 if x * y < 0 else 1)
        x, y = xx - yy + point_x, 2 * xy + point_y
    return limit


def reference(data: bytes) -> bytes:
    columns, rows, limit, step = map(int, data.split())
    picture = []
    for row in range(rows):
        for column in range(columns):
            count = iterations_survived(
                LEFT_EDGE + column * step, (2 * row - rows + 1) * step, limit)
            reached = [shade for iterations, shade in SHADES if count >= iterations]
            picture.append(INSIDE if count == limit else reached[-1])
        picture.append("\n")
    return "".join(picture).encode()


BENCHMARK = Benchmark(
    name="mandelbrot",
    header="""
        Draws the Mandelbrot set using 16 bit fixed point numbers
        Input: columns; rows; iteration limit; distance between columns in 4096ths
    """,
    build=lambda c: Mandelbrot(c).draw(), make_input=make_input, reference=reference,
    small_input=b"10 1 5 250\n", large_scale=110)
