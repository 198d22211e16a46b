"""Emits Brainfuck from operations on numbered cells, keeping track of the pointer."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager


def add_commands(amount: int) -> str:
    return "+" * amount if amount >= 0 else "-" * -amount


def move_commands(distance: int) -> str:
    return ">" * distance if distance >= 0 else "<" * -distance


class Builder:
    """A program under construction.

    A cell number is relative to a frame. The frame stays put in straight code and balanced loops;
    `walk`, `scan` and `assume` move it, so one piece of code can serve every record of an array.
    """

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self.pointer = 0

    def code(self) -> str:
        return "".join(self._pieces)

    def go(self, cell: int) -> None:
        self._pieces.append(move_commands(cell - self.pointer))
        self.pointer = cell

    def assume(self, cell: int) -> None:
        """Move the frame so that the cell under the pointer is called `cell`."""
        self.pointer = cell

    def shift_frame(self, distance: int) -> None:
        """From here on, every cell number means the cell `distance` further right."""
        self.pointer -= distance

    def _emit(self, cell: int, commands: str) -> None:
        self.go(cell)
        self._pieces.append(commands)

    def add(self, cell: int, amount: int) -> None:
        if amount:
            self._emit(cell, add_commands(amount))

    def clear(self, cell: int) -> None:
        self._emit(cell, "[-]")

    def read(self, cell: int) -> None:
        self._emit(cell, ",")

    def write(self, cell: int) -> None:
        self._emit(cell, ".")

    @contextmanager
    def loop(self, cell: int) -> Iterator[None]:
        """Run the body while `cell` is nonzero."""
        self._emit(cell, "[")
        yield
        self._emit(cell, "]")

    @contextmanager
    def repeat(self, cell: int) -> Iterator[None]:
        """Run the body `cell` times, which leaves `cell` zero."""
        with self.loop(cell):
            self.add(cell, -1)
            yield

    @contextmanager
    def once(self, cell: int) -> Iterator[None]:
        """Clear `cell`, and run the body if it was nonzero."""
        with self.loop(cell):
            self.clear(cell)
            yield

    @contextmanager
    def walk(self, cell: int, stride: int) -> Iterator[None]:
        """Run the body and move the frame by `stride`, while `cell` is nonzero."""
        with self.loop(cell):
            yield
            self.shift_frame(stride)

    def scan(self, start: int, stride: int, end: int) -> None:
        """Step from `start` to the first zero, and call that cell `end`."""
        with self.walk(start, stride):
            pass
        self.assume(end)

    def move(self, source: int, *targets: int, times: int = 1) -> None:
        """Add `source * times` to each target, which leaves `source` zero."""
        with self.repeat(source):
            for target in targets:
                self.add(target, times)

    def copy(self, source: int, *targets: int, via: int, times: int = 1) -> None:
        """Like `move`, but restores `source` from the zero cell `via`."""
        with self.repeat(source):
            self.add(via, 1)
            for target in targets:
                self.add(target, times)
        self.move(via, source)

    # The next two test a cell in constant time without changing it. They need the two cells to
    # its right to be zero: the paths leave the pointer one apart, and the second loop rejoins them.

    @contextmanager
    def if_zero(self, cell: int) -> Iterator[None]:
        self.add(cell + 1, 1)
        self._emit(cell, "[>-]")
        with self.walk(cell + 1, 1):
            self.add(cell + 1, -1)
            yield
        self.assume(cell + 2)

    @contextmanager
    def if_nonzero(self, cell: int) -> Iterator[None]:
        self.add(cell + 1, 1)
        with self.walk(cell, 1):
            yield
            self.add(cell + 1, -1)
        self._emit(cell + 1, "[->]")
        self.assume(cell + 2)

    def divide(self, dividend: int, divisor: int, quotient: int, remainder: int) -> None:
        """Consume both operands. `remainder` and the two cells after `divisor` must be zero."""
        with self.repeat(dividend):
            self.add(remainder, 1)
            self.add(divisor, -1)
            with self.if_zero(divisor):
                self.move(remainder, divisor)
                self.add(quotient, 1)
        self.clear(divisor)

    def switch(self, cell: int, flag: int, cases: Mapping[int, Callable[[], None]]) -> None:
        """Consume `cell` and run the case for its value, if any. `flag` must be zero.

        A case may move the frame to wherever `cell` and `flag` are zero too.
        """
        def test(values: list[int], subtracted: int) -> None:
            if not values:
                self.clear(cell)
                self.add(flag, -1)
                return
            self.add(cell, subtracted - values[0])
            with self.loop(cell):
                test(values[1:], values[0])
            with self.repeat(flag):
                cases[values[0]]()

        self.add(flag, 1)
        test(sorted(cases), 0)
