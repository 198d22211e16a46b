"""Multi-cell numbers, interleaved so that one record holds the same digit of each."""

from collections.abc import Iterator
from contextlib import contextmanager

from .compiler import Compiler, Variable


class Registers:
    """A bank of unsigned numbers, worked on by loops that sweep over its records.

    A record is a mark, a spare cell and one digit of each register; the lowest digit comes first.
    An unmarked record at either end stops the sweeps and catches what is shifted out. A register
    is named by the cell of its lowest digit, which inside a sweep means the current digit.

    Additions leave digits too large, so that several can share one `carry`.
    """

    def __init__(self, compiler: Compiler, base: int, digits: int, count: int) -> None:
        self._compiler = compiler
        self._base = base
        self._digits = digits
        self.stride = count + 2
        self.mark = compiler.reserve((digits + 2) * self.stride) + self.stride
        self.spare = self.mark + 1
        self.names = range(self.mark + 2, self.mark + self.stride)
        self._top_mark = self.mark + (digits - 1) * self.stride
        for position in range(digits):
            compiler.add(self.mark + position * self.stride, 1)

    def digit(self, register: int, position: int) -> Variable:
        return Variable(register + position * self.stride)

    def _nearer_the_top(self) -> bool:
        return 2 * self._compiler.pointer > self.mark + self._top_mark

    @contextmanager
    def sweep_up(self) -> Iterator[None]:
        c = self._compiler
        self._go_home()
        with c.walk(self.mark, self.stride):
            yield
        c.assume(self._top_mark + self.stride)

    @contextmanager
    def sweep_down(self) -> Iterator[None]:
        c = self._compiler
        if not self._nearer_the_top():
            c.scan(self.mark, self.stride, end=self._top_mark + self.stride)
        c.shift_frame(self._top_mark - self.mark)
        with c.walk(self.mark, -self.stride):
            yield
        c.assume(self.mark - self.stride)

    def clear(self, register: int) -> None:
        with self.sweep_up():
            self._compiler.clear(register)

    def add_constant(self, register: int, value: int) -> None:
        """A negative value wraps, as in two's complement."""
        for position in range(self._digits):
            value, digit = divmod(value, self._base)
            self._compiler.increase(self.digit(register, position), digit)

    def add(self, target: int, source: int, times: int = 1) -> None:
        with self.sweep_up():
            self._compiler.copy(source, target, via=self.spare, times=times)

    def move(self, source: int, *targets: int, times: int = 1) -> None:
        with self.sweep_up():
            self._compiler.move(source, *targets, times=times)

    def subtract(self, target: int, source: int) -> None:
        """Add the complement, so that the next `carry` overflows unless target < source."""
        c = self._compiler
        with self.sweep_down():
            c.add(target, self._base - 1)
            c.copy(source, target, via=self.spare, times=-1)
        c.add(target, 1)

    def negate(self, register: int) -> None:
        c = self._compiler
        with self.sweep_down():
            c.add(self.spare, self._base - 1)
            c.move(register, self.spare, times=-1)
            c.move(self.spare, register)
        c.add(register, 1)

    def shift_up(self, register: int, overflow: Variable | None = None) -> None:
        """Multiply by the base. The digit that falls off is added to `overflow`."""
        with self.sweep_down():
            self._compiler.move(register, register + self.stride)
        self._collect(self.digit(register, self._digits), overflow)

    def shift_down(self, register: int, underflow: Variable | None = None) -> None:
        """Divide by the base. The digit that falls off is added to `underflow`."""
        with self.sweep_up():
            self._compiler.move(register, register - self.stride)
        self._go_home()
        self._collect(self.digit(register, -1), underflow)

    def carry(self, register: int, overflow: Variable | None = None) -> None:
        """Bring every digit below the base, adding the last carry to `overflow`.

        In base 2, digits may be any size but the first two registers must be zero. In any other
        base, a digit and its incoming carry must sum to less than twice the base.
        """
        with self.sweep_up():
            self._compiler.move(register, self.spare)
            if self._base == 2:
                self._split_into_pairs(register)
            else:
                self._split_by_counting(register, 1)
        self._collect(self.digit(register, self._digits), overflow)
        self._go_home()

    def _split_into_pairs(self, register: int) -> None:
        c = self._compiler
        with c.repeat(self.spare):
            c.add(register, 1)
            with c.if_nonzero(self.spare):
                c.add(self.spare, -1)
                c.add(register, -1)
                c.add(register + self.stride, 1)

    def _split_by_counting(self, register: int, count: int) -> None:
        c = self._compiler
        with c.repeat(self.spare):
            if count < self._base:
                c.add(register, 1)
                self._split_by_counting(register, count + 1)
            else:
                c.add(register, 1 - self._base)
                c.add(register + self.stride, 1)
                c.move(self.spare, register)

    def _go_home(self) -> None:
        if self._nearer_the_top():
            self._compiler.scan(self._top_mark, -self.stride, end=self.mark - self.stride)

    def _collect(self, digit: Variable, into: Variable | None) -> None:
        if into is None:
            self._compiler.clear(digit.cell)
        else:
            self._compiler.move(digit.cell, into.cell)
