"""Variables, expressions and statements, compiled through temporaries as a simple compiler does."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from .builder import Builder, move_commands

Block = AbstractContextManager[None]


class Expression:
    """An unsigned value, held as the code that adds it to a cell. Comparisons give 0 or 1."""

    def __init__(self, add_to: Callable[[Compiler, int], None]) -> None:
        self.add_to = add_to

    def __bool__(self) -> bool:
        raise TypeError("an expression has no value until the program runs: use if_ or while_")

    def __add__(self, other: Operand) -> Expression:
        def add_to(c: Compiler, target: int) -> None:
            c.evaluate(self, target)
            c.evaluate(other, target)
        return Expression(add_to)

    def __sub__(self, other: Operand) -> Expression:
        return self + other * -1

    def __mul__(self, factor: int) -> Expression:
        def add_to(c: Compiler, target: int) -> None:
            with c.temporaries(1) as (value,):
                c.evaluate(self, value)
                c.move(value, target, times=factor)
        return Expression(add_to)

    def __floordiv__(self, other: Operand) -> Expression:
        return self._divided_by(other, want_remainder=False)

    def __mod__(self, other: Operand) -> Expression:
        return self._divided_by(other, want_remainder=True)

    def _divided_by(self, other: Operand, want_remainder: bool) -> Expression:
        def add_to(c: Compiler, target: int) -> None:
            with c.temporaries(6) as (quotient, remainder, dividend, divisor, _, _):
                c.evaluate(self, dividend)
                c.evaluate(other, divisor)
                c.divide(dividend, divisor, quotient, remainder)
                c.move(remainder if want_remainder else quotient, target)
                c.clear(quotient if want_remainder else remainder)
        return Expression(add_to)

    def __lt__(self, other: Operand) -> Expression:
        return _less(self, other)

    def __gt__(self, other: Operand) -> Expression:
        return _less(other, self)

    def is_zero(self) -> Expression:
        def add_to(c: Compiler, target: int) -> None:
            with c.temporaries(1) as (value,):
                c.evaluate(self, value)
                c.add(target, 1)
                with c.once(value):
                    c.add(target, -1)
        return Expression(add_to)

    def equals(self, other: Operand) -> Expression:
        # Not by subtraction: clearing a negative difference takes 2^32 steps in a 32-bit cell.
        return (_less(self, other) + _less(other, self)).is_zero()


Operand = Expression | int


def _less(left: Operand, right: Operand) -> Expression:
    def add_to(c: Compiler, target: int) -> None:
        with c.temporaries(4) as (count, excess, _, _):
            c.evaluate(left, count)
            c.evaluate(right, excess)
            with c.repeat(count), c.if_nonzero(excess):
                c.add(excess, -1)
            with c.once(excess):
                c.add(target, 1)
    return Expression(add_to)


class Variable(Expression):
    """A cell used as a value."""

    def __init__(self, cell: int) -> None:
        super().__init__(self._copy_to)
        self.cell = cell

    def _copy_to(self, c: Compiler, target: int) -> None:
        with c.temporaries(1) as (spare,):
            c.copy(self.cell, target, via=spare)


class Compiler(Builder):
    """A builder that also lays out memory.

    Variables and then temporaries are stacked leftwards from cell -1; records grow rightwards
    from cell 0. Statements are valid only while the frame is at home.
    """

    def __init__(self) -> None:
        super().__init__()
        self._stack_top = 0
        self._leftmost = 0
        self._reserved = 0

    def code(self) -> str:
        # Starting with a step right keeps the program within a one-way tape, for outside engines.
        body = super().code()
        after_first_move = body.lstrip("<")
        first_move = len(body) - len(after_first_move)
        return move_commands(-self._leftmost - first_move) + after_first_move

    def _push(self, count: int) -> range:
        self._stack_top -= count
        self._leftmost = min(self._leftmost, self._stack_top)
        return range(self._stack_top, self._stack_top + count)

    def variable(self) -> Variable:
        """A cell for the rest of the program. Declare it outside every statement."""
        return Variable(self._push(1)[0])

    def variables(self, count: int) -> list[Variable]:
        return [self.variable() for _ in range(count)]

    def reserve(self, cells: int) -> int:
        """Return the first of `cells` unused cells. The last reservation may grow without limit."""
        self._reserved += cells
        return self._reserved - cells

    @contextmanager
    def temporaries(self, count: int) -> Iterator[range]:
        """Adjacent zero cells, which the body must leave zero."""
        cells = self._push(count)
        yield cells
        if self._stack_top != cells.start:
            raise ValueError("a variable was declared inside a statement")
        self._stack_top += count

    def evaluate(self, value: Operand, target: int) -> None:
        """Add `value`, which must not depend on `target`, to `target`."""
        if isinstance(value, int):
            self.add(target, value)
        else:
            value.add_to(self, target)

    def assign(self, variable: Variable, value: Operand) -> None:
        if isinstance(value, int):
            self.clear(variable.cell)
            self.add(variable.cell, value)
            return
        with self.temporaries(1) as (result,):
            self.evaluate(value, result)
            self.clear(variable.cell)
            self.move(result, variable.cell)

    def increase(self, variable: Variable, amount: Operand) -> None:
        """`amount` must not depend on `variable`."""
        self.evaluate(amount, variable.cell)

    @contextmanager
    def if_(self, condition: Expression) -> Iterator[None]:
        with self.temporaries(1) as (flag,):
            self.evaluate(condition, flag)
            with self.once(flag):
                yield

    @contextmanager
    def if_else(self, condition: Expression) -> Iterator[tuple[Block, Block]]:
        """Give the two branches, to be entered in order."""
        with self.temporaries(2) as (taken, not_taken):
            @contextmanager
            def then() -> Iterator[None]:
                with self.once(taken):
                    self.add(not_taken, -1)
                    yield

            self.evaluate(condition, taken)
            self.add(not_taken, 1)
            yield then(), self.repeat(not_taken)

    @contextmanager
    def while_(self, condition: Expression) -> Iterator[None]:
        with self.temporaries(1) as (flag,):
            self.evaluate(condition, flag)
            with self.once(flag):
                yield
                self.evaluate(condition, flag)

    @contextmanager
    def times(self, count: Operand) -> Iterator[None]:
        with self.temporaries(1) as (remaining,):
            self.evaluate(count, remaining)
            with self.repeat(remaining):
                yield
