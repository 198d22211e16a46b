"""Trial division by decimal long division, one digit per cell, in records of stride 6."""

import random

from program_generator.compiler import Compiler
from program_generator.program import Benchmark
from program_generator.registers import Registers
from program_generator.text import NEWLINE, ZERO, write_digits, write_text

DIGITS = 12
NUMBERS_PER_SCALE = 14


class Factor:
    def __init__(self, c: Compiler) -> None:
        self.c = c
        self.byte, self.searching, self.fits, self.inexact, self.increment = c.variables(5)
        self.bank = Registers(c, base=10, digits=DIGITS, count=4)
        self.remainder, self.divisor, self.quotient, self.number = self.bank.names

    def factor_each_line(self) -> None:
        c, bank = self.c, self.bank
        c.read(self.byte.cell)
        with c.while_(self.byte > NEWLINE):
            bank.clear(self.number)
            with c.while_(self.byte > ZERO - 1):
                c.write(self.byte.cell)
                bank.shift_up(self.number)
                c.increase(bank.digit(self.number, 0), self.byte - ZERO)
                c.read(self.byte.cell)
            write_text(c, ":")
            self.write_factors()
            write_text(c, "\n")
            c.read(self.byte.cell)

    def write_factors(self) -> None:
        c, bank = self.c, self.bank
        bank.clear(self.divisor)
        bank.add_constant(self.divisor, 2)
        c.assign(self.increment, 1)
        c.assign(self.searching, 1)
        with c.repeat(self.searching.cell):
            self.divide()
            # Adding all nines overflows unless the remainder is zero.
            with bank.sweep_down():
                c.add(self.remainder, 9)
            c.assign(self.inexact, 0)
            bank.carry(self.remainder, overflow=self.inexact)
            # A quotient below the divisor means that the square root has been passed.
            bank.clear(self.remainder)
            bank.add(self.remainder, self.quotient)
            bank.subtract(self.remainder, self.divisor)
            bank.carry(self.remainder, overflow=self.searching)
            with c.if_(self.searching):
                self.take_factor_or_advance()
        self.write_register(self.number)

    def take_factor_or_advance(self) -> None:
        c, bank = self.c, self.bank
        with c.if_else(self.inexact) as (then, otherwise):
            with then:
                c.increase(bank.digit(self.divisor, 0), self.increment)
                bank.carry(self.divisor)
                c.assign(self.increment, 2)
            with otherwise:
                self.write_register(self.divisor)
                bank.clear(self.number)
                bank.move(self.quotient, self.number)

    def divide(self) -> None:
        """The dividend leaves the top of the quotient register as the quotient enters below."""
        c, bank = self.c, self.bank
        bank.clear(self.remainder)
        bank.clear(self.quotient)
        bank.add(self.quotient, self.number)
        with c.times(DIGITS):
            bank.shift_up(self.remainder)
            bank.shift_up(self.quotient, overflow=bank.digit(self.remainder, 0))
            c.increase(self.fits, 1)
            with c.repeat(self.fits.cell):
                bank.subtract(self.remainder, self.divisor)
                bank.carry(self.remainder, overflow=self.fits)
                c.increase(bank.digit(self.quotient, 0), self.fits)
            # Undo the subtraction that went below zero.
            bank.add(self.remainder, self.divisor)
            bank.carry(self.remainder)

    def write_register(self, register: int) -> None:
        write_text(self.c, " ")
        write_digits(self.c, [self.bank.digit(register, position) for position in range(DIGITS)])


def make_input(scale: int) -> bytes:
    generator = random.Random(1)
    numbers = (generator.randrange(10**6, 10**7) for _ in range(NUMBERS_PER_SCALE * scale))
    return "".join(f"{number}\n" for number in numbers).encode() + b"\n"


def prime_factors(number: int) -> list[int]:
    factors = []
    divisor = 2
    while divisor * divisor <= number:
        if number % divisor == 0:
            factors.append(divisor)
            number //= divisor
        else:
            divisor += 1
    return [*factors, number]


def reference(data: bytes) -> bytes:
    return "".join(f"{number}: {' '.join(map(str, prime_factors(number)))}\n"
                   for number in map(int, data.split())).encode()


BENCHMARK = Benchmark(
    name="factor",
    header="""
        Prints prime factors found by trial division
        Input: one number per line; at least 2 and at most 12 digits long; then an empty line
    """,
    build=lambda c: Factor(c).factor_each_line(), make_input=make_input, reference=reference,
    small_input=b"91\n360\n\n", large_scale=220)
