"""An array and variables that are found by scanning, as compilers with a moving stack have them."""

from collections.abc import Iterator
from contextlib import contextmanager

from .compiler import Compiler, Expression, Operand

# A record is a cell of the lane, a value, and a spare cell for copying the value.
STRIDE = 3
VALUE, SPARE = 1, 2


class FarVariable(Expression):
    """A variable in the record that is `offset` cells past the marker at the end of a lane."""

    def __init__(self, lane: "Lane", offset: int) -> None:
        super().__init__(lambda _, target: lane.fetch(offset, target))
        self.offset = offset


class Lane:
    """A row of ones beside an array, with a zero at each end as a marker.

    The variables lie behind the far marker. An element is reached by making its cell of the lane
    a nearer marker. Values travel between a marker and home one unit per trip.
    """

    def __init__(self, compiler: Compiler, length: int, variables: int) -> None:
        self._compiler = compiler
        self._home = compiler.reserve((1 + length + variables) * STRIDE)
        # Wherever a scan finds a marker, the frame moves to give it this number.
        self._marker = self._home + STRIDE
        self.variables = [FarVariable(self, index * STRIDE) for index in range(variables)]
        for index in range(length):
            compiler.add(self._marker + index * STRIDE, 1)

    def __getitem__(self, index: Operand) -> Expression:
        def add_to(_: Compiler, target: int) -> None:
            with self._marking(index):
                self.fetch(0, target)
        return Expression(add_to)

    def __setitem__(self, index: Operand, value: Operand) -> None:
        with self._evaluated(value) as cargo, self._marking(index):
            self._replace(0, cargo)

    def assign(self, variable: FarVariable, value: Operand) -> None:
        with self._evaluated(value) as cargo:
            self._replace(variable.offset, cargo)

    def fetch(self, offset: int, target: int) -> None:
        """Add the value of the record `offset` cells past the nearest marker to `target`."""
        c, record = self._compiler, self._marker + offset
        with self._at_marker():
            with c.repeat(record + VALUE):
                c.add(record + SPARE, 1)
                self._scan_home()
                c.add(target, 1)
                self._scan_out()
            c.move(record + SPARE, record + VALUE)

    def _replace(self, offset: int, cargo: int) -> None:
        c, value = self._compiler, self._marker + offset + VALUE
        with self._at_marker():
            c.clear(value)
        with c.repeat(cargo), self._at_marker():
            c.add(value, 1)

    @contextmanager
    def _evaluated(self, value: Operand) -> Iterator[int]:
        with self._compiler.temporaries(1) as (cell,):
            self._compiler.evaluate(value, cell)
            yield cell

    @contextmanager
    def _marking(self, index: Operand) -> Iterator[None]:
        """Push a marker out to an element, a step per trip. It hides the variables meanwhile."""
        c = self._compiler
        with self._evaluated(index) as steps:
            c.add(self._marker, -1)
            with c.repeat(steps), self._at_marker():
                c.add(self._marker, 1)
                c.add(self._marker + STRIDE, -1)
        yield
        with self._at_marker():
            c.add(self._marker, 1)

    @contextmanager
    def _at_marker(self) -> Iterator[None]:
        self._scan_out()
        yield
        self._scan_home()

    def _scan_out(self) -> None:
        self._compiler.scan(self._home + STRIDE, STRIDE, end=self._marker)

    def _scan_home(self) -> None:
        self._compiler.scan(self._marker - STRIDE, -STRIDE, end=self._home)
