"""Reading and writing text and decimal numbers."""

from .compiler import Compiler, Operand, Variable

NEWLINE = ord("\n")
ZERO = ord("0")


def write_byte(c: Compiler, value: Operand) -> None:
    with c.temporaries(1) as (byte,):
        c.evaluate(value, byte)
        c.write(byte)
        c.clear(byte)


def write_text(c: Compiler, text: str) -> None:
    with c.temporaries(1) as (byte,):
        previous = 0
        for value in text.encode():
            c.add(byte, value - previous)
            c.write(byte)
            previous = value
        c.clear(byte)


def read_number(c: Compiler, number: Variable) -> None:
    """Read digits and the one space or newline after them. Gives 0 at the end of input."""
    c.assign(number, 0)
    with c.temporaries(1) as (byte,):
        c.read(byte)
        with c.while_(Variable(byte) > ZERO - 1):
            c.assign(number, number * 10 + Variable(byte) - ZERO)
            c.read(byte)
        c.clear(byte)


def write_digits(c: Compiler, digits: list[Variable]) -> None:
    """Write a number given as digits, lowest first, without leading zeros."""
    with c.temporaries(1) as (cell,):
        digit_sum = Variable(cell)
        for digit in reversed(digits[1:]):
            c.increase(digit_sum, digit)
            with c.if_(digit_sum):
                write_byte(c, digit + ZERO)
        write_byte(c, digits[0] + ZERO)
        c.clear(cell)


def write_number(c: Compiler, value: Operand, max_digits: int) -> None:
    with c.temporaries(max_digits) as cells:
        digits = [Variable(cell) for cell in cells]
        c.increase(digits[0], value)
        for low, high in zip(digits, digits[1:]):
            c.increase(high, low // 10)
            c.assign(low, low % 10)
        write_digits(c, digits)
        for cell in cells:
            c.clear(cell)


class DecimalCounter:
    """A count that may outgrow a cell."""

    def __init__(self, compiler: Compiler, max_digits: int) -> None:
        self._compiler = compiler
        self._digits = compiler.variables(max_digits)

    def increment(self, position: int = 0) -> None:
        c, digit = self._compiler, self._digits[position]
        c.increase(digit, 1)
        if position + 1 < len(self._digits):
            with c.if_(digit > 9):
                c.assign(digit, 0)
                self.increment(position + 1)

    def reset(self) -> None:
        for digit in self._digits:
            self._compiler.assign(digit, 0)

    def write(self) -> None:
        write_digits(self._compiler, self._digits)
